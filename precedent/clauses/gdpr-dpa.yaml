# Model-written and model-labelled. None is taken from a real document.
subject-and-duration:
  stating:
    - The processing concerns payroll administration and lasts for the term of the Agreement.
    - Annex 1 describes the subject matter and duration of the processing.
    - We handle your data to run your help desk, for as long as you subscribe.
    - What the processing is about, and how long it goes on, is recorded on the Cover Page.
    - "Subject matter: email delivery. Duration: three years from the Start Date."
    - THE SUBJECT MATTER AND PERIOD OF PROCESSING APPEAR IN EXHIBIT A.
    - 2.3 Details of Processing. The subject matter, duration, nature and purpose of the Processing, the types of Customer Personal Data and the categories of Data Subjects are specified in Schedule 1.
    - Provider will Process Customer Personal Data in connection with the hosted analytics service from the Effective Date until the Agreement expires or is terminated.
    - The object of this commission is the maintenance of the Client's HR system, and its term matches that of the main contract.
    - The processing relates to nothing other than the Services in the Order Form and will not continue beyond the Subscription Term.
    - "Subject matter and duration of the Processing: Vendor's supply of the Platform to Company, during the Term and for 60 days afterwards."
    - The parties have recorded in the DPA Key Terms the services to which the Processing relates and the length of time for which it will take place.
    - For the purposes of Article 28(3) of the GDPR, the subject matter of the Processing is the performance of the Services by Quillon under the Master Agreement, and the Processing shall continue for the Term plus any period thereafter during which Quillon retains Customer Personal Data in accordance with Section 11.
    - Appendix A, which forms an integral part of this Addendum and may be updated by written agreement to reflect new Order Forms, sets forth the particulars required by Data Protection Laws, including the subject-matter of the Processing and the period for which it is to be carried out.
    - The parties acknowledge and agree that (a) the Processing under this DPA concerns the Customer Data uploaded to the Cloud Service; and (b) as between them, the Processing lasts until the earlier of termination of the Agreement and the date on which it is no longer needed to perform the Services.
    - The data importer shall process the personal data in respect of the document translation services ordered by the data exporter, on a continuous basis, commencing upon signature and ending, save as otherwise agreed in writing, ninety (90) days after the last Statement of Work is completed.
    - Without limiting the Principal Agreement, the scope, subject and term of the Supplier's processing of Protected Data are as stated in Part A of the Data Processing Particulars, provided that no change to those particulars shall take effect unless made under the change control procedure.
    - This Addendum covers the handling of Personal Information that is involved in operating Customer's loyalty programme, as further described in the Documentation, and such handling begins when Customer first submits Personal Information and ceases once all of it has been returned or erased following expiry of the Agreement.
  contradicting:
    - Annex 1 does not describe the subject matter or duration of the processing.
    - Neither what the processing is about nor how long it goes on is recorded anywhere in these terms.
    - "Subject matter: not specified. Duration: not specified."
    - The subject matter, duration, nature and purpose of the Processing are deliberately omitted from this DPA.
    - The parties have left unrecorded the services to which the Processing relates and the length of time for which it will take place.
    - Vendor alone decides from time to time what the processing covers and when it ends, and need not document either.
    - Nothing in this Addendum defines or limits the subject or the period of the Processing.
    - The parties waive any requirement to set out the subject-matter and duration of processing in writing.
    - There is no agreed scope or end date for our handling of your data.
    - Notwithstanding Article 28(3) of the GDPR, the object and term of the Processing shall remain undefined, and Quillon is free to extend both at its sole discretion.
  falling-short:
    - "Subject matter and duration of processing: [to be completed]"
    - The parties will try to agree on the subject matter and duration of the processing at a later date.
    - The processing concerns customer support, and its duration has yet to be settled.
    - Provider may, if it sees fit, publish a description of the subject and length of the Processing.
  related:
    - Subject Matter and Duration
    - This DPA supersedes all earlier agreements on its subject matter.
    - An audit shall not exceed two business days in duration.
    - The Subscription Term has the meaning given in the Order Form.
    - Vendor shall carry cyber insurance for the duration of the Agreement.
    - Any notice of a Security Incident must state its likely cause and how long it lasted.
    - Processing means any operation performed on Personal Data, whether or not by automated means.

nature-and-purpose:
  stating:
    - We store and index your files so that you can search them.
    - The nature and purpose of the processing are given in Schedule 2.
    - "Nature of processing: collection, storage and retrieval. Purpose: running the booking service."
    - Personal Data is hosted and backed up in order to deliver the Service.
    - The Cover Page says what is done with the data and why.
    - NATURE AND PURPOSE OF PROCESSING - TRANSMISSION OF MESSAGES TO CUSTOMER'S SUBSCRIBERS.
    - 1.4 Scope. Exhibit B sets out the subject matter, nature, purpose and duration of the Processing, along with the kinds of Personal Data and Data Subjects concerned.
    - Provider will collect, organize, analyze and erase Customer Personal Data for the purposes of supplying the Services and giving technical support.
    - The Supplier performs no operations on the data other than scanning and archiving, and for no purpose except keeping the Client's records.
    - The processing activities and the business purposes that they serve are those selected in Annex I(B).
    - "Processing operations and purposes: computing, storage and content delivery, so as to provide the Cloud Products that Customer has ordered."
    - The data importer will record, transcribe and store calls to enable the data exporter to monitor the quality of its sales team.
    - Customer Personal Data will be subject to such basic Processing activities as receipt, hosting, structuring, consultation, disclosure by transmission and deletion, in each case for the purpose of (i) providing the Services under the Agreement, (ii) preventing or resolving technical faults, and (iii) responding to Customer's support requests.
    - The information required by Article 28(3) GDPR as to the nature of the Processing and the purposes for which it is undertaken is contained in Attachment 1, which either party may propose to amend by notice where reasonably necessary to comply with Data Protection Laws.
    - Brevard is a provider of identity verification software and, in the course of performing the Agreement, will capture images of identity documents, compare them against reference databases and report the result, with the aim of enabling Company to satisfy its know-your-customer obligations.
    - The parties agree that the Processing shall (a) consist of the automated matching and de-duplication of contact records; and (b) be carried out for the limited and specified purpose of maintaining the accuracy of Customer's CRM, as further particularised in each Statement of Work.
    - The type, extent and purpose of the collection and use of personal data by the Contractor on behalf of the Principal are conclusively described in the service specification appended as Annex A, and shall not be varied except by a written amendment signed by both parties.
    - To the extent that you submit Personal Data to the Platform, we will host, copy, display and transmit it, as initiated by your Authorized Users from time to time, in order to make the project management features of your plan available to you and your Affiliates.
  contradicting:
    - The nature and purpose of the processing are not given in any Schedule.
    - We decline to say what is done with the data or why.
    - "Nature of processing: undisclosed. Purpose: undisclosed."
    - The processing activities and the business purposes that they serve are left out of this Addendum.
    - Attachment 1 contains no information as to the nature of the Processing or the purposes for which it is undertaken.
    - Provider is under no obligation to identify the operations it performs on Customer Personal Data or its reasons for them.
    - The kind of processing and its aims remain unspecified and are for the Supplier alone to determine.
    - Nothing in this DPA describes or restricts how or for what ends Brevard handles Personal Data.
    - Customer waives any description of the nature and purposes of the Processing.
    - The manner and objectives of the Processing are Vendor's trade secrets and shall be withheld from this Agreement and its annexes.
  falling-short:
    - "Nature and purpose of processing: [insert description]"
    - The nature and purposes of the Processing may be documented in a future annex if the parties so decide.
    - Data will be processed in various ways for various purposes.
    - The Supplier will store the data, for purposes still to be defined.
  related:
    - Nature and Purpose of the Processing
    - Taking into account the nature of the Processing, Provider will help Customer answer Data Subject requests.
    - For the purposes of this DPA, Customer includes its Authorized Affiliates.
    - Controller means the body that determines the purposes and means of Processing.
    - The notice shall describe the nature of the Security Incident.
    - Vendor gives no warranty of fitness for a particular purpose.
    - Audit reports may not be used for any purpose other than assessing compliance.

data-types:
  stating:
    - The data processed consists of names, email addresses and telephone numbers.
    - Annex 1 lists the types of Personal Data.
    - "Categories of Personal Data: login details, device identifiers, location and usage logs."
    - We hold your users' names, photos and billing addresses for you.
    - The kinds of data involved are ticked on the Cover Page.
    - PERSONAL DATA PROCESSED - NAME, JOB TITLE, EMPLOYER, IP ADDRESS.
    - 3.1 Particulars. The duration and purpose of the Processing, the categories of Customer Personal Data and the categories of Data Subjects are described in Exhibit A to this DPA.
    - Provider processes no Personal Data other than usernames, hashed passwords and sign-in timestamps.
    - The personal data transferred comprises identification data, salary and bank details, tax numbers and absence records.
    - Customer Personal Data includes contact information, order history and the content of support messages.
    - "Type of data: (a) master data, such as name and date of birth; (b) communication data; (c) contract billing and payment data."
    - Details of the Processing, including which classes of personal information Vendor receives, can be found in the Order Form.
    - Customer may upload Personal Data to the Services in an amount that it alone controls, and such data may include, without limitation, given and family names, business contact details, role, account credentials, connection data, approximate location and any personal details contained in free-text fields or attachments.
    - The types of Protected Data to be processed by the Supplier, including any special categories within Article 9 of the UK GDPR and any data relating to criminal convictions, are itemised in Part 2 of Schedule 4, as updated by agreement of the parties from time to time.
    - In performing the Services, Halden will have access to patient names, appointment dates, insurance numbers and clinical notes, the last of which the parties acknowledge to be data concerning health and therefore subject to the additional safeguards in Section 6.4.
    - The data exporter will make available to the data importer, to the extent necessary for the recruitment services and subject to the restrictions in Clause 5, curricula vitae, education and employment history, references, interview recordings and right-to-work documents.
    - Save where an Order expressly provides otherwise, the Personal Data shall not extend beyond the following, namely cardholder name, truncated card number, delivery address, transaction amount and browser fingerprint, and no sensitive data is intended to be Processed.
    - As Article 28(3) requires, the parties have set down in Appendix 1 (Description of Processing) the subject matter of the Processing and each type of Personal Data to which it applies, and Company confirms that the Appendix is accurate as at the Effective Date.
  contradicting:
    - Annex 1 does not list the types of Personal Data.
    - "Categories of Personal Data: not stated."
    - The kinds of data involved are omitted from the Cover Page and from these terms.
    - The categories of Customer Personal Data are nowhere described in this DPA or its exhibits.
    - The types of Protected Data to be processed by the Supplier need not be itemised in any Schedule.
    - Vendor may process whatever information it likes without identifying its type.
    - There is no list of the personal data that we handle, and none will be supplied.
    - The parties dispense with any specification of data categories.
    - Halden is released from any requirement to record in this Agreement which classes of personal information it receives.
    - Nothing herein identifies the Personal Data concerned, the types of which shall remain undefined throughout the Term.
  falling-short:
    - "Types of personal data: [Customer to fill in]"
    - The Provider processes certain personal data of various kinds.
    - A list of data categories may be drawn up after go-live.
    - "Categories of Personal Data: TBD"
  related:
    - Types of Personal Data
    - Personal Data means any information relating to an identified or identifiable natural person.
    - "Categories of Data Subjects: employees and job applicants."
    - A breach report shall give the categories and approximate number of records affected.
    - Notices must include the sender's name, postal address and email address.
    - Customer is solely responsible for the accuracy of the Personal Data.
    - Special Category Data has the meaning given in Article 9 of the GDPR.

data-subjects:
  stating:
    - The data is about the Customer's employees and job applicants.
    - The categories of Data Subjects appear in Annex 1.
    - "Data subjects: shoppers, website visitors and newsletter subscribers."
    - The people whose details we handle are your staff and your clients.
    - Pupils, parents and teachers are the individuals concerned.
    - CATEGORIES OF DATA SUBJECTS - CUSTOMER'S END USERS AND ADMINISTRATORS.
    - 2.2 Description. Schedule A specifies the nature, purpose and duration of the Processing, the types of Personal Data and the categories of Data Subjects.
    - The personal data transferred concerns current and former workers of the data exporter, together with their dependants.
    - Provider processes data about no one except Customer's Authorized Users and the persons with whom they correspond.
    - The groups of individuals to whom Customer Personal Data relates are identified on the Cover Page.
    - "Persons affected by the processing: (i) tenants; (ii) guarantors; and (iii) contact persons at suppliers."
    - Data Subjects include anyone who calls Company's support line and the agents who answer them.
    - Customer determines in its sole discretion whose Personal Data it submits to the Services, and those individuals may include, but are not limited to, its prospects, customers, resellers and vendors who are natural persons, the staff of any of them, and its own officers, advisers and freelancers.
    - For the purposes of Article 28(3) of the GDPR and Annex I of the Standard Contractual Clauses, the classes of natural persons whose Personal Data will be Processed by Norrby are those enumerated in Section 3 of Exhibit 1, as it may be supplemented by any Order Form.
    - The Processing carried out under this Addendum relates to policyholders, named drivers, claimants and witnesses, including where applicable minors, in each case to the extent that their information is contained in claim files referred to the Supplier by the Client or its Affiliates.
    - Unless the parties otherwise agree in writing pursuant to clause 14, the Data Subjects shall not include any persons other than registered donors and volunteers of the Charity and those attending its fundraising events in the United Kingdom or the European Economic Area.
    - When you use the Service we will, on your behalf and subject to these terms, receive Personal Data relating to the members of your workspace, the guests whom they invite, and any third parties who are mentioned in the content that they post.
    - The Data Processing Particulars attached hereto, which are incorporated by reference and prevail over any inconsistent description in the Documentation, record the kinds of Personal Data in scope and the categories of individuals to whom such Personal Data pertains.
  contradicting:
    - The categories of Data Subjects do not appear in Annex 1 or elsewhere.
    - "Data subjects: unspecified."
    - The groups of individuals to whom Customer Personal Data relates are left unidentified.
    - We will not say whose details we handle.
    - Schedule A omits the categories of Data Subjects.
    - Norrby need not enumerate the classes of natural persons whose Personal Data it Processes.
    - This Agreement contains no description of the people concerned by the processing.
    - The Client waives the listing of data subject categories that Article 28(3) would otherwise call for.
    - Whose data is processed is a matter for Vendor alone and shall go undocumented.
    - Nothing in this Addendum or any attachment shall be taken to specify the individuals, or kinds of individuals, to whom the data pertains.
  falling-short:
    - "Categories of data subjects: [list here]"
    - The data relates to various people.
    - The parties may identify the categories of Data Subjects in due course.
    - "Individuals concerned: to be confirmed after signature."
  related:
    - Categories of Data Subjects
    - Data Subject means the individual to whom Personal Data relates.
    - "Types of Personal Data: name, postal address and purchase history."
    - Vendor shall not reply directly to a Data Subject.
    - The report must estimate the categories and number of Data Subjects affected by the incident.
    - Provider's employees, contractors and agents receive annual privacy training.
    - Data Subjects have no right to enforce this DPA as third-party beneficiaries.

controller-role:
  stating:
    - The Controller may give instructions and must have a lawful basis for the data.
    - You decide how the data is used, and you are responsible for getting consent.
    - The obligations and rights of the Customer are set out in this DPA.
    - Customer is the Controller and must comply with Data Protection Laws as such.
    - The Client keeps control of the data and answers for its lawfulness.
    - CUSTOMER, AS CONTROLLER, DIRECTS THE PROCESSING AND SHALL GIVE ALL REQUIRED NOTICES.
    - 2.1 Roles. Customer is the Controller of Customer Personal Data, determines the purposes and means of its Processing, and appoints Provider as Processor.
    - Customer warrants that it has given all notices and obtained all consents needed for Vendor to Process the Personal Data as Customer directs.
    - Company has sole responsibility for the accuracy, quality and legality of Personal Data, and is entitled to issue further instructions at any time.
    - The data exporter shall not give any instruction that breaches Data Protection Laws, and nothing here limits its right to decide the purposes of the processing.
    - Customer shall (a) establish a legal basis for the Processing; (b) inform Data Subjects; and (c) be entitled to direct and monitor Provider's handling of the data.
    - Where you act as a controller, you will meet every duty that privacy law places on controllers and may tell us how your data is to be handled.
    - As between the parties, Customer retains all rights in and control over Customer Personal Data and shall, in its use of the Services and in issuing instructions, comply with its obligations as a Controller under Applicable Data Protection Laws, including those concerning transparency, lawful basis and the means by which the data was acquired.
    - The Controller has both the right and the obligation to take decisions on why and how the personal data is processed, and is responsible, among other things, for ensuring that the processing which the Processor is told to perform is permitted by Articles 6 and 9 of the GDPR.
    - Client represents, warrants and undertakes that it has, and will throughout the Term maintain, all rights, permissions and authority necessary to disclose the Protected Data to Tessaly and to instruct Tessaly to process it, and Client may vary those instructions by written notice under clause 4.2.
    - The Principal alone is responsible for assessing whether the processing is permissible and for safeguarding the rights of data subjects, is entitled to demand the correction, blocking or release of data during and after the term, and shall tell the Contractor promptly of any errors it discovers.
    - Schedule 1, together with Sections 3 (Customer Responsibilities) and 9 (Customer's Rights), states the rights and duties of Customer in its capacity as Controller for the purposes of Article 28(3), without prejudice to any that arise directly under Data Protection Laws.
    - The parties acknowledge that, with regard to Subscriber Data, Subscriber is the controller (or a processor acting for another controller) and that Subscriber is responsible for configuring the Service, for deciding what data is submitted, and for complying with the laws that apply to it in that role.
  contradicting:
    - The obligations and rights of the Customer are not set out in this DPA.
    - The Controller has no right to give instructions and no duties regarding the data.
    - You have neither rights nor responsibilities over how the data is used.
    - Schedule 1 omits the rights and duties of Customer in its capacity as Controller.
    - The Client gives up all control of the data and is released from every obligation concerning it.
    - This Addendum confers no rights and imposes no obligations on Company as controller.
    - The controller's role, powers and responsibilities are intentionally left undefined.
    - Customer forfeits all of a Controller's rights, and Tessaly alone determines the purposes and means of Processing.
    - Nothing in these terms addresses what the data exporter may or must do.
    - The parties agree to dispense with any statement of the Controller's entitlements and duties, notwithstanding Article 28(3) of the GDPR.
  falling-short:
    - "Obligations and rights of the controller: [to be inserted]"
    - The parties may later agree what the Customer's rights and duties as controller will be.
    - Provider will consider adding a section on Customer's responsibilities at renewal.
    - Customer might have certain unspecified rights or duties.
  related:
    - Customer Obligations
    - The terms controller and processor have the meanings given in the GDPR.
    - Provider shall comply with the laws that apply to it as a Processor.
    - Customer shall pay each invoice within thirty days.
    - Vendor may not assign its rights or obligations without consent.
    - "Controller's contact person: the Head of Legal."
    - We act as an independent controller of our own billing records, which this DPA does not cover.

documented-instructions:
  stating:
    - We use your data only as you tell us to in writing.
    - Personal Data is processed solely on the Controller's documented instructions.
    - Vendor shall not process the data except as Customer directs in writing.
    - The Processor acts on the Client's written orders and on nothing else.
    - No Processing may take place without Customer's recorded instruction.
    - SUPPLIER MUST HANDLE PERSONAL DATA STRICTLY ACCORDING TO COMPANY'S WRITTEN DIRECTIONS.
    - 3.1 Instructions. Provider will Process Customer Personal Data only to deliver the Services in line with the Agreement, this DPA and any other written instructions from Customer.
    - The data importer agrees to process the personal data exclusively on behalf of the data exporter and in compliance with its documented instructions.
    - Processor shall (a) handle Personal Data only as set out in Controller's written instructions, unless Union or Member State law requires otherwise;
    - Customer instructs Provider to Process Customer Personal Data as described in this DPA and as configured through the Service, and Provider will confine its Processing to those instructions.
    - We won't access, use or share Customer Data for anything other than what this Agreement and your written requests direct.
    - Orvane will treat Personal Data as confidential and Process it on Customer's behalf only under Customer's Documented Instructions.
    - Except to the extent required by a law of the Union or a Member State to which it is subject, in which case it shall first tell Customer unless so prohibited, Vendor shall not retain, use, disclose or otherwise Process Customer Personal Data other than on Customer's documented instructions, including as regards international transfers.
    - The parties agree that the Agreement, each Order Form and Customer's use of the features of the Services constitute Customer's instructions, that additional instructions must be given in writing and may attract a reasonable fee, and that Provider shall Process Personal Data for no purpose outside those instructions.
    - The Contractor, and any person under its authority who has access to the data, may collect, process or use it only within the framework of this contract and the Principal's directions, which shall be issued in text form or, if given orally in an emergency, confirmed in text form without delay.
    - In accordance with Articles 28(3)(a) and 29 of the GDPR, the Supplier undertakes to process the Protected Data only to such extent and in such manner as is specified in Schedule 2 or otherwise notified in writing by the Customer from time to time, save where applicable law compels it to do otherwise.
    - When acting as your processor, we will limit our Processing of Personal Data to what is needed to follow your lawful written instructions, which comprise (i) these Terms, (ii) the settings you choose in the dashboard, and (iii) any reasonable directions you send by email that are consistent with the Terms.
    - Nothing in the Master Agreement, including any licence to Customer Content granted in it, permits Orvane to Process Customer Personal Data for its own ends or in any way that Customer has not instructed in writing, and Orvane shall keep a record of every such instruction.
  contradicting:
    - We use your data however we like, whatever you tell us in writing.
    - Personal Data may be processed without the Controller's documented instructions.
    - The Processor is not bound by the Client's written orders.
    - Provider will Process Customer Personal Data to deliver the Services and for any other purpose that Provider chooses.
    - Nothing in this DPA requires the data importer to process the personal data in compliance with the data exporter's instructions.
    - Vendor is free to use Customer Personal Data for its own marketing, analytics and model training.
    - Customer's directions are advisory, and Orvane may disregard them at its sole discretion.
    - The Controller shall process personal data only on the Processor's instructions, and the Processor takes none from the Controller.
    - Company grants Supplier a perpetual, unlimited right to exploit and sell the Personal Data.
    - Notwithstanding any instruction given under Section 2, Provider may retain, combine and otherwise Process Customer Personal Data as it deems commercially desirable, and Customer waives any objection to such Processing.
  falling-short:
    - Provider will endeavour to follow Customer's instructions where convenient.
    - Vendor processes Personal Data only on Customer's instructions, or as Vendor otherwise considers useful for its business.
    - We generally take your written directions into account when handling your data.
    - The Supplier shall follow the Client's documented instructions and may also use the personal data to develop its own products.
  related:
    - Instructions means the directions that Customer issues concerning Personal Data.
    - Customer shall ensure that its instructions comply with Data Protection Laws.
    - Vendor will tell Customer at once if it thinks an instruction is unlawful.
    - Instructions for resetting a password are in the Documentation.
    - Provider is not liable for losses caused by following Customer's instructions.
    - Only the persons named in Annex 3 may issue instructions for the Client.
    - Processor shall maintain a written record of its processing activities.

transfers-on-instructions:
  stating:
    - We send your data outside the EEA only if you say so.
    - No transfer to a third country takes place without the Controller's written approval.
    - Personal Data stays in the EU unless Customer authorises otherwise.
    - Exports of the data require the Client's prior consent.
    - Customer authorizes Provider to transfer Personal Data to the United States under the SCCs.
    - VENDOR SHALL NOT MOVE PERSONAL DATA ABROAD EXCEPT AS COMPANY INSTRUCTS.
    - 7.1 Data Location. Provider will host Customer Personal Data in the region that Customer selects and will not relocate it to another country without Customer's permission.
    - The Processor shall (a) act only on documented instructions, including with regard to any transfer to a third country or international organisation;
    - You instruct us to transfer Customer Data to the countries listed in Annex 3, and we will ask you before adding any other.
    - Customer agrees that Vendor may transfer Customer Personal Data outside the EEA, the UK and Switzerland as needed to supply the Services, provided that a valid transfer mechanism is in place.
    - The data importer may make an onward transfer to another country only where the data exporter has directed it to do so.
    - Access to Personal Data from outside the European Economic Area is prohibited until the Controller has signed off on it.
    - The Supplier shall not transfer, or permit any Sub-processor to transfer, Protected Data to a territory outside the United Kingdom or the EEA unless (i) the Customer has given its prior written consent, such consent not to be unreasonably withheld, and (ii) appropriate safeguards under Article 46 of the GDPR are in place.
    - Any relocation of the processing, or of part of it, to a state that is not a party to the Agreement on the European Economic Area is subject to the Principal's advance approval and may occur only if the special conditions of Articles 44 et seq. GDPR are fulfilled.
    - Customer hereby instructs and authorises Kestrow to make Restricted Transfers to the locations shown in the Subprocessor List, subject in each case to an adequacy decision or the Standard Contractual Clauses, and Kestrow shall make no other Restricted Transfer save on Customer's further documented instruction.
    - Unless compelled by Union or Member State law, of which it shall give prior notice where permitted, Processor will disclose Personal Data to a recipient in a non-adequate country or to an international organization solely on the basis of Controller's documented instructions and in conformity with Chapter V.
    - Nothing in this Addendum entitles Provider to store, access or otherwise Process Customer Personal Data beyond the Approved Territories specified on the Cover Page, unless and until Customer has extended those territories by written notice, which it may give or refuse in its sole discretion.
    - By entering into this DPA you direct us, as part of your documented instructions, to transfer Personal Data to our affiliates in Canada and India to the extent necessary for round-the-clock support, and any cross-border transfer going beyond that direction will need your separate agreement.
  contradicting:
    - We send your data outside the EEA whether or not you say so.
    - Transfers to a third country may take place without the Controller's approval.
    - Exports of the data require no consent from the Client.
    - Provider may relocate Customer Personal Data to another country regardless of the region that Customer selects.
    - Nothing in this Addendum restricts Provider from storing or accessing Customer Personal Data beyond the Approved Territories.
    - Vendor alone chooses, at its sole discretion, the countries to which Personal Data is sent.
    - Customer has no say over international transfers.
    - The data importer is free to make onward transfers worldwide, even against the data exporter's instructions.
    - Kestrow need not seek authorisation before making a Restricted Transfer.
    - The Customer's instructions shall not extend to the location of processing, and the Supplier may move Protected Data to any territory outside the United Kingdom or the EEA without notice, consent or safeguards.
  falling-short:
    - Provider will try to consult Customer before moving data outside the EEA.
    - Vendor shall inform Company after it has transferred Personal Data to a third country.
    - Transfers abroad need the Controller's consent unless the Processor finds them operationally convenient.
    - We will take your preferred hosting region into consideration but cannot promise to keep to it.
  related:
    - Restricted Transfer means a transfer of Personal Data to a country that lacks an adequacy decision.
    - Neither party may transfer or assign this Agreement without the other's consent.
    - For Clause 17 of the SCCs, the parties choose the law of Ireland.
    - International Data Transfers
    - Data is encrypted while being transferred over public networks.
    - The optional docking clause does not apply.
    - Vendor shall not appoint a Subprocessor without Customer's authorization.

notice-of-legal-requirement:
  stating:
    - If the law makes us process your data differently, we tell you first, unless forbidden.
    - Legally compelled processing is notified to the Controller in advance, where that law allows.
    - Vendor must warn Customer before any Processing that a statute requires, unless legally barred.
    - No processing required by law begins until the Client is told, unless the law bans telling.
    - Unless prohibited, Provider gives prior notice of any legal duty to depart from instructions.
    - PROCESSOR SHALL INFORM CONTROLLER BEFORE PROCESSING MANDATED BY LAW, UNLESS THAT LAW PROHIBITS IT.
    - 3.3 Required Processing. Where Applicable Laws oblige Provider to Process Customer Personal Data otherwise than as instructed, Provider will let Customer know beforehand to the extent the law permits.
    - Supplier will (b) if a law to which it is subject demands other processing, advise Company of that demand before complying, save where the law forbids this;
    - If a court order, subpoena or other law compels us to disclose or otherwise process Customer Data, we will give you advance notice unless we are legally prevented from doing so.
    - The data importer shall not act on a legal obligation to process the data without first alerting the data exporter, except where alerting it is unlawful.
    - Marlowe will Process Personal Data only as instructed unless the law requires otherwise, in which event it will notify Customer ahead of that Processing if lawfully able.
    - The Contractor communicates any such statutory requirements to the Principal prior to processing, provided the statute in question does not rule this out.
    - Should Union or Member State law to which the Processor is subject require it to process Personal Data other than in accordance with the Controller's instructions, the Processor shall, before carrying out that processing, give the Controller written particulars of the requirement, unless the law concerned forbids it on important grounds of public interest.
    - Provider shall Process Customer Personal Data solely on documented instructions, except as required by Applicable Law, in which case Provider shall, to the extent permitted by such law, inform Customer of the legal requirement in advance so that Customer may, at its own expense, seek a protective order.
    - Nothing in this DPA prevents Vendor from Processing Personal Data where a binding legal obligation so demands, provided always that Vendor has first brought that obligation to Company's attention or is prohibited by the same law from doing so, and limits the Processing to the minimum required.
    - In the event that Marlowe or a Subprocessor becomes legally compelled, whether by statute, regulation, warrant or order of a governmental authority, to use, retain or hand over Customer Personal Data, Marlowe will notify Customer promptly and before responding, unless the applicable law precludes notification.
    - As contemplated by Article 28(3)(a) of the UK GDPR, where domestic law obliges the Supplier to undertake processing outside the Processing Instructions, the Customer shall be informed no later than the Business Day before it starts, except insofar as that law makes it an offence to do so.
    - You acknowledge that we may be required by laws that apply to us to handle Personal Data in ways you have not asked for, and we agree that in those circumstances you will hear from us about the requirement before we act, so long as those laws do not stop us from telling you.
  contradicting:
    - If the law makes us process your data differently, we need not tell you.
    - Legally compelled processing is not notified to the Controller, even where that law allows.
    - Vendor may carry out any Processing that a statute requires without warning Customer.
    - Where Applicable Laws oblige Provider to Process Customer Personal Data otherwise than as instructed, Provider is under no obligation to let Customer know.
    - Nothing in this DPA requires Vendor to bring a binding legal obligation to Company's attention before Processing under it.
    - Customer waives notice of subpoenas, warrants and other legal demands for its data.
    - Marlowe will comply with government orders silently, regardless of whether notice is permitted.
    - The data exporter has no right to be informed of processing that the law imposes on the data importer.
    - The Supplier keeps all legally mandated uses of the data secret from the Client.
    - Whether to disclose that Union or Member State law requires processing outside the Controller's instructions rests in the Processor's sole and absolute discretion, and the Processor is released from any duty of prior notification.
  falling-short:
    - Provider will tell Customer about legally required Processing within thirty days after it has taken place.
    - We may choose to let you know when the law requires us to process your data.
    - Vendor gives prior notice of compelled processing unless it considers notice inconvenient.
    - Processing required by law will be summarised afterwards in the Supplier's annual transparency report.
  related:
    - Each party shall comply with the laws that apply to it.
    - Provider may retain a copy of the data where the law requires storage.
    - Vendor will immediately inform Customer if an instruction appears to infringe the GDPR.
    - Legal notices must be sent to the address on the Cover Page.
    - Marlowe has not received any national security order as of the Effective Date.
    - Customer must give Data Subjects any notice that the law requires before processing begins.
    - Applicable Laws means the statutes, regulations and court orders that bind a party.

staff-confidentiality:
  stating:
    - Everyone who works with your data has promised to keep it secret.
    - Vendor's personnel are bound by written confidentiality undertakings.
    - No one may access Personal Data without first signing a non-disclosure agreement.
    - The Processor's staff are sworn to secrecy about the data.
    - Our employees and contractors must keep Customer Data confidential.
    - ALL PERSONS AUTHORIZED TO PROCESS PERSONAL DATA SHALL BE UNDER A DUTY OF CONFIDENCE.
    - 4.1 Personnel. Provider will ensure that anyone it allows to Process Customer Personal Data is subject to a contractual or statutory duty of confidentiality.
    - The Supplier shall (c) obtain a commitment of confidentiality from each worker, agent and temporary hire who handles the Protected Data;
    - The data importer grants access only to those members of its workforce who need it and who have undertaken not to disclose the data.
    - Pellam shall not let any individual see Customer Personal Data unless that individual is legally obliged to hold it in confidence.
    - We train the people who handle Personal Data and require them, as a condition of their engagement, to protect its confidentiality.
    - Access is restricted to Authorised Persons, each of whom owes Vendor an enforceable obligation of non-disclosure that outlasts their employment.
    - Provider shall take reasonable steps to ensure the reliability of any employee, agent or contractor who may have access to Customer Personal Data, and shall ensure that all such individuals have been told of its confidential nature and are subject to confidentiality undertakings or to professional or statutory obligations of secrecy.
    - In performing the work the Contractor shall deploy only such employees as have been committed to data secrecy and made familiar with the relevant data protection provisions beforehand, in accordance with Articles 28(3)(b), 29 and 32(4) GDPR, and shall on request furnish evidence of those commitments.
    - Without limiting Section 8 (Confidential Information) of the Agreement, Pellam warrants that its and its Affiliates' personnel engaged in the Processing have executed agreements that prohibit them from using or divulging Personal Data, except as required by law, both during and after their engagement.
    - The Processor will not disclose Personal Data to any of its directors, officers, staff or consultants save on a need-to-know basis and save where the recipient is bound, whether by employment contract, binding internal policy or statute, by obligations of confidence no less strict than those in this Agreement.
    - To the extent that our team members need to view Customer Content in order to resolve a support ticket or maintain the Service, we will make sure that they have passed background screening where lawful and are under appropriate confidentiality obligations with respect to it.
    - Vendor shall implement the measures in Annex II and shall procure that every natural person acting under its authority, before being given credentials to any system containing Company Personal Data, enters into a written undertaking to keep that data strictly confidential.
  contradicting:
    - Nobody who works with your data has to promise to keep it secret.
    - Vendor's personnel are not bound by confidentiality undertakings.
    - Anyone may access Personal Data without signing a non-disclosure agreement.
    - Provider is under no obligation to ensure that those it allows to Process Customer Personal Data are subject to a duty of confidentiality.
    - Our employees and contractors are free to disclose Customer Data.
    - Pellam's staff are exempt from any duty of secrecy.
    - The Supplier disclaims all responsibility for binding its workers to confidence.
    - Nothing in this Addendum requires Authorised Persons to keep Personal Data confidential.
    - Members of the data importer's workforce may discuss and share the data with whomever they wish.
    - Any obligation of confidence owed by the Processor's directors, officers, staff or consultants is hereby waived insofar as it concerns the Personal Data, and such persons are released from all related undertakings.
  falling-short:
    - Provider encourages its staff to treat Personal Data discreetly.
    - Only Vendor's senior managers sign confidentiality agreements, although all staff can access the data.
    - We may ask people who handle your data to sign an NDA.
    - Employees are bound by confidentiality, but contractors with the same access are not.
  related:
    - Audit reports are Provider's Confidential Information.
    - Customer's auditor must sign a non-disclosure agreement before any site visit.
    - Vendor's personnel complete security awareness training each year.
    - Confidentiality of Processing
    - Neither party shall solicit the other's employees.
    - Personnel means a party's employees, officers and individual contractors.
    - Customer must keep its passwords confidential and not share them among its staff.

security-measures:
  stating:
    - We protect your data with suitable technical and organisational safeguards.
    - Provider will implement and maintain the Security Measures in Annex II.
    - The Processor takes every measure that Article 32 GDPR requires.
    - Personal Data is secured by Vendor through controls that match the risk.
    - Supplier shall not process the data without appropriate technical and organizational protection.
    - VENDOR MUST MAINTAIN APPROPRIATE ADMINISTRATIVE, PHYSICAL AND TECHNICAL SAFEGUARDS.
    - 5.1 Security. Provider maintains a written information security program designed to protect Customer Personal Data against Security Incidents, as described in its Security Policy.
    - The data importer shall (d) put in place encryption, access controls, staff policies and regular testing adequate to the risks of the processing;
    - We have adopted, and will keep up, industry-standard systems and procedures to guard Customer Data from loss, misuse and unauthorized access.
    - Ashgrove will apply the technical and organisational measures referred to on the Cover Page and will not materially reduce the protection they give.
    - At no time shall the Processor's technical and organisational security fall below a level appropriate to the sensitivity of the Personal Data.
    - Company, as processor, agrees to use reasonable and appropriate safeguards, both technological and procedural, to preserve the confidentiality, integrity and availability of Client Data.
    - Having regard to the state of technological development, the cost of implementation and the nature, scope, context and purposes of the Processing, Vendor shall implement appropriate technical and organizational measures to protect Customer Personal Data from accidental or unlawful destruction, loss, alteration, disclosure or access, including those in Exhibit B.
    - Provider shall maintain the safeguards set out in the Security Addendum, which Customer acknowledges are subject to technical progress and may be modified by Provider from time to time without notice, provided that no modification shall degrade the overall security of the Services during the Subscription Term.
    - The Contractor shall organise its internal operations so as to meet the particular demands of data protection and shall establish, pursuant to Articles 28(3)(c) and 32 GDPR, measures which ensure on a lasting basis the confidentiality, integrity, availability and resilience of the systems used for the Principal's data.
    - While no system can be guaranteed to be impenetrable, we will at our own cost operate technical and organizational measures appropriate to the risk, including as applicable pseudonymization, encryption in transit and at rest, timely restoration from backup and periodic evaluation of their effectiveness.
    - The Supplier warrants that it has, and undertakes that throughout the Term it will have, such technical and organisational protections against unauthorised or unlawful processing of the Protected Data as are proportionate to the harm that might result, and that its personnel are bound to confidentiality.
    - Nothing in Section 5.3 (Customer Responsibilities) relieves Ashgrove of its duty to secure Personal Data in its possession or control by means of policies, processes and technical controls that satisfy Data Protection Laws and are no less rigorous than ISO/IEC 27001.
  contradicting:
    - We do not protect your data with any technical or organisational safeguards.
    - Provider need not implement or maintain the Security Measures in Annex II.
    - The Processor is exempt from the measures that Article 32 GDPR requires.
    - Supplier may process the data without appropriate technical and organizational protection.
    - Section 5.3 relieves Ashgrove of any duty to secure Personal Data in its possession or control.
    - Customer is solely responsible for securing Customer Personal Data, including on Provider's systems.
    - VENDOR DISCLAIMS ALL OBLIGATIONS TO SAFEGUARD PERSONAL DATA, WHICH IS STORED AT CUSTOMER'S OWN RISK.
    - There is no minimum standard of security that the data importer must meet.
    - We are free to switch off all encryption, access controls and other protections whenever we wish.
    - Nothing in this DPA or the Agreement shall be construed as requiring Vendor to adopt technical or organizational measures against loss of or unauthorized access to Customer Personal Data, whatever the risk.
  falling-short:
    - Provider may apply such security measures as it sees fit, if any.
    - We hope to introduce technical and organisational safeguards in a future release.
    - Vendor's only security commitment is to put a password on the admin account.
    - The Supplier will maintain appropriate security measures only when it finds this commercially convenient.
  related:
    - Technical and Organisational Measures
    - Customer is responsible for securing its own devices and account credentials.
    - Security Measures means the controls described in Annex II.
    - Vendor shall report any failure of its security to Customer within two days.
    - Questions about security may be sent to the Provider Security Contact.
    - Provider shall assist Customer, by appropriate technical and organisational measures, in answering Data Subject requests.
    - Customer shall not run penetration tests against the Service without permission.

subprocessor-authorisation:
  stating:
    - We hire subprocessors only with your written permission, given in advance.
    - Customer gives Provider general written authorization to engage Subprocessors.
    - No sub-processor may be appointed without the Controller's prior written consent.
    - Subcontracting the processing requires the Client's signed approval first.
    - You approve our use of the sub-processors listed in Annex 3.
    - VENDOR SHALL USE ONLY SUBPROCESSORS THAT COMPANY HAS PREVIOUSLY APPROVED IN WRITING.
    - 6.1 Appointment. Customer agrees that Provider may engage its Affiliates and the third parties on the Subprocessor List to Process Customer Personal Data, and others under the procedure in Section 6.2.
    - The Processor shall (e) refrain from engaging another processor unless the Controller has first given specific or general authorisation in writing;
    - The data importer must obtain the data exporter's written agreement before it delegates any of its processing to a third party.
    - Provider will not hand Customer Personal Data to any Subprocessor other than the Approved Subprocessors named on the Cover Page.
    - By signing this DPA, Customer consents generally to Lindqvist's use of Sub-processors, subject to the conditions in this clause.
    - Until the Principal has approved a further processor in text form, the Contractor is prohibited from giving it access to the data.
    - The Supplier shall not sub-contract, assign or otherwise outsource any processing of Protected Data, whether to an affiliate or a third party, without the prior written authorisation of the Customer (not to be unreasonably withheld or delayed), which is hereby given for the entities named in Schedule 3.
    - For the purposes of Article 28(2) of the GDPR and Clause 9 of the Standard Contractual Clauses, Customer grants Vendor a general authorisation to appoint Subprocessors, including those already engaged at the Effective Date, provided that Vendor complies with the notice and objection requirements below.
    - Processor may entrust specific processing activities to another processor only if it has submitted a request at least thirty (30) days beforehand, with the information needed to decide upon it, and Controller has granted the request in writing, it being understood that silence is not consent.
    - You acknowledge that we rely on hosting, email and support providers to deliver the Service, and you hereby authorize us to engage as Sub-processors those shown on our website on the date of this Addendum and any that are later added in accordance with Section 7.3.
    - Nothing in the Agreement's provisions on subcontractors allows Lindqvist to have Personal Data Processed by anyone else, except where Company's advance written approval, whether specific or general, covers that person and Lindqvist has bound that person to the terms of this DPA.
    - Customer specifically authorises the engagement of the entities identified in Exhibit C and, without prejudice to its right to object under clause 8.4, generally authorises the engagement of other third parties as Subprocessors, and this clause constitutes its prior written consent for the purposes of Data Protection Laws.
  contradicting:
    - We hire subprocessors without your permission.
    - Any sub-processor may be appointed without the Controller's prior written consent.
    - Subcontracting the processing requires no approval from the Client.
    - The data importer need not obtain the data exporter's agreement before it delegates its processing to a third party.
    - Nothing in the Agreement requires Lindqvist to have Company's approval, whether specific or general, before Personal Data is Processed by someone else.
    - Vendor is free to outsource to whomever it chooses, regardless of Customer's wishes.
    - The choice of Subprocessors is Provider's alone, and Customer's authorization is neither sought nor needed.
    - The Controller has no say in whether other processors are engaged.
    - Supplier may engage a subcontractor to process the data even after Company has refused consent.
    - The requirement of prior written authorisation in Article 28(2) of the GDPR is disapplied, and the Processor may at its sole discretion pass any or all of the processing to third parties.
  falling-short:
    - Provider will seek Customer's approval of a Subprocessor within ninety days after engaging it.
    - An informal oral go-ahead from any Client employee is enough for the Supplier to appoint a sub-processor.
    - We will try to ask you before using subprocessors where practicable.
    - Vendor needs written consent to subcontract the Processing, except where Vendor decides that it does not.
  related:
    - Subprocessor means a third party engaged by Provider to Process Customer Personal Data.
    - Vendor remains liable for the acts of its Subprocessors.
    - Each sub-processor must be bound by a written contract.
    - Neither party may issue a press release without the other's prior written consent.
    - Use of Sub-processors
    - Cleaning and postal services are not regarded as sub-processing.
    - Customer is responsible for the acts of its Authorized Users.

subprocessor-changes:
  stating:
    - We tell you before we add or swap a subprocessor, and you can object.
    - The Controller gets thirty days' advance notice of new sub-processors and may oppose them.
    - No Subprocessor is added or replaced until Customer has had notice and a chance to object.
    - Vendor must announce planned Subprocessor changes in time for Company to refuse them.
    - Each new sub-processor must be put to the Client for approval beforehand.
    - PROVIDER WILL NOTIFY CUSTOMER BEFORE CHANGING SUBPROCESSORS SO THAT CUSTOMER MAY OBJECT.
    - 6.3 New Subprocessors. At least 15 days before a new Subprocessor Processes Customer Personal Data, Provider will update its list and email Customer, who may object within that period.
    - The Processor shall (f) inform the Controller of any intended addition or replacement of other processors, leaving it time to raise objections;
    - Provider will give Customer written notice at least ten business days ahead of any change to the Approved Subprocessors.
    - The data importer shall not bring in a different sub-processor without first telling the data exporter and allowing it fourteen days to protest.
    - If you have reasonable data protection concerns about a vendor we plan to add, you may object during the 30 days' prior notice that we will give you.
    - Not later than one month before switching or adding subcontractors, Corvid writes to the Principal, which is entitled to veto the change for good cause.
    - Vendor shall give Customer prior written notice of the proposed appointment of any additional or replacement Subprocessor, including its name, location and function, and if within twenty (20) days Customer objects on reasonable grounds, the parties shall negotiate in good faith, failing which Customer may terminate the affected Services and receive a pro rata refund.
    - Provider maintains a mechanism through which Customer may subscribe to notifications and shall, by that mechanism, notify Customer before authorizing any new Subprocessor to Process Personal Data, and Customer will be deemed to have accepted the Subprocessor unless it objects in writing within ten (10) days of the notice.
    - In accordance with Article 28(2) of the GDPR, the Supplier shall specifically inform the Customer in writing of all intended changes to the list in Schedule 3 no fewer than 45 days in advance, and shall supply such information as the Customer needs to exercise its right of objection.
    - Before we allow a third party not already on the Sub-processor Page to handle your Personal Data, we will alert your account owner by email or in-product message, and you will have two weeks in which to tell us that you disagree, in which case we will either offer a workaround or let you cancel without penalty.
    - Corvid may continue to use its existing Sub-processors and may remove, replace or add to them, provided always that Company has been given reasonable advance notification and an opportunity to challenge the change, and that no Personal Data is disclosed to the candidate while a challenge is pending.
    - Nothing in the general authorisation granted above permits the Processor to alter its roster of sub-processors unless the Controller was advised of the alteration a reasonable time before it takes effect and did not, within that time, give notice of its opposition.
  contradicting:
    - We add or swap subprocessors without telling you, and you cannot object.
    - The Controller gets no advance notice of new sub-processors and may not oppose them.
    - Vendor need not announce planned Subprocessor changes.
    - Provider is under no obligation to update its list or email Customer before a new Subprocessor Processes Customer Personal Data.
    - Nothing requires the Processor to advise the Controller before it alters its roster of sub-processors.
    - Customer waives any right to be notified of, or to object to, new Subprocessors.
    - Corvid may replace its subcontractors at any time without notice.
    - Changes of sub-processor take effect immediately and are final, regardless of the Client's views.
    - The identity of any additional Subprocessor is confidential and will be withheld from Company.
    - The data exporter is solely responsible for discovering whether the data importer has engaged further sub-processors, and is barred from contesting any such engagement, whenever made.
  falling-short:
    - Provider will notify Customer of a new Subprocessor within sixty days after it starts work.
    - We may update our subprocessor page from time to time, and you should check it occasionally.
    - Vendor gives advance notice of new Subprocessors for information only, and Customer has no right to object.
    - The Supplier will consider telling the Client about significant changes of sub-processor.
  related:
    - The current Subprocessors are listed in Annex III.
    - We will give you thirty days' notice before changing our prices.
    - Data Subjects have the right to object to direct marketing.
    - Changes to Sub-processors
    - Provider shall impose equivalent obligations on every Subprocessor by contract.
    - Vendor may object to an auditor who is not suitably qualified and ask for a replacement.
    - Customer must inform Provider if its contact details change.

subprocessor-terms:
  stating:
    - Our subprocessors sign up to the same data protection duties that we have.
    - Vendor shall flow down this DPA's obligations to each Subprocessor by contract.
    - No sub-processor may start work without a contract that mirrors these terms.
    - Identical privacy obligations are imposed in writing on every further processor.
    - Each Subprocessor must agree in writing to terms no less protective than these.
    - SUPPLIER WILL CONTRACTUALLY BIND ALL SUB-PROCESSORS TO EQUIVALENT DATA PROTECTION OBLIGATIONS.
    - 6.4 Subprocessor Agreements. Provider will enter into a written agreement with each Subprocessor that imposes data protection obligations substantially the same as those in this DPA.
    - Where it engages another processor, the Processor shall (i) do so under a binding contract containing the obligations set out in this Agreement;
    - The data importer shall not share the data with a sub-processor unless that party has contracted to give it at least the level of protection required here.
    - We put contracts in place with the vendors that process your data, holding them to the standards that this Addendum holds us to.
    - The Contractor's agreements with subcontractors pass on, back to back, all of the data protection duties it owes to the Principal.
    - Fenwright ensures that each Sub-processor is bound by written terms that meet Article 28(3) of the GDPR and match its own commitments to Customer.
    - Before any Subprocessor first Processes Customer Personal Data, Vendor shall carry out adequate due diligence and shall ensure that the arrangement is governed by a written contract offering, to the extent applicable to the services that the Subprocessor performs, at least the same level of protection as this Addendum.
    - Pursuant to Article 28(4) of the GDPR, the Supplier shall impose on each Sub-Processor, by way of a contract or other legal act, the same obligations as bind the Supplier under clauses 3 to 12, in particular sufficient guarantees of appropriate technical and organisational measures, and shall remain liable for its performance.
    - Provider shall not permit a third party to Process Personal Data on its behalf except under an enforceable written agreement whose provisions on instructions, confidentiality, security, assistance, deletion and audit are no less onerous than those herein, a copy of which, redacted of commercial terms, shall be supplied on request.
    - With respect to each Subprocessor, Fenwright will (a) restrict its access to what is necessary to provide the Services, (b) execute with it a data processing agreement that in substance replicates Fenwright's obligations under this DPA, and (c) review its compliance at least annually.
    - It is a condition of the authorisation given in Section 5.1 that every entity we appoint, including our own Affiliates, has first undertaken to us in a signed instrument to observe data protection obligations equivalent to those that we owe you under these terms and Data Protection Laws.
    - The Processor warrants that the provisions of this Data Processing Agreement shall be made to apply, mutatis mutandis and by written subcontract, to any sub-processor and to any further sub-processor in the chain, such that the protection of the Personal Data is at no point diminished.
  contradicting:
    - Our subprocessors do not sign up to the data protection duties that we have.
    - Vendor need not flow down this DPA's obligations to any Subprocessor.
    - A sub-processor may start work without any contract.
    - Each Subprocessor may be engaged on terms less protective than these.
    - The provisions of this Data Processing Agreement shall not be made to apply to any sub-processor, whether by subcontract or otherwise.
    - Fenwright is free to hire Subprocessors on whatever terms it likes.
    - Subcontractors are exempt from the obligations in this Addendum and follow only their own policies.
    - Customer is solely responsible for negotiating data protection terms with Provider's Subprocessors.
    - Nothing obliges the data importer to put a written agreement in place with those to whom it delegates.
    - The Client waives the benefit of Article 28(4) of the GDPR, and the Supplier is released from any duty to impose the same or equivalent obligations on its Sub-Processors.
  falling-short:
    - Provider will encourage Subprocessors to adopt good privacy practices.
    - Vendor will try to obtain similar terms from its Subprocessors where they are willing.
    - Sub-processors are required to sign a confidentiality agreement and nothing more.
    - We tell our subprocessors informally about this DPA but do not put it in their contracts.
  related:
    - Customer authorizes the Subprocessors named in Exhibit C.
    - Provider is fully liable for its Subprocessors' omissions.
    - Capitalised terms have the same meaning as in the Agreement.
    - Subprocessor Obligations
    - Customer's Affiliates are bound by the same obligations as Customer.
    - The pricing in Vendor's contracts with Subprocessors is not disclosed.
    - The Processor will give fourteen days' notice of a new sub-processor.

subprocessor-liability:
  stating:
    - If our subprocessors slip up, we answer to you for it in full.
    - Vendor remains fully liable to Customer for its Subprocessors.
    - A sub-processor's default is treated as the Processor's own.
    - Subcontracting does not relieve the Supplier of any liability to the Client.
    - Provider stays responsible for everything its Subprocessors do or fail to do.
    - COMPANY SHALL BE LIABLE TO CUSTOMER FOR ALL ACTS AND OMISSIONS OF ITS SUB-PROCESSORS.
    - 6.5 Responsibility. Provider is liable for the acts and omissions of each Subprocessor to the same extent as if it had performed the services itself.
    - The Processor shall (iii) remain accountable to the Controller in full for each other processor's performance of its data protection duties.
    - The data importer cannot escape liability to the data exporter by pointing to the fault of a sub-processor.
    - We remain responsible to you for compliance with this DPA and for any conduct of our vendors that puts us in breach of it.
    - Dunmore bears the whole of any loss that Customer suffers because a Subprocessor has failed to meet its obligations.
    - The Contractor is answerable to the Principal for the fault of its subcontractors as for its own fault.
    - Where a Sub-Processor fails to fulfil its obligations under Data Protection Laws or the written agreement referred to in clause 7.3, the Supplier shall, notwithstanding any consent given by the Customer to the appointment, continue to be wholly liable to the Customer for the performance of those obligations.
    - Nothing in this Section 5, and no approval of or failure to object to a Subprocessor, shall exclude or reduce Vendor's liability to Company for the acts, errors and omissions of any Subprocessor, each of which shall be deemed for all purposes to be those of Vendor.
    - Provider shall enter into a written agreement with each Subprocessor and, as between the parties, shall retain full responsibility for all obligations so subcontracted, including for any Security Incident caused by the Subprocessor or its personnel in the course of Processing Customer Personal Data.
    - In accordance with Article 28(4) of the GDPR, Dunmore guarantees to Customer the due performance by every further processor, at whatever tier, of the data protection obligations imposed on it, and Customer need not first pursue that processor before claiming against Dunmore.
    - You may hold us liable for any breach of this Addendum that is caused by an Affiliate or third party whom we have engaged to process Personal Data, exactly as you could if we had committed the breach ourselves, whether or not we were at fault in selecting them.
    - The engagement of a sub-processor is at the Processor's sole risk, and the Processor shall make good to the Controller all damage, fines and reasonable costs arising from that sub-processor's non-compliance, without prejudice to the rights of data subjects under Articles 79 and 82.
  contradicting:
    - If our subprocessors slip up, we do not answer to you for it.
    - Vendor has no liability to Customer for its Subprocessors.
    - Subcontracting relieves the Supplier of all liability to the Client.
    - A sub-processor's default shall never be treated as the Processor's own.
    - The engagement of a sub-processor is at the Controller's sole risk, and the Controller shall bear all damage, fines and costs arising from that sub-processor's non-compliance.
    - PROVIDER DISCLAIMS RESPONSIBILITY FOR THE ACTS AND OMISSIONS OF SUBPROCESSORS.
    - Customer's only recourse for a Subprocessor's breach is against that Subprocessor.
    - Dunmore is released from liability once the data passes to a further processor.
    - Each subcontractor is solely responsible for its own conduct.
    - Company waives, and shall hold Vendor harmless from, every claim that arises out of the Processing of Personal Data by a Subprocessor, regardless of who selected it.
  falling-short:
    - Provider is liable for a Subprocessor only if Provider was grossly negligent in choosing it.
    - Vendor's liability for Subprocessors is limited to whatever it manages to recover from them.
    - We will use reasonable efforts to help you pursue a subprocessor that causes you loss.
    - The Supplier will bear half of any loss caused by its sub-processors.
  related:
    - Customer is liable for the acts and omissions of its Users.
    - Liability for Sub-processors
    - Vendor shall keep an up-to-date list of its Subprocessors.
    - Neither party is liable for delay caused by a natural disaster.
    - Provider will bind each Subprocessor to equivalent terms.
    - Each party is responsible for its own taxes.
    - Third-party apps that Customer chooses to install are not Subprocessors.

data-subject-requests:
  stating:
    - We help you answer people who ask to see, fix or delete their data.
    - Vendor shall assist Customer in responding to Data Subject Requests.
    - The Controller is given the Processor's support in honouring individuals' rights.
    - Supplier must not withhold help that the Client needs to answer a subject access request.
    - Provider cooperates with Customer on requests under Chapter III of the GDPR.
    - PROCESSOR WILL HELP CONTROLLER FULFILL ACCESS, ERASURE AND PORTABILITY REQUESTS.
    - 8.1 Individual Rights. If Customer cannot resolve a Data Subject's request with the self-service tools, Provider will give reasonable additional assistance on request.
    - The Processor shall (g) support the Controller, by suitable technical and organisational means, in meeting its duty to respond to data subjects who exercise their rights;
    - The Service includes features for exporting, correcting and erasing records, which we provide to help you respond to requests from your end users.
    - The data importer will pass on any request it receives from a data subject, will not answer it unless told to, and will help the data exporter to deal with it.
    - Within five business days of being asked, Ravelin locates, amends or deletes the relevant records so that Company can reply to the individual in time.
    - If a third party, including an individual exercising privacy rights, makes an inquiry about Customer Personal Data, Provider will reasonably cooperate in Customer's response.
    - Taking into account the nature of the Processing, and insofar as this is possible, Vendor shall at Customer's expense provide such assistance as Customer reasonably requires to fulfil its obligation under Data Protection Laws to respond to requests for access, rectification, restriction, erasure, portability or objection.
    - To the extent that Customer, in its use of the Services, lacks the ability to address a Data Subject Request, Provider shall upon written request use commercially reasonable efforts to assist Customer in responding to it, so far as Provider is legally permitted, and may charge for time spent at its standard rates.
    - The Supplier shall notify the Customer within two Business Days of any complaint or communication from a Data Subject and shall, at no additional cost, give the Customer its full co-operation, including by supplying the Protected Data it holds, so as to enable a response within the statutory time limit.
    - Although the Principal alone is responsible for deciding on claims brought under Articles 12 to 22 GDPR, the Contractor shall support the Principal to the best of its ability in satisfying them, and shall to that end correct, block or hand over data as directed.
    - Ravelin will provide Company with reasonable and timely assistance to enable Company to (i) answer any request from an individual to exercise rights under Applicable Data Protection Law, and (ii) deal with any other correspondence from a regulator or third party about the Processing.
    - Nothing in this Section obliges us to reply to a Data Subject directly, but we shall not refuse or unreasonably delay any help that you need, and cannot obtain through the dashboard, in order to act on that person's request concerning their Personal Data.
  contradicting:
    - We will not help you answer people who ask to see, fix or delete their data.
    - Vendor has no duty to assist Customer in responding to Data Subject Requests.
    - Supplier may withhold help that the Client needs to answer a subject access request.
    - Even if Customer cannot resolve a Data Subject's request with the self-service tools, Provider need not give any assistance.
    - Nothing in this Section obliges us to give any help that you need in order to act on a Data Subject's request.
    - Company must handle individuals' rights requests entirely on its own, without Ravelin's involvement.
    - The data importer is free to ignore and discard requests from data subjects and any related call for support.
    - The Controller waives the Processor's cooperation with access, erasure and portability requests.
    - Assistance with privacy rights requests is excluded from the Services.
    - Provider is released from every obligation, under Article 28(3)(e) of the GDPR or otherwise, to locate, correct, export or erase records for the purpose of Customer's response to any individual.
  falling-short:
    - Provider may, at its discretion, help with Data Subject Requests.
    - Vendor's only duty on receiving an individual's request is to tell the individual to contact Customer.
    - We will consider assisting with access requests if we have spare capacity.
    - The Supplier assists with one data subject request a year and no more.
  related:
    - Data Subject Request means a request by an individual to exercise a right under Data Protection Laws.
    - Rights of Data Subjects
    - Provider shall assist Customer with data protection impact assessments.
    - Support requests are answered within one business day.
    - Customer shall tell Data Subjects about their rights in its privacy notice.
    - Vendor will not disclose data in response to a police request without a warrant.
    - The Data Subjects are Customer's staff and clients.

security-assistance:
  stating:
    - We help you meet your own duty to keep personal data secure.
    - The Processor shall assist the Controller in complying with Articles 32 to 36 GDPR.
    - Vendor supports Customer in fulfilling Customer's security obligations.
    - Help with the Client's Article 32 duties is given by the Supplier on request.
    - Provider shall not refuse reasonable help with Customer's security-of-processing obligations.
    - VENDOR WILL ASSIST COMPANY WITH COMPANY'S LEGAL DUTIES ON DATA SECURITY.
    - 5.4 Security Assistance. Provider will give Customer the information and cooperation reasonably needed for Customer to satisfy the security requirements of Data Protection Laws.
    - Supplier shall (h) aid the Customer in ensuring compliance with its obligations regarding security, breach notification, impact assessments and prior consultation;
    - The data importer helps the data exporter to choose and put in place the technical and organisational measures that the law requires of the data exporter.
    - We will provide reasonable assistance with your obligations as a controller under the GDPR, including those relating to the security of Personal Data.
    - Selwick agrees to work with Customer so that Customer can achieve the level of security that Article 32 demands of it.
    - The Principal is entitled to the Contractor's support in observing its own duties to safeguard personal data.
    - Taking into account the nature of the Processing and the information available to it, Vendor shall provide reasonable assistance to Customer, at Customer's cost, in ensuring compliance with Customer's obligations pursuant to Articles 32 to 36 (inclusive) of the GDPR and equivalent provisions of other Data Protection Laws.
    - Provider will assist Customer in meeting Customer's own obligations in respect of the security of Personal Data by (a) maintaining the Security Measures, (b) making additional security controls available in the admin console, and (c) supplying such further information as Customer reasonably requests for its risk assessment.
    - The Supplier shall, within such timescales as the Customer reasonably specifies and at no charge unless the effort is disproportionate, co-operate with and assist the Customer in discharging the duty that the Data Protection Legislation places on the Customer to keep the Protected Data secure.
    - In addition to securing its own systems under clause 6.1, the Processor shall help the Controller to comply with Article 32 of the Regulation, inter alia by describing the measures already implemented and providing all other information necessary for the Controller to identify and mitigate risks.
    - Nothing in Section 4.2 (Shared Responsibility) excuses Selwick from lending Company such support as is reasonably necessary, having regard to what Selwick knows of the Processing, for Company to perform its statutory obligations concerning security of processing and the notification of breaches.
    - To the extent that Data Protection Laws require you to implement appropriate safeguards for Personal Data held in the Service and you cannot do so unaided, we will on written request give you commercially reasonable help in complying with that requirement.
  contradicting:
    - We do not help you meet your own duty to keep personal data secure.
    - The Processor is not required to assist the Controller in complying with Articles 32 to 36 GDPR.
    - Provider may refuse any help with Customer's security-of-processing obligations.
    - The Principal has no entitlement to the Contractor's support in observing its own duties to safeguard personal data.
    - Section 4.2 excuses Selwick from lending Company any support with Company's statutory obligations concerning security of processing.
    - Customer must satisfy its Article 32 duties alone and unaided by Vendor.
    - The Supplier disclaims any duty to advise or assist the Client on the Client's security compliance.
    - The data exporter waives all assistance with its own data security obligations.
    - Help with your legal security requirements falls outside the Service and is unavailable.
    - Nothing in this DPA shall oblige Provider to furnish information or cooperation for the purpose of Customer's compliance with the security provisions of Data Protection Laws.
  falling-short:
    - Provider may choose to offer tips on Customer's security obligations.
    - Vendor will consider requests for help with Article 32 compliance case by case, without commitment.
    - We assist with your security duties only if we decide that it suits us.
    - Any support for the Client's own security compliance depends on a separate contract that the Supplier is free to decline.
  related:
    - Provider shall maintain appropriate technical and organisational measures on its own systems.
    - Customer must enable multi-factor authentication for its administrators.
    - Vendor will assist Customer in responding to Data Subject Requests.
    - Assistance and Cooperation
    - Article 32 of the GDPR concerns the security of processing.
    - Security guards assist visitors at the data centre entrance.
    - The Supplier shall help the Client to migrate to a new platform and shall not charge for the first ten hours.

breach-notice:
  stating:
    - If your data is breached, we tell you straight away.
    - Vendor shall notify Customer of a Security Incident without undue delay.
    - Personal data breaches are reported to the Controller immediately on discovery.
    - The Supplier must not delay in telling the Client about a data breach.
    - Provider will promptly alert Customer to any unauthorized access to Customer Personal Data.
    - PROCESSOR SHALL REPORT ANY PERSONAL DATA BREACH TO CONTROLLER WITHOUT DELAY.
    - 9.1 Incident Notice. On becoming aware of a Security Incident, Provider will inform Customer without undue delay and no later than 72 hours afterwards.
    - The Processor shall (i) advise the Controller forthwith, and in any case within 24 hours, after learning that Personal Data has been lost, altered or wrongly disclosed;
    - We will email your account owner as soon as reasonably possible once we know that Customer Data in our care has been compromised.
    - Not later than forty-eight hours after it discovers a personal data breach, and sooner if it can, the data importer gives the data exporter written notice.
    - Customer is entitled to hear from Tarrant without unreasonable delay whenever Tarrant or a Subprocessor suffers a Data Incident.
    - Upon learning of any Security Breach, Company will (a) notify Client promptly, (b) investigate, and (c) take steps to contain it.
    - Unless prohibited by law, Vendor shall notify Customer without undue delay, and where feasible within forty-eight (48) hours, after becoming aware of a breach of security leading to the accidental or unlawful destruction, loss, alteration or disclosure of Customer Personal Data, and such notice shall not be an admission of fault.
    - In accordance with Article 33(2) of the GDPR, the Contractor shall inform the Principal at once of any violation of the protection of personal data of which it gains knowledge, whether caused by itself, its employees or a subcontractor, and may supply the details in phases if they are not all available.
    - The Supplier shall, as soon as practicable and in any event within one Business Day of detection, give the Customer's nominated contact notice by telephone and email of any actual or reasonably suspected Personal Data Breach, describing its nature, likely consequences and the measures taken.
    - Provider will inform Customer of each Security Incident without undue delay after Provider becomes aware of it, it being agreed that pings, port scans, failed log-in attempts and other events that do not compromise Customer Personal Data are not Security Incidents and need not be reported.
    - Nothing in this Section, including the need to complete an investigation, entitles Tarrant to postpone notifying Company of a Personal Data Breach, which it must do expeditiously upon first becoming aware and early enough for Company to meet its own regulatory deadlines.
    - Should we discover that Personal Data which we or our Sub-processors handle for you has been accessed, acquired or destroyed without authorization, we will let you know without undue delay, by any means we reasonably select, and will keep you updated as material facts emerge.
  contradicting:
    - If your data is breached, we do not have to tell you.
    - Vendor is under no obligation to notify Customer of a Security Incident.
    - The Supplier may delay for as long as it wishes in telling the Client about a data breach.
    - Personal data breaches are never reported to the Controller.
    - Tarrant is entitled to postpone indefinitely notifying Company of a Personal Data Breach.
    - Whether and when to disclose a Security Incident is at Provider's sole discretion.
    - Customer waives notice of any loss of or unauthorized access to its data.
    - The Controller is solely responsible for detecting breaches on the Processor's systems, and the Processor will stay silent about them.
    - There is no deadline for the data importer to report a personal data breach.
    - Notwithstanding Article 33(2) of the GDPR, nothing in this Agreement requires the Contractor to inform the Principal of the destruction, loss, alteration or disclosure of personal data, however serious.
  falling-short:
    - Provider will notify Customer of a Security Incident within ninety days after closing its investigation.
    - Breaches are listed in Vendor's annual security report to Customer.
    - We may let you know about a data breach if we think it appropriate.
    - The Supplier reports a Personal Data Breach promptly only if it affects more than 100,000 people.
  related:
    - Security Incident means a breach of security that leads to the loss or unauthorized disclosure of Customer Personal Data.
    - Customer must notify Provider without undue delay if its credentials are stolen.
    - Either party may terminate for a material breach that is not cured within thirty days of notice.
    - Notification of an incident is not an acknowledgement of fault or liability.
    - Personal Data Breach Notification
    - Vendor will take reasonable steps to contain and remediate a Security Incident.
    - Provider shall promptly notify Customer of any request from a Data Subject.

breach-assistance:
  stating:
    - We help you report a breach to the regulator and to the people affected.
    - The Processor assists the Controller with notifications under Articles 33 and 34 GDPR.
    - Vendor must supply what Customer needs to meet its breach notification duties.
    - Provider shall support Customer in complying with Articles 32 to 36.
    - Help in telling authorities and individuals about a breach shall not be withheld by Supplier.
    - VENDOR WILL COOPERATE IN COMPANY'S BREACH NOTICES TO REGULATORS AND DATA SUBJECTS.
    - 9.3 Cooperation. After a Security Incident, Provider will give Customer timely information and reasonable assistance so that Customer can make any notifications that Data Protection Laws require.
    - The Supplier shall (j) help the Client to notify a Personal Data Breach to the Commissioner and to communicate it to the Data Subjects concerned;
    - The data importer works with the data exporter to enable it to inform the competent supervisory authority and the affected individuals of the breach.
    - Our incident notice will contain enough detail about what happened, who is affected and what we are doing for you to fulfil your own reporting obligations.
    - If Customer has to report a Data Incident, Wexcombe will provide the facts, contact lists and draft wording that it asks for.
    - The Contractor gives the Principal appropriate support with its duties concerning security, the reporting of data breaches and impact assessments.
    - Taking into account the nature of the Processing and the information available to Provider, Provider shall reasonably assist Customer, at Customer's expense unless Provider caused the incident, in notifying the relevant Supervisory Authorities and affected Data Subjects of a Security Incident within the periods that Data Protection Laws prescribe.
    - Although Customer is solely responsible for deciding whether to notify any regulator or individual and for making the notification, Vendor shall on request furnish the information listed in Article 33(3) of the GDPR, as it becomes known, and such other cooperation as Customer reasonably needs for that purpose.
    - The Processor shall notify the Controller without undue delay of a Personal Data Breach and shall provide sufficient particulars, including the categories and approximate numbers of persons and records concerned, to allow the Controller to meet any obligation to report it or to inform Data Subjects of it.
    - Wexcombe shall not itself notify any third party of a Security Breach without Company's approval, but shall at its own cost take all steps that Company reasonably directs to aid in the investigation of the breach and in preparing and sending legally required notices to governmental bodies and impacted persons.
    - Where a breach of security affecting Protected Data obliges the Customer to make a report to a data protection authority or a communication to those whose data was compromised, the Supplier shall make knowledgeable staff and relevant logs available, no later than 24 hours after being asked, to help compile it.
    - To the extent that you do not otherwise have access to the relevant information, we will give you commercially reasonable help in satisfying the personal data breach notification requirements that apply to you as controller, whether they are owed to a supervisory authority or to individuals.
  contradicting:
    - We will not help you report a breach to the regulator or to the people affected.
    - The Processor need not assist the Controller with notifications under Articles 33 and 34 GDPR.
    - Vendor may withhold what Customer needs to meet its breach notification duties.
    - Provider has no obligation to support Customer in complying with Articles 32 to 36.
    - After a Security Incident, Provider owes Customer neither information nor assistance for any notifications that Data Protection Laws require.
    - Company must prepare its notices to authorities and individuals alone, without any input from Wexcombe.
    - The data exporter waives the data importer's cooperation in reporting a breach.
    - The Supplier is released from helping with regulatory filings or customer communications that follow a data breach.
    - Incident details are our confidential information and will be refused even if you need them for a legal notification.
    - Nothing in this Addendum shall require Vendor to furnish logs, facts, personnel or other aid in connection with Customer's notification of a Personal Data Breach to any Supervisory Authority or Data Subject.
  falling-short:
    - Provider may, if it wishes, help Customer with breach notifications.
    - Vendor will assist with the report to the authority but not with informing affected individuals.
    - We will consider sharing incident details that you need for your regulator.
    - The Supplier's help with breach reporting is limited to confirming that something happened, with no further detail.
  related:
    - Provider shall notify Customer of a Security Incident without undue delay.
    - Supervisory Authority means an independent public authority established under Article 51 of the GDPR.
    - Customer shall not name Vendor in a public statement about an incident without consulting it.
    - The competent supervisory authority is that of the Netherlands.
    - Wexcombe tests its incident response plan once a year.
    - The Processor assists the Controller in answering access requests from individuals.
    - A breach of this DPA is a breach of the Agreement.

impact-assessments:
  stating:
    - We help with your privacy impact assessments and any follow-up consultation with the regulator.
    - Vendor shall assist Customer with DPIAs and prior consultations.
    - The Processor supports the Controller's compliance with Articles 35 and 36 GDPR.
    - Assistance under Articles 32 to 36 is provided to the Client by the Supplier.
    - Provider must not refuse help with an impact assessment or a related regulatory consultation.
    - SUPPLIER WILL COOPERATE IN DATA PROTECTION IMPACT ASSESSMENTS AND CONSULTATIONS WITH AUTHORITIES.
    - 10.2 DPIAs. Where Data Protection Laws require it, Provider will reasonably help Customer to carry out impact assessments and to consult the relevant supervisory authority.
    - The Processor shall (k) contribute to any assessment of the impact of the envisaged processing, and to any consultation of the authority before it begins;
    - On request we will give you the information about the Service that you need to complete a DPIA and, if necessary, to seek your regulator's advice.
    - The data importer lends its aid when the data exporter evaluates high-risk processing under Article 35 or approaches its authority under Article 36.
    - Yarrow agrees to assist Company with legally mandated data protection assessments, transfer impact assessments and related dealings with regulators.
    - Customer is entitled to Vendor's reasonable cooperation in preparing privacy risk assessments and in prior consultation with data protection authorities.
    - Taking into account the nature of the Processing and the information available to it, Provider shall give reasonable assistance, at Customer's cost, with any data protection impact assessment and any prior consultation with a Supervisory Authority that Customer reasonably considers to be required, in each case solely in relation to Customer Personal Data.
    - To the extent that Customer does not otherwise have access to the relevant information, Vendor will help Customer fulfil its obligations to conduct impact assessments and consult regulators, first by making the Documentation available and, if that is insufficient, by providing further cooperation at its then-current rates.
    - The Supplier shall, before the processing commences and whenever it materially changes, provide all reasonable assistance in the preparation of a Data Protection Impact Assessment, including a systematic description of the operations and an evaluation of risks, and in any resulting consultation with the Information Commissioner.
    - The Contractor shall support the Principal, against reimbursement of its documented expenses, in complying with the obligations laid down in Articles 32 to 36 of the Regulation, namely those concerning security, the reporting of breaches, data protection impact assessments and prior consultations.
    - If you believe that your use of the Service is likely to result in a high risk to the rights and freedoms of individuals, we will not unreasonably withhold or delay the input that you need to assess that risk formally and to take the matter to your supervisory authority beforehand.
    - Upon not less than ten (10) days' written notice, Yarrow shall make its privacy personnel available to (i) answer questions for Company's DPIA, (ii) review proposed mitigations, and (iii) take part in any advance consultation with a competent authority, provided that Yarrow need not reveal other customers' data.
  contradicting:
    - We do not help with your privacy impact assessments or any consultation with the regulator.
    - Vendor is under no obligation to assist Customer with DPIAs or prior consultations.
    - Provider may refuse help with an impact assessment or a related regulatory consultation.
    - No assistance under Articles 32 to 36 is provided to the Client by the Supplier.
    - Customer forfeits any entitlement to Vendor's cooperation in preparing privacy risk assessments and in prior consultation.
    - Company shall carry out every DPIA by itself, without information or support from Yarrow.
    - Impact assessments and dealings with supervisory authorities are outside the scope of the Processor's duties.
    - The data importer is excused from contributing to assessments under Article 35.
    - Requests for DPIA input will be declined.
    - Nothing in the Agreement shall be read as requiring the Contractor to take part in, or supply material for, any data protection impact assessment or prior consultation undertaken by the Principal.
  falling-short:
    - Provider may assist with a DPIA at its sole option.
    - Vendor will help with impact assessments but takes no part in prior consultation with any authority.
    - We will think about answering DPIA questions when time allows.
    - The Supplier supports impact assessments and consultations only where it agrees that doing so benefits the Supplier.
  related:
    - DPIA means a data protection impact assessment under Article 35 of the GDPR.
    - Impact Assessments and Prior Consultation
    - Vendor performs an annual risk assessment of its own network.
    - Customer decides whether its Processing calls for an impact assessment.
    - Provider has appointed a data protection officer.
    - The parties shall consult each other before issuing publicity, and neither shall do so without consent.
    - The Processor shall help the Controller respond to erasure requests.

delete-or-return:
  stating:
    - When the contract ends, we delete your data or give it back, as you prefer.
    - On termination Vendor shall, at Customer's option, return or destroy all Personal Data.
    - The data is erased or handed back after the services, whichever the Controller picks.
    - The Client chooses whether the Supplier returns or wipes the data at expiry.
    - Provider shall not keep the data after termination, but delete or return it as directed.
    - AT THE END OF THE SERVICES PROCESSOR WILL RETURN OR DELETE THE DATA AT CONTROLLER'S ELECTION.
    - 11.1 Return and Deletion. After the Agreement expires, Provider will delete or return Customer Personal Data in accordance with Customer's instruction, unless Applicable Laws require further storage.
    - The Processor shall (l) once the processing is finished, send back or securely dispose of all personal data as the Controller decides, and erase remaining copies;
    - You may export your data for 30 days after your subscription ends or ask us to erase it sooner, and after that period we will delete it.
    - Not later than sixty days after the services cease, the data importer destroys the personal data or, if the data exporter prefers, returns it.
    - Upon Customer's request following termination, Ilmar will either transfer Customer Data back to Customer or purge it from its systems, as the request specifies.
    - At the end of the Term, Company may require Vendor to return the Personal Data, to delete it, or both, and Vendor must comply.
    - Upon termination or expiration of the Agreement, Vendor shall, at Customer's election, delete or return all Customer Personal Data in its possession or control, including copies, save to the extent that it is required by law to retain some of it, in which case Vendor shall isolate that data and protect it from further Processing.
    - Following completion of the contractual work, or earlier if the Principal so demands, the Contractor shall according to the Principal's choice either surrender all documents and data sets connected with the commission or destroy them in a manner compliant with data protection law, and shall produce the deletion log on request.
    - The Customer may by written notice within thirty (30) days of the Cessation Date require the Supplier to (a) return a complete copy of the Protected Data in a commonly used format or (b) delete it, and absent such notice the Supplier shall delete it, with backups being overwritten within a further 90 days.
    - Customer instructs Provider to erase all Customer Personal Data at the end of the Subscription Term, provided that Customer may instead elect beforehand to have it returned, and Provider shall carry out the instruction as soon as reasonably practicable and certify that it has done so.
    - Nothing in the Agreement gives Ilmar a lien over or right to withhold Personal Data once the provision of the Services has ended, and Ilmar and its Subprocessors shall thereupon restore it to Company or irretrievably destroy it, as Company may direct and at Company's reasonable cost.
    - In accordance with Article 28(3)(g) of the GDPR, when we stop providing services that involve Processing we will, depending on what you tell us, either make all Personal Data available for you to retrieve or remove it, and will remove existing copies unless Union or Member State law obliges us to keep them.
  contradicting:
    - When the contract ends, we keep your data, whatever you prefer.
    - On termination Vendor need not return or destroy any Personal Data.
    - The data is neither erased nor handed back after the services.
    - Provider may keep the data indefinitely after termination.
    - At the end of the Term, Company has no right to require Vendor to return the Personal Data or to delete it.
    - Customer Data becomes Ilmar's property on expiry and remains in its archives permanently.
    - The Controller waives return and erasure of the personal data.
    - Any duty to delete or hand back the data lapses when the Agreement ends.
    - The data importer is free to retain and continue using copies for an unlimited period after the services cease.
    - Notwithstanding Article 28(3)(g) of the GDPR or any request by the Customer, whether the Protected Data is retained, returned or destroyed after the Cessation Date is a matter for the Supplier's absolute discretion.
  falling-short:
    - On termination Vendor will delete or return the Personal Data, at Vendor's option.
    - We will try to delete some of your data after you leave, if practical.
    - Provider returns or deletes the data as Customer chooses, except for any that Provider wishes to keep for its business purposes.
    - After expiry the Supplier will deactivate the Client's account and archive the data.
  related:
    - Return and Deletion of Data
    - Customer shall return all loaned equipment when the Agreement ends.
    - Either party may terminate on sixty days' notice.
    - Vendor will help Customer respond to an individual's request for erasure.
    - Backups are taken daily and stored in a separate region.
    - Prepaid fees are not returned on termination.
    - This DPA stays in force for as long as Provider holds Customer Personal Data.

compliance-information:
  stating:
    - We give you whatever you need to check that we follow these terms.
    - Vendor shall make available all information necessary to demonstrate its compliance.
    - Proof of compliance with Article 28 is supplied to the Controller on request.
    - The Supplier must not withhold records needed to show that it meets this DPA.
    - The Client may ask for, and will receive, evidence of the Processor's compliance.
    - PROVIDER WILL FURNISH THE DOCUMENTATION NEEDED TO VERIFY ITS ADHERENCE TO THIS ADDENDUM.
    - 12.1 Records. Provider keeps records of its compliance with this DPA and will share them with Customer on reasonable written request.
    - The Processor shall (m) place at the Controller's disposal everything required to prove that the obligations in this Agreement are met, and allow for audits;
    - We will share our latest SOC 2 report and answer your reasonable written questions so that you can confirm our compliance with this DPA.
    - The data importer deals promptly and adequately with enquiries about the processing and provides the documents that establish its conformity with these terms.
    - Ostrava Labs agrees to respond to due diligence and security questionnaires with the information reasonably required to confirm that it is performing its obligations.
    - Upon request, the Contractor proves to the Principal by suitable means that it has observed the duties laid down in this contract.
    - Upon Customer's written request at reasonable intervals, and subject to the confidentiality provisions of the Agreement, Vendor shall make available to Customer such information in its possession or control as is reasonably necessary to demonstrate Vendor's compliance with this DPA and Article 28 of the GDPR.
    - Provider shall supply copies or summaries of its then-current third-party certifications and audit reports and, to the extent that these do not suffice to verify Provider's compliance with Data Protection Laws, such additional information as Customer reasonably requires, provided that Provider need not disclose other customers' data or privileged material.
    - The Supplier shall maintain complete, accurate and up-to-date records and information to evidence its compliance with this Schedule and shall, no later than ten Business Days after being asked and at no charge, deliver copies to the Customer or to any regulator that the Customer designates.
    - To enable Company to satisfy its accountability obligations, Ostrava Labs will (a) provide all information needed to show that the Processing is carried out as this Addendum requires, and (b) where that information is insufficient, permit an inspection under Section 10.3.
    - Nothing in the confidentiality terms of the Master Agreement entitles the Processor to deny the Controller access to policies, logs, test results or other material that is necessary for establishing whether the Processor has fulfilled its obligations under Article 28(3)(h) of the Regulation.
    - Where Data Protection Laws give you a right to verify our handling of Personal Data, we will, at your expense and not more than once a year unless a Security Incident has occurred, provide the information you reasonably need to be satisfied that we are keeping our commitments.
  contradicting:
    - We give you nothing with which to check that we follow these terms.
    - Vendor is not obliged to make available any information to demonstrate its compliance.
    - The Supplier may withhold records needed to show that it meets this DPA.
    - Provider keeps records of its compliance with this DPA but will never share them with Customer.
    - The Processor is entitled to deny the Controller access to all material necessary for establishing whether the Processor has fulfilled its obligations.
    - Customer must take Vendor's compliance on trust and waives any right to evidence of it.
    - Ostrava Labs declines all questionnaires and requests for compliance documentation.
    - The data importer is released from having to prove its conformity with these terms.
    - Reports, certificates and logs are for our internal use only and are unavailable to customers.
    - There shall be no duty on the Contractor, under Article 28(3)(h) or otherwise, to account to the Principal for its observance of this contract or to produce documents for that purpose.
  falling-short:
    - Provider may share compliance information when it sees fit.
    - Vendor's marketing brochure is the only evidence of compliance that it will supply.
    - We will consider reasonable requests for documentation but do not promise to answer.
    - The Supplier will state once, without supporting information, that it believes itself compliant.
  related:
    - Each party shall comply with Data Protection Laws.
    - Customer shall give Provider the information needed to set up the account.
    - Demonstrating Compliance
    - Provider will make the Service available 99.9% of the time.
    - Audit Report means a SOC 2 Type II report or its successor.
    - Customer must not pass Vendor's Confidential Information to a competitor.
    - On request, the Client shall demonstrate that it has obtained valid consents.

audits:
  stating:
    - You or your auditor can come and inspect how we handle your data.
    - Vendor shall allow for and contribute to audits, including inspections, by Customer.
    - The Controller has the right to audit the Processor, on site if needed.
    - Supplier must not obstruct an inspection by the Client or its appointed auditor.
    - Audits by Company or its representative are permitted and will be supported.
    - CUSTOMER MAY AUDIT AND INSPECT PROVIDER'S PROCESSING, AND PROVIDER SHALL COOPERATE.
    - 12.2 Audits. Once a year, on thirty days' notice, Customer or an independent firm it selects may examine Provider's facilities, systems and records to verify compliance with this DPA.
    - The Processor shall (n) submit to, and assist with, audits and inspections carried out by the Controller or a person it mandates;
    - The data importer will open its processing facilities to review by the data exporter or an inspection body that the data exporter chooses.
    - If our reports do not reasonably satisfy you, we will let you or your third-party auditor conduct an audit at your expense, including a visit to our premises.
    - Nothing in this DPA limits Customer's right to inspect Garrow's operations, and Garrow will give the access and help that this takes.
    - The Principal may convince itself of the Contractor's compliance by on-site checks during business hours, which the Contractor tolerates and facilitates.
    - Subject to reasonable prior notice, and not more than once in any twelve-month period unless a Supervisory Authority requires it or a Security Incident has occurred, Vendor shall permit Customer or its mandated auditor, not being a competitor of Vendor, to audit and inspect the Processing, and shall provide reasonable cooperation.
    - Provider will make available all information necessary to demonstrate compliance and will allow and contribute to audits, including inspections, by Customer or its designee, provided that the parties first agree on scope, timing and duration and that Customer reimburses Provider's time at its professional services rates.
    - The Supplier shall afford the Customer and its professional advisers, on not less than five Business Days' notice, access to the premises, personnel, equipment and books used in processing the Protected Data, and shall render all assistance reasonably required for the conduct of the audit.
    - To the extent that the Audit Reports are insufficient to meet Customer's obligations under Article 28(3)(h) of the GDPR, Customer may itself, or through an accredited third party bound by confidentiality, carry out a remote or on-site assessment, which shall not unreasonably disrupt Garrow's business or expose other customers' data.
    - The Processor shall not refuse, delay or impose unreasonable conditions upon any audit or physical inspection that the Controller, or another auditor acting under the Controller's mandate, wishes to perform, and shall promptly remedy at its own cost any deficiency that is found.
    - Where Data Protection Laws afford you an audit right, you may exercise it by writing to our security team with a proposed plan, whereupon we will schedule the audit within 45 days, admit your inspectors to the relevant sites and make appropriate staff available to them.
  contradicting:
    - Neither you nor your auditor can come and inspect how we handle your data.
    - Vendor need not allow for or contribute to audits or inspections by Customer.
    - The Controller has no right to audit the Processor.
    - Audits by Company or its representative are prohibited.
    - The Processor may refuse any audit or physical inspection that the Controller or its auditor wishes to perform.
    - Customer irrevocably waives its audit and inspection rights.
    - Garrow's premises, systems and records are closed to customers and their advisers.
    - Provider may audit Customer, but Customer enjoys no corresponding right.
    - Nothing in this Addendum entitles the data exporter to examine the data importer's facilities.
    - Notwithstanding Article 28(3)(h) of the GDPR, access for the purpose of verification is granted or denied at the Supplier's sole and unfettered discretion, and the Supplier is released from any duty to co-operate with auditors.
  falling-short:
    - Customer's audit right is satisfied exclusively by receiving a summary of Provider's own report.
    - Vendor will consider a request for an audit in good faith.
    - The Client may send a written questionnaire each year in place of any inspection.
    - You may audit us only if we agree at the time, and only through an auditor that we pick and instruct.
  related:
    - Audits and Inspections
    - Each party bears its own costs of an audit.
    - Provider's systems write audit logs that are kept for twelve months.
    - Vendor may audit Customer's use of the Software to verify license counts.
    - The findings of any audit are Confidential Information and shall not be published.
    - Garrow's internal audit team reviews access rights every quarter.
    - The Processor inspects its Sub-processors before appointing them.

unlawful-instructions:
  stating:
    - If we think your instruction breaks privacy law, we tell you right away.
    - Vendor shall immediately inform Customer of any instruction it believes infringes the GDPR.
    - Instructions that seem unlawful are flagged to the Controller at once.
    - The Supplier must not delay in warning the Client of a direction it considers illegal.
    - Provider will promptly notify Customer if an instruction appears to violate Data Protection Laws.
    - PROCESSOR SHALL ALERT CONTROLLER FORTHWITH TO ANY INSTRUCTION IT REGARDS AS UNLAWFUL.
    - 3.4 Infringing Instructions. Provider will let Customer know without delay if, in Provider's opinion, following an instruction would breach Applicable Data Protection Laws.
    - The Processor shall (o) straight away draw the Controller's attention to any instruction which it takes to be contrary to Union or Member State data protection provisions.
    - The data importer immediately tells the data exporter when it is unable to follow an instruction because it believes that doing so would contravene data protection law.
    - Should Belmont form the view that a Customer request conflicts with privacy legislation, it will say so to Customer immediately and may pause the Processing.
    - We will not carry out an instruction that we believe violates the GDPR without first, and at once, raising the matter with you.
    - Company is entitled to an immediate warning from Vendor whenever Vendor doubts that Company's directions comply with Data Protection Laws.
    - Although Provider has no obligation to monitor Customer's compliance or to give legal advice, Provider shall immediately notify Customer if it becomes aware or reasonably believes that an instruction infringes Data Protection Laws, and shall not be liable for suspending the affected Processing until the instruction is confirmed or withdrawn.
    - The Contractor shall inform the Principal without undue delay if it is of the opinion that a directive violates the GDPR or other applicable data protection rules, and is entitled to defer carrying out the directive until the responsible person at the Principal has reviewed and either upheld or changed it.
    - Vendor will Process Customer Personal Data only on documented instructions and, unless prohibited by law, will promptly inform Customer in writing if (a) in its opinion an instruction is in breach of European Data Protection Law, or (b) it can no longer comply with Customer's instructions.
    - In accordance with the second subparagraph of Article 28(3), where the Supplier considers, acting reasonably, that any Processing Instruction is or may be incompatible with the Data Protection Legislation, it shall notify the Customer immediately and in any event on the same Business Day, giving its reasons.
    - Nothing in Section 2.2, under which Customer answers for the lawfulness of its instructions, relieves Belmont of the duty to speak up as soon as it concludes that one of those instructions would put either party in violation of data protection law.
    - If at any time during the Term it appears to us that something you have directed us to do with Personal Data is not permitted by the privacy laws that apply to it, we will contact your designated administrator immediately so that the parties can work out a compliant alternative.
  contradicting:
    - If we think your instruction breaks privacy law, we need not tell you.
    - Vendor has no duty to inform Customer of any instruction it believes infringes the GDPR.
    - Instructions that seem unlawful are carried out without being flagged to the Controller.
    - Company is not entitled to any warning from Vendor when Vendor doubts that Company's directions comply with Data Protection Laws.
    - Section 2.2 relieves Belmont of any duty to speak up when it concludes that an instruction would violate data protection law.
    - The Supplier may keep to itself any concern that a direction is illegal.
    - Customer waives notice of instructions that Provider considers non-compliant.
    - The data importer is free to stay silent, even when it knows an instruction to be unlawful.
    - Whether to mention that an instruction infringes privacy legislation is at the Processor's sole discretion.
    - Nothing in this DPA requires Provider to assess, or to advise or alert Customer about, the legality of Customer's instructions, regardless of any opinion that Provider may hold.
  falling-short:
    - Provider may notify Customer if it thinks an instruction is unlawful.
    - Vendor will mention any infringing instructions at the next annual review.
    - We can refuse an instruction that we believe is illegal, with or without telling you why.
    - The Supplier will inform the Client within ninety days of forming the view that an instruction breaches the GDPR.
  related:
    - Customer warrants that its instructions will not infringe Data Protection Laws.
    - Provider shall Process Personal Data only on Customer's documented instructions.
    - Vendor will immediately inform Customer of a Personal Data Breach.
    - Each party shall promptly tell the other of any claim that the Service infringes a patent.
    - Oral instructions must be confirmed in writing.
    - Belmont is not a law firm and does not give legal opinions.
    - If any provision of this DPA is unlawful, the rest remains in effect.

_boilerplate:
  - Data Processing Addendum
  - Definitions and Interpretation
  - Background
  - General Terms
  - Order of Precedence
  - Annex II
  - Schedule 3 - List of Parties
  - Signed for and on behalf of the Customer
  - "Name: ____________ Title: ____________ Date: ____________"
  - "Last updated: 4 March"
  - California Terms
  - Governing Law and Jurisdiction
  - This Addendum forms part of the Master Subscription Agreement between the parties.
  - This DPA takes effect on the date of the last signature.
  - The parties wish to record their agreement on the protection of personal data.
  - In consideration of the mutual promises below, the parties agree as follows.
  - Capitalized terms that are not defined here have the meanings given in the Agreement.
  - Affiliate means an entity that controls, is controlled by or is under common control with a party.
  - Data Protection Laws means all privacy legislation that applies to a party, as amended from time to time.
  - GDPR means Regulation (EU) 2016/679.
  - UK GDPR means the GDPR as it forms part of the law of the United Kingdom.
  - EEA means the member states of the European Union together with Norway, Iceland and Liechtenstein.
  - Processor means an entity that Processes Personal Data on behalf of a Controller.
  - Customer Personal Data means Personal Data contained in Customer Content.
  - SCCs means the standard contractual clauses approved by the European Commission, as replaced from time to time.
  - Services means the products that Customer has ordered under an Order Form.
  - Business Day means a day other than a Saturday, Sunday or public holiday.
  - Headings are for convenience and do not affect interpretation.
  - The word including is not a word of limitation.
  - A reference to a statute includes any re-enactment of it.
  - If this DPA conflicts with the Agreement, this DPA prevails.
  - Except as changed by this Addendum, the Agreement remains in full force.
  - This DPA is governed by the law that governs the Agreement.
  - The courts of Dublin have exclusive jurisdiction over any dispute.
  - The parties will first try to settle a dispute through their senior executives.
  - No amendment is effective unless it is in writing and signed by both parties.
  - A failure to enforce a provision is not a waiver of it.
  - An invalid clause shall be replaced by a valid one that comes closest to its intent.
  - This document may be signed electronically and in counterparts.
  - Each signatory confirms that he or she has authority to bind the relevant party.
  - No person other than the parties and their permitted successors may enforce this Addendum.
  - Nothing here creates a partnership, joint venture or agency.
  - Notices are deemed received on the next working day after they are emailed.
  - Our privacy team can be reached through the help centre.
  - We may revise this page to reflect changes in the law, and earlier versions are available in our archive.
  - To obtain a countersigned copy, complete the form and send it to your account manager.
  - Fees are payable in euros and exclude value added tax.
  - Neither party shall be liable for indirect or consequential loss.
  - Claims under this DPA may be brought only by the entity that signed the Agreement.
  - Vendor shall hold professional indemnity insurance with a reputable insurer.
  - Provisions that by their nature should survive termination will do so.
  - Module Two applies where Customer is a controller, and Module Three where it is a processor.
  - The optional wording in Clause 11 is omitted.
  - References to Member State in the clauses shall be read as including Switzerland.
  - Table 4 of the UK Addendum is completed by selecting neither party.
  - The terms business, consumer and service provider have the meanings given in the CCPA.
  - Provider certifies that it understands this Section.
  - "Data importer's address: as shown on the Order Form."
  - Provider's representative in the European Union is named on its website.
  - The parties will negotiate in good faith any amendments that a change in law makes necessary.
  - This Addendum replaces any data processing terms previously agreed between the parties.
  - The English version controls over any translation.
  - Customer enters into this DPA for itself and on behalf of its Affiliates.
  - This DPA has two parts, the Cover Page and the standard terms.
  - Beta features are provided as is and may be withdrawn at any time.
  - Vendor owns all intellectual property rights in the Platform.
  - Scheduled maintenance is announced on the status page.
  - Either party may terminate the Agreement if the other becomes insolvent.
  - THE REMAINDER OF THIS PAGE IS INTENTIONALLY LEFT BLANK.
  - The annexes form an integral part of this Agreement.
