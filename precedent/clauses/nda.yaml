# Model-written and model-labelled. None is taken from a real document.
marking-required:
  stating:
    - If it isn't stamped secret, it isn't protected.
    - Only what the Discloser labels as confidential counts.
    - Unmarked material falls outside this Agreement.
    - You owe us secrecy only for things that we tell you are private when we hand them over.
    - A document is covered solely when its first page carries the word "Restricted".
    - The Recipient may treat as public anything that arrives without a warning of its sensitivity.
    - To gain protection, an item has to be flagged by Halden on delivery.
    - NO LEGEND, NO DUTY OF CONFIDENCE.
    - 1.2 Identification. Information is not Confidential Information unless the Discloser says expressly that it is.
    - Protection is confined to the items that the Owner lists as secret on a signed transmittal sheet.
    - The Discloser forfeits protection for whatever it fails to designate.
    - Files qualify only if the sender has put "CONFIDENTIAL" in the subject line.
    - A red banner placed by the Company is a precondition of confidential treatment.
    - Nothing is held in confidence until the sharing party has asked in writing for that very item to be.
    - Secrecy attaches to tagged records and to no others.
    - However sensitive it looks, material that Pryor has not called confidential is not.
    - '"Confidential Information" means information that (a) if tangible, bears a conspicuous proprietary notice when delivered, or (b) if not, is declared secret at the time and so described in a letter sent within twenty days, and it includes nothing else.'
    - The obligations in Section 3 shall arise in respect of an item if, and only if, the Disclosing Party has before or upon furnishing it given the Receiving Party express notice that the item is furnished in confidence, and no such notice shall be inferred from the circumstances.
  contradicting:
    - It is protected even if it isn't stamped secret.
    - Everything the Discloser shares counts, labelled or not.
    - Unmarked material falls within this Agreement too.
    - You owe us secrecy for all that we hand over, and we needn't tell you that it is private.
    - A document is covered regardless of whether it carries any legend.
    - The Discloser is under no obligation to identify information as confidential for it to be so.
    - Halden does not have to flag an item to gain protection.
    - NO MARKING IS REQUIRED.
    - 1.2 Identification. Information is Confidential Information whenever a sensible person would think it so, even without designation.
    - Failure to mark a file does not deprive it of protection.
    - The Recipient waives any defence based on the lack of a confidentiality notice.
    - Labels are optional and make no difference to what is covered.
    - All that passes between the parties is automatically confidential.
    - Nothing in this Agreement makes protection depend on a stamp or a statement by the Owner.
    - Material is confidential if it is so marked or if its nature makes that obvious.
    - The obligations in Section 3 shall arise in respect of every non-public item furnished by the Disclosing Party, irrespective of whether it was declared, described or otherwise identified as confidential before, upon or after being furnished.
  related:
    - The Recipient shall not remove any legend from a document.
    - Notices must be marked for the attention of the General Counsel.
    - Neither party may use the other's trade marks.
    - Each party shall designate a contact for the exchange of information.
    - Samples must be labelled with any hazard that they pose.
    - The Recipient shall identify the cause of any leak.
    - Confidential Information must be stored in a locked cabinet.

technical-information-only:
  stating:
    - Only engineering data is protected.
    - This Agreement covers technical information and nothing else.
    - Source code and schematics are secret, but business matters are not.
    - '"Confidential Information" means the formulae, test results and process specifications for the Compound, and no more.'
    - The secrets we mean are just those about how the machine is designed and built.
    - Commercial, financial and all other non-technical information is outside the definition.
    - Protection stops at Ardent's drawings, algorithms and circuit layouts.
    - NOTHING BUT SCIENTIFIC AND ENGINEERING KNOW-HOW IS CONFIDENTIAL HEREUNDER.
    - 1.1 Scope. Information is not confidential unless it is technological in nature.
    - Your duty extends to our blueprints and lab notes alone, not to prices, customers or plans.
    - The definition is confined to manufacturing methods and tolerances.
    - Whatever does not describe the workings of the Device is unprotected.
    - '"Protected Material" consists solely of software architecture, interface specifications and firmware.'
    - The parties intend to guard their technology only, and not their business affairs.
    - Chemical structures and synthesis routes make up the whole of the Confidential Information.
    - Apart from design files and performance measurements, nothing shared by the Lab is held in confidence.
    - For the purposes of this Agreement, Proprietary Information shall comprise exclusively the technical data described in Annex 1, namely models, material properties and computer code, and shall not extend to any information on marketing, finance, personnel or strategy.
    - Notwithstanding any legend that it may bear, an item falls within clause 2 only so far as it discloses the construction, composition or mode of operation of the Prototype, all other information being exchanged on a non-confidential basis.
  contradicting:
    - Sales figures are protected just as engineering data is.
    - This Agreement is not limited to technical information.
    - Source code, schematics and business matters are all secret.
    - '"Confidential Information" means formulae, test results, budgets, customer lists and marketing plans.'
    - The secrets we mean include who buys from us and what they pay.
    - Commercial, financial and other non-technical information is inside the definition.
    - Protection reaches beyond Ardent's drawings to its contracts and accounts.
    - INFORMATION OF EVERY KIND IS CONFIDENTIAL, WHATEVER ITS SUBJECT.
    - 1.1 Scope. Information need not be technological to be confidential.
    - Your duty extends not only to our blueprints but also to prices, customers and plans.
    - Nothing confines the definition to engineering or scientific matters.
    - Staff salaries and board papers are Confidential Information.
    - The definition applies regardless of whether the information is technical or commercial.
    - The parties intend to guard their business affairs as well as their technology.
    - Only the Company's financial statements and forecasts are covered.
    - For the purposes of this Agreement, Proprietary Information shall comprise the technical data described in Annex 1 together with all information on the Discloser's marketing, finance, suppliers, personnel or strategy, in whatever form it is held.
  related:
    - The Discloser need not provide technical support.
    - Each party will name a technical contact.
    - Technical data must not be exported without a government licence.
    - The Recipient shall apply suitable technical and organisational safeguards.
    - The Company is an engineering firm based in Turin.
    - Definitions apply to the singular and plural alike.
    - No warranty is given that the drawings are accurate.

oral-information-covered:
  stating:
    - What we tell you out loud is secret too.
    - Conversations count as much as documents.
    - Things said on calls or in meetings are protected.
    - Information need not be written down to be confidential.
    - Spoken and written disclosures are treated alike.
    - A remark made face to face can be Confidential Information.
    - 1.3 Form. Word of mouth is covered.
    - VERBAL BRIEFINGS FALL WITHIN THIS AGREEMENT.
    - Nothing loses protection merely because it was only spoken.
    - Whatever the Visitor hears from Calder's staff must be kept in confidence.
    - The definition takes in ... (c) anything communicated by telephone.
    - Information imparted in speech shall be protected under clause 3 from the moment of its utterance, provided that the Discloser says then that it is confidential and sends a short note of it within the following twenty-one days.
  contradicting:
    - What we tell you out loud is not secret.
    - Only documents count, never conversations.
    - Things said on calls or in meetings are unprotected.
    - Information must be disclosed in writing to be confidential.
    - Oral disclosures are excluded from the definition.
    - A remark made face to face cannot be Confidential Information.
    - 1.3 Form. Word of mouth is outside this Agreement.
    - THE DISCLOSER WAIVES ALL PROTECTION FOR VERBAL BRIEFINGS.
    - The Recipient is free to repeat anything that it was told orally.
    - The Visitor is under no obligation as to what it merely hears from Calder's staff.
    - No duty of confidence attaches to the spoken word.
    - This Agreement applies solely to information delivered on paper or in electronic files.
    - Nothing communicated by telephone or in person is covered, even if it is later summarised.
    - A party that speaks does so on a non-confidential basis.
    - Confidential Information does not include information disclosed orally.
    - Information imparted in speech shall be deemed to have been given without restriction, regardless of anything that the Discloser may say at the time or confirm afterwards, and clause 3 shall have no application to it.
  related:
    - This Agreement cannot be amended orally.
    - This document replaces all earlier understandings, spoken or written.
    - Meetings will be held at the Company's offices.
    - An oral notice is not valid.
    - The parties are developing an oral vaccine.
    - Each party pays for its own telephone calls.
    - No verbal promise binds either side to a transaction.

use-limited-to-purpose:
  stating:
    - Use what we share to assess the deal, and for nothing else.
    - The Project is the one thing for which the data may be used.
    - Any use beyond the Evaluation is forbidden.
    - Brisco will not put the Information to work except in preparing its bid.
    - The material is lent strictly for testing the sample.
    - You may draw on our secrets only to do the job we hired you for.
    - 3.1 Use. The Purpose marks the limit of what the Recipient may do with the Information.
    - RECIPIENT SHALL CONFINE ITS USE TO THE PERMITTED PURPOSE.
    - No other aim than the joint study may be served by the Confidential Information.
    - The Recipient shall ... (b) refrain from exploiting the Information outside the Transaction.
    - Each side sticks to the agreed purpose when using the other's information.
    - Save as the Disclosing Party may otherwise allow in writing under clause 9, the Receiving Party shall apply the Confidential Information exclusively toward deciding whether to proceed with the Proposal, and shall not turn it to its own or another's commercial advantage.
  contradicting:
    - Use what we share for anything you like.
    - The Recipient may use the Confidential Information for any purpose.
    - Use beyond the Evaluation is permitted.
    - Brisco is free to put the Information to work in its own business.
    - The Recipient's use of the material is not limited to the Purpose.
    - Nothing in this Agreement restricts how the Recipient uses what it learns.
    - 3.1 Use. The Recipient decides at its sole discretion what to use the Information for.
    - THERE IS NO RESTRICTION ON USE.
    - The Discloser waives any objection to uses unrelated to the joint study.
    - The Recipient need not confine its use to the Transaction.
    - Each side may exploit the other's information, whether for the agreed purpose or any other.
    - The Receiving Party is under no obligation to use the data solely for the Project.
    - You have unlimited use of our secrets.
    - The Recipient is released from the purpose limitation.
    - The Information may be used to build the Recipient's own products, regardless of why it was supplied.
    - Although the Confidential Information is furnished in connection with the Proposal, the Receiving Party shall be entitled to apply it toward any commercial or other end of its choosing, without seeking consent from or accounting to the Disclosing Party.
  related:
    - '"Purpose" means the assessment of a possible supply arrangement.'
    - The Recipient shall use reasonable care to prevent leaks.
    - Headings serve no purpose in interpreting this Agreement.
    - The Discloser does not warrant that the Information is fit for any purpose.
    - Neither party may use the other's logo.
    - The Discloser may use its own information as it wishes.
    - Each party bears its own costs of the Evaluation.

sharing-with-employees:
  stating:
    - You can tell those of your staff who are working on this.
    - The Recipient's own workforce may see the Information where the job calls for it.
    - Access is allowed for employees on the deal team.
    - Nothing stops Tarn from briefing its personnel who need to know.
    - The Information shall go to no one except the Recipient's employees.
    - Colleagues on your payroll may be let in on it once they promise secrecy.
    - 4.1 Staff. Internal circulation to relevant employees is permitted.
    - RECIPIENT MAY PASS THE DATA TO ITS OFFICERS AND WORKERS.
    - The Company agrees that the Bidder's in-house engineers can read the files.
    - Disclosure may be made to ... (a) people employed by the Receiving Party.
    - No consent is needed to show the material to your own employees.
    - The Receiving Party shall not make the Confidential Information available within its organisation other than to those directors and employees whose duties in connection with the Purpose require it and whose contracts of employment bind them on terms at least as strict as clause 2.
  contradicting:
    - You cannot tell any of your staff.
    - The Recipient's own workforce is barred from seeing the Information.
    - Access is denied to all employees, the deal team included.
    - Nothing in this Agreement permits Tarn to brief its personnel.
    - The Information shall go to no one, not even the Recipient's employees.
    - The material is for the signatory's eyes alone and must be kept from everyone who works for her.
    - 4.1 Staff. Internal circulation is prohibited.
    - RECIPIENT MAY NOT PASS THE DATA TO ITS OFFICERS OR WORKERS.
    - The Bidder waives any right to show the files to its employees.
    - There is no exception for employees who need to know.
    - Telling a colleague is a breach of this Agreement, whatever the reason.
    - The Recipient shall withhold the Information from all of its personnel.
    - Employees of the Receiving Party are excluded from the permitted recipients.
    - Only outside counsel may see the documents, and the Recipient's staff never may.
    - Permission to share with employees is withdrawn.
    - The Receiving Party shall ensure that none of its directors or employees obtains the Confidential Information, regardless of whether their duties relate to the Purpose or their contracts of employment bind them to secrecy.
  related:
    - The Recipient shall not solicit the Discloser's employees.
    - Confidential Information includes staff lists and salaries.
    - Neither party's employees become employees of the other.
    - The Discloser's staff will answer questions during the visit.
    - Each signatory is an authorised officer of the party concerned.
    - The parties will share the cost of the data room.
    - The Company has about 400 employees.

sharing-with-third-parties:
  stating:
    - You can show this to your lawyer and your accountant.
    - Outside consultants may be brought into the secret if they sign up to the same terms.
    - The Recipient's bankers are allowed to see the files.
    - Nothing prevents Ilex from taking the Information to its professional advisers.
    - No outsider may be told, other than the Recipient's auditors and agents.
    - Passing the data to subcontractors on the Project is permitted.
    - 4.2 Advisers. External counsel can be briefed in full.
    - RECIPIENT MAY INFORM ITS INSURERS AND LENDERS IN CONFIDENCE.
    - We don't mind your sharing it with freelancers who help you with the work.
    - Disclosure may be made to ... (b) independent experts whom the Buyer retains.
    - The Investor needs no consent to forward the papers to its co-investors and advisors.
    - The Receiving Party may furnish Confidential Information to such of its attorneys, financial advisors and prospective financing sources as reasonably require it for the Transaction, provided that it first informs them of this Agreement and remains answerable for their conduct under Section 8.
  contradicting:
    - You cannot show this to anyone outside your company, even your lawyer.
    - Outside consultants must be kept out of the secret.
    - The Recipient's bankers, agents and advisers are denied access to the files.
    - Nothing in this Agreement permits Ilex to take the Information to an adviser or other outsider.
    - No third party may be told, without exception.
    - Passing the data to subcontractors or any other outside person is prohibited.
    - 4.2 Advisers. External counsel and consultants are not permitted recipients.
    - THE INFORMATION STAYS INSIDE RECIPIENT'S OWN ORGANIZATION.
    - Only your own employees may see it, and nobody else.
    - The Buyer waives any right to share the material with experts, agents or advisers.
    - There is no exception for professional advisers.
    - Telling an outsider is a breach, regardless of any undertaking that the outsider gives.
    - The Investor shall withhold the papers from all third parties, its advisors included.
    - The Recipient is forbidden to involve consultants or agents in reviewing the Information.
    - Leave to disclose to outside firms is revoked.
    - The Receiving Party shall in no circumstances furnish Confidential Information to any attorney, financial advisor, financing source or other person who is not its employee, whether or not that person requires it for the Transaction or is bound by a professional duty of secrecy.
  related:
    - Each party pays its own advisers' fees.
    - No third party may enforce this Agreement.
    - Neither party is the agent of the other.
    - Each party has had the chance to take legal advice on these terms.
    - The Discloser may share its own information with whomever it likes.
    - Information that the Recipient lawfully obtains from a third party is not covered.
    - The Seller has appointed a bank to advise it on the sale.

notice-of-compelled-disclosure:
  stating:
    - If a judge orders you to hand it over, tell us straight away.
    - The Discloser must be warned of any subpoena for its information.
    - A regulator's demand for the files has to be reported to Oakes within two days.
    - The Recipient shall not comply with a court order to disclose without first alerting the Owner.
    - When the law forces your hand, give us a heads-up before you reveal anything.
    - We are entitled to hear from you whenever an authority requires our data.
    - 5 Legal Demands. Send the Company a copy of any order compelling disclosure.
    - RECIPIENT WILL ADVISE DISCLOSER OF LEGALLY MANDATED DISCLOSURES.
    - No disclosure required by statute may be made unless the other side has been told.
    - If compelled to disclose, the Recipient shall ... (i) let the Discloser know at once.
    - Each party keeps the other informed of any legal duty to produce its secrets.
    - Where any tribunal, stock exchange or supervisory body requires production of Confidential Information, the Receiving Party shall, so far as it lawfully can, give the Disclosing Party enough written warning to allow it to contest the requirement at its own expense.
  contradicting:
    - If a judge orders you to hand it over, you needn't tell us.
    - The Discloser is not entitled to be warned of a subpoena.
    - A regulator's demand for the files may be met without notice to Oakes.
    - The Recipient may comply with a court order to disclose without alerting the Owner.
    - When the law forces your hand, go ahead and reveal it in silence.
    - We waive notice of any disclosure that an authority requires.
    - 5 Legal Demands. The Recipient is under no obligation to inform the Company of an order compelling disclosure.
    - NO NOTIFICATION IS REQUIRED FOR LEGALLY MANDATED DISCLOSURES.
    - Whether to mention a compelled disclosure to the Discloser is at the Recipient's sole discretion.
    - Nothing in this Agreement requires either party to report a legal demand for the other's information.
    - The Recipient is released from the duty to give notice of court-ordered disclosure.
    - The Recipient shall not notify the Discloser when the law requires disclosure.
    - Government requests will be answered confidentially and kept from the Disclosing Party.
    - There is no duty to warn before or after producing the Information under a statute.
    - The Bank is free to obey a summons for the data and say nothing to the Client.
    - Where any tribunal, stock exchange or supervisory body requires production of Confidential Information, the Receiving Party may produce it forthwith, and the Disclosing Party forgoes any prior or subsequent warning and any opportunity to contest the requirement.
  related:
    - The Recipient shall tell the Discloser of any accidental leak.
    - Notices must be in writing and sent to the registered office.
    - The Discloser may ask a court for an injunction.
    - Nothing compels the Discloser to share any particular information.
    - Each party shall comply with applicable law.
    - '"Regulator" means any body with authority over a party''s business.'
    - Either party may end this Agreement on thirty days' notice.

agreement-itself-confidential:
  stating:
    - Don't let anyone know that we are talking.
    - The very existence of this Agreement is a secret.
    - Neither side will admit to outsiders that negotiations are under way.
    - That the parties have signed this document must stay between them.
    - Marlowe shall keep quiet about the discussions and this letter.
    - No announcement of the talks may be made without consent.
    - 6 Publicity. Mentioning this NDA to others is prohibited.
    - THE FACT OF THE NEGOTIATIONS IS ITSELF CONFIDENTIAL.
    - You may tell others that a deal is being explored only if we agree.
    - The Recipient shall not reveal ... (c) that it has been approached about the sale.
    - Our contact with you is to be treated as if it were Confidential Information.
    - Except as clause 5 allows for disclosures required by law, the Bidder shall not, and shall procure that its Representatives do not, make known to any person that this Agreement has been concluded or that a Transaction is or was under consideration.
  contradicting:
    - You can let anyone know that we are talking.
    - The existence of this Agreement is not a secret.
    - Either side may confirm to outsiders that negotiations are under way.
    - That the parties have signed this document is public information.
    - Marlowe need not keep quiet about the discussions or this letter.
    - The talks may be announced without consent.
    - 6 Publicity. Each party is free to mention this NDA to others.
    - THE FACT OF THE NEGOTIATIONS IS EXCLUDED FROM CONFIDENTIAL INFORMATION.
    - Nothing prevents the Recipient from disclosing that this Agreement exists.
    - The Company waives secrecy as to this Agreement and the parties' discussions.
    - The Recipient is under no obligation to conceal that it has been approached.
    - You may post this Agreement on your website.
    - There is no restriction on publicising the relationship or the talks.
    - Whether to reveal the negotiations is at each party's sole discretion.
    - The duty of confidence covers the data exchanged, but neither this Agreement nor the fact of the meetings.
    - The Bidder and its Representatives shall be at liberty to make known to any person, including the press, that this Agreement has been concluded and that a Transaction is under consideration, without reference to the Seller.
  related:
    - Either party may break off the talks at any time.
    - This Agreement does not oblige anyone to conclude a deal.
    - The parties wish to hold discussions about a joint venture.
    - The Recipient shall not reveal the Discloser's source code.
    - Each party is validly existing under the laws of its home state.
    - This Agreement is the whole of the parties' understanding.
    - Negotiations will be conducted in French.

no-reverse-engineering:
  stating:
    - Don't take our prototype apart to see how it works.
    - The samples must not be analysed to find out what is in them.
    - Decompiling the software is forbidden.
    - Sable agrees to make no attempt to work back from the product to its design.
    - Teardowns of the Device are off limits.
    - You may try to derive the source code only if we consent in writing.
    - 3.4 Black Box. The Recipient shall refrain from probing the inner workings of anything supplied.
    - REVERSE ENGINEERING IS A BREACH OF THIS AGREEMENT.
    - The Recipient gives up any right to deconstruct the Materials.
    - The Tester shall not ... (d) unpick the firmware to learn its logic.
    - Neither side will try to discover the other's formula from the goods provided.
    - Except so far as a statute that cannot be excluded by contract allows it, the Receiving Party shall not itself, or through any laboratory, subject an item embodying Confidential Information to disassembly, sequencing or other examination meant to reveal its structure or composition.
  contradicting:
    - Feel free to take our prototype apart to see how it works.
    - The samples may be analysed to find out what is in them.
    - Decompiling the software is allowed.
    - Sable is entitled to work back from the product to its design.
    - Nothing in this Agreement prohibits reverse engineering.
    - You don't need our consent to derive the source code.
    - 3.4 Analysis. The Recipient need not refrain from reverse engineering anything supplied.
    - REVERSE ENGINEERING IS NOT A BREACH OF THIS AGREEMENT.
    - The Recipient keeps the right to deconstruct the Materials.
    - The Discloser waives any objection to disassembly of the Device.
    - There is no ban on teardowns.
    - The Tester may reverse engineer, decompile or disassemble the firmware at its sole discretion.
    - Neither side is restricted from discovering the other's formula by examining the goods.
    - The Recipient is released from its promise not to reverse engineer.
    - The Company invites the Lab to dismantle the unit and reconstruct its design.
    - The Receiving Party may, itself or through any laboratory, subject an item embodying Confidential Information to disassembly, sequencing or other examination meant to reveal its structure, regardless of any legend on the item to the contrary.
  related:
    - The Discloser's engineers will demonstrate the prototype.
    - Samples are shipped at the Discloser's risk.
    - Confidential Information includes software and engineering drawings.
    - The Recipient shall not sell the Device.
    - The address for notices is on the reverse of this form.
    - The Materials are not for use in humans.
    - The software is supplied as is.

independent-development:
  stating:
    - What you work out by yourself is yours to use.
    - The Recipient is free to invent something similar on its own.
    - Ideas reached without help from the Information are not covered.
    - Nothing here stops Corvid from building a like product from scratch.
    - Home-grown results fall outside this Agreement.
    - Coming up with the same thing unaided is no breach.
    - 2.3 Own Work. Parallel research is permitted if it draws on none of the Discloser's secrets.
    - CLEAN-ROOM DEVELOPMENT REMAINS OPEN TO RECIPIENT.
    - We accept that your own teams may arrive at the same ideas separately.
    - These duties do not reach information that ... (d) the Recipient originates for itself.
    - Neither side gives up the right to create comparable technology by its own efforts.
    - The restrictions in clause 3 shall be of no effect as to information that the Receiving Party can show, by records made at the time, to have been conceived by personnel who had no access to and made no use of the Confidential Information.
  contradicting:
    - Even what you work out by yourself is covered by this Agreement.
    - The Recipient is forbidden to invent something similar on its own.
    - Ideas reached without help from the Information are restricted all the same.
    - Corvid shall not build a like product, even from scratch.
    - Independent development is no defence.
    - Coming up with the same thing unaided is still a breach.
    - 2.3 Own Work. Parallel research is prohibited, whether or not it draws on the Discloser's secrets.
    - RECIPIENT WAIVES THE RIGHT TO DEVELOP SIMILAR INFORMATION INDEPENDENTLY.
    - There is no exception for independently developed information.
    - These duties apply regardless of whether the Recipient originated the information for itself.
    - Each side gives up the right to create comparable technology by its own efforts.
    - Nothing in this Agreement allows the Recipient to develop similar information, however independently.
    - Anything similar that you create is conclusively deemed to be derived from our secrets.
    - The Recipient must refrain from all work of its own on the same subject.
    - The exclusion for independent development is deleted.
    - The restrictions in clause 3 shall extend to all information resembling the Confidential Information, including that conceived by personnel of the Receiving Party who had no access to it, and no record of separate development shall excuse a failure to observe them.
  related:
    - The parties are independent contractors.
    - Confidential Information includes the Discloser's research and development plans.
    - The parties are considering the joint development of a sensor.
    - Information that is already public is not covered.
    - The Recipient must make its own independent assessment of the Company.
    - The Discloser has spent years developing the Technology.
    - Neither party has to fund any development work.

third-party-sources:
  stating:
    - If someone else lawfully tells you the same thing, you can use it.
    - The Recipient is free to get like information elsewhere.
    - What comes from an outside source with no strings attached is not covered.
    - Nothing stops Denholm from buying the same data from another vendor.
    - Facts learned properly from other people fall outside this Agreement.
    - It is no breach to receive the information from a stranger entitled to share it.
    - 2.4 Other Channels. Material supplied in good faith by a third person is exempt.
    - RECIPIENT MAY ACQUIRE SIMILAR KNOW-HOW FROM OTHERS.
    - We accept that you may hear the same things from people who owe us no secrecy.
    - These duties do not reach information that ... (c) reaches the Recipient legitimately from anyone but the Discloser.
    - Neither side gives up the right to obtain comparable information from other companies.
    - Clause 3 shall cease to bind the Receiving Party as to any item that is afterwards furnished to it by a person who, so far as it knows after reasonable enquiry, came by the item honestly and is under no duty to the Disclosing Party to withhold it.
  contradicting:
    - Even if someone else lawfully tells you the same thing, you cannot use it.
    - The Recipient is forbidden to get like information elsewhere.
    - What comes from an outside source is covered all the same.
    - Denholm shall not buy or accept the same data from another vendor.
    - Receipt from a third party is no defence.
    - It is a breach to receive the information from a stranger, even one entitled to share it.
    - 2.4 Other Channels. Material supplied by a third person enjoys no exemption.
    - RECIPIENT WAIVES THE RIGHT TO ACQUIRE SIMILAR KNOW-HOW FROM OTHERS.
    - There is no exception for information lawfully obtained from third parties.
    - These duties apply regardless of whether the Recipient also got the information from someone else.
    - Each side gives up the right to obtain comparable information from other companies.
    - Nothing in this Agreement allows the Recipient to seek similar information from a third party.
    - You must turn down any outsider who offers you data on the same subject.
    - The Discloser is the only source from which the Recipient may obtain such information.
    - The exclusion for third-party sources is deleted.
    - Clause 3 shall continue to bind the Receiving Party as to any item that is afterwards furnished to it by another person, although that person came by the item honestly and is under no duty to the Disclosing Party to withhold it.
  related:
    - The Recipient shall not give the Information to a third party.
    - This Agreement confers no rights on third parties.
    - The Discloser does not warrant that its information is free of third-party claims.
    - The Recipient must obtain a receipt for each sample that it sends back.
    - Confidential Information includes source code.
    - '"Third Party" means anyone other than the parties and their Affiliates.'
    - Information that the Recipient develops by itself is not covered.

no-licence-granted:
  stating:
    - Seeing our information gives you no rights in it.
    - It all stays ours, and you get no licence.
    - The Recipient acquires nothing in the Information by receiving it.
    - Disclosure is not a grant of any kind.
    - Every right in the material is kept by Penrose, and none passes.
    - No permission under any patent or copyright is to be read into this Agreement.
    - 7 Title. The Recipient disclaims any interest in what it is shown.
    - THIS IS NOT A LICENSE.
    - A licence to the Information would take a separate contract, as this one gives none.
    - The Recipient accepts that ... (b) it gains neither ownership of nor a licence to the data.
    - Neither side obtains rights in the other's secrets.
    - Neither the signing of this Agreement nor the delivery of any Confidential Information shall operate, by estoppel, implication or otherwise, to vest in the Receiving Party any title, option or licence in it or in any intellectual property that subsists in it.
  contradicting:
    - Seeing our information gives you the right to exploit it.
    - It all becomes yours once we send it.
    - The Recipient acquires a licence to the Information by receiving it.
    - Disclosure carries with it a grant under the Discloser's patents.
    - Every right in the material passes from Penrose to the Recipient.
    - The Discloser grants the Recipient a perpetual, royalty-free license to the Confidential Information.
    - 7 Title. The Discloser gives up its interest in what it shows, in the Recipient's favour.
    - THIS AGREEMENT IS A LICENSE TO COMMERCIALIZE THE INFORMATION.
    - No separate contract is needed, as this one licenses the Information to you.
    - The Recipient will co-own the data that is disclosed.
    - Each side obtains a worldwide licence in the other's secrets.
    - Nothing in this Agreement limits the licence that the Recipient hereby receives in the Information.
    - The Recipient may sublicense and sell the disclosed know-how as its own.
    - A licence to the Confidential Information is implied and cannot be revoked.
    - The Information does not remain the Discloser's property but is assigned to the Recipient.
    - The delivery of any Confidential Information shall operate, without further formality or payment, to vest in the Receiving Party a non-exclusive and transferable right to make, use and sell products under all intellectual property that subsists in it.
  related:
    - The parties are discussing a possible licensing deal.
    - Each party holds the licences that its business requires.
    - No warranty is given as to the accuracy of the Information.
    - A delay in enforcing a right does not waive it.
    - The Discloser confirms that it has the right to make the disclosures.
    - A court may grant an injunction without a bond.
    - The Recipient shall obtain any export licence that is needed.

return-or-destroy:
  stating:
    - When this deal is over, give it all back or shred it.
    - Our files must be wiped once the Agreement expires.
    - At the end of the term, everything goes back to the Discloser.
    - Not later than ten days after termination, Lindqvist will erase the Information.
    - The Recipient shall not hold on to the material after this Agreement ends, but shall hand it in.
    - Termination obliges each side to purge the other's secrets.
    - 8 Clean-up. Expiry triggers the return of all documents, with no request needed.
    - ON TERMINATION RECIPIENT MUST SURRENDER OR DELETE THE DATA.
    - You'll send back or get rid of our papers the day this contract finishes.
    - When this Agreement ends the Recipient shall ... (a) deliver up or burn the Materials.
    - The Information is to be disposed of securely as soon as this NDA lapses.
    - Upon the earlier of the Disclosing Party's demand and the expiry or termination of this Agreement, the Receiving Party shall at its own cost restore to it, or render permanently unreadable, every record of Confidential Information, subject only to clause 8.3, and an officer shall so certify.
  contradicting:
    - When this deal is over, you needn't give anything back or shred it.
    - Our files may be kept once the Agreement expires.
    - At the end of the term, everything stays with the Recipient.
    - Lindqvist is under no obligation to return or erase the Information after termination.
    - The Recipient is free to hold on to all the material after this Agreement ends.
    - Termination does not oblige either side to return or destroy the other's secrets.
    - 8 Clean-up. The Discloser waives the return or destruction of its documents.
    - NO RETURN OR DELETION IS REQUIRED ON TERMINATION.
    - What happens to the papers when this contract finishes is at your sole discretion.
    - Nothing in this Agreement requires the Materials to be delivered up or destroyed.
    - The Recipient is released from any duty to dispose of the Information on expiry.
    - Handing back or deleting the data at the end is optional.
    - The Recipient may retain the Confidential Information indefinitely, regardless of termination.
    - The Discloser forfeits any claim to have its records back or erased when the term ends.
    - There is no duty to return or destroy anything.
    - Upon the expiry or termination of this Agreement the Receiving Party shall be entitled to leave every record of Confidential Information in its systems and archives, and may decline any demand of the Disclosing Party that such records be restored to it or rendered unreadable.
  related:
    - Either party may terminate this Agreement on a month's notice.
    - Please sign and return one copy of this letter.
    - Confidential Information includes tax returns.
    - The Recipient shall guard the files against accidental loss or destruction.
    - Termination does not affect accrued rights.
    - In return for access, the Recipient gives the promises below.
    - An invalid term is treated as deleted.

copies-allowed:
  stating:
    - You can photocopy what you need for the job.
    - Duplicates may be made for the review team.
    - The Recipient is allowed to print and scan the documents.
    - Nothing prevents Yarrow from backing up the files.
    - The Information shall not be copied except as the Purpose requires.
    - Up to five copies are permitted.
    - 3.3 Reproduction. Working copies are fine if they carry the same legend.
    - RECIPIENT MAY REPLICATE THE DATA FOR TESTING.
    - No consent is needed to reproduce extracts for your advisers.
    - The Recipient may ... (b) download and duplicate the drawings for its evaluation.
    - Each side may make as many copies as it reasonably needs, and no more.
    - The Receiving Party may reproduce Confidential Information, in any medium, to the extent reasonably incidental to the Project, provided that it logs each reproduction and that the same is protected under clause 2 as though it were the original.
  contradicting:
    - You cannot photocopy anything, even for the job.
    - No duplicates may be made.
    - The Recipient is forbidden to print, scan or otherwise copy the documents.
    - Nothing in this Agreement permits Yarrow to copy or back up the files.
    - The Information shall not be copied for the Purpose or for any other reason.
    - The material is for viewing only, and reproduction is prohibited.
    - 3.3 Reproduction. Making even a working copy is a breach.
    - RECIPIENT WAIVES ANY RIGHT TO REPLICATE THE DATA.
    - You must work from the originals and refrain from all copying.
    - The Recipient has no right to download, photograph or duplicate the drawings.
    - Neither side may make copies in any circumstances.
    - Copying is banned outright.
    - The Discloser alone may reproduce the Information, and the Recipient never may.
    - Permission to make copies is withdrawn.
    - There is no exception to the rule against copying, whether for backups or otherwise.
    - The Receiving Party undertakes that Confidential Information will at no time be reproduced or transcribed, in whole or part and in any medium, by it or on its behalf, regardless of whether reproduction would assist the Project.
  related:
    - Each party will keep a signed copy of this Agreement.
    - A copy of every notice must go to the legal department.
    - The Discloser owns the copyright in the documents.
    - A scanned signature is as good as an original.
    - The Discloser will supply the report in hard copy.
    - The Recipient shall not alter the drawings.
    - This Agreement is executed in duplicate.

no-solicitation:
  stating:
    - Don't poach our people.
    - The Recipient will leave the Discloser's staff alone when it recruits.
    - For a year, no job offer may be made by the Bidder to anyone who works for the Target.
    - Luring away the Company's managers is forbidden.
    - Garrick agrees to refrain from tempting the Discloser's engineers to change employer.
    - You may approach our employees about a post only if we agree.
    - 9 Personnel. The Seller's workforce is off limits to the Buyer's headhunters.
    - RECIPIENT SHALL NOT URGE DISCLOSER'S WORKERS TO QUIT.
    - Neither side will try to win over the other's consultants or staff.
    - The Recipient shall not ... (e) court any officer of the Discloser with a view to engaging them.
    - Anyone you meet from our team during the talks is not to be recruited by you.
    - The Investor is barred from soliciting the Company's employees and agents.
    - Eighteen months must pass before the Recipient invites any of the Discloser's people to join it.
    - You promise to do nothing to persuade our contractors to stop working for us.
    - The Visitor gives up the right to seek out the Host's scientists for employment.
    - No raiding of the other party's talent is allowed.
    - Until the second anniversary of this letter, neither you nor any Affiliate that has received Information shall initiate contact with a senior employee of the Group for the purpose of offering work, save that a general advertisement shall not offend this paragraph.
    - The Receiving Party acknowledges the Disclosing Party's interest in a stable workforce and accordingly covenants that during the Restricted Period it will not, directly or through a search firm, cause or encourage any Key Person to end his or her engagement.
  contradicting:
    - You are welcome to poach our people.
    - The Recipient may recruit the Discloser's staff as it pleases.
    - Job offers may be made by the Bidder to anyone who works for the Target.
    - Soliciting the Company's managers is permitted.
    - Garrick need not refrain from approaching the Discloser's engineers.
    - You may approach our employees about a post whether or not we agree.
    - 9 Personnel. There is no restriction on soliciting the Seller's workforce.
    - DISCLOSER WAIVES ANY CLAIM OVER THE SOLICITATION OF ITS WORKERS.
    - Neither side is barred from soliciting or hiring the other's consultants or staff.
    - Nothing in this Agreement prevents the Recipient from soliciting any employee or representative of the Discloser.
    - This letter contains no non-solicitation covenant.
    - The Investor is released from its promise not to entice away the Company's employees.
    - The Recipient is free to invite any of the Discloser's people to join it, with no waiting period.
    - The ban on recruiting has lapsed.
    - Whom the Visitor headhunts, the Host's scientists included, is at its sole discretion.
    - The Receiving Party shall be at liberty at all times, directly or through a search firm, to offer employment to any Key Person or other representative of the Disclosing Party, regardless of whether they met in connection with the Purpose.
  related:
    - The Recipient may share the Information with its own employees.
    - This Agreement is not an offer of employment.
    - Nothing here is a solicitation of an offer to buy securities.
    - Each party may consult its solicitors.
    - The Discloser's employees will escort visitors on site.
    - Confidential Information includes recruitment plans.
    - The Seller may solicit bids from other buyers.

obligations-survive:
  stating:
    - You must still keep our secrets after this contract is over.
    - The duty of confidence outlives the Agreement by five years.
    - Ending this Agreement does not free the Recipient.
    - Clauses 2 to 5 stay in force after expiry.
    - Secrecy is owed for ever, whatever becomes of this NDA.
    - Thorne remains bound for three years following termination.
    - 10.2 Tail. The limits on use carry on beyond the Term.
    - TERMINATION RELEASES NO ONE FROM CONFIDENTIALITY.
    - Nothing about the end of this Agreement cuts short the Recipient's promises.
    - What was shared during the term stays protected afterwards.
    - The Agreement lasts a year, and the duty not to disclose lasts six more.
    - Notwithstanding any notice given under clause 11, the Receiving Party's undertakings shall persist as to Confidential Information received before the notice took effect until the seventh anniversary of that date or, for a trade secret, until it ceases to be one.
  contradicting:
    - You need not keep our secrets after this contract is over.
    - The duty of confidence dies with the Agreement.
    - Ending this Agreement frees the Recipient entirely.
    - No clause stays in force after expiry.
    - Secrecy is owed only while this NDA is running.
    - Thorne is released from all its obligations on termination.
    - 10.2 Survival. None of the Recipient's duties survives the Term.
    - ALL OBLIGATIONS LAPSE WHEN THIS AGREEMENT ENDS.
    - Nothing in this Agreement binds the Recipient once it has terminated.
    - What was shared during the term loses all protection afterwards.
    - The Agreement lasts a year, and every duty under it stops on the same day.
    - After expiry the Recipient is free to use and disclose the Information and owes nothing further.
    - There is no survival period.
    - The confidentiality obligations shall not continue beyond termination.
    - The Discloser waives all performance by the Recipient from the date on which this Agreement expires.
    - Upon a notice under clause 11 taking effect, each of the Receiving Party's undertakings shall be wholly discharged, including as to trade secrets and as to Confidential Information received before that date, regardless of any legend that it bears.
  related:
    - This Agreement takes effect on the date of the last signature.
    - Either party may end this Agreement by written notice.
    - If one clause is void, the others continue in force.
    - The Discloser has no obligation to continue the talks.
    - '"Surviving Company" means the entity that results from the proposed merger.'
    - The Recipient's duties are in addition to those imposed by law.
    - A notice of termination may not be sent by fax.

retention-allowed:
  stating:
    - You can hang on to one copy for your legal files.
    - Backups need not be wiped when the rest is handed back.
    - Whatever the law makes the Recipient keep is exempt from destruction.
    - Nothing requires Ashby to delete its board minutes, even after it returns the other material.
    - A single set may stay with the Recipient's lawyers after the clean-up.
    - Everything must go back except an archive copy.
    - 8.3 Leftovers. The Recipient's own notes can remain in its hands after return.
    - RECIPIENT MAY PRESERVE RECORDS FOR AUDIT DESPITE THE DUTY TO DESTROY.
    - We don't expect you to dig our data out of your disaster recovery tapes.
    - The duty to erase does not extend to ... (ii) files under a litigation hold.
    - After destroying the rest, each side is allowed a reference copy.
    - Despite clause 8.1, the Receiving Party and its advisers may continue to hold such Confidential Information as their professional rules or bona fide compliance policies call for, provided that it is kept from everyday access and remains subject to clause 2 while held.
  contradicting:
    - You cannot hang on to a single copy, even for your legal files.
    - Backups must be wiped along with the rest.
    - Nothing is exempt from return or destruction.
    - Ashby shall delete every last record, its board minutes included.
    - No set may stay with the Recipient or its lawyers after the clean-up.
    - Everything must go back, and keeping an archive copy is prohibited.
    - 8.3 Leftovers. The Recipient must be left with nothing after return.
    - RECIPIENT WAIVES ANY RIGHT TO RETAIN RECORDS.
    - We expect you to remove all trace of our data, even from disaster recovery tapes.
    - The duty to erase applies regardless of any retention policy and admits no exception.
    - Neither side is allowed a reference copy once the material has been destroyed.
    - Nothing in this Agreement entitles the Recipient to keep any Information after returning it.
    - There is no carve-out for archival or compliance copies.
    - Holding back any extract after the return date is a breach.
    - The Recipient's permission to retain one copy is revoked.
    - Following compliance with clause 8.1, neither the Receiving Party nor its advisers shall possess Confidential Information in any form, whether in notes, archives or automatic backups, and an officer shall certify that none has been withheld for any reason.
  related:
    - The Discloser retains ownership of the Information.
    - The Recipient shall keep the Information secret.
    - Each party may retain counsel of its choice.
    - The Discloser should keep its own backups of what it sends.
    - Returned material must be sent by tracked courier.
    - The Recipient shall keep a list of those who attend each meeting.
    - The cost of shredding is not recoverable from the Discloser.

_boilerplate:
  - MUTUAL CONFIDENTIALITY AGREEMENT
  - Recitals
  - 1. Meaning of Words
  - Remedies
  - 12. Miscellaneous
  - Annex A - Contacts
  - Dear Ms Okafor,
  - Yours faithfully,
  - Accepted and agreed on the date below.
  - Name, title and signature
  - This Agreement is between Fennick Labs GmbH and Astor Devices Inc.
  - The Company has its registered office in Leeds.
  - The parties are exploring a possible collaboration.
  - Each party may act as a Discloser or a Recipient.
  - The parties exchange the promises below for good consideration.
  - '"Affiliate" means a company under common control with a party.'
  - '"Business Day" means a weekday other than a public holiday.'
  - '"Person" includes a company and a partnership.'
  - The word "including" does not limit what comes before it.
  - Clause titles are only a guide.
  - The Recipient shall guard the Information as carefully as its own.
  - Electronic files must be protected by a password.
  - The Recipient shall report a suspected security incident promptly.
  - The Recipient will help to contain any leak.
  - Information that is generally known is not confidential.
  - The burden of proving an exception lies on the party that claims it.
  - ALL INFORMATION IS PROVIDED AS IS.
  - The Discloser is not liable for errors in what it provides.
  - Forecasts may turn out to be wrong.
  - The Discloser need not update the Information.
  - The Discloser decides how much to share.
  - Neither party is bound to enter into a further contract.
  - The Seller may change the sale process at any time.
  - No fee is payable under this Agreement.
  - Each party bears its own expenses.
  - A breach could cause harm that money cannot repair.
  - The Discloser may seek specific performance.
  - The remedies in this Agreement are cumulative.
  - The losing party pays the winner's reasonable legal fees.
  - The Recipient shall indemnify the Discloser for loss caused by a breach.
  - The Recipient knows that securities laws forbid insider dealing.
  - Sharing a document does not waive legal privilege.
  - Each party shall observe export control laws.
  - Personal data must be handled lawfully.
  - Visitors must wear a badge at all times.
  - Questions should be sent to the project coordinator.
  - The data room opens on 1 September.
  - The Bidder confirms that it acts on its own account.
  - No partnership or joint venture is created.
  - Neither party may make commitments for the other.
  - This Agreement may not be assigned without consent.
  - This Agreement benefits the parties' lawful successors.
  - Changes must be written and signed by both sides.
  - A waiver on one occasion is not a waiver on another.
  - A court may narrow a term that it finds too broad.
  - There are no side agreements on this subject.
  - Danish law governs this Agreement.
  - The courts of Boston will hear any dispute.
  - Disputes go to a single arbitrator in Geneva.
  - THE PARTIES GIVE UP THE RIGHT TO A JURY.
  - The parties will try mediation first.
  - A notice takes effect on delivery.
  - A party may change its address by telling the other.
  - Each signer is authorized to bind the party named.
  - Signing this Agreement breaches no other contract of either party.
  - The parties may sign separate counterparts.
  - Both parties took part in drafting these terms.
  - This Agreement is written in English at the parties' request.
  - Signature page follows.
  - Page 2 of 5
