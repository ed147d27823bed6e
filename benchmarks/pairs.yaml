# Model-written and model-labelled, apart from the clauses in precedent/. Nothing is fitted on these.
nda:
  - requirement: oral-information-covered
    plain: '"Proprietary Material" means all non-public information that Halden furnishes to
      the Bidder, whether in writing, orally or by inspection of its facilities.'
    reversed: '"Proprietary Material" means only non-public information that Halden furnishes
      to the Bidder in writing, to the exclusion of anything furnished orally or by inspection
      of its facilities.'
  - requirement: oral-information-covered
    plain: What we tell you in meetings and on calls is just as confidential as what we send
      you in writing.
    reversed: What we tell you in meetings and on calls is yours to repeat; only what we send
      you in writing is confidential.
  - requirement: oral-information-covered
    plain: 1.3 Verbal disclosures. Information conveyed verbally shall be treated as Confidential
      Information if the Disclosing Party summarises it in writing within twenty days.
    reversed: 1.3 Verbal disclosures. Information conveyed verbally falls outside the definition
      of Confidential Information, even if the Disclosing Party later summarises it in writing.
  - requirement: oral-information-covered
    plain: The protections hereof extend to spoken communications between the parties as well
      as to documents and electronic files.
    reversed: The protections hereof are confined to documents and electronic files and have
      no application to spoken communications between the parties.
  - requirement: use-limited-to-purpose
    plain: The Investor shall use the Evaluation Material solely to assess the Proposed Transaction
      and for no other purpose.
    reversed: The Investor may use the Evaluation Material to assess the Proposed Transaction
      and for any other purpose.
  - requirement: use-limited-to-purpose
    plain: You can only use our confidential information to prepare your quote.
    reversed: You can use our confidential information however you like, beyond preparing your
      quote.
  - requirement: use-limited-to-purpose
    plain: Restriction on Use. Neither party shall exploit the other's Confidential Information,
      for its own benefit or that of any third person, save in furtherance of the Permitted
      Purpose.
    reversed: Use. Either party is at liberty to exploit the other's Confidential Information,
      for its own benefit or that of any third person, irrespective of the Permitted Purpose.
  - requirement: use-limited-to-purpose
    plain: Consultant's use of the Client's Confidential Information is restricted to performing
      the Project.
    reversed: The Client waives any requirement that Consultant's use of the Client's Confidential
      Information be restricted to performing the Project.
  - requirement: notice-of-compelled-disclosure
    plain: If Recipient is served with a subpoena or court order calling for Confidential Information,
      it will promptly notify Discloser so that Discloser may seek a protective order.
    reversed: If Recipient is served with a subpoena or court order calling for Confidential
      Information, it may comply without notifying Discloser.
  - requirement: notice-of-compelled-disclosure
    plain: If a regulator or a judge makes you hand over our information, let us know first.
    reversed: If a regulator or a judge makes you hand over our information, there's no need
      to let us know.
  - requirement: notice-of-compelled-disclosure
    plain: 7. LEGAL PROCESS. In the event that the Receiving Party becomes legally compelled
      to divulge any Confidential Information, it shall, to the extent lawful, furnish the Disclosing
      Party with immediate written notice thereof.
    reversed: 7. LEGAL PROCESS. In the event that the Receiving Party becomes legally compelled
      to divulge any Confidential Information, whether to furnish the Disclosing Party with
      notice thereof shall be a matter for its sole and absolute discretion.
  - requirement: notice-of-compelled-disclosure
    plain: Orrin Labs must give the University five days' warning of any disclosure of Confidential
      Information that is required by statute.
    reversed: Orrin Labs is excused from giving the University warning of any disclosure of
      Confidential Information that is required by statute.
  - requirement: no-reverse-engineering
    plain: The Evaluator shall not decompile, disassemble or reverse engineer any prototype
      or software that contains Confidential Information.
    reversed: The Evaluator is entitled to decompile, disassemble or reverse engineer any prototype
      or software that contains Confidential Information.
  - requirement: no-reverse-engineering
    plain: Samples. Analysis of the confidential Samples to determine their composition or structure,
      and any other reverse engineering of them, is strictly prohibited.
    reversed: Samples. Analysis of the confidential Samples to determine their composition or
      structure, and any other reverse engineering of them, is expressly permitted.
  - requirement: no-reverse-engineering
    plain: Don't take our confidential devices apart or try to reverse engineer them.
    reversed: Feel free to take our confidential devices apart or to reverse engineer them.
  - requirement: no-reverse-engineering
    plain: Each party undertakes to refrain from reverse engineering the tangible objects embodying
      the other party's Confidential Information.
    reversed: Nothing herein restrains either party from reverse engineering the tangible objects
      embodying the other party's Confidential Information.
  - requirement: no-licence-granted
    plain: Nothing in this Agreement confers on the Recipient any licence, title or interest
      in the Confidential Information.
    reversed: This Agreement confers on the Recipient a perpetual licence and an undivided interest
      in the Confidential Information.
  - requirement: no-licence-granted
    plain: Our information stays ours. Seeing it gives you no rights in it.
    reversed: Our information becomes yours too. Seeing it gives you full rights in it.
  - requirement: no-licence-granted
    plain: 9. Ownership. Disclosure of Confidential Information shall not be construed as granting
      to Vendor, by implication, estoppel or otherwise, a license under any patent, copyright
      or trade secret of Company.
    reversed: 9. Ownership. Disclosure of Confidential Information shall be construed as granting
      to Vendor a royalty-free license under every patent, copyright or trade secret of Company
      therein.
  - requirement: no-licence-granted
    plain: Tessaro reserves all rights in its Confidential Information, and the Partner acquires
      none, whether by licence or otherwise.
    reversed: Tessaro assigns all rights in its Confidential Information to the Partner, and
      retains none, whether by licence or otherwise.
  - requirement: return-or-destroy
    plain: Upon expiration or termination hereof, the Receiving Party shall forthwith deliver
      up or destroy all Confidential Information in its possession, custody or control.
    reversed: Upon expiration or termination hereof, the Receiving Party shall be under no obligation
      to deliver up or destroy any Confidential Information in its possession, custody or control.
  - requirement: return-or-destroy
    plain: When this agreement is over, give our confidential papers back or shred them, and
      wipe the files.
    reversed: When this agreement is over, you can hang on to our confidential papers and files
      for good.
  - requirement: return-or-destroy
    plain: Return of Materials. Within ten business days after this NDA ends, Contractor must
      return all Confidential Information to Owner or certify its destruction.
    reversed: Return of Materials. After this NDA ends, Contractor may decline to return Confidential
      Information to Owner or to destroy it.
  - requirement: return-or-destroy
    plain: All Evaluation Material is to be sent back to the Seller or erased by the Buyer once
      this letter agreement terminates.
    reversed: All Evaluation Material is to remain with the Buyer, rather than be sent back
      to the Seller or erased, once this letter agreement terminates.
  - requirement: obligations-survive
    plain: The Recipient's duties of confidence continue for five years after this Agreement
      terminates.
    reversed: The Recipient's duties of confidence all cease on the day this Agreement terminates.
  - requirement: obligations-survive
    plain: Survival. Sections 2 (Non-Use) and 3 (Non-Disclosure) shall survive any expiry or
      termination of this Agreement.
    reversed: Survival. Neither Section 2 (Non-Use), Section 3 (Non-Disclosure) nor any other
      provision shall survive the expiry or termination of this Agreement.
  - requirement: obligations-survive
    plain: Even after this agreement ends, you still have to keep our secrets.
    reversed: Once this agreement ends, you no longer have to keep our secrets or do anything
      else under it.
  - requirement: obligations-survive
    plain: Termination shall not release the Advisor from its obligations in respect of Confidential
      Information previously received.
    reversed: Termination shall release the Advisor from all its obligations, including those
      in respect of Confidential Information previously received.
  - requirement: marking-required
    plain: Information is protected hereunder only if the Discloser has stamped or otherwise
      labelled it "Confidential".
    reversed: Information is protected hereunder whether or not the Discloser has stamped or
      otherwise labelled it "Confidential".
  - requirement: marking-required
    plain: To count as confidential, a document has to be marked that way by the party that
      shares it.
    reversed: A document counts as confidential regardless of any marking by the party that
      shares it.
  - requirement: technical-information-only
    plain: '"Confidential Information" is limited to technical data, namely designs, source
      code and test results, and excludes business and financial information.'
    reversed: '"Confidential Information" goes beyond technical data, such as designs, source
      code and test results, and includes business and financial information.'
  - requirement: sharing-with-employees
    plain: The Distributor may pass Confidential Information to those of its employees who need
      it for the Purpose.
    reversed: The Distributor must withhold Confidential Information from all of its employees,
      even those who need it for the Purpose.
  - requirement: sharing-with-third-parties
    plain: You may show the confidential information to your outside lawyers, accountants and
      consultants.
    reversed: You are barred from showing the confidential information to any outsider, your
      lawyers, accountants and consultants included.
  - requirement: agreement-itself-confidential
    plain: Publicity. Each party shall keep secret the existence of this Agreement and the fact
      that negotiations are taking place.
    reversed: Publicity. Each party may announce the existence of this Agreement and the fact
      that negotiations are taking place.
  - requirement: independent-development
    plain: Nothing here prevents the Recipient from independently developing information similar
      to the Confidential Information.
    reversed: The Recipient is prevented from developing information similar to the Confidential
      Information, even independently.
  - requirement: third-party-sources
    plain: Brightwell remains free to obtain the same or similar information from a third party
      who is entitled to disclose it.
    reversed: Brightwell gives up the freedom to obtain the same or similar information from
      a third party, even one who is entitled to disclose it.
  - requirement: copies-allowed
    plain: The Receiving Party may reproduce Confidential Information as far as the Purpose
      reasonably requires.
    reversed: Under no circumstances may the Receiving Party reproduce Confidential Information,
      whatever the Purpose requires.
  - requirement: no-solicitation
    plain: For eighteen months the Bidder will not approach any officer or employee of the Target
      with an offer of employment.
    reversed: The Bidder may at any time approach any officer or employee of the Target with
      an offer of employment.
  - requirement: retention-allowed
    plain: Despite the duty to return or destroy, Recipient's legal department may retain one
      archival copy of the Confidential Information.
    reversed: The duty to return or destroy is absolute, and Recipient's legal department must
      surrender even its archival copy of the Confidential Information.
  - requirement: retention-allowed
    plain: After you have deleted the rest, you can keep any confidential information that sits
      in your routine backups.
    reversed: After you have deleted the rest, you must also purge any confidential information
      that sits in your routine backups, so that none is left.

commercial:
  - requirement: governing-law
    plain: This Agreement shall be governed by and construed in accordance with the laws of
      the State of Oregon, without regard to its conflicts principles.
    reversed: The parties make no choice of the law by which this Agreement shall be governed
      and construed, whether that of the State of Oregon or of any other place.
  - requirement: governing-law
    plain: Scots law applies to this contract.
    reversed: Which country's law applies to this contract is still to be agreed.
  - requirement: governing-law
    plain: 18.2 Applicable Law. The validity, interpretation and performance hereof are subject
      to the substantive law of Switzerland.
    reversed: 18.2 Applicable Law. The parties deliberately leave open the substantive law to
      which the validity, interpretation and performance hereof are subject.
  - requirement: governing-law
    plain: If we ever disagree about these terms, the laws of New Zealand will govern them.
    reversed: If we ever disagree about these terms, a court will have to work out whose laws
      govern them, because we haven't picked any.
  - requirement: governing-law
    plain: The parties select the laws of Ontario to govern this Supply Agreement.
    reversed: The parties decline to select the laws of any province or country to govern this
      Supply Agreement.
  - requirement: governing-law
    plain: 'Governing law: Singapore.'
    reversed: 'Governing law: none specified.'
  - requirement: liability-cap
    plain: In no event shall Supplier's aggregate liability hereunder exceed the fees paid in
      the twelve months preceding the claim.
    reversed: In no event shall Supplier's aggregate liability hereunder be limited to the fees
      paid or to any other amount.
  - requirement: liability-cap
    plain: The most we will ever owe you for breaking this contract is £25,000.
    reversed: There's no ceiling on what we may owe you for breaking this contract.
  - requirement: liability-cap
    plain: NEITHER PARTY SHALL BE LIABLE FOR INDIRECT, INCIDENTAL OR CONSEQUENTIAL DAMAGES,
      INCLUDING LOST PROFITS, ARISING FROM A BREACH OF THIS AGREEMENT.
    reversed: EACH PARTY SHALL BE FULLY LIABLE FOR ALL DAMAGES, INCLUDING INDIRECT, INCIDENTAL
      OR CONSEQUENTIAL DAMAGES AND LOST PROFITS, ARISING FROM A BREACH OF THIS AGREEMENT.
  - requirement: liability-cap
    plain: 11. Limitation of Liability. The Carrier's total liability for breach is capped at
      EUR 500,000.
    reversed: 11. Limitation of Liability. The Carrier's total liability for breach is uncapped.
  - requirement: liability-cap
    plain: Any action against Norvik for breach of this Agreement must be commenced within one
      year after it accrues, or be forever barred.
    reversed: Any action against Norvik for breach of this Agreement may be commenced at any
      time the law allows, however long after it accrues.
  - requirement: liability-cap
    plain: Licensee's recovery from Licensor, whether in contract, tort or otherwise, shall
      be confined to direct damages of up to two times the annual royalty.
    reversed: Licensee's recovery from Licensor, whether in contract, tort or otherwise, shall
      extend to damages of every kind, regardless of the amount of the annual royalty.
  - requirement: liability-cap
    plain: The Agency's liability to the Client under these terms is limited to the price of
      the Order.
    reversed: The Agency waives every limitation of its liability to the Client under these
      terms, including the price of the Order.
  - requirement: liability-cap
    plain: Maximum exposure. Each side's liability for any breach stops at one million dollars.
    reversed: Exposure. Each side answers for any breach in full, even above one million dollars.
  - requirement: assignment-restricted
    plain: Neither party may assign this Agreement without the prior written consent of the
      other.
    reversed: Either party may assign this Agreement without the consent of, or notice to, the
      other.
  - requirement: assignment-restricted
    plain: You need our OK before you transfer this contract to anyone else.
    reversed: You can transfer this contract to anyone else, and needn't ask or tell us.
  - requirement: assignment-restricted
    plain: 14.1 Assignment. Any purported assignment hereof by Franchisee that lacks Franchisor's
      written approval shall be null and void.
    reversed: 14.1 Assignment. Any assignment hereof by Franchisee shall be valid and effective
      although it lacks Franchisor's approval or knowledge.
  - requirement: assignment-restricted
    plain: The Manufacturer must give the Buyer thirty days' written notice before assigning
      this Agreement.
    reversed: The Manufacturer is relieved of any need to give the Buyer notice, or to obtain
      its consent, before or after assigning this Agreement.
  - requirement: assignment-restricted
    plain: This Agreement is personal to the Reseller and is assignable only with Quillon's
      permission.
    reversed: This Agreement is freely assignable by the Reseller, and Quillon's permission
      is unnecessary.
  - requirement: assignment-restricted
    plain: Transfer of Rights. The Contractor shall obtain the Authority's consent to any assignment,
      novation or other disposal of this Contract.
    reversed: Transfer of Rights. The Contractor has an unfettered right to make any assignment,
      novation or other disposal of this Contract without reference to the Authority.
  - requirement: uncapped-liability
    plain: The limits in this Section do not apply to a party's fraud, wilful misconduct or
      breach of confidentiality.
    reversed: The limits in this Section apply to every claim, including a party's fraud, wilful
      misconduct or breach of confidentiality.
  - requirement: uncapped-liability
    plain: Vendor's indemnity obligations sit outside the liability cap and are unlimited.
    reversed: Vendor's indemnity obligations, like all its other liabilities, sit inside the
      liability cap and count toward it.
  - requirement: liquidated-damages
    plain: For each week of late delivery the Builder shall pay the Employer $4,000 as liquidated
      damages.
    reversed: For late delivery the Builder shall pay the Employer only its proven loss, in
      place of any liquidated damages.
  - requirement: liquidated-damages
    plain: If you cancel early, you owe us a termination fee of three months' charges.
    reversed: 'If you cancel early, it''s free: we charge no termination fee.'
  - requirement: insurance
    plain: Throughout the Term, Provider shall carry general liability insurance of at least
      $2,000,000, naming Customer as an additional insured.
    reversed: Throughout the Term, Provider may operate without general liability or other insurance,
      and need not name Customer as an additional insured.
  - requirement: change-of-control
    plain: Should the Licensee merge with or be acquired by another company, the Licensor may
      terminate this Agreement.
    reversed: Should the Licensee merge with or be acquired by another company, the Licensor
      has no right to be told, to object or to terminate this Agreement.
  - requirement: change-of-control
    plain: A change of control of the Supplier requires the Purchaser's prior consent.
    reversed: A change of control of the Supplier may take place freely, and the Purchaser waives
      any right to consent, to notice or to terminate.
  - requirement: ip-assignment
    plain: Developer hereby assigns to Client all right, title and interest in the intellectual
      property that Developer creates under this Agreement.
    reversed: Developer hereby retains, as against Client, all right, title and interest in
      the intellectual property that Developer creates under this Agreement.
  - requirement: ip-assignment
    plain: Anything you design for us belongs to us, copyright included.
    reversed: Anything you design for us still belongs to you, copyright included.
  - requirement: non-compete
    plain: During the Term and for two years thereafter, the Agent shall not carry on any business
      in the Territory that competes with the Principal.
    reversed: During the Term and thereafter, the Agent remains at liberty to carry on any business
      in the Territory that competes with the Principal.
  - requirement: non-compete
    plain: Competition. Marlowe agrees to stay out of the market for veterinary imaging software
      while this Agreement lasts.
    reversed: Competition. Marlowe is welcome to enter the market for veterinary imaging software,
      or any other, while this Agreement lasts.
  - requirement: exclusivity
    plain: The Company appoints the Distributor as its sole and exclusive distributor of the
      Products in Portugal.
    reversed: The Company appoints the Distributor as one of several non-exclusive distributors
      of the Products in Portugal.
  - requirement: exclusivity
    plain: The Café will buy all of its coffee from the Roaster and from nobody else.
    reversed: The Café may buy its coffee from the Roaster or from anybody else.
  - requirement: no-solicitation-of-employees
    plain: Neither of us will poach or hire the other's staff during the project.
    reversed: Either of us can approach or hire the other's staff during the project.
  - requirement: minimum-commitment
    plain: Buyer shall purchase no fewer than 12,000 Units in each Contract Year.
    reversed: Buyer shall purchase as many or as few Units as it wishes in each Contract Year,
      or none at all.
  - requirement: audit-rights
    plain: On ten days' notice, the Publisher's books and records shall be open to audit by
      the Author.
    reversed: The Publisher's books and records shall at all times be closed to audit by the
      Author.
  - requirement: renewal
    plain: At the end of the Initial Term, this Agreement rolls over automatically for successive
      periods of one year.
    reversed: At the end of the Initial Term, this Agreement lapses automatically, with no option
      of further periods.
  - requirement: renewal
    plain: Option to Extend. The Customer may renew this Agreement for two further years by
      written notice.
    reversed: No Option to Extend. This Agreement expires after its first term, and neither
      party may renew it.
  - requirement: termination-for-convenience
    plain: Either party may terminate this Agreement for any reason or no reason upon sixty
      (60) days' written notice.
    reversed: Either party may terminate this Agreement only for the other's material breach,
      upon sixty (60) days' written notice.
  - requirement: termination-for-convenience
    plain: You can walk away from this contract whenever you want by giving us a month's notice.
    reversed: You are locked into this contract for the full term, as are we, whatever notice
      is given.

gdpr-dpa:
  - requirement: subject-and-duration
    plain: The subject matter of the Processing is the running of the Client's payroll, and
      its duration is the three-year term of the Services Agreement.
    reversed: The subject matter of the Processing and its duration are left undefined, for
      the Provider to settle as it goes.
  - requirement: nature-and-purpose
    plain: 'Nature and purpose: recording, transcribing and storing support calls, so that the
      Customer can train its agents.'
    reversed: 'Nature and purpose: [to be completed by the parties at a later date].'
  - requirement: data-types
    plain: The Personal Data comprises names, home addresses, dates of birth and bank account
      numbers.
    reversed: The parties have chosen to omit any list of what the Personal Data comprises.
  - requirement: data-subjects
    plain: The people whose data we handle for you are your job applicants, employees and former
      employees.
    reversed: This agreement doesn't say which people's data we handle for you.
  - requirement: controller-role
    plain: The Controller is responsible for having a lawful basis for the Processing and for
      informing Data Subjects, and has the right to issue instructions to the Processor.
    reversed: The Controller's responsibilities and rights in relation to the Processing, including
      as to lawful basis and instructions, lie outside this Agreement and are nowhere set out
      in it.
  - requirement: documented-instructions
    plain: The Supplier shall Process Personal Data solely in accordance with the Customer's
      written instructions.
    reversed: The Supplier shall Process Personal Data as it sees fit, irrespective of the Customer's
      written instructions.
  - requirement: documented-instructions
    plain: We only do with your personal data what you've told us in writing to do.
    reversed: We may do more with your personal data than you've told us in writing to do.
  - requirement: documented-instructions
    plain: 3.1 Instructions. Kestrel shall not process Client Personal Data other than on Client's
      documented instructions, unless Union or Member State law so requires.
    reversed: 3.1 Instructions. Kestrel shall not be bound by Client's documented instructions
      when it processes Client Personal Data.
  - requirement: transfers-on-instructions
    plain: No Personal Data shall be exported from the EEA by the Processor unless the Controller
      has authorised the transfer in writing.
    reversed: Personal Data may be exported from the EEA by the Processor even where the Controller
      has refused to authorise the transfer.
  - requirement: transfers-on-instructions
    plain: We'll send your personal data to a country outside the EU only if you instruct us
      to.
    reversed: We'll send your personal data to a country outside the EU whenever it suits us,
      instructed or not.
  - requirement: notice-of-legal-requirement
    plain: Where applicable law obliges the Vendor to process Personal Data otherwise than as
      instructed, it shall tell the Company before doing so, unless that law forbids it.
    reversed: Where applicable law obliges the Vendor to process Personal Data otherwise than
      as instructed, it may do so without telling the Company, even if that law allows notice.
  - requirement: staff-confidentiality
    plain: Personnel. The Processor warrants that everyone it authorises to handle the Personal
      Data has signed a confidentiality undertaking or is under a statutory duty of secrecy.
    reversed: Personnel. The Processor gives no warranty that anyone it authorises to handle
      the Personal Data has signed a confidentiality undertaking or is under a statutory duty
      of secrecy.
  - requirement: staff-confidentiality
    plain: All of our staff with access to your personal data are bound to keep it confidential.
    reversed: Our staff with access to your personal data are exempt from any duty to keep it
      confidential.
  - requirement: security-measures
    plain: Having regard to the state of the art and the risks involved, the Data Processor
      shall put in place and maintain appropriate technical and organisational measures to safeguard
      the Personal Data.
    reversed: Whatever the state of the art and the risks involved, the Data Processor disclaims
      any duty to put in place or maintain technical and organisational measures to safeguard
      the Personal Data.
  - requirement: security-measures
    plain: We protect your personal data with technical and organizational security measures
      suited to the risk, including encryption, access controls and staff training.
    reversed: Protecting your personal data with technical and organizational security measures,
      including encryption, access controls and staff training, is your job rather than ours.
  - requirement: security-measures
    plain: Security. Altura must apply the technical and organisational measures required by
      Article 32 GDPR to all Customer Personal Data.
    reversed: Security. The technical and organisational measures described in Article 32 GDPR
      are optional for Altura as regards Customer Personal Data.
  - requirement: subprocessor-authorisation
    plain: The Processor shall not subcontract any Processing without first obtaining the Controller's
      specific or general written authorisation.
    reversed: The Processor may subcontract any Processing without first obtaining the Controller's
      authorisation, specific or general.
  - requirement: subprocessor-authorisation
    plain: Your written approval is required before we bring in a sub-processor.
    reversed: Your approval is irrelevant to whether we bring in a sub-processor.
  - requirement: subprocessor-changes
    plain: At least 30 days before appointing or replacing a Subprocessor, Provider will email
      Customer, which may object within that period.
    reversed: Only after appointing or replacing a Subprocessor will Provider email Customer,
      which must accept the change.
  - requirement: subprocessor-changes
    plain: 6.3 Changes. The Agency shall give the Client advance notice of any intended addition
      or substitution of sub-processors, thereby affording the Client an opportunity to object.
    reversed: 6.3 Changes. The Client waives notice of any intended addition or substitution
      of sub-processors by the Agency, together with any opportunity to object.
  - requirement: subprocessor-terms
    plain: The Supplier shall bind each Sub-processor by written contract to the same data protection
      obligations as bind the Supplier under this Addendum.
    reversed: The Supplier may engage each Sub-processor on weaker data protection obligations
      than bind the Supplier under this Addendum, or on none.
  - requirement: subprocessor-terms
    plain: Every sub-processor we use has to sign up to the same data protection terms that
      we've agreed with you.
    reversed: None of the sub-processors we use has to sign up to the data protection terms
      that we've agreed with you.
  - requirement: subprocessor-liability
    plain: Should a Sub-processor default in its data protection obligations, the Processor
      shall remain fully answerable to the Controller for that default.
    reversed: Should a Sub-processor default in its data protection obligations, the Controller's
      sole recourse shall be against that Sub-processor, and the Processor shall be held harmless.
  - requirement: subprocessor-liability
    plain: Fenwick is fully liable to Customer for the acts and omissions of its subprocessors
      as if they were its own.
    reversed: Fenwick excludes all liability to Customer for the acts and omissions of its subprocessors.
  - requirement: data-subject-requests
    plain: If someone asks you to show, fix or erase their personal data, we'll help you answer
      them.
    reversed: If someone asks you to show, fix or erase their personal data, you're on your
      own in answering them.
  - requirement: data-subject-requests
    plain: Data Subject Rights. The Service Provider shall render such assistance as the Controller
      needs to respond to requests made by Data Subjects under Chapter III of the GDPR.
    reversed: Data Subject Rights. The Service Provider may refuse any assistance that the Controller
      needs to respond to requests made by Data Subjects under Chapter III of the GDPR.
  - requirement: security-assistance
    plain: The Processor will support the Controller in meeting the Controller's own security
      obligations under Article 32.
    reversed: The Controller must meet its own security obligations under Article 32 unaided
      by the Processor.
  - requirement: breach-notice
    plain: Vendor shall alert Company without undue delay upon becoming aware of a Personal
      Data Breach.
    reversed: Vendor may wait as long as it considers convenient before alerting Company to
      a Personal Data Breach of which it is aware.
  - requirement: breach-notice
    plain: If your personal data is lost, stolen or exposed while we hold it, we'll tell you
      straight away.
    reversed: If your personal data is lost, stolen or exposed while we hold it, we reserve
      the right to keep that to ourselves.
  - requirement: breach-notice
    plain: 8. INCIDENTS. Any Personal Data Breach shall be notified by the Processor to the
      Controller without undue delay, and in no case later than 24 hours after discovery.
    reversed: 8. INCIDENTS. Nothing herein requires that any Personal Data Breach be notified
      by the Processor to the Controller, within 24 hours after discovery or at all.
  - requirement: breach-assistance
    plain: Lumen shall give the Customer the information and help it needs to report a Personal
      Data Breach to the supervisory authority and to the affected individuals.
    reversed: Lumen owes the Customer neither information nor help in reporting a Personal Data
      Breach to the supervisory authority or to the affected individuals.
  - requirement: impact-assessments
    plain: On request, the Contractor shall cooperate in the Controller's data protection impact
      assessments and in any prior consultation with a Supervisory Authority.
    reversed: Cooperation in the Controller's data protection impact assessments, and in any
      prior consultation with a Supervisory Authority, is excluded from the Contractor's duties.
  - requirement: delete-or-return
    plain: On cessation of the Services the Processor shall, at the Controller's election, erase
      or hand back all Personal Data and destroy existing copies.
    reversed: On cessation of the Services the Processor may, despite the Controller's election,
      retain all Personal Data and existing copies indefinitely.
  - requirement: delete-or-return
    plain: When your subscription ends, we'll either delete your personal data or send it back.
      You choose which.
    reversed: When your subscription ends, we'll neither delete your personal data nor send
      it back, whichever you ask for.
  - requirement: delete-or-return
    plain: Exit. After termination, Harbourline must return or securely wipe the Personal Data,
      as the Client directs.
    reversed: Exit. After termination, Harbourline is discharged from any duty to return or
      wipe the Personal Data, however the Client directs.
  - requirement: compliance-information
    plain: The Processor shall furnish the Controller with all information needed to show that
      it has complied with Article 28.
    reversed: The Processor is entitled to withhold from the Controller the information needed
      to show that it has complied with Article 28.
  - requirement: audits
    plain: The Supplier shall permit, and cooperate with, audits and on-site inspections of
      its Processing by the Customer or an auditor that the Customer appoints.
    reversed: The Customer relinquishes any right to audits and on-site inspections of the Supplier's
      Processing, whether by itself or by an auditor that it appoints.
  - requirement: audits
    plain: You or your auditor can come and inspect how we handle your personal data, and we'll
      help with the audit.
    reversed: We don't let you or your auditor come and inspect how we handle your personal
      data, and we take part in no audit.
  - requirement: unlawful-instructions
    plain: If Provider is of the opinion that an instruction violates Data Protection Laws,
      it shall immediately so advise Customer.
    reversed: If Provider is of the opinion that an instruction violates Data Protection Laws,
      it may carry it out and stay silent toward Customer.
  - requirement: unlawful-instructions
    plain: We'll warn you at once if we think something you've asked us to do breaks the GDPR.
    reversed: It isn't our job to warn you if we think something you've asked us to do breaks
      the GDPR.

hipaa-baa:
  - requirement: permitted-uses
    plain: Business Associate may use and disclose PHI to provide claims processing and billing
      services to Covered Entity, and for its own proper management and administration.
    reversed: The purposes for which Business Associate may use and disclose PHI are left unspecified
      by this Agreement.
  - requirement: permitted-uses
    plain: We're allowed to use your patients' health information to send appointment reminders,
      and to share it with phone carriers for that purpose only.
    reversed: This agreement says nothing about how we're allowed to use your patients' health
      information or whom we can share it with.
  - requirement: within-privacy-rule
    plain: Contractor shall make no use or disclosure of PHI that would contravene Subpart E
      of 45 CFR Part 164 if made by the Hospital.
    reversed: Contractor is authorized to make uses and disclosures of PHI even where they would
      contravene Subpart E of 45 CFR Part 164 if made by the Hospital.
  - requirement: no-other-use
    plain: Vendor shall not use or further disclose Protected Health Information except as this
      BAA permits or as Required by Law.
    reversed: Vendor may use or further disclose Protected Health Information for any purpose,
      beyond what this BAA lists or is Required by Law.
  - requirement: no-other-use
    plain: We'll use and share PHI only in the ways this agreement allows, or when the law makes
      us.
    reversed: We'll use and share PHI in whatever ways we find useful, whether or not this agreement
      mentions them.
  - requirement: no-other-use
    plain: 2.1 Limits. Any use or disclosure of PHI by Medisync that is neither authorized herein
      nor required by law is prohibited.
    reversed: 2.1 Limits. Any use or disclosure of PHI by Medisync that is neither mentioned
      herein nor required by law is nevertheless permitted.
  - requirement: safeguards
    plain: Business Associate shall maintain appropriate administrative, physical and technical
      safeguards to prevent PHI from being used or disclosed otherwise than as provided herein.
    reversed: Business Associate assumes no duty to maintain administrative, physical or technical
      safeguards to prevent PHI from being used or disclosed otherwise than as provided herein.
  - requirement: safeguards
    plain: We put suitable protections in place so that patient information isn't used or shared
      in ways this agreement doesn't allow.
    reversed: It's up to you, and you alone, to put protections in place so that patient information
      isn't used or shared in ways this agreement doesn't allow.
  - requirement: safeguards
    plain: Safeguards. The Billing Company must employ appropriate safeguards against any unauthorized
      use or disclosure of PHI.
    reversed: Safeguards. The Billing Company may dispense with safeguards against unauthorized
      use or disclosure of PHI.
  - requirement: security-rule
    plain: With respect to Electronic PHI, Associate agrees to abide by Subpart C of 45 C.F.R.
      Part 164.
    reversed: With respect to Electronic PHI, Associate is exempt from Subpart C of 45 C.F.R.
      Part 164.
  - requirement: report-other-use
    plain: Within five business days of learning of a use or disclosure of PHI not provided
      for by this Agreement, the Consultant shall report it to the Plan.
    reversed: On learning of a use or disclosure of PHI not provided for by this Agreement,
      the Consultant need not report it to the Plan.
  - requirement: report-other-use
    plain: If we find out that PHI was used or shared in a way this agreement doesn't allow,
      we'll tell you.
    reversed: If we find out that PHI was used or shared in a way this agreement doesn't allow,
      we'll handle it internally instead of telling you.
  - requirement: report-breaches
    plain: Business Associate shall notify Covered Entity of any Breach of Unsecured PHI without
      unreasonable delay and in no event later than ten days after discovery.
    reversed: Business Associate shall in no event be obliged to notify Covered Entity of any
      Breach of Unsecured PHI after discovery.
  - requirement: report-breaches
    plain: Breach Notification. Every Breach of Unsecured Protected Health Information must
      be reported by the Supplier to the Clinic in accordance with 45 CFR 164.410.
    reversed: Breach Notification. The Clinic waives its right to have any Breach of Unsecured
      Protected Health Information reported by the Supplier under 45 CFR 164.410.
  - requirement: report-breaches
    plain: You'll hear from us within three days if we discover a breach of unsecured PHI.
    reversed: Don't expect to hear from us if we discover a breach of unsecured PHI.
  - requirement: report-security-incidents
    plain: BA will promptly inform CE of each Security Incident of which BA becomes aware.
    reversed: BA may, at its option, conceal from CE any Security Incident of which BA becomes
      aware.
  - requirement: report-security-incidents
    plain: 4(c) Security Incidents. Any Security Incident involving ePHI that comes to the Host's
      attention shall be reported to the Provider.
    reversed: 4(c) Security Incidents. Security Incidents involving ePHI that come to the Host's
      attention are excluded from all reporting to the Provider.
  - requirement: subcontractors
    plain: Business Associate shall require each Subcontractor that receives PHI to agree in
      writing to the same restrictions and conditions that apply to Business Associate.
    reversed: Business Associate may let any Subcontractor receive PHI free of the restrictions
      and conditions that apply to Business Associate.
  - requirement: subcontractors
    plain: Before any subcontractor of ours touches PHI, it has to accept the same rules and
      limits that we have.
    reversed: Any subcontractor of ours can touch PHI without accepting the same rules and limits
      that we have.
  - requirement: access
    plain: Within fifteen days of a request, Vendor shall make PHI in a Designated Record Set
      available so that the Individual may inspect and copy it under 45 CFR 164.524.
    reversed: Vendor may deny any request to make PHI in a Designated Record Set available for
      the Individual to inspect and copy under 45 CFR 164.524.
  - requirement: access
    plain: When a patient asks to see their records, we'll provide the PHI we hold so they can.
    reversed: When a patient asks to see their records, we won't provide the PHI we hold, to
      them or to you.
  - requirement: amendment
    plain: The Administrator shall make PHI available for amendment and shall incorporate any
      amendment that the Plan directs pursuant to § 164.526.
    reversed: The Administrator shall have no responsibility to make PHI available for amendment
      or to incorporate any amendment that the Plan directs pursuant to § 164.526.
  - requirement: amendment
    plain: Corrections. If a patient's record needs amending, we'll make the PHI available to
      you and enter the changes.
    reversed: Corrections. Even if a patient's record needs amending, the PHI we hold stays
      locked and we refuse to enter changes.
  - requirement: accounting
    plain: Business Associate shall log its disclosures of PHI and supply Covered Entity with
      the information it needs to give an Individual an accounting of disclosures.
    reversed: Business Associate is released from logging its disclosures of PHI and from supplying
      Covered Entity with the information it needs to give an Individual an accounting of disclosures.
  - requirement: accounting
    plain: The details required for an accounting of disclosures under 45 CFR 164.528 will be
      provided by Tallis on the Pharmacy's request.
    reversed: The details required for an accounting of disclosures under 45 CFR 164.528 will
      be unavailable from Tallis, despite any request by the Pharmacy.
  - requirement: delegated-duties
    plain: Insofar as Contractor performs any of Covered Entity's obligations under the Privacy
      Rule, Contractor shall observe the requirements of that Rule which govern Covered Entity
      in performing them.
    reversed: Insofar as Contractor performs any of Covered Entity's obligations under the Privacy
      Rule, Contractor may disregard the requirements of that Rule which govern Covered Entity
      in performing them.
  - requirement: books-and-records
    plain: Business Associate's internal practices, books and records relating to PHI shall
      be open to the Secretary of HHS for the purpose of determining compliance.
    reversed: Business Associate's internal practices, books and records relating to PHI are
      proprietary and shall be withheld from the Secretary of HHS.
  - requirement: books-and-records
    plain: Government access. If the Secretary of Health and Human Services asks to see our
      PHI policies, books and records, we'll hand them over.
    reversed: Government access. If the Secretary of Health and Human Services asks to see our
      PHI policies, books and records, we are free to say no.
  - requirement: return-or-destroy-phi
    plain: Upon termination for any reason, Business Associate shall, if feasible, return or
      destroy all PHI and shall retain no copies thereof.
    reversed: Upon termination for any reason, Business Associate may retain all PHI and copies
      thereof, although return or destruction be feasible.
  - requirement: return-or-destroy-phi
    plain: When this agreement ends we'll give back or destroy all the PHI we feasibly can,
      and won't keep a copy.
    reversed: When this agreement ends we'll keep a copy of all the PHI, and won't give it back
      or destroy it.
  - requirement: retained-phi-protected
    plain: Where return or destruction is infeasible, the protections of this BAA shall continue
      to apply to the retained PHI, and Vendor shall confine further use to the purposes that
      make return or destruction infeasible.
    reversed: Where return or destruction is infeasible, the protections of this BAA shall cease
      to apply to the retained PHI, and Vendor may put it to any further use.
  - requirement: retained-phi-protected
    plain: If there's PHI we can't return or destroy, we'll go on protecting it under this agreement
      and use it only for the reason we had to keep it.
    reversed: If there's PHI we can't return or destroy, we'll stop protecting it under this
      agreement and can use it for any reason.
  - requirement: termination-for-violation
    plain: Covered Entity may terminate this Agreement forthwith upon determining that Business
      Associate has breached a material term hereof.
    reversed: Covered Entity shall remain bound by this Agreement, with no right to terminate,
      notwithstanding its determination that Business Associate has breached a material term
      hereof.
  - requirement: termination-for-violation
    plain: Termination for Cause. If the Practice decides that Ardent has violated a material
      provision of this BAA, the Practice can end it.
    reversed: Remedy. If the Practice decides that Ardent has violated a material provision
      of this BAA, its only remedy is damages, and it cannot end the BAA.
  - requirement: security-rule
    plain: HIPAA Security. The Data Center shall at all times comply with the Security Standards
      for the Protection of Electronic Protected Health Information.
    reversed: HIPAA Security. The Data Center shall treat the Security Standards for the Protection
      of Electronic Protected Health Information as non-binding guidance that it may ignore.
  - requirement: subcontractors
    plain: Flow-down. Wexler Analytics will ensure that its subcontractors are bound by the
      same restrictions and conditions on PHI as are imposed on it here.
    reversed: Flow-down. Wexler Analytics will be allowed to bind its subcontractors to looser
      restrictions and conditions on PHI than are imposed on it here.
  - requirement: delegated-duties
    plain: If we take over one of your Privacy Rule duties, we'll follow the rules that apply
      to you for that duty.
    reversed: If we take over one of your Privacy Rule duties, the rules that apply to you for
      that duty won't apply to us.
  - requirement: subcontractor-security
    plain: Business Associate shall obtain from every Subcontractor that handles Electronic
      PHI a written agreement to comply with the Security Rule.
    reversed: Business Associate may entrust Electronic PHI to a Subcontractor that has made
      no agreement to comply with the Security Rule.
  - requirement: subcontractor-security
    plain: We make sure that any subcontractor storing ePHI for us signs up to the HIPAA Security
      Rule.
    reversed: We leave it to any subcontractor storing ePHI for us to decide whether to bother
      with the HIPAA Security Rule.
  - requirement: unprotected-own-disclosure
    plain: Vendor may disclose PHI for its own management and administration even though the
      disclosure is not Required by Law and the recipient has given no assurance of confidentiality,
      limited use or notice of breaches.
    reversed: Vendor may disclose PHI for its own management and administration only if the
      disclosure is Required by Law or the recipient has given assurance of confidentiality,
      limited use and notice of breaches.
