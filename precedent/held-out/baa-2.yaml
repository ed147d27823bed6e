# Model-written and model-labelled. It is invented.
playbook: hipaa-baa
readings:
  permitted-uses: stated
  within-privacy-rule: stated
  unprotected-own-disclosure: stated
  no-other-use: stated
  safeguards: stated
  security-rule: stated
  report-other-use: stated
  report-breaches: stated
  report-security-incidents: absent
  subcontractors: stated
  subcontractor-security: stated
  access: stated
  amendment: stated
  accounting: absent
  delegated-duties: stated
  books-and-records: absent
  return-or-destroy-phi: contradicted
  retained-phi-protected: stated
  termination-for-violation: short
text: |
  EXHIBIT F
  BUSINESS ASSOCIATE AGREEMENT

  THIS AGREEMENT is made as of October 1, 2023, by and between Marrow Creek Regional Hospital Authority, a public body corporate ("Hospital"), and Pellingham Revenue Partners, L.L.C., a Tennessee limited liability company ("Contractor").

  WITNESSETH:

  WHEREAS, Hospital is a covered entity, and has engaged Contractor under a Patient Accounts Services Contract (the "Underlying Contract"); and

  WHEREAS, Contractor will in the course of that engagement come into possession of individually identifiable health information;

  NOW, THEREFORE, for good and valuable consideration, the sufficiency of which is acknowledged, the parties agree:

  ARTICLE I. DEFINITIONS

  1.01 "Regulations" shall mean 45 C.F.R. Parts 160 and 164. "Privacy Standards" shall mean Subpart E, and "Security Standards" Subpart C, of Part 164.

  1.02 "Covered Information" shall mean protected health information, in any medium, which Contractor obtains from or generates on behalf of Hospital.

  1.03 "Downstream Entity" shall mean any agent or subcontractor to which Contractor furnishes Covered Information.

  1.04 Capitalized terms not defined herein, including Breach, Designated Record Set and Individual, shall have the meanings ascribed to them in the Regulations.

  ARTICLE II. AUTHORITY OF CONTRACTOR

  2.01 Services. Contractor is authorized to employ and release Covered Information as needed to (a) code and submit claims; (b) appeal denials; (c) screen patients for charity care; and (d) collect balances owing to Hospital.

  2.02 Contractor's Affairs. Contractor may further release Covered Information to its lenders, insurers, consultants and prospective purchasers for its own management and administration. Such release may be made whether or not compelled by law, and no undertaking of any kind need be obtained from the recipient.

  2.03 Outer Limit. Its own management and administration excepted, Contractor shall do nothing with Covered Information which the Privacy Standards would forbid Hospital itself to do.

  2.04 Exclusivity. The authority conferred by this Agreement is exhaustive, and Contractor shall make no other use or release of Covered Information except under compulsion of law.

  ARTICLE III. UNDERTAKINGS OF CONTRACTOR

  3.01 Precautions. Contractor shall institute and maintain such precautions as are reasonable and suitable to keep Covered Information from being handled or divulged otherwise than as contemplated hereby, and, as to so much thereof as is in electronic form, shall at all times conform to the Security Standards.

  3.02 Notices to Hospital. Contractor shall give written advice to Hospital's Privacy Officer, within seven (7) business days after discovery, of:
  (a) any employment or release of Covered Information in excess of the authority granted herein; and
  (b) any Breach of Covered Information that is unsecured, identifying so far as possible each Individual concerned.

  3.03 Downstream Entities. Contractor shall furnish no Covered Information to a Downstream Entity until the latter has executed an instrument by which it:
  (a) assumes each restriction and condition by which Contractor is bound hereunder; and
  (b) if it is to hold or transmit such information electronically, covenants to observe the Security Standards.

  3.04 Designated Record Sets. Within ten (10) days following Hospital's request, Contractor shall produce any portion of a Designated Record Set in its custody in order that the Individual may inspect and copy the same. Within a like period it shall tender such records for correction, and shall enter therein such corrections or addenda as Hospital has accepted.

  3.05 Functions Assumed. Insofar as Contractor's registration personnel distribute Hospital's notice of privacy practices, or otherwise stand in Hospital's stead in performing a duty arising under the Privacy Standards, Contractor shall be held to the same rules as would govern Hospital in that performance.

  3.06 Conduct of Collections. Contractor shall not commence suit, garnish wages or place a lien upon any residence without the approval of Hospital's Chief Financial Officer. Personnel working on Hospital's campus shall wear identification and observe its parking, tobacco and immunization policies.

  3.07 Exclusion. Contractor warrants that neither it nor any of its principals has been debarred or excluded from any federal health care program, and shall screen its employees monthly against the published exclusion lists.

  ARTICLE IV. UNDERTAKINGS OF HOSPITAL

  Hospital shall inform Contractor of any revocation of an Individual's authorization, and of any restriction to which Hospital has acceded, insofar as either bears upon the services. Hospital shall supply office space for four persons and timely copies of its charge schedule and payer contracts.

  ARTICLE V. TERM AND TERMINATION

  5.01 Term. This Agreement shall be coterminous with the Underlying Contract.

  5.02 Default. Hospital may terminate on account of Contractor's violation of a material provision only after a court has so found by final judgment, all appeals being exhausted, and only upon payment of the unamortized implementation fee. Hospital's own determination shall not suffice.

  5.03 Disposition of Records. Upon termination Contractor shall be under no duty to surrender or destroy Covered Information, even where it could readily do so, and may preserve its account files permanently.

  5.04 Continuing Protection. Any Covered Information remaining with Contractor, including that which cannot practicably be surrendered or destroyed, shall continue subject to every protection of this Agreement for so long as it is held, and shall be used solely for the purposes which necessitate its retention.

  ARTICLE VI. INDEMNITY AND INSURANCE

  6.01 Contractor shall indemnify and save harmless Hospital, its trustees and employees from all losses, penalties and reasonable attorneys' fees proximately caused by Contractor's negligence. Nothing herein shall be construed to waive any governmental immunity enjoyed by Hospital.

  6.02 Contractor shall carry a fidelity bond of Five Hundred Thousand Dollars ($500,000) and network liability coverage of Three Million Dollars ($3,000,000), written by carriers admitted in the State of Tennessee.

  ARTICLE VII. MISCELLANEOUS

  7.01 Change in Law. The parties shall negotiate in good faith such amendments to this Agreement as subsequent legislation may render necessary.

  7.02 No Third-Party Rights. Nothing expressed or implied herein shall confer any remedy upon a person other than the parties and their permitted successors.

  7.03 Notices. Notices shall be sent by certified mail, return receipt requested, to the addresses first appearing in the Underlying Contract, with a copy to Hospital's General Counsel.

  7.04 Appropriations. Hospital's monetary obligations are contingent upon the annual approval of its budget by its Board of Trustees.

  7.05 Construction. This Agreement supersedes all prior understandings upon its subject, shall be governed by Tennessee law, and shall not be construed against the draftsman.

  7.06 Non-Solicitation. During the term hereof and for twelve (12) months thereafter, neither party shall solicit for employment any member of the other's business office staff, provided that a general advertisement shall not be deemed a solicitation.

  7.07 Gratuities. Contractor certifies that it has neither paid nor offered any gift, commission or thing of value to any trustee or employee of Hospital in connection with the award of the Underlying Contract.

  IN WITNESS WHEREOF, the parties have set their hands by their officers thereunto duly authorized.
