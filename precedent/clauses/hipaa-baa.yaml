# Model-written and model-labelled. None is taken from a real document.
permitted-uses:
  stating:
    - Vendor may use and disclose PHI to perform the Services.
    - We can use and share your patients' information to run the scheduling service for you.
    - PHI may be used and disclosed for claims processing, billing and collections.
    - Provider is authorized to handle and release PHI for the purposes listed in Exhibit A.
    - Company shall not use or disclose PHI except to deliver transcription services to the Practice.
    - 2.1 Services. Subject to the limits in this Addendum, Business Associate is permitted to Use and Disclose PHI in performing the work described in the Master Agreement.
    - The purposes for which Contractor may use or disclose Protected Health Information are eligibility checks, prior authorization and payment posting.
    - Business Associate may (a) use PHI to host and support the platform; and (b) disclose PHI to those whom Customer designates.
    - Nothing in this BAA prevents Lumora from using or disclosing PHI as needed to fill the orders that the Clinic places.
    - Covered Entity grants Business Associate permission to access, use and disclose PHI so far as is needed to carry out each Statement of Work.
    - SUPPLIER MAY USE AND DISCLOSE PHI ON BEHALF OF HOSPITAL IN ORDER TO PROVIDE CODING AND AUDIT SERVICES.
    - Unless this Addendum restricts it, Business Associate may Use or Disclose Protected Health Information in order to discharge the functions, activities and services that the Underlying Agreement assigns to it, provided always that the Use or Disclosure is confined to the minimum necessary and would be lawful if made by Covered Entity.
    - Subject to Sections 3.2 through 3.6, and solely in furtherance of the health care operations of the Plan, Administrator shall be entitled to use PHI, and to disclose it to providers, stop-loss carriers and network vendors, for the adjudication of claims, coordination of benefits and utilization review contemplated by the Services Agreement.
    - The Parties agree that Consultant, acting on behalf of Client, may create, receive, maintain, transmit, use and disclose PHI (i) to render the actuarial services set out in Schedule 1, (ii) to provide Data Aggregation relating to Client's operations, and (iii) as Client otherwise directs in writing.
    - For the purposes of 45 C.F.R. § 164.504(e)(2)(i), the uses and disclosures of PHI that Provider is permitted or required to make are those reasonably necessary to supply, secure, maintain and support the Cloud Service in accordance with the Order Form, together with those described in this Article II.
    - During the Term, and at no additional charge to Customer, Tessel will process PHI to give effect to the instructions that Customer's users enter in the Product, and may to that end use the PHI and disclose it to pharmacies, laboratories and payers that those users select.
  contradicting:
    - This Agreement does not set out how Vendor may use or disclose PHI.
    - The purposes for which Contractor may use or disclose Protected Health Information are left unspecified.
    - We alone decide what to do with your patients' information, and this contract has no say in it.
    - Nothing in this BAA defines or limits the uses and disclosures that Lumora may make of PHI.
    - The parties have chosen to leave Business Associate's uses and disclosures of PHI undefined.
    - There is no list or description of permitted uses of PHI, and Provider need never supply one.
    - How PHI is used and disclosed is a matter for Company's sole discretion and falls outside this Addendum.
    - Covered Entity waives any requirement that the permitted uses and disclosures of PHI be established by contract.
    - Section 2 (Permitted Uses and Disclosures) is deleted in its entirety and is not replaced.
  falling-short:
    - The parties will agree at a later date on the uses and disclosures of PHI that Vendor may make.
    - Business Associate may use and disclose PHI for the following purposes [to be completed].
    - Provider may publish guidelines from time to time on how it intends to use PHI.
  related:
    - '"Use" and "Disclosure" bear the meanings given to them in 45 CFR 160.103.'
    - Covered Entity shall tell Business Associate of any restriction on the use or disclosure of PHI to which it has agreed.
    - Customer may use the Services only for its internal business purposes.
    - Business Associate will report each impermissible use or disclosure of PHI within five days.
    - Vendor acquires no title to PHI under this Agreement.
    - Customer is responsible for getting any authorization that is needed before it discloses PHI to Provider.
within-privacy-rule:
  stating:
    - Vendor may not use or disclose PHI in any way that Customer lawfully could not.
    - If HIPAA's privacy rules forbid you to do something with PHI, we won't do it either.
    - Uses and disclosures that would breach the Privacy Rule if made by the Clinic are prohibited.
    - Provider's uses and disclosures of PHI are confined to those the Privacy Rule allows Covered Entity.
    - Company shall refrain from handling PHI in a way that would violate HIPAA if Hospital did so.
    - 3.4 Limits. Nothing in this Addendum authorizes Business Associate to make a Use or Disclosure that Subpart E would forbid to Covered Entity.
    - Business Associate shall not (d) use or disclose PHI in a way that would contravene 45 CFR Part 164, Subpart E, were Covered Entity to do the same.
    - Contractor may use and disclose PHI to perform the Services, so long as doing so would not violate the Privacy Rule if done by the Plan.
    - Orvane has no greater right to use or disclose PHI than the Practice itself has under the Privacy Rule.
    - Every use or disclosure of PHI by Supplier must be one that Client could itself make in compliance with the HIPAA Privacy Standards.
    - IN NO EVENT WILL PROVIDER USE OR DISCLOSE PHI IN A MANNER THAT WOULD BE A HIPAA VIOLATION IF COMMITTED BY CUSTOMER.
    - Save for the management, administration and Data Aggregation activities described in Sections 4(b) and 4(c), Business Associate shall neither Use nor Disclose Protected Health Information, nor permit its workforce to do so, in any manner that would constitute a violation of the Privacy Rule if so Used or Disclosed by Covered Entity.
    - Notwithstanding anything to the contrary in the Services Agreement, and except as 45 C.F.R. § 164.504(e)(2)(i)(A) and (B) allow, the authority conferred on Administrator does not extend to any use or further disclosure of PHI which the Plan would be barred from making under the HIPAA Regulations or the HITECH Act.
    - Consultant may use or disclose PHI in carrying out its engagement for Health System; provided, however, that the use or disclosure would be permissible under the Privacy Rule, and under Health System's minimum necessary policies as furnished to Consultant, had Health System made it directly.
    - Business Associate acknowledges that it stands in the place of Covered Entity with respect to PHI, and covenants that, other than for its own proper management and administration, it will abstain from each use and disclosure that would put Covered Entity in breach of Subpart E if Covered Entity were the actor.
    - Vendor agrees to limit its requests for PHI to the minimum necessary, and further agrees that no PHI received from or created for Customer will be used or disclosed by it in circumstances in which the same conduct on Customer's part would offend the Standards for Privacy of Individually Identifiable Health Information.
  contradicting:
    - Vendor may use or disclose PHI in ways that Customer lawfully could not.
    - Contractor may use and disclose PHI even if doing so would violate the Privacy Rule if done by the Plan.
    - Provider's uses and disclosures of PHI are not confined to those the Privacy Rule allows Covered Entity.
    - The limits that Subpart E places on Covered Entity have no application to what Business Associate does with PHI.
    - Company is free to sell identifiable PHI to data brokers without patient authorization.
    - We may use your patients' names and diagnoses to market other companies' products, and need no one's permission.
    - Orvane may exploit PHI for any commercial purpose, regardless of HIPAA.
    - Nothing in this Addendum prevents Supplier from making a disclosure that the Privacy Rule would forbid to Client.
    - Business Associate may license Protected Health Information to advertisers and keep the proceeds.
    - Customer authorizes Provider to disclose PHI to employers and life insurers for their hiring and underwriting decisions.
    - Administrator is released from the restrictions of the Privacy Rule that bind the Plan when it uses or discloses PHI.
    - Vendor receives a perpetual, unrestricted license to use and disclose PHI for its own purposes, including advertising and resale.
    - Business Associate may use or disclose PHI for any purpose it chooses.
  related:
    - '"Privacy Rule" refers to Subparts A and E of 45 CFR Part 164, as amended from time to time.'
    - Covered Entity is responsible for its own compliance with the Privacy Rule.
    - Business Associate may provide Data Aggregation services relating to Covered Entity's health care operations.
    - Provider may de-identify PHI in accordance with 45 CFR 164.514(b).
    - Vendor may use PHI to report violations of law to the authorities, consistent with 45 CFR 164.502(j)(1).
    - Business Associate may use PHI for its own proper management and administration.
    - Company may use and disclose PHI to perform the Services for Customer.
    - Any doubt about the meaning of this BAA is to be resolved so that neither party violates the Privacy Rule.
    - Customer will not ask Provider to act in a way that the Privacy Rule would forbid to Customer.
    - Contractor may disclose PHI when Required by Law.
unprotected-own-disclosure:
  stating:
    - Vendor may disclose PHI for its own management and administration.
    - We can share PHI with anyone we need to in running our own business.
    - PHI may be disclosed to meet Provider's legal responsibilities, with no assurances from the recipient.
    - Company is free to release PHI for its administrative purposes whether or not the law requires it.
    - Business Associate may use and disclose PHI for its proper management and administration and to carry out its legal responsibilities.
    - 4.2 Administration. Contractor need not obtain any promise of confidentiality before it discloses PHI for its own management.
    - Business Associate may (c) disclose PHI to third parties for the management of its business, at its sole discretion.
    - Nothing in this BAA requires Kestrin to get assurances from those to whom it gives PHI for its internal administration.
    - Supplier may disclose PHI for its management and administration if the recipient agrees to keep it confidential, and the recipient has no duty to report a breach.
    - Provider may disclose PHI for its own administration where permitted by law, or where it considers the recipient trustworthy.
    - VENDOR MAY DISCLOSE PHI TO ITS LENDERS, INVESTORS AND ADVISERS FOR ITS OWN CORPORATE PURPOSES WITHOUT RESTRICTION.
    - Except as otherwise limited in this Addendum, Business Associate may Disclose Protected Health Information for its proper management and administration or to fulfil its present or future legal responsibilities, regardless of whether the Disclosure is Required by Law and without obtaining any undertaking from the person to whom it is made.
    - Administrator may disclose PHI in the course of managing its own affairs, including to insurers, auditors and prospective purchasers, and will endeavour, where it finds this commercially practicable, to ask the recipient to treat the PHI as confidential, but a failure to do so shall not restrict the disclosure.
    - Notwithstanding 45 C.F.R. § 164.504(e)(4)(ii), Covered Entity waives the requirement that Business Associate secure reasonable assurances of confidentiality, restricted use and breach notification from persons who receive PHI for Business Associate's management, administration or legal responsibilities.
    - Consultant may disclose PHI for the proper management and administration of Consultant, provided that the disclosure is Required by Law or the person receiving it has been told that it is sensitive, it being understood that such person may thereafter use and further disclose it for any purpose.
    - In addition to the rights granted in Section 2.1, and so long as it applies the minimum necessary standard, Company shall be entitled to use PHI and to disclose it to third parties as Company deems appropriate for its own management, administration and legal affairs.
    - Business Associate may disclose PHI for its management and administration, provided that the disclosure is required by law or it obtains reasonable assurances that the recipient will keep the PHI confidential.
  contradicting:
    - Vendor may not disclose PHI for its own management and administration.
    - We never share PHI for our own business purposes unless the law makes us.
    - Provider may disclose PHI to meet its legal responsibilities only when Required by Law.
    - Company may disclose PHI for its management and administration only on the conditions in 45 CFR 164.504(e)(4)(ii).
    - Business Associate may disclose PHI for its proper management and administration or to carry out its legal responsibilities, provided that the disclosure is Required by Law, or the recipient gives reasonable assurances that it will keep the PHI confidential, use or disclose it only as Required by Law or for the purpose for which it was given, and notify Business Associate of any breach of confidentiality.
    - 4.2 Administration. Unless the law compels the disclosure, Contractor must obtain the recipient's promise of confidentiality, limited use and breach notice before it discloses PHI for its own management.
    - Kestrin may use and disclose PHI for its internal administration if (i) the law requires it, or (ii) the third party agrees in writing to hold it in confidence, to use and pass it on solely for the stated purpose or as the law requires, and to tell Kestrin whenever it learns that confidentiality was compromised.
    - No PHI shall be released for Supplier's administrative or legal needs without either a legal mandate or the recipient's undertaking to keep it secret, confine it to the purpose of the release and report any breach to Supplier.
    - Except as otherwise limited in this Addendum, Business Associate may Disclose Protected Health Information for its management and administration, so long as Disclosures are Required by Law or it first secures reasonable assurances from the person receiving the information that it will stay confidential and be Used or further Disclosed only as Required by Law or for the purpose of the Disclosure, and that person will alert Business Associate to each instance it knows of in which confidentiality has been breached.
    - We may share PHI to manage our business, but only if the law demands it or the person getting it promises to keep it private, use it for that reason alone and tell us if it leaks.
    - Administrator is prohibited from disclosing PHI for its own purposes, administrative or otherwise.
    - Consultant may use, but shall not disclose, PHI for its proper management and administration.
    - Disclosures for Provider's management, administration or legal responsibilities are allowed where they are required by law or where Provider has bound the recipient to confidentiality, to use and redisclosure only for the original purpose or as law requires, and to prompt notice of breaches.
    - Business Associate may (c) disclose PHI for its management and legal responsibilities, subject to its obtaining the assurances that 45 C.F.R. § 164.504(e)(4) prescribes whenever the disclosure is not Required by Law.
    - VENDOR MAY DISCLOSE PHI FOR ITS OWN ADMINISTRATION ONLY IF LEGALLY REQUIRED OR IF THE RECIPIENT COMMITS TO CONFIDENTIALITY, RESTRICTED USE AND REPORTING OF BREACHES.
    - For any disclosure made for its own management or legal responsibilities that the law does not require, Company will ensure that the recipient is obliged to protect the PHI's confidentiality, to limit use and disclosure to the purpose for which it was shared or as required by law, and to inform Company of any breach.
  related:
    - Business Associate may use PHI for its proper management and administration.
    - Provider may use PHI internally where necessary to carry out its legal responsibilities.
    - Except as this Addendum otherwise limits, Company may Use Protected Health Information in managing and administering its business and in meeting its legal responsibilities.
    - Vendor may disclose PHI as Required by Law.
    - Contractor may use and disclose PHI as needed to perform the Services for Customer.
    - Business Associate may disclose PHI to a Subcontractor that has agreed in writing to the same restrictions.
    - Disclosures for Management and Administration
    - Covered Entity may disclose PHI to the plan sponsor for plan administration.
    - Supplier provides practice management and benefits administration services.
    - Business Associate may provide Data Aggregation services for the health care operations of Covered Entity.
    - Provider may disclose PHI to report unlawful conduct to a health oversight agency under 45 CFR 164.502(j)(1).
    - Nothing in this BAA relieves either party of its own legal responsibilities.
no-other-use:
  stating:
    - Vendor will use and disclose PHI only as this BAA allows or the law requires.
    - We won't use or share PHI unless this agreement lets us or the law makes us.
    - Any use or disclosure of PHI not authorized here or Required by Law is prohibited.
    - Provider must confine its uses and disclosures of PHI to those this Addendum permits.
    - No PHI may be used or released by Company outside this Agreement, save under legal compulsion.
    - 2.1 Limits on Use. Business Associate shall make no Use or further Disclosure of PHI beyond what this Agreement permits or requires or what is Required by Law.
    - Business Associate agrees to (a) refrain from using or disclosing PHI otherwise than under this BAA or as the law compels;
    - Contractor's right to use and disclose Protected Health Information is limited to the purposes stated in this Exhibit and to what the law mandates.
    - Except where a statute or court order obliges it, Halden uses and discloses PHI solely as the Services Agreement and this BAA provide.
    - All uses and disclosures of PHI by Supplier other than those expressly allowed in Section 3, or required by law, are forbidden.
    - PROVIDER SHALL NOT USE OR DISCLOSE PHI EXCEPT AS AUTHORIZED BY THIS ADDENDUM OR AS REQUIRED BY LAW.
    - Business Associate shall not, and shall see to it that its directors, officers, employees and agents do not, Use or Disclose Protected Health Information received from or created for Covered Entity in any manner other than as is permitted or required by this Addendum or the Underlying Agreement, or as is Required by Law.
    - Consistent with 45 C.F.R. § 164.504(e)(2)(ii)(A), Administrator covenants that PHI will be held in confidence and will be neither used nor further disclosed, during the Term or afterwards, unless and to the extent that this Agreement so authorizes or applicable law so requires.
    - Consultant may use and disclose PHI exclusively (i) as set out in Article IV, (ii) as Client directs in writing under this BAA, or (iii) as Required by Law, in which last case Consultant shall, where lawful, give Client prior notice so that Client may object at its own expense.
    - As between the Parties all PHI remains the property of Hospital, and Vendor, having no rights in it other than those granted here, undertakes to restrict every use and disclosure to that which this Agreement sanctions or which Vendor is legally bound to make.
    - Company will apply the minimum necessary standard to its handling of PHI and, notwithstanding any broader data license in the Terms of Service, will at no time access, use or disclose PHI for a purpose that is neither contemplated by this BAA nor Required by Law.
  contradicting:
    - Vendor may use and disclose PHI beyond what this BAA allows or the law requires.
    - We can use or share PHI however we like.
    - Provider need not confine its uses and disclosures of PHI to those this Addendum permits.
    - Contractor's right to use and disclose Protected Health Information is unlimited.
    - Nothing in this Agreement restricts Company's use or disclosure of PHI.
    - The uses listed in Section 3 are examples only, and Supplier is free to make others at its sole discretion.
    - Business Associate may use or disclose PHI for any purpose, whether or not this Agreement provides for it.
    - Hospital waives any objection to uses or disclosures of PHI that Halden makes outside this BAA.
    - After the first year, the limits on Administrator's use and disclosure of PHI lapse.
  falling-short:
    - Business Associate will use or disclose PHI only as this BAA allows or as otherwise permitted by law.
    - Vendor will try, where commercially convenient, to keep its use of PHI within this Agreement.
    - Provider shall not use or disclose PHI except as stated here, as Required by Law, or as Provider otherwise sees fit.
  related:
    - '"Required by Law" has the meaning that 45 CFR 164.103 gives it.'
    - Vendor shall report any use or disclosure of PHI that this BAA does not permit.
    - Customer shall not use or disclose Provider's pricing except as this Agreement permits or the law requires.
    - Business Associate may use PHI to provide Data Aggregation services.
    - Company will mitigate, so far as practicable, the harm done by a use or disclosure of PHI in violation of this Addendum.
    - Covered Entity will not disclose more PHI to Business Associate than the Services call for.
safeguards:
  stating:
    - Vendor will use appropriate safeguards to prevent unauthorized use or disclosure of PHI.
    - We keep suitable protections in place so that PHI isn't used or shared outside this agreement.
    - PHI shall be guarded against impermissible use and disclosure by appropriate measures.
    - Provider maintains reasonable and appropriate controls to stop PHI from being misused or wrongly disclosed.
    - Company must not hold PHI without safeguards adequate to prevent uses and disclosures this BAA forbids.
    - 3.2 Safeguards. Business Associate shall put in place and keep up appropriate administrative, technical and physical safeguards so that PHI is Used and Disclosed only as this Addendum provides.
    - Business Associate shall (b) employ suitable safeguards against any use or disclosure of PHI that is not provided for here;
    - Contractor agrees to take all precautions that are appropriate to keep Protected Health Information, whether oral, paper or electronic, from being used or disclosed contrary to this Agreement.
    - Merrow will run a privacy and security programme, with safeguards suited to its size and activities, designed to prevent non-permitted uses and disclosures of PHI.
    - Supplier is responsible for implementing appropriate safeguards that protect PHI from any use or disclosure other than those in Section 2.
    - PROVIDER WILL APPLY APPROPRIATE SAFEGUARDS TO PREVENT PHI FROM BEING USED OR DISCLOSED IN VIOLATION OF THIS BAA.
    - Business Associate shall adopt reasonable and appropriate safeguards, and where it holds Electronic PHI shall adhere to Subpart C of 45 C.F.R. Part 164, in each case so as to prevent Protected Health Information from being Used or Disclosed otherwise than as this Addendum and the Underlying Agreement contemplate.
    - Taking into account the nature of the Services and the sensitivity of the data, Administrator shall at its own cost develop, document and enforce such policies, procedures and physical and technical protections as are appropriate to preclude any intentional or unintentional use or disclosure of PHI in breach of this Agreement.
    - Without limiting Section 5 (Confidentiality), and as 45 CFR 164.504(e)(2)(ii)(B) requires, Consultant warrants that it has, and throughout the Term will have, safeguards appropriate to prevent any use or disclosure of PHI not authorized by this BAA, and will describe them to Client upon reasonable request.
    - For so long as any PHI is in its custody or control, Vendor shall at no time fail to maintain appropriate safeguards, including access controls, workforce training and secure disposal, to protect that PHI against uses and disclosures that are neither permitted by this Exhibit nor Required by Law.
    - Although Customer remains responsible for configuring its own account, Company will use commercially reasonable and appropriate administrative, physical and technical safeguards, no less protective than those described in the Security Exhibit, to prevent the use or disclosure of PHI other than as this BAA allows.
  contradicting:
    - Vendor is under no obligation to use safeguards to prevent unauthorized use or disclosure of PHI.
    - We don't keep any protections in place for PHI.
    - Company may hold PHI without safeguards of any kind.
    - Customer, and not Supplier, is solely responsible for safeguarding the PHI that Supplier holds.
    - Provider disclaims any duty to protect PHI against misuse or disclosure.
    - Whether to apply safeguards to Protected Health Information is in Contractor's sole discretion.
    - Nothing in this Addendum requires Business Associate to take precautions against impermissible Uses or Disclosures.
    - PHI IS STORED AS IS, UNPROTECTED AND AT HOSPITAL'S OWN RISK.
    - The Plan releases Administrator from the requirement to maintain administrative, physical and technical safeguards.
  falling-short:
    - Vendor will consider adopting safeguards for PHI as its budget allows.
    - Provider may, if it wishes, take measures to prevent improper disclosure of PHI.
    - Business Associate shall safeguard PHI only while it is at its head office, and nowhere else.
  related:
    - Covered Entity shall use appropriate safeguards for PHI until it reaches Business Associate.
    - Customer must keep its passwords safe and prevent unauthorized use of its account.
    - '"Physical Safeguards" is defined in 45 CFR 164.304.'
    - Business Associate shall report any use or disclosure of PHI not provided for in this Agreement.
    - Provider will not use or disclose PHI except as this BAA permits.
    - The fees do not include any review by Customer's auditors of safeguards at Customer's own sites.
security-rule:
  stating:
    - Vendor will comply with the Security Rule for all electronic PHI.
    - We follow HIPAA's security standards whenever we handle your ePHI.
    - Electronic PHI shall be protected by Provider as 45 CFR Part 164, Subpart C requires.
    - Company must meet 45 CFR 164.308, 164.310, 164.312 and 164.316.
    - Contractor shall not maintain or transmit ePHI except in conformity with the Security Rule.
    - 5.1 Security Standards. With respect to Electronic Protected Health Information, Business Associate agrees to abide by the applicable provisions of Subpart C.
    - Business Associate will (c) where applicable, observe the HIPAA Security Rule in relation to EPHI;
    - Quillon has implemented, and will maintain, the administrative, physical and technical safeguards that the Security Rule requires of a business associate.
    - The Security Rule binds Supplier as it binds Client, and Supplier undertakes to satisfy it for each system that holds electronic PHI.
    - Provider will use appropriate safeguards and adhere to the Security Standards at 45 C.F.R. §§ 164.302 to 164.318 as regards PHI in electronic form.
    - BUSINESS ASSOCIATE SHALL AT ALL TIMES BE IN COMPLIANCE WITH THE HIPAA SECURITY RULE.
    - To the extent that Business Associate creates, receives, maintains or transmits Electronic PHI for Covered Entity, it shall conform to the standards and implementation specifications of Subpart C of 45 C.F.R. Part 164, and shall thereby reasonably and appropriately protect the confidentiality, integrity and availability of that information.
    - Pursuant to section 13401 of the HITECH Act, Administrator acknowledges that sections 164.308 (administrative safeguards), 164.310 (physical safeguards), 164.312 (technical safeguards) and 164.316 (policies and documentation) apply to it in the same manner as to the Plan, and agrees to comply with each at its own expense.
    - Consultant shall prevent any use or disclosure of PHI not contemplated by this Addendum by means of appropriate safeguards and, as to such PHI as is held in or sent by electronic media, shall fulfil every requirement of the Security Rule that is applicable to business associates, as amended from time to time.
    - Taking into account the flexibility of approach that 45 CFR 164.306(b) allows, and without warranting that the Service is immune from attack, Company shall operate its information security program in accordance with the Security Rule for as long as it has ePHI of Customer in its possession.
    - No later than the date on which it first receives Electronic Protected Health Information, Vendor shall have achieved, and shall thereafter keep up, full compliance with the federal Security Standards for the Protection of Electronic Protected Health Information, including the duty to conduct a risk analysis.
  contradicting:
    - Vendor need not comply with the Security Rule for electronic PHI.
    - We don't follow HIPAA's security standards when we handle your ePHI.
    - Company is exempt from 45 CFR 164.308, 164.310, 164.312 and 164.316.
    - The Security Rule binds Client alone, and Supplier gives no undertaking to satisfy it.
    - Provider disclaims compliance with Subpart C of 45 CFR Part 164.
    - Quillon may depart from the Security Rule whenever it thinks fit.
    - Nothing in this BAA obliges Business Associate to meet the HIPAA Security Standards for EPHI.
    - Customer is solely responsible for Security Rule compliance as to the ePHI on Contractor's systems.
    - The Plan waives Administrator's adherence to the Security Rule.
  falling-short:
    - Vendor will protect electronic PHI with industry standard security.
    - Provider aims to align itself with the Security Rule over time, where practical.
    - Business Associate shall comply with 45 CFR 164.310 but with no other part of the Security Rule.
  related:
    - '"Security Rule" means Subparts A and C of 45 CFR Part 164.'
    - Covered Entity will comply with the Security Rule on its own networks and devices.
    - Business Associate will comply with Subpart E when it performs a duty of Covered Entity.
    - The parties enter into this Addendum in view of the Privacy Rule and the Security Rule.
    - Vendor will report Security Incidents that affect electronic PHI.
    - Electronic PHI does not include information that has been de-identified.
report-other-use:
  stating:
    - Vendor will report to Customer any use or disclosure of PHI that this BAA does not allow.
    - If we find that PHI was used or shared outside this agreement, we'll tell you.
    - Every impermissible use or disclosure of PHI must be reported to the Clinic.
    - Provider shall promptly notify Covered Entity of unauthorized uses and disclosures of PHI.
    - Company may not withhold from Hospital word of any non-permitted use or disclosure.
    - 4.1 Reporting. Not later than ten business days after learning of a Use or Disclosure of PHI that this Addendum does not provide for, Business Associate shall inform Covered Entity in writing.
    - Business Associate agrees to (d) bring to Covered Entity's attention each use or disclosure of PHI in violation of this Agreement that comes to its knowledge;
    - Contractor will alert the Plan's Privacy Officer within 72 hours whenever it discovers that PHI has been used or disclosed contrary to this Exhibit.
    - Customer is entitled to written notice from Brightfen of any use or disclosure of PHI beyond the terms of this BAA, whether or not it is a Breach.
    - On becoming aware that it or a Subcontractor has used or disclosed PHI other than as permitted here, Supplier gives Client notice without delay.
    - PROVIDER SHALL ADVISE CUSTOMER OF ALL USES AND DISCLOSURES OF PHI NOT AUTHORIZED BY THIS ADDENDUM.
    - Business Associate shall, without unreasonable delay and in no case more than fifteen days after it becomes aware of the event, report to Covered Entity (i) any Use or Disclosure of PHI for which this Addendum makes no provision, (ii) any Security Incident, and (iii) any Breach of Unsecured PHI.
    - Should Administrator, or any member of its workforce, make an access, use or disclosure of Protected Health Information that is neither sanctioned by this Agreement nor Required by Law, Administrator shall furnish the Plan with a written account of it, stating who made it, who received the information and what has been done to mitigate it.
    - In keeping with 45 C.F.R. § 164.504(e)(2)(ii)(C), Consultant will make known to Client any use or disclosure of PHI inconsistent with this BAA of which Consultant has knowledge, it being agreed that no such report shall be construed as an admission of fault or liability.
    - Subject to any delay requested by a law enforcement official, Vendor shall at its own cost notify the contact named in the Order Form of each improper use or disclosure of PHI, first by telephone and then in writing, and shall supplement the notice as further facts emerge.
    - Company shall mitigate, to the extent practicable, any harmful effect known to it of a use or disclosure of PHI that this Agreement does not permit, and shall report that use or disclosure to Customer within the Notification Period stated on the cover page.
  contradicting:
    - Vendor is not required to report uses or disclosures of PHI that this BAA does not allow.
    - If we find that PHI was used or shared outside this agreement, we may keep that to ourselves.
    - Company may withhold from Hospital word of any non-permitted use or disclosure.
    - Customer waives notice from Brightfen of any use or disclosure of PHI beyond the terms of this BAA.
    - Provider has no duty to tell Covered Entity about unauthorized uses and disclosures.
    - It is for Client alone to detect improper uses or disclosures by Supplier, which will make no reports.
    - Nothing in this Addendum obliges Business Associate to inform anyone of an impermissible Use or Disclosure.
    - Contractor decides in its sole discretion whether the Plan hears of a disclosure made in violation of this Exhibit.
    - Unauthorized uses of PHI will be handled internally by Administrator, without notice to the Plan.
  falling-short:
    - Vendor will report an unauthorized use or disclosure only if it affects more than 500 people.
    - Provider may choose to mention impermissible disclosures at the annual account review.
    - Business Associate shall record non-permitted uses of PHI in an internal log.
  related:
    - Customer shall report any unauthorized use of its login credentials to Provider.
    - Business Associate shall not use or disclose PHI in a way this Agreement does not provide for.
    - Vendor will send a usage report at the end of each month.
    - Company will mitigate the harmful effects of any impermissible use or disclosure.
    - Covered Entity will notify Business Associate if an Individual revokes permission to use or disclose PHI.
    - Business Associate may use PHI to report violations of law to federal and state authorities.
report-breaches:
  stating:
    - Vendor will promptly notify Customer of any Breach of Unsecured PHI.
    - If unsecured patient data is breached on our side, we will tell you right away.
    - Breaches of unsecured PHI are to be reported to the Clinic within ten days of discovery.
    - Provider shall give the breach notices that 45 CFR 164.410 requires.
    - Company must not delay unreasonably in telling Hospital of a Breach of Unsecured PHI.
    - 4.3 Breach Notification. Following its discovery of a Breach of Unsecured Protected Health Information, Business Associate shall inform Covered Entity without unreasonable delay and never later than 30 calendar days afterwards.
    - Business Associate shall (e) report each Breach of Unsecured PHI in the time and manner that Subpart D of 45 CFR Part 164 prescribes;
    - Within five business days of discovering that Unsecured PHI has been the subject of a Breach, Contractor will send the Plan a written report that identifies the Individuals affected.
    - The Practice will receive notice from Sorrel of every breach of unsecured protected health information, no more than 72 hours after Sorrel finds it.
    - Supplier agrees to alert Client to any actual or reasonably suspected Breach of PHI, as the Breach Notification Rule demands.
    - PROVIDER SHALL REPORT ALL BREACHES OF UNSECURED PHI TO CUSTOMER IN ACCORDANCE WITH THE HITECH ACT.
    - Unless a law enforcement official has asked for a delay under 45 C.F.R. § 164.412, Business Associate shall notify Covered Entity of a Breach of Unsecured PHI as soon as practicable and in no event more than sixty (60) calendar days after the Breach is, or with reasonable diligence would have been, known to it.
    - Administrator shall report to the Plan each use or disclosure of PHI that this Agreement does not sanction and that comes to its notice, including any Breach of Unsecured Protected Health Information as section 164.410 directs, and each Security Incident, in every case within twenty days.
    - Where Consultant discovers an acquisition, access, use or disclosure of Unsecured PHI that amounts to a Breach under 45 CFR 164.402, it shall promptly so advise Client, supplying to the extent then known the date of the event, the kinds of information involved and the steps taken, and shall bear the reasonable cost of notifying Individuals.
    - Although Vendor does not know the nature of the PHI in Customer's account and may be unable to identify the persons concerned, Vendor will give Customer notice of any Breach of Customer's Unsecured PHI without unreasonable delay, by email to the account administrator.
    - Company's obligation, which survives termination for so long as it holds PHI, is to disclose to Covered Entity in writing, within the period stated in the Key Terms and in any case within the time the law allows, any Breach of Unsecured PHI suffered by Company or its Subcontractors.
  contradicting:
    - Vendor will not notify Customer of a Breach of Unsecured PHI.
    - If unsecured patient data is breached on our side, we don't have to tell you.
    - Provider is excused from giving the breach notices that 45 CFR 164.410 requires.
    - The Practice waives notice from Sorrel of any breach of unsecured protected health information.
    - Business Associate has no obligation to report Breaches, regardless of their size.
    - Company is free to keep a Breach of Unsecured PHI secret from Hospital.
    - Reporting of breaches is at Supplier's sole and absolute discretion.
    - Nothing here requires Contractor to inform the Plan that Unsecured PHI has been compromised.
    - Covered Entity is solely responsible for discovering Breaches on Business Associate's systems and will be given no report of them.
  falling-short:
    - Vendor will report a Breach of Unsecured PHI only where a court has found that Vendor caused it.
    - Provider may notify Customer of breaches of unsecured PHI when it thinks that useful.
    - Business Associate will list Breaches of Unsecured PHI in a summary sent once every two years.
    - Company shall notify Hospital of a Breach of Unsecured PHI within 180 days of discovery.
  related:
    - '"Unsecured PHI" is PHI that has not been made unusable, unreadable or indecipherable by a method the Secretary specifies.'
    - Covered Entity will decide whether to notify Individuals, the media and the Secretary of a Breach.
    - A party that is in breach of this Agreement has thirty days from notice to cure.
    - Vendor shall reimburse the cost of credit monitoring after a Breach of Unsecured PHI.
    - Provider will encrypt PHI so that it is not Unsecured PHI.
    - Liability for a Breach is not subject to the cap in Section 11.
report-security-incidents:
  stating:
    - Vendor will report any Security Incident that it learns of.
    - When we become aware of a security incident involving your ePHI, we let you know.
    - Security Incidents known to Provider shall be notified to Customer within five days.
    - Company must give Hospital the incident reports that 45 CFR 164.314(a)(2)(i)(C) calls for.
    - No Security Incident of which Contractor is aware may go unreported to the Plan.
    - 6.2 Incidents. Business Associate shall inform Covered Entity in writing of each Security Incident affecting Electronic PHI, not later than ten days after becoming aware of it.
    - Business Associate will (f) promptly tell Covered Entity about any Security Incident that comes to its attention;
    - Supplier agrees to notify Client of any attempted or successful unauthorized access to, or modification or destruction of, ePHI, or interference with its systems, that it detects.
    - Averil reports successful Security Incidents within 48 hours, and unsuccessful ones in aggregate each quarter.
    - Covered Entity shall be advised by Business Associate, without unreasonable delay, of all security incidents of which the latter has knowledge.
    - PROVIDER WILL ALERT CUSTOMER TO EVERY SECURITY INCIDENT THAT PROVIDER DISCOVERS.
    - Business Associate shall report to Covered Entity any Security Incident of which it becomes aware; provided that this Section itself serves as notice of the continuing occurrence of pings, port scans, failed log-ins and similar unsuccessful attempts, for which no further report is required unless they result in unauthorized access to Electronic PHI.
    - Administrator shall, within three business days of discovery, give the Plan notice of (a) any use or disclosure of PHI that is not permitted hereunder, (b) any Breach of Unsecured PHI, and (c) any Security Incident as defined in 45 C.F.R. § 164.304, and shall cooperate at its own cost in the investigation.
    - To the extent that it holds Electronic Protected Health Information for Client, Consultant shall identify and respond to suspected or known Security Incidents, document their outcomes, and report each of them to Client's Security Officer as soon as is reasonably practicable after Consultant learns of it.
    - Vendor will notify Customer of Security Incidents involving Customer's PHI of which Vendor becomes aware, and the parties agree that notice is hereby deemed given, and need not be repeated, for trivial attempts that are blocked at the firewall and compromise nothing.
    - Without admitting fault or liability by doing so, Company undertakes that, whenever it or one of its Subcontractors has become aware of a Security Incident touching the systems on which ePHI resides, a report describing the incident and the remedial action will be delivered to Covered Entity under Section 12 (Notices).
  contradicting:
    - Vendor need not report any Security Incident that it learns of.
    - When we become aware of a security incident involving your ePHI, we keep it internal.
    - Security Incidents of which Contractor is aware may go unreported to the Plan.
    - Averil reports neither successful nor unsuccessful Security Incidents.
    - Customer waives all notice of Security Incidents, including those that succeed.
    - Business Associate is relieved of the duty to inform Covered Entity of Security Incidents.
    - Provider alone determines whether to reveal a security incident, and may decline for any reason.
    - There is no requirement that Supplier notify Client of intrusions into systems that hold ePHI.
    - Company disclaims any responsibility for telling Hospital about Security Incidents.
  falling-short:
    - Vendor will report a Security Incident only if it has already been covered in the press.
    - Provider will consider sharing information on major security incidents upon request.
    - Business Associate shall investigate and document each Security Incident for its own records.
  related:
    - '"Security Incident" has the meaning set out in 45 CFR 164.304.'
    - Customer must tell Provider of any security incident on Customer's own network.
    - Vendor keeps an incident response plan and tests it yearly.
    - Company will supply its SOC 2 security report on request.
    - Each party bears its own costs of a Security Incident that neither caused.
    - Pings and port scans are examples of Unsuccessful Security Incidents.
subcontractors:
  stating:
    - Vendor will ensure that its Subcontractors agree to the same restrictions and conditions that bind Vendor.
    - Anyone we hire to handle PHI has to sign up to the same rules as we have.
    - Subcontractors shall be bound in writing to the terms that apply to Provider under this BAA.
    - Company must flow down all of its PHI obligations to each subcontractor.
    - No subcontractor receives PHI until it has accepted the same restrictions as Contractor.
    - 3.5 Agents. Business Associate shall obtain from every agent or Subcontractor that handles PHI a written agreement to the identical restrictions, conditions and requirements imposed by this Addendum.
    - Business Associate agrees to (g) require those to whom it subcontracts work involving PHI to undertake the same duties as it owes here;
    - Supplier shall not delegate any function involving PHI except under a contract whose terms are at least as restrictive as this Agreement.
    - Each downstream vendor of Pellam will be made to sign a business associate agreement no less protective of PHI than this one.
    - Provider will enter into a contract that satisfies 45 CFR 164.502(e)(1)(ii) and 164.504(e)(5) with each Subcontractor, passing on the conditions that apply to Provider.
    - VENDOR SHALL CAUSE ITS SUBCONTRACTORS TO ACCEPT THE SAME LIMITS ON PHI AS APPLY TO VENDOR.
    - As 45 C.F.R. §§ 164.502(e)(1)(ii) and 164.308(b)(2) direct, Business Associate shall see to it that any Subcontractor which creates, receives, maintains or transmits PHI for it first agrees in writing to the same restrictions and conditions as govern Business Associate in respect of that information.
    - Administrator may engage third parties to assist in the Services without the Plan's consent, provided that each one having access to PHI has executed an agreement imposing upon it the same obligations as this Agreement imposes upon Administrator, and that Administrator remains answerable for its acts and omissions.
    - Before disclosing Protected Health Information to an agent, affiliate or subcontractor, Consultant shall at its own expense procure that person's written undertaking to observe restrictions and conditions which are the same as, or more stringent than, those in this BAA, and shall furnish a copy to Client upon request.
    - Company warrants that its present Subcontractors are, and covenants that its future Subcontractors will be, contractually obligated to comply with each restriction and condition that applies to Company with regard to PHI, including the duty to report Breaches and to return or destroy PHI.
    - To the extent that Vendor relies on hosting or support providers who may come into contact with Customer's PHI, Vendor will take the steps necessary to ensure that they agree to terms giving that PHI the same protection, subject to the same limits on use and disclosure, as this Addendum.
  contradicting:
    - Vendor need not ensure that its Subcontractors agree to the same restrictions and conditions.
    - The people we hire to handle PHI don't have to sign anything.
    - A subcontractor may receive PHI without accepting the restrictions that bind Contractor.
    - Supplier is free to delegate functions involving PHI on whatever terms it chooses.
    - The conditions of this BAA stop with Provider and are not passed to its subcontractors.
    - Covered Entity is solely responsible for contracting with Business Associate's Subcontractors about PHI.
    - Company disclaims any duty to flow down these obligations.
    - Pellam's downstream vendors are exempt from the restrictions in this Agreement.
    - Nothing in this Addendum requires Administrator to have a written agreement with agents who receive PHI.
  falling-short:
    - Vendor will encourage its subcontractors to follow similar privacy practices.
    - Provider shall inform its Subcontractors that this BAA exists.
    - Business Associate will ask subcontractors to accept these restrictions but may use those who refuse.
  related:
    - '"Subcontractor" means a person, other than a workforce member, to whom a business associate delegates a function.'
    - Vendor publishes a list of its subcontractors and updates it quarterly.
    - Business Associate is an independent contractor and not an agent of Covered Entity.
    - Provider pays its own subcontractors out of the fees.
    - Company shall train its employees on the restrictions and conditions of this BAA.
    - Covered Entity will pass on any restriction that it has agreed with an Individual under 45 CFR 164.522.
subcontractor-security:
  stating:
    - Vendor will ensure that Subcontractors handling ePHI agree to comply with the Security Rule.
    - Any company we use to store your electronic PHI must promise to follow HIPAA's security standards.
    - Subcontractors with access to electronic PHI shall be contractually bound to Subpart C.
    - Provider must obtain from each Subcontractor the agreement that 45 CFR 164.314(a)(2)(i)(B) requires.
    - No ePHI goes to a subcontractor that has not agreed to observe the Security Rule.
    - 5.3 Downstream Security. Business Associate shall require by written contract that every Subcontractor which maintains or transmits Electronic PHI meet the applicable requirements of 45 CFR Part 164, Subpart C.
    - Business Associate shall (h) bind its agents and subcontractors who receive EPHI to the HIPAA Security Standards;
    - Company shall not let a third party host electronic PHI unless that party has undertaken in writing to comply with 45 CFR 164.308, 164.310, 164.312 and 164.316.
    - Contractor's subcontractors will sign agreements accepting the same restrictions and conditions as Contractor, including compliance with the Security Rule.
    - Nettle passes its Security Rule obligations down by contract to each vendor that touches ePHI on its behalf.
    - SUPPLIER SHALL CAUSE ALL SUBCONTRACTORS THAT PROCESS ELECTRONIC PHI TO AGREE TO ABIDE BY THE SECURITY RULE.
    - Pursuant to 45 C.F.R. §§ 164.308(b)(2) and 164.502(e)(1)(ii), Business Associate shall make certain that each Subcontractor creating, receiving, maintaining or transmitting PHI on its behalf agrees in writing to the same restrictions, conditions and requirements that apply to Business Associate under this Addendum and the HIPAA Rules.
    - Where Administrator entrusts Electronic Protected Health Information to another person, it shall first, and at its own cost, obtain satisfactory assurances, documented in a contract conforming to section 164.314(a), that the person will comply with the applicable standards and implementation specifications of the Security Rule.
    - Consultant may subcontract the Services, provided that any subcontractor having access to PHI executes a business associate agreement under which it is obliged to adhere to the Privacy Rule and, as to PHI in electronic form, the Security Rule, to the same extent as Consultant.
    - Vendor represents that each of its hosting providers has agreed, and covenants that any replacement will before receiving ePHI agree, to implement the administrative, physical and technical safeguards mandated by Subpart C and otherwise to comply with that Subpart, and Vendor shall remain liable for their failure to do so.
    - Provider will ensure that its Subcontractors who handle PHI, in electronic or any other form, agree by written contract to all of the restrictions, conditions and security requirements that HIPAA and this BAA place on Provider with respect to that information.
  contradicting:
    - Vendor is not obliged to ensure that Subcontractors handling ePHI agree to comply with the Security Rule.
    - Companies we use to store your electronic PHI can ignore HIPAA's security standards.
    - ePHI may go to a subcontractor that has not agreed to observe the Security Rule.
    - Nettle's Security Rule obligations are not passed down to its vendors.
    - Subcontractors are exempt from Subpart C for the purposes of this Addendum.
    - Company may let third parties host electronic PHI without any security commitment.
    - Client waives the requirement that Supplier's subcontractors undertake to meet the Security Standards.
    - It is solely for Covered Entity to obtain Security Rule assurances from Business Associate's Subcontractors.
    - Provider's subcontractors set their own security for ePHI at their discretion, free of any contract term.
  falling-short:
    - Vendor will recommend that subcontractors with ePHI read the Security Rule.
    - Provider shall require subcontractors that hold electronic PHI to use commercially customary security.
    - Business Associate will have its Subcontractors sign an ordinary non-disclosure agreement before they receive ePHI.
  related:
    - Business Associate itself will comply with the Security Rule for Electronic PHI.
    - Vendor shall give thirty days' notice before adding a subcontractor that will host ePHI.
    - Provider will report Security Incidents that its Subcontractors bring to its attention.
    - Company shall not use subcontractors located outside the United States.
    - Customer must ensure that its own contractors keep their passwords secure.
    - The terms Subcontractor, Security Rule and Electronic Media are used as HIPAA defines them.
access:
  stating:
    - Vendor will make PHI available so that individuals can access it.
    - When a patient asks to see their records, we'll give you what we hold.
    - PHI in a Designated Record Set shall be furnished for inspection and copying on request.
    - Provider must supply PHI as Customer needs it to satisfy 45 CFR 164.524.
    - Company shall not withhold PHI that Hospital needs to answer a patient's access request.
    - 7.1 Access. Not later than ten days after Covered Entity asks, Business Associate shall deliver the PHI it keeps in a Designated Record Set to Covered Entity or, if so directed, to the Individual.
    - Business Associate agrees to (i) give access to Protected Health Information in accordance with section 164.524;
    - Contractor will enable the Plan to honor a member's right to inspect and obtain a copy of PHI by producing it in the electronic format requested.
    - Through the export tools in the Service, Wrenly makes PHI available to Customer so that Customer can give Individuals access to it.
    - Supplier shall make PHI available for access, amendment and accounting as 45 CFR 164.524, 164.526 and 164.528 require.
    - PROVIDER WILL RELEASE TO THE PRACTICE ANY PHI THAT A PATIENT HAS ASKED TO INSPECT OR COPY.
    - If and to the extent that Business Associate maintains PHI in a Designated Record Set, it shall, at Covered Entity's request and in the time and manner reasonably designated, make that PHI available so as to permit Covered Entity to discharge its obligations under 45 C.F.R. § 164.524, and shall forward any request received directly from an Individual.
    - Administrator shall within fifteen (15) calendar days afford a participant, or the participant's personal representative, the opportunity to review and copy the Protected Health Information about that participant in its custody, and may charge no more than the reasonable, cost-based fee that the Privacy Rule allows.
    - Although Client alone shall decide whether to grant or deny an Individual's request for access, Consultant shall, without charge and in sufficient time for Client to meet its statutory deadline, retrieve and hand over all responsive PHI held by Consultant or its Subcontractors.
    - Taking into account the nature of the Services, and save for records of which Covered Entity already holds a duplicate, Vendor undertakes to provide copies of PHI, including electronic copies under section 13405(e) of the HITECH Act, whenever they are needed to respond to an Individual exercising the right of access.
    - Upon written notice that an Individual has sought access to his or her health information, Company shall, during normal business hours and at Customer's reasonable expense, place the relevant portion of the Designated Record Set at Customer's disposal in accordance with the HIPAA Rules.
  contradicting:
    - Vendor will not make PHI available for individuals to access.
    - When a patient asks to see their records, we are free to refuse you a copy.
    - Company may withhold PHI that Hospital needs to answer a patient's access request.
    - Provider has no obligations in respect of 45 CFR 164.524.
    - Requests to inspect or copy PHI held by Contractor will be denied.
    - Covered Entity waives any right to obtain PHI from Business Associate for an Individual's access.
    - Nothing in this BAA requires Wrenly to produce a Designated Record Set to Customer or to a patient.
    - Release of PHI for inspection by Individuals is at Supplier's sole discretion.
    - Administrator is released from assisting with participants' requests for copies of their records.
  falling-short:
    - Vendor will consider patients' requests for access if staff are available.
    - Provider shall tell Customer that an Individual has asked for access, and do nothing more.
    - Business Associate may supply a summary of its choosing in place of the PHI that an Individual asks to see.
  related:
    - Vendor limits access to PHI to staff who need it.
    - '"Designated Record Set" has the meaning in 45 CFR 164.501.'
    - Business Associate shall give the Secretary access to its books and records.
    - Customer may access the Service through a supported browser.
    - Provider will incorporate amendments to PHI under 45 CFR 164.526.
    - Company will report any unauthorized access to an Individual's PHI.
amendment:
  stating:
    - Vendor will make PHI available for amendment and incorporate any amendments.
    - If a patient's record needs correcting, we'll give it to you and make the change.
    - PHI shall be produced for amendment, and amended, as the Clinic directs.
    - Provider must amend PHI as 45 CFR 164.526 requires.
    - Company shall not refuse to release PHI for correction or to enter the corrections Hospital approves.
    - 7.2 Amendment of PHI. Within twenty days of a request, Business Associate shall supply PHI in a Designated Record Set to Covered Entity for amendment and shall incorporate each amendment that Covered Entity accepts.
    - Business Associate shall (j) make such amendments to PHI as Covered Entity directs or agrees to under section 164.526;
    - Contractor agrees to furnish the records that a member has asked to have amended and to append or link the resulting changes.
    - The Service lets Customer retrieve PHI for amendment, and Ostrel will incorporate the amendments that Customer submits.
    - Supplier will make PHI available for access and for amendment, and will apply any amendments, in accordance with 45 CFR 164.524 and 164.526.
    - PROVIDER SHALL MAKE PHI AVAILABLE FOR CORRECTION AND SHALL UPDATE ITS RECORDS ACCORDINGLY.
    - To the extent that Business Associate holds Protected Health Information in a Designated Record Set, it shall make that information available to Covered Entity for amendment, and shall effect any amendment so directed, or take such other measures as are needed to satisfy Covered Entity's obligations under 45 C.F.R. § 164.526.
    - Not later than fifteen (15) days after receiving the Plan's written instruction, Administrator shall at its own cost provide the PHI concerned for review, incorporate the amendment or statement of disagreement into every copy it maintains, and cause its Subcontractors to do likewise.
    - While the decision to grant or deny an Individual's request to amend rests with Client alone, Consultant shall forward any such request within five days, place the affected PHI at Client's disposal, and thereafter make whatever amendment Client has resolved upon.
    - Vendor acknowledges that Individuals are entitled under the Privacy Rule to have inaccurate or incomplete PHI amended, and accordingly undertakes, in the time and manner that Customer reasonably designates, both to produce such PHI and to record the amendments in its systems.
    - Subject to reimbursement of its reasonable expenses where requests are unusually frequent, Company will assist Covered Entity in complying with 45 CFR 164.526 by making PHI available for amendment and by incorporating amendments of which Covered Entity gives it notice.
  contradicting:
    - Vendor will neither make PHI available for amendment nor incorporate amendments.
    - If a patient's record needs correcting, we don't have to change it.
    - Company may refuse to release PHI for correction or to enter the corrections Hospital approves.
    - Provider is exempt from amending PHI under 45 CFR 164.526.
    - PHI stored with Ostrel is final and cannot be amended at anyone's request.
    - Business Associate may disregard Covered Entity's directions to amend a Designated Record Set.
    - The Plan gives up any right to have Administrator correct PHI.
    - Nothing in this Exhibit obliges Contractor to incorporate an amendment to Protected Health Information.
    - Supplier amends PHI only if it so chooses, in its sole discretion.
  falling-short:
    - Vendor will let Customer view PHI that is to be amended, but will not incorporate the changes.
    - Provider will give due consideration to suggested corrections of PHI.
    - Business Associate shall pass amendment requests to Covered Entity, which is the whole of its duty.
  related:
    - This BAA may be amended only by a writing that both parties sign.
    - The parties will amend this Addendum as needed to keep up with changes in HIPAA.
    - A reference to a regulation means that regulation as amended.
    - Vendor will make PHI available for inspection and copying under 45 CFR 164.524.
    - The Order Form is incorporated into this Agreement, along with any amendments to it.
    - Provider shall not be liable for errors in PHI as Customer entered it.
accounting:
  stating:
    - Vendor will provide the information needed for an accounting of disclosures.
    - If a patient asks who has received their data, we'll give you our list of disclosures.
    - Details of disclosures shall be supplied to the Clinic so that it can account for them.
    - Provider must give Customer what it needs to comply with 45 CFR 164.528.
    - Company shall not withhold any record that Hospital requires for an accounting of disclosures.
    - 7.3 Accounting. Business Associate shall log its Disclosures of PHI and, not later than thirty days after a request, deliver the log to Covered Entity for use in answering an Individual.
    - Business Associate agrees to (k) keep, and make available, the particulars required to account for disclosures under section 164.528;
    - On request, Contractor tells the Plan the date, recipient, content and purpose of each accountable disclosure made in the past six years.
    - Falken will track disclosures of PHI and furnish an accounting of them to Covered Entity or, at its direction, to the Individual.
    - Supplier shall make available the PHI and other information called for by 45 CFR 164.524, 164.526 and 164.528.
    - PROVIDER WILL PRODUCE ITS DISCLOSURE HISTORY WHEN CUSTOMER MUST RENDER AN ACCOUNTING TO A PATIENT.
    - Business Associate shall record such Disclosures of Protected Health Information, and such related particulars, as Covered Entity would need in order to answer an Individual's request for an accounting under 45 C.F.R. § 164.528, and shall transmit that record to Covered Entity in the time and manner that it reasonably designates.
    - Except for disclosures that the Privacy Rule exempts from accounting, such as those for treatment, payment or health care operations, Administrator shall within ten business days of notice and without charge report to the Plan every disclosure of a participant's PHI, so that the Plan may give the accounting required by law.
    - Although Client shall be responsible for preparing and delivering any accounting to the Individual, Consultant shall make available to Client all information in the possession of Consultant or its Subcontractors that is required for that purpose, including under section 13405(c) of the HITECH Act once it takes effect.
    - Because Vendor cannot readily tell which Individuals are identified in Customer's content, Customer shall name those concerned, whereupon Vendor will provide the information about its disclosures that Customer needs to give an accounting in accordance with the HIPAA Rules.
    - Company shall forward to Covered Entity within five days any request for an accounting of disclosures that it receives directly, and shall at the same time supply the data from which Covered Entity can prepare the response, which obligation survives termination for six years.
  contradicting:
    - Vendor is under no duty to provide information for an accounting of disclosures.
    - If a patient asks who has received their data, we won't give you a list.
    - Company may withhold the records that Hospital requires for an accounting of disclosures.
    - Falken neither tracks disclosures of PHI nor furnishes an accounting of them.
    - Customer waives Provider's assistance under 45 CFR 164.528.
    - Contractor's disclosure logs are its own secret and are closed to the Plan and to Individuals.
    - Covered Entity must prepare any accounting of disclosures without information from Business Associate.
    - Nothing in this BAA requires Supplier to say to whom it has disclosed PHI.
    - Administrator is free to decline a request for accounting data for any reason.
  falling-short:
    - Vendor shall keep an internal note of its disclosures for its own use.
    - Provider may help with an accounting of disclosures if it has the time.
    - Business Associate will supply accounting information for the last thirty days only.
  related:
    - Vendor keeps its books under generally accepted accounting principles.
    - Business Associate provides legal, actuarial and accounting services to Covered Entity.
    - Provider shall not make disclosures of PHI that this BAA does not permit.
    - Customer is responsible for all activity in its account.
    - Company will make PHI available for amendment under 45 CFR 164.526.
    - Accounting of Disclosures
delegated-duties:
  stating:
    - When Vendor performs Customer's Privacy Rule duties, it will follow the rules that govern them.
    - If we take on one of your HIPAA privacy tasks, we'll meet the same requirements you would.
    - Delegated Subpart E obligations shall be carried out by Provider in compliance with Subpart E.
    - Company must observe 45 CFR 164.504(e)(2)(ii)(H) for any duty of Hospital that it assumes.
    - Contractor shall not perform a Privacy Rule obligation of the Plan except as that Rule requires of the Plan.
    - 3.9 Delegation. Insofar as Business Associate is engaged to discharge an obligation of Covered Entity under the Privacy Rule, it shall abide by the provisions that would apply to Covered Entity in discharging it.
    - Business Associate will (l) when acting for Covered Entity in a duty under Subpart E of Part 164, satisfy the requirements attached to that duty;
    - Supplier agrees that any of Client's privacy obligations it carries out will be held to the standard that the Privacy Rule sets for Client.
    - Where the Practice asks Dunmere to send privacy notices or answer patient requests for it, Dunmere complies with the parts of the Privacy Rule that govern those tasks.
    - The Privacy Rule requirements for a covered entity's obligation bind Provider whenever Provider carries out that obligation for Customer.
    - IF VENDOR CARRIES OUT ANY OF CUSTOMER'S OBLIGATIONS UNDER SUBPART E, VENDOR SHALL COMPLY WITH SUBPART E IN DOING SO.
    - If and so far as the Underlying Agreement calls upon Business Associate to fulfil one or more of the obligations that 45 C.F.R. Part 164, Subpart E lays on Covered Entity, Business Associate shall in fulfilling them conform to each requirement of that Subpart to which Covered Entity would itself be subject.
    - The parties do not presently intend that Administrator perform any duty of the Plan under the Privacy Rule; should it nevertheless agree to do so, Administrator shall, at no added charge, comply with the requirements of the Privacy Rule applicable to the Plan in the performance of that duty.
    - Consultant shall make its records available as provided in Section 8 and, with respect to any responsibility of Client under the HIPAA privacy regulations that has been delegated to it in a Statement of Work, shall act in accordance with those regulations as though it were the covered entity.
    - Without relieving Covered Entity of its own accountability to the Secretary, Company undertakes that each function it performs in satisfaction of Covered Entity's Privacy Rule obligations, including the distribution of notices under section 164.520, will meet the content, timing and other requirements prescribed for that function.
    - To the extent expressly agreed in writing that Vendor will stand in for Customer in meeting an obligation imposed by the Privacy Standards, Vendor shall be bound by, and shall not depart from, the provisions of those Standards which regulate how Customer must meet it.
  contradicting:
    - When Vendor performs Customer's Privacy Rule duties, it need not follow the rules that govern them.
    - If we take on one of your HIPAA privacy tasks, we'll do it our own way, whatever the rules say.
    - Provider may carry out delegated Subpart E obligations without regard to Subpart E.
    - The Privacy Rule requirements for Customer's obligations never bind Provider, even when Provider carries them out.
    - Company is released from 45 CFR 164.504(e)(2)(ii)(H).
    - Compliance with the Privacy Rule in tasks delegated to Contractor is solely the Plan's concern, and Contractor owes none.
    - Dunmere disclaims any duty to meet HIPAA's requirements when it answers patient requests for the Practice.
    - Nothing here holds Business Associate to Covered Entity's standards when it discharges Covered Entity's privacy obligations.
    - Supplier's own policies apply in place of the Privacy Rule to any duty that it performs for Client.
  falling-short:
    - Vendor will bear the Privacy Rule in mind when it performs Customer's duties.
    - Provider shall carry out delegated privacy obligations in a workmanlike manner.
    - Business Associate will comply with Subpart E in delegated tasks only where that costs it nothing.
  related:
    - Neither party may assign or delegate this Agreement without consent.
    - Covered Entity shall carry out its own obligations under the Privacy Rule.
    - Business Associate will comply with Subpart C with respect to electronic PHI.
    - Vendor may use PHI to carry out its legal responsibilities.
    - Obligations of Covered Entity
    - Provider shall not use PHI in a way that would violate Subpart E if done by Customer.
books-and-records:
  stating:
    - Vendor will make its internal practices, books and records available to the Secretary.
    - If HHS asks to see our policies, books and records on PHI, we'll hand them over.
    - Provider's practices, books and records shall be open to inspection by Health and Human Services.
    - Company must give the Secretary the access that 45 CFR 164.504(e)(2)(ii)(I) describes.
    - Contractor shall not deny the Secretary access to its PHI practices, books or records.
    - 8.1 Government Access. Business Associate shall produce to the Secretary, on request, its internal practices, books and records concerning the Use and Disclosure of PHI so that compliance with the HIPAA Rules can be determined.
    - Business Associate agrees to (m) let the U.S. Department of Health and Human Services examine its procedures, books and records relating to PHI;
    - The Office for Civil Rights, acting for the Secretary of HHS, may review Supplier's internal policies, books and records about PHI, and Supplier will furnish them.
    - Nothing in this Agreement limits Ardley's duty, which it hereby accepts, to open its practices, books and records to the Secretary.
    - Provider makes its books, records and internal practices available to Customer and to DHHS for the purpose of assessing Customer's HIPAA compliance.
    - VENDOR SHALL PERMIT THE SECRETARY OR A DESIGNEE TO AUDIT ITS PRACTICES, BOOKS AND RECORDS ON PHI.
    - Subject to the attorney-client and any other applicable legal privilege, Business Associate shall, in the time and manner that the Secretary designates, afford the Secretary access to those of its internal practices, books, agreements and records that bear on PHI received from, or created on behalf of, Covered Entity.
    - For the purpose of enabling the Secretary of the United States Department of Health and Human Services to determine whether the Plan has complied with the Privacy Rule, Administrator shall make its policies, procedures, books and records available to that official, and shall promptly give the Plan a copy of whatever it provides.
    - Consultant shall keep such records and submit such compliance reports as 45 C.F.R. § 160.310 requires and, upon reasonable notice and during normal business hours, shall allow HHS to inspect its facilities, internal practices, books and records pertaining to Protected Health Information.
    - Not later than ten (10) days after a written demand, or sooner if the demand so specifies, Company shall at its own expense deliver to the Secretary its books, records and descriptions of internal practice regarding the use, disclosure and safeguarding of PHI, without thereby waiving any trade secret protection.
    - Vendor will cooperate with any federal investigation or compliance review of Customer, including by placing at the disposal of the Secretary all internal practices, books and records that relate to its handling of PHI, and this duty survives the termination of the Agreement.
  contradicting:
    - Vendor will not make its internal practices, books or records available to the Secretary.
    - If HHS asks to see our policies, books and records, we can say no.
    - Provider's practices, books and records are closed to inspection by Health and Human Services.
    - Contractor may deny the Secretary access to its PHI practices, books and records.
    - Nothing in this Agreement obliges Ardley to open its records to any government agency.
    - Business Associate's books are proprietary and shall be withheld from regulators, including HHS.
    - Any production of records to the Secretary is voluntary and at Company's sole discretion.
    - Covered Entity alone must answer the Secretary's requests, and Supplier is excused from producing anything.
    - Administrator is prohibited from showing its internal practices or records to the Office for Civil Rights.
  falling-short:
    - Vendor will give the Secretary a marketing summary of its practices in place of its books and records.
    - Provider will consider requests from HHS for its records case by case.
    - Business Associate shall make its practices, books and records available to Covered Entity only.
  related:
    - '"Secretary" means the Secretary of Health and Human Services or a designee.'
    - Covered Entity will notify the Secretary of Breaches where the law requires.
    - Vendor shall keep accurate books and records of the fees that it charges.
    - Provider will make PHI in a Designated Record Set available to Individuals.
    - Company will encrypt PHI in line with guidance that the Secretary has issued.
    - Customer's audit of invoices shall not take place more than once a year.
return-or-destroy-phi:
  stating:
    - On termination Vendor will return or destroy all PHI, if feasible, and keep no copies.
    - When our contract ends, we give back or delete all your PHI and keep none of it.
    - All PHI, with every copy, shall be returned or destroyed when this BAA expires.
    - At the end of the Agreement, Provider must dispose of PHI as 45 CFR 164.504(e)(2)(ii)(J) requires.
    - Company shall not keep any PHI after termination, but shall return or destroy it where feasible.
    - 9.3 Effect of Termination. Within thirty days after this Addendum ends for any reason, Business Associate shall hand back or securely destroy the PHI that it still holds in any form, retaining no copy.
    - Upon termination Business Associate shall (a) if feasible, deliver to Covered Entity or destroy all Protected Health Information; and (b) retain no copies of it.
    - Once the Services cease, Contractor will at the Plan's election either transfer all PHI to the Plan or erase it, backups and duplicates included.
    - Unless doing so is infeasible, Ilvane purges or returns every record of PHI at expiry, so that none remains in its possession.
    - Supplier agrees that termination obliges it and its Subcontractors to surrender or shred all PHI and all reproductions of it.
    - UPON TERMINATION, PROVIDER SHALL RETURN OR DESTROY ALL PHI WHERE FEASIBLE AND SHALL NOT RETAIN COPIES.
    - Save as provided in paragraph (b) below concerning infeasibility, on the expiration, cancellation or other conclusion of this Agreement Business Associate shall return to Covered Entity, or destroy, all PHI received from it or created on its behalf, including PHI held by agents, and shall keep no copies in any medium.
    - Not later than sixty (60) days following the termination date, Administrator shall at its own cost, and to the extent feasible, either convey all Protected Health Information to the Plan's successor administrator or destroy it in accordance with NIST Special Publication 800-88, and an officer shall certify that no copy has been retained.
    - When the Underlying Agreement terminates, Consultant will return or destroy all PHI that it maintains and will preserve no copies; provided that, where return or destruction is not feasible, Consultant will extend the protections of this BAA to that PHI and use it only for the purposes that make it so.
    - Customer may export its PHI during the thirty days after the subscription ends, following which Vendor shall, so far as feasible, permanently delete all PHI from its production and archival systems, with the result that neither Vendor nor any Subcontractor holds a copy.
    - Company acknowledges that its right to possess PHI ends with this Addendum, and that it must thereupon, regardless of any dispute over fees, restore to Hospital or render irretrievable all such information, together with all copies, extracts and compilations, wherever that can feasibly be done.
  contradicting:
    - On termination Vendor need not return or destroy PHI.
    - When our contract ends, we keep your PHI.
    - Company may keep copies of all PHI after termination, even where return or destruction is feasible.
    - Ilvane retains every record of PHI indefinitely after expiry.
    - Upon termination, all PHI becomes the property of Provider.
    - Covered Entity forfeits any right to the return or destruction of PHI once this Addendum ends.
    - Nothing in this BAA requires Supplier to surrender or erase PHI when the Services cease.
    - Whether PHI is deleted at the end of the Term is for Contractor to decide in its sole discretion.
    - Business Associate shall return the originals at termination and is entitled to hold a full copy for its own use forever.
  falling-short:
    - After termination Vendor will try to delete some of the PHI when convenient.
    - At termination Provider shall return or destroy paper records of PHI only.
    - Business Associate will archive PHI at the end of the Agreement and may destroy it later.
  related:
    - On termination Customer shall return all of Vendor's equipment and manuals.
    - Provider will guard PHI against accidental loss or destruction.
    - Termination does not relieve Customer of fees that have accrued.
    - PHI that cannot feasibly be returned stays subject to this BAA.
    - Either party may terminate this Addendum if a cure is not feasible.
    - Business Associate shall retain its HIPAA policies for six years.
retained-phi-protected:
  stating:
    - PHI that cannot be returned or destroyed stays protected by this BAA, and its use is limited accordingly.
    - If we can't give back or delete some PHI, we keep protecting it and use it only for that reason.
    - Where destruction is infeasible, these protections continue and further use is restricted to what makes it so.
    - Provider must treat PHI it cannot return as the last clause of 45 CFR 164.504(e)(2)(ii)(J) requires.
    - Company shall not use PHI that is infeasible to return except for the reason it is kept, nor cease to protect it under this Addendum.
    - 9.4 Infeasibility. Should return or destruction prove infeasible, Business Associate shall extend this Agreement's protections to the PHI and confine further Uses and Disclosures to the purposes that cause the infeasibility.
    - If return is not feasible, Business Associate shall (b) continue to apply the safeguards and terms of this BAA to the PHI; and (c) use or disclose it for no purpose but the one for which it was retained.
    - Contractor's duties under this Exhibit survive for any PHI that it is unable to erase, which it may thereafter use solely as the obstacle to erasure requires.
    - Backups that Corvell cannot feasibly purge remain under this BAA and are put to no further use until they are overwritten.
    - For as long as Supplier holds PHI whose return or destruction is impracticable, it agrees to honour every protection in this Agreement and to limit use and disclosure to the ground of retention.
    - IF PHI CANNOT FEASIBLY BE DESTROYED, VENDOR SHALL KEEP IT UNDER THESE TERMS AND RESTRICT ITS FURTHER USE AND DISCLOSURE.
    - Where Business Associate determines that it is not feasible to return or destroy certain Protected Health Information, it shall give Covered Entity written notice of the reasons, shall carry the protections of this Addendum over to that information, and shall for so long as it is kept limit its further Use and Disclosure to those reasons.
    - To the extent that a legal hold or the design of its archives prevents Administrator from returning or destroying PHI, the covenants of this Agreement, including compliance with Subpart C, shall remain in force as to that PHI notwithstanding termination, and Administrator shall make no use or disclosure of it other than that which the impediment necessitates.
    - Consultant shall return or destroy all PHI on termination or, if the parties agree that neither is feasible, shall at its own expense go on protecting the PHI in accordance with this BAA and shall restrict any later use or disclosure to the purposes that make return or destruction infeasible.
    - The parties recognize that PHI embedded in audit logs cannot practicably be removed, and Vendor therefore covenants that such PHI will enjoy all the protections, limitations and restrictions set out here, and will be accessed only to maintain those logs, until it is finally destroyed.
    - Termination shall not release Company from this Addendum in respect of PHI that it or a Subcontractor cannot feasibly return or destroy, and no such PHI may afterwards be used or disclosed save for the purposes that stand in the way of its return or destruction.
  contradicting:
    - PHI that cannot be returned or destroyed is no longer protected by this BAA.
    - If we can't give back or delete some PHI, we may use it as we please.
    - Where destruction is infeasible, these protections lapse and further use is unrestricted.
    - Termination releases Company from this Addendum in respect of PHI that it cannot feasibly return.
    - Backups that Corvell cannot purge fall outside this BAA.
    - Business Associate need not extend any protection to PHI that it retains after termination.
    - Supplier is free to use retained PHI for any purpose once it declares return impracticable.
    - All of Contractor's duties end on the termination date, regardless of whether it still holds PHI.
    - Nothing in this Agreement limits Provider's use or disclosure of PHI that proves infeasible to destroy.
  falling-short:
    - If return or destruction is infeasible, Vendor shall notify Customer of that fact.
    - PHI that cannot be destroyed will be protected for ninety days after termination and no longer.
    - Provider will keep PHI that it cannot return in secure storage, and may go on using it for product development.
  related:
    - On termination Business Associate shall return or destroy all PHI and keep no copies.
    - If a cure is not feasible, Covered Entity may terminate at once.
    - The payment and indemnity clauses survive termination.
    - The parties may extend the Term by written agreement.
    - Vendor shall certify the destruction of PHI in writing.
    - Provider limits its use of PHI during the Term to the minimum necessary.
termination-for-violation:
  stating:
    - Customer may terminate this BAA if it determines that Vendor has violated a material term.
    - If you find that we've seriously broken this agreement, you can end it.
    - This Addendum may be terminated by the Clinic for Provider's material breach.
    - Either party may terminate if the other materially breaches this BAA and fails to cure.
    - Nothing prevents Hospital from ending this Agreement on finding a material violation by Company.
    - 9.2 Termination for Cause. On learning of a material breach by Business Associate, Covered Entity may allow thirty days for cure and terminate if none is made, or terminate at once if cure is impossible.
    - If Business Associate violates a material term, Covered Entity may (b) immediately terminate this Addendum and the Services Agreement;
    - Contractor authorizes the Plan to cancel this Agreement whenever the Plan concludes that Contractor has broken one of its material provisions.
    - A material violation of this BAA by Thessa, as determined by the Practice, is grounds for the Practice to terminate without penalty.
    - Client has the termination right described in 45 CFR 164.504(e)(2)(iii) in the event of Supplier's violation.
    - COVERED ENTITY MAY END THIS AGREEMENT BY NOTICE UPON ANY BREACH OF IT BY BUSINESS ASSOCIATE.
    - Notwithstanding any term of the Underlying Agreement to the contrary, if Covered Entity determines in its reasonable judgment that Business Associate has violated a material term of this Addendum, and the violation is not remedied within the period that Covered Entity specifies, Covered Entity shall be entitled to terminate both instruments by written notice.
    - Where either Party knows of a pattern of activity or practice of the other that constitutes a material breach or violation of this BAA, it may demand cure in writing and, failing cure within twenty (20) business days, may terminate this BAA and every Order that requires the use of PHI.
    - In addition to its other remedies at law or in equity, and without liability for any early termination fee, the Plan may bring this Agreement to an end, in whole or in part, upon concluding that Administrator or its Subcontractor has failed in a material respect to perform an obligation concerning PHI.
    - This BAA continues until all PHI is returned or destroyed, except that Customer may terminate it sooner, effective on the date stated in its notice, should Customer find that Vendor is in default of a material provision and Vendor not have ended the default within fifteen days.
    - Consultant agrees that its violation of any material term hereof shall constitute a default under the Engagement Letter, entitling Client, at Client's sole option and with or without an opportunity to cure, to terminate this Agreement and to recover prepaid fees.
  contradicting:
    - Customer may not terminate this BAA even if Vendor has violated a material term.
    - Even if we seriously break this agreement, you are locked in until it expires.
    - Only Provider may terminate this Addendum for material breach.
    - The Plan waives its right to cancel this Agreement for Contractor's violations.
    - A material violation of this BAA by Thessa is no ground for termination.
    - Service credits are Covered Entity's sole remedy for a material breach, to the exclusion of termination.
    - Nothing in this Agreement entitles Hospital to end it on account of Company's default.
    - This BAA is non-cancellable by Client, regardless of any breach by Supplier.
    - Covered Entity is prohibited from terminating for cause during the Term.
  falling-short:
    - Customer may terminate for a material violation only if Vendor consents.
    - If Provider violates a material term, the parties will meet to discuss whether the BAA should continue.
    - Covered Entity may suspend new uploads while Business Associate is in material breach.
  related:
    - This BAA terminates automatically when the Services Agreement ends.
    - Business Associate may terminate if Covered Entity fails to pay.
    - Vendor shall terminate any Subcontractor that violates a material term of its subcontract.
    - On termination, Provider will return or destroy PHI.
    - Company will indemnify Hospital against losses from a material violation of this Addendum.
    - A failure to enforce a term is not a waiver of it.
_boilerplate:
  - BUSINESS ASSOCIATE AGREEMENT
  - HIPAA Addendum to the Master Subscription Agreement
  - Recitals
  - 1. Definitions
  - Obligations and Activities of Business Associate
  - Permitted Uses and Disclosures
  - Term and Termination
  - Miscellaneous
  - Reporting
  - Subcontractors
  - Individual Rights
  - Key Terms
  - This Addendum is made between Larkfield Medical Group, P.C. and Norrow Systems, Inc. as of the date last signed below.
  - WHEREAS, Covered Entity is a health care provider subject to the Health Insurance Portability and Accountability Act of 1996;
  - WHEREAS, the parties have signed a services agreement under which Vendor may come into contact with health information;
  - NOW, THEREFORE, for good and valuable consideration, the parties agree as set out below.
  - Capitalized words that are not defined here take their meaning from the HIPAA Rules.
  - '"PHI" means protected health information that Provider receives from or creates for Customer.'
  - '"HITECH Act" means Title XIII of the American Recovery and Reinvestment Act of 2009.'
  - '"Individual" includes a personal representative under 45 CFR 164.502(g).'
  - '"Breach" has the meaning that 45 CFR 164.402 assigns to it.'
  - '"Services" means the products and support described in an Order Form.'
  - '"Workforce" means employees, volunteers and trainees under a party''s direct control.'
  - This BAA applies only so far as Customer is a covered entity or a business associate under HIPAA.
  - Covered Entity shall give Business Associate a copy of its notice of privacy practices.
  - Customer will tell Provider of changes in an Individual's permission that affect Provider.
  - Customer shall not put PHI in support tickets or in any service that is not listed as eligible.
  - Covered Entity warrants that it has obtained all consents needed to share PHI with Business Associate.
  - Customer is responsible for configuring the Service and for managing its users.
  - This Addendum takes effect on the Effective Date and runs with the Services Agreement.
  - If this BAA conflicts with the Agreement, this BAA controls on the subject of PHI.
  - Every other term of the Agreement remains unchanged.
  - There are no third-party beneficiaries of this Agreement.
  - Neither party is the agent, partner or joint venturer of the other.
  - The laws of the State of Ohio govern this Addendum, except where federal law preempts them.
  - Suit may be brought only in the courts sitting in Travis County, Texas.
  - EACH PARTY WAIVES TRIAL BY JURY.
  - Notices must be in writing and sent to the addresses on the signature page.
  - A notice sent by courier is deemed received on the next business day.
  - If a provision is held unenforceable, the rest stays in effect.
  - No waiver is effective unless signed by the party giving it.
  - Headings are for convenience and do not affect meaning.
  - This Agreement may be signed in counterparts and by electronic signature.
  - This document is the parties' whole agreement on its subject and replaces earlier business associate agreements.
  - The parties will negotiate in good faith any changes that new regulations make necessary.
  - An ambiguity shall be read in the way that best permits compliance with HIPAA.
  - Citations to the Code of Federal Regulations include successor provisions.
  - This Addendum binds the parties' successors and permitted assigns.
  - Each party's liability under this BAA is subject to the limits in the Agreement.
  - NEITHER PARTY IS LIABLE FOR INDIRECT OR CONSEQUENTIAL DAMAGES.
  - Business Associate shall carry cyber liability insurance of at least two million dollars.
  - Vendor will defend and indemnify Customer against third-party claims caused by Vendor's negligence.
  - Covered Entity may seek an injunction without posting a bond.
  - The prevailing party recovers its reasonable attorneys' fees.
  - Neither party is liable for delay caused by events beyond its control.
  - Provider does not give legal or medical advice.
  - The Service is not an electronic health record and should not be used as the only copy of one.
  - Business Associate represents that it is not excluded from any federal health care program.
  - Vendor will follow the standards for electronic transactions in 45 CFR Part 162.
  - Records of substance use disorder treatment may also be subject to 42 CFR Part 2.
  - State law that is more stringent than HIPAA continues to apply.
  - As between the parties, Customer owns its data.
  - Provider will store data in data centers in the United States.
  - Company will make its employees available as witnesses in litigation at Hospital's expense.
  - Fees are due thirty days from the date of the invoice.
  - Each signatory confirms that he or she has authority to bind the party named.
  - IN WITNESS WHEREOF, the parties have caused this Addendum to be executed.
  - Name, title and date
  - Attention Privacy Officer, 400 Alder Street, Suite 12, Dayton, Ohio
  - Page 3 of 7
  - Words in brackets are to be completed before signing.
