# Model-written and model-labelled. It is invented.
playbook: gdpr-dpa
readings:
  subject-and-duration: stated
  nature-and-purpose: stated
  data-types: stated
  data-subjects: absent
  controller-role: stated
  documented-instructions: stated
  transfers-on-instructions: absent
  notice-of-legal-requirement: stated
  staff-confidentiality: stated
  security-measures: stated
  subprocessor-authorisation: stated
  subprocessor-changes: stated
  subprocessor-terms: short
  subprocessor-liability: stated
  data-subject-requests: stated
  security-assistance: stated
  breach-notice: short
  breach-assistance: absent
  impact-assessments: absent
  delete-or-return: stated
  compliance-information: stated
  audits: stated
  unlawful-instructions: stated
text: |
  DATED 14 MAY 2024

  DEED RELATING TO THE HANDLING OF PERSONAL DATA

  BETWEEN

  (1) ARDMULLEN MUTUAL ASSURANCE DAC, whose registered office is at 9 Chandlers Quay, Cork (the "Society"); and
  (2) THORNE & KEAVENEY DOCUMENT SERVICES LIMITED, whose registered office is at Unit 6, Rathcloon Park, Athlone (the "Contractor").

  WHEREAS

  (A) By an agreement of even date (the "Principal Agreement") the Society has retained the Contractor to operate its post room and archive.
  (B) The parties have agreed to enter into this Deed in order to regulate certain matters incidental to that retainer.

  NOW THIS DEED WITNESSES as follows:

  1. INTERPRETATION

  1.1 In this Deed, save where the context otherwise requires:
  "Business Day" means a day, other than a Saturday or Sunday, on which the clearing banks are open in Dublin;
  "Data Legislation" means Regulation (EU) 2016/679 and every enactment giving further effect to it;
  "Delegate" means any third party to whom the Contractor entrusts the processing of Relevant Data;
  "Direction" means a communication in writing given by an authorised officer of the Society, and includes the Principal Agreement;
  "Relevant Data" means personal data coming into the hands of the Contractor by reason of the Principal Agreement; and
  "Untoward Event" means a breach of security resulting in the loss, corruption or unauthorised disclosure of, or access to, Relevant Data.

  1.2 Headings are inserted for convenience only. The singular imports the plural, and reference to a statute is to that statute as from time to time amended or re-enacted. General words shall not be given a restrictive meaning by reason of their being followed by particular examples.

  2. THE ENGAGEMENT

  2.1 The processing to which this Deed relates is that of the Society's incoming correspondence and closed paper files, and shall continue for five years from the date hereof or until the sooner determination of the Principal Agreement.

  2.2 The Contractor is to open, scan, index, warehouse and retrieve such papers, to the end that the Society may administer policies and adjudicate claims by electronic means.

  2.3 The Relevant Data comprise names, postal addresses, dates of birth, public service numbers, bank particulars, signatures and medical reports.

  2.4 The Society, as controller, shall be answerable for the lawfulness of the collection of the Relevant Data and for the giving of all requisite notices, and shall be entitled to determine the ends and means of processing and to issue, vary and revoke Directions.

  3. COVENANTS OF THE CONTRACTOR

  3.1 The Contractor hereby covenants with the Society that it shall:
  (a) refrain from dealing with the Relevant Data in any manner whatsoever otherwise than in conformity with a Direction;
  (b) where nevertheless compelled by the law of the Union or of a Member State to depart from its Directions, apprise the Society of the compulsion before acting upon it, save insofar as that law forbids it so to do on weighty grounds of public interest;
  (c) forthwith upon forming the view that a Direction cannot be obeyed without offending against the Data Legislation, so advise the Society; and
  (d) procure that none of its servants or agents is admitted to the Relevant Data who has not first given a binding undertaking of secrecy.

  3.2 The Contractor shall at its own expense establish and keep up such precautions, as well of technology as of organisation, as are commensurate with the harm liable to result from an Untoward Event, regard being had to the state of the art. Without prejudice to the generality of the foregoing, scanned images shall be enciphered and the warehouse shall be alarmed and attended at all hours.

  3.3 The Contractor shall further lend the Society such aid as it may reasonably require:
  (a) in answering, within the time allowed, any person who seeks sight, correction or erasure of his or her data or asserts any other right under the Data Legislation; and
  (b) in discharging the duties as to the security of processing which Article 32 lays upon the Society itself.

  4. UNTOWARD EVENTS

  The Contractor shall enter each Untoward Event in a register, and shall bring it to the attention of the Society in the half-yearly service report next following the conclusion of the Contractor's internal enquiries.

  5. DELEGATION

  5.1 No Delegate shall be appointed unless the consent of the Society has first been had and obtained under the hand of its Secretary.

  5.2 Should the Contractor be minded to take on a further Delegate, or to substitute one for another, it shall serve not less than forty Business Days' previous notice, within which period the Society may signify its opposition.

  5.3 The Contractor shall use reasonable endeavours to obtain from each Delegate a letter acknowledging such of the principles of this Deed as the Contractor considers practicable.

  5.4 Notwithstanding any consent, the acts and defaults of a Delegate shall be treated as those of the Contractor, who shall answer to the Society for them in full.

  6. VERIFICATION

  6.1 The Contractor shall on demand furnish all such records, certificates and explanations as are needful to evidence the due observance of this Deed and of Article 28.

  6.2 The Society and its appointed accountants shall be at liberty, on five Business Days' notice, to enter upon the Contractor's premises and examine the conduct of the processing, and the Contractor shall afford them every facility.

  7. CONSEQUENCES OF DETERMINATION

  7.1 Upon the cessation of the services, howsoever arising, the Contractor shall, as the Society shall elect, either deliver up the Relevant Data or cause them to be shredded and expunged, retaining no duplicate save as statute may require.

  7.2 The Contractor waives any warehouseman's lien. Racking, cartons and barcode equipment furnished by the Contractor shall remain its property.

  8. INSURANCE

  The Contractor shall maintain with insurers of repute professional indemnity cover of not less than EUR 4,000,000 for each claim, and shall do nothing whereby the policy may be rendered void or voidable.

  9. DISPUTES

  Any difference shall be referred in the first instance to the parties' managing directors and, failing resolution within twenty Business Days, to a single arbitrator sitting in Cork. Nothing herein shall preclude an application for urgent interlocutory relief.

  10. GENERAL

  10.1 No forbearance or indulgence shall operate as a waiver. If any provision be adjudged unenforceable, it shall be severed and the remainder shall continue in force.

  10.2 Notices shall be delivered by hand or by registered post to the registered office of the addressee, and if posted shall be deemed served on the second Business Day thereafter.

  10.3 This Deed may be executed in counterparts, creates no partnership, and shall be construed according to the laws of Ireland. Each party shall bear its own costs of its preparation.

  IN WITNESS whereof the parties have caused their common seals to be affixed the day and year first above written.
