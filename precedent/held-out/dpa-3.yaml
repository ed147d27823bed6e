# Model-written and model-labelled. It is invented.
playbook: gdpr-dpa
readings:
  subject-and-duration: stated
  nature-and-purpose: stated
  data-types: stated
  data-subjects: stated
  controller-role: stated
  documented-instructions: stated
  transfers-on-instructions: contradicted
  notice-of-legal-requirement: absent
  staff-confidentiality: stated
  security-measures: stated
  subprocessor-authorisation: stated
  subprocessor-changes: absent
  subprocessor-terms: stated
  subprocessor-liability: contradicted
  data-subject-requests: stated
  security-assistance: absent
  breach-notice: stated
  breach-assistance: stated
  impact-assessments: stated
  delete-or-return: stated
  compliance-information: absent
  audits: contradicted
  unlawful-instructions: absent
text: |
  Kestrelight Engage: Customer Data Terms
  Revision 7

  PLEASE READ CAREFULLY. These Customer Data Terms ("Terms") supplement the Master Subscription Agreement ("MSA") between Kestrelight, Inc., a Delaware corporation ("Kestrelight"), and the subscribing entity ("Client"). Continued use of the Platform constitutes acceptance. Handwritten changes and terms printed on Client's purchase orders are void.

  1. Defined Terms

  "Client Records" means personal data subject to European data protection law that Client loads into the Platform. "Documentation" means Kestrelight's then-current online help center. "Fulfillment Partner" means a subprocessor retained by Kestrelight. "Platform" means the Engage loyalty and campaign suite. "Professional Rates" means Kestrelight's list prices for consulting time, billed in whole hours. "Data Event" means a personal data breach affecting Client Records on systems operated by or for Kestrelight.

  2. Scope

  These Terms govern Kestrelight's handling of Client Records in running Client's loyalty program, from account activation until the records are disposed of under Section 11. Kestrelight ingests, stores, matches and segments Client Records and dispatches messages, in order that Client may award points and send promotions. The records concern Client's shoppers, program members, newsletter subscribers and marketing personnel. They consist of names, email addresses, telephone numbers, birthdays, purchase histories, point balances, device identifiers and message open events.

  3. Client's Responsibilities

  Client is the controller, retains ownership of Client Records, and has the right to direct their processing. Client represents, warrants and covenants that it will:
  (a) obtain and keep proof of every opt-in needed for its campaigns;
  (b) publish an accurate privacy statement;
  (c) not upload purchased, rented or scraped lists;
  (d) not upload payment card numbers or government identifiers; and
  (e) safeguard its passwords and API tokens.

  Kestrelight may throttle or suspend sending, without credit, if Client's bounce rate exceeds four percent or its campaigns endanger the reputation of shared sending addresses.

  4. Processing

  Kestrelight will act on Client Records solely as directed by the MSA, these Terms, Client's saved Platform configuration and any further written directions from Client. Directions that call for custom engineering require a signed statement of work and are chargeable at Professional Rates.

  5. Location

  Kestrelight operates a global infrastructure. Notwithstanding Section 4 or any region preference Client has expressed, Kestrelight may move Client Records to any country, inside or outside the European Economic Area, in its sole discretion and without seeking Client's approval.

  6. Protection of Records

  6.1 Kestrelight maintains administrative, physical and technical safeguards suited to the risks of the processing, including role-based access, network segmentation, encryption of stored data and periodic vulnerability testing. Client acknowledges that no online service is impenetrable.

  6.2 Kestrelight workers who can view Client Records are required, as a condition of their engagement, to keep them secret.

  6.3 Kestrelight will alert Client's account administrator without undue delay once it becomes aware of a Data Event. At Client's expense, Kestrelight will cooperate in Client's preparation of any filings with supervisory authorities and letters to affected consumers that the Data Event makes necessary. Client will not name Kestrelight in a press release without first sharing a draft.

  7. Fulfillment Partners

  7.1 Client hereby grants Kestrelight blanket advance consent to use Fulfillment Partners, including Kestrelight affiliates, hosting companies and message aggregators.

  7.2 Kestrelight will have a written agreement with each that passes down data protection duties equivalent to those in these Terms.

  7.3 FULFILLMENT PARTNERS ARE INDEPENDENT BUSINESSES. KESTRELIGHT WILL HAVE NO RESPONSIBILITY FOR ANYTHING THEY DO OR FAIL TO DO, AND CLIENT AGREES TO LOOK SOLELY TO THE PARTNER CONCERNED FOR ANY RESULTING LOSS.

  8. Chargeable Support

  To the extent Client cannot do so unaided through the Platform, Kestrelight will, at Professional Rates, provide reasonable help with:
  (a) fulfilling a consumer's demand to see, correct, port or remove his or her information, or to stop its use; and
  (b) any privacy impact study Client must carry out, and any ensuing advance discussion with its regulator.

  Consumers who write to Kestrelight directly will be told to contact the brand whose program they joined.

  9. Facilities

  Because the Platform is a multi-tenant environment, neither Client nor anyone acting for it may audit, inspect, scan or test Kestrelight's premises, systems or operations. Client waives any such right it might otherwise have.

  10. Fees and Taxes

  Amounts due under these Terms are invoiced monthly in arrears and payable in U.S. dollars within fifteen days, without setoff. Late amounts bear interest at one and one-half percent per month. Fees exclude value added, sales and withholding taxes, all of which are for Client's account. Carrier surcharges are passed through at cost plus a handling fee. Unused message credits expire at the end of each contract year.

  11. Offboarding

  On expiration or termination of the MSA, Client may tell Kestrelight whether it wants Client Records sent back as a flat file or purged, and Kestrelight will comply within sixty days and then remove remaining copies, except those the law obliges it to hold. If Client says nothing, they will be purged. Templates, scoring formulas and dashboard layouts are Kestrelight's intellectual property and are not exportable.

  12. Indemnity; Limitation

  12.1 Client will defend and hold harmless Kestrelight and its officers from all claims, fines and expenses arising from the content of Client's campaigns, the terms of its rewards, or a breach of Section 3.

  12.2 KESTRELIGHT'S AGGREGATE LIABILITY UNDER THESE TERMS WILL NOT EXCEED THE FEES PAID FOR THE THREE MONTHS BEFORE THE CLAIM AROSE. KESTRELIGHT IS NOT LIABLE FOR LOST PROFITS, LOST GOODWILL OR POINTS ISSUED IN ERROR. No action may be brought more than one year after it accrues.

  12.3 Kestrelight does not warrant that any message will reach an inbox, that any campaign will increase sales, or that revenue forecasts shown in the Platform will prove accurate. Sample sweepstakes rules and other forms in the Documentation are offered as a courtesy and are not legal advice. Trial and sandbox accounts are provided as is. The parties agree that these limitations are reflected in Kestrelight's pricing and are an essential basis of their bargain, and that they apply even if a remedy fails of its essential purpose.

  13. Miscellaneous

  Kestrelight may revise these Terms by posting a new revision, effective at Client's next renewal. Kestrelight may display Client's name and logo in its customer lists. Client may not assign these Terms, by merger or otherwise, without Kestrelight's consent. Neither party is in default for delay caused by natural disaster, labor dispute or failure of public networks, except as to payment. Only the entity that signed the MSA may bring a claim, and it must do so on behalf of all its affiliates together. The governing law and venue provisions of the MSA apply, and EACH PARTY WAIVES TRIAL BY JURY. Sections 10, 12 and 13 survive termination.
