# Model-written and model-labelled. None is taken from a real document.
controller-identity:
  stating:
    - Fernway Ltd is the controller of your personal data.
    - Your information is controlled by Oskar Reisen GmbH.
    - We are Pipit Labs, Inc., and we're responsible for your data.
    - Data controller | Maison Verel SAS
    - "Who we are: Tandle Bikes B.V., the company that decides how your data is used."
    - 1. Controller. The controller within the meaning of the GDPR is Brask & Holm ApS, Copenhagen.
    - When this policy says "we" or "us", it means Cloverly Foods Limited, which acts as data controller.
    - No one other than Adera Health Oy determines why and how your personal data is processed.
    - If you live in Europe, Skiff Ireland Limited is your controller; everywhere else it's Skiff, Inc.
    - The organisation legally responsible for the information collected on this site is the University of Westmere.
    - THIS NOTICE IS ISSUED BY HALVARD INSURANCE PLC AS DATA CONTROLLER.
    - For the purposes of Regulation (EU) 2016/679 and national implementing laws, the controller of the personal data described in this statement is Lucerna Pagamenti S.p.A., a company incorporated in Italy and entered in the Milan register of companies under number 0441872.
    - This Privacy Statement applies to personal data that Grovetide, Inc. or Grovetide Europe B.V. processes as the data controller when you visit our websites or use our apps, and does not apply where we act only as a processor for your employer.
    - Although our group is made up of several legal entities, the one that is answerable for your information under data protection law, unless we tell you otherwise when you buy a product, is Marlstone Retail Limited (company number 5520913).
    - Festa Eventos Lda and Porto Bilhetes SA are joint controllers of the data you give when booking, and have agreed between them under Article 26 which of them handles each of the duties that the law imposes.
    - Hi! We're Nookly (officially Nookly Technologies AB, a Swedish company), and because we decide what happens to the personal data you share while using the app, the law calls us the "controller".
  contradicting:
    - We do not disclose which company is the controller of your personal data.
    - The operator of this site prefers to remain anonymous.
    - The controller's identity is confidential.
    - You have no right to know who is responsible for your data.
    - This notice leaves out the name of the legal entity behind the service.
    - We are under no obligation to identify the controller and decline to do so.
  falling-short:
    - One of the companies in our group is the controller of your data.
    - "[Insert company name] is the data controller."
    - The owner of this website is responsible for your information.
  related:
    - A controller is a person or body that decides the purposes and means of processing.
    - We may need to verify your identity before we answer.
    - Sites that we link to are separate controllers with their own policies.
    - You are in control of your privacy settings.
    - Card payments are handled by Paylark Ltd, our processor.
    - Who is responsible for your data?
controller-contact:
  stating:
    - Questions? Email us at privacy@fernway.example.
    - You can write to us at 14 Quay Road, Cork, Ireland.
    - We can be reached on +31 20 555 0142.
    - Contact | hello@pipit.example | 8 Rue Lenoir, 75011 Paris
    - "How to contact us: Oskar Reisen GmbH, Lindenweg 3, 50667 Köln, info@oskar.example"
    - Don't hesitate to drop us a line at help@nookly.example if anything here is unclear.
    - 12. Contact. Enquiries about this notice should be addressed to Marlstone Retail Limited, 2 Mill Lane, Leeds LS1 4AB.
    - To get in touch about your data - call 0800 555 019 - or email data@cloverly.example
    - Our privacy team answers messages sent through the form at skiff.example/privacy or to privacy@skiff.example.
    - The controller's postal address is Strandgade 40, 1401 Copenhagen, and its telephone number is +45 55 50 01 77.
    - SEND PRIVACY QUESTIONS TO HALVARD INSURANCE PLC, PO BOX 771, DUBLIN 2.
    - If you have any question, comment or concern about this Privacy Statement or the way in which we handle your information, or wish to exercise any of your rights, please contact us at legal@grovetide.example or by mail at 500 Harbor Street, Oakland, California.
    - The controller is Lucerna Pagamenti S.p.A., whose registered office is at Via Dante 19, 20121 Milan, and to which all communications concerning the processing of personal data may be sent by registered letter or by certified email to lucerna@pec.example.
    - We'd much rather hear from you than leave you wondering, so whether it's a quick question or a formal request, you can find us at care@tandle.example or, on weekdays between nine and five, on 020 555 0188.
    - Without prejudice to any other channel that we may offer from time to time, notices to the University in its capacity as controller are validly given if delivered to the Registrar's Office, College Green, Westmere WM1 2AA.
    - Customers in the EEA should direct correspondence to Adera Health Oy, Satamakatu 6, Helsinki, while customers elsewhere may use support@adera.example, and in either case we aim to reply within five working days.
  contradicting:
    - We do not publish an address, email or phone number.
    - There is no way to contact us about this notice.
    - Our contact details are confidential.
    - The company accepts no correspondence about personal data.
    - We have withdrawn our privacy mailbox and offer nothing in its place.
    - Users are prohibited from contacting the controller, whose address is withheld.
  falling-short:
    - If you have questions, just get in touch.
    - Contact us at [insert email address].
    - Our contact details will be added here soon.
  related:
    - We collect your contact details, such as your email address and phone number.
    - We may contact you about changes to your order.
    - The Irish regulator can be reached through its own website.
    - Contact us
    - With your permission, the app reads your phone's contacts.
    - Please keep your postal address up to date.
representative:
  stating:
    - Our EU representative is Eurep Services BV, Kade 9, Utrecht.
    - In Europe we're represented by Lindqvist Privacy AB, at eu@lindqvist.example.
    - Article 27 representative | Datarep Nord GmbH | Hafenstraße 2, Hamburg
    - Clarion Data Ltd (rep@clarion.example) has been designated our representative in the Union.
    - "EU representative: Marta Ruiz, Calle Mayor 11, Madrid, +34 91 555 0130"
    - As we have no office in the EU, we've appointed Bridgeport Compliance OÜ to represent us there; write to it at Narva mnt 5, Tallinn.
    - 14. Representative. People in the EEA may contact our representative, Veritel SARL, at 3 Rue du Port, Lyon.
    - You can reach our local representatives here - EU, Kestrel Rep Ltd, 6 Dame Court, Dublin - UK, Kestrel UK Ltd, 9 Fleet Row, London
    - You needn't write to the US, because Pipit Europe B.V., Singel 80, Amsterdam, acts as our GDPR representative.
    - The controller's representative for European data protection matters is Novak Legal s.r.o., whose email address is gdpr@novak.example.
    - OUR REPRESENTATIVE IN THE EUROPEAN UNION IS ALDER REP LIMITED, 1 BRIDGE STREET, GALWAY.
    - Pursuant to Article 27 of the General Data Protection Regulation, Grovetide, Inc. has designated in writing Rheinrep GmbH, of Uferweg 17, 53113 Bonn, Germany, as its representative in the Union, which may be addressed in addition to or instead of us on all issues related to processing.
    - If you are located in the European Economic Area and would prefer to raise a question with someone closer to home, you are welcome to contact our appointed representative, Solvei Consulting, by email at skiff@solvei.example, quoting our company name.
    - Because the controller is established in Canada and offers its services to people in the Union, it has mandated Maes & Partners, Wetstraat 44, 1040 Brussels, to act as its representative before data subjects and supervisory authorities.
    - Our subsidiary Harrow Software Ireland Limited, registered at 22 Canal Walk, Dublin 4, serves as the EU representative of each non-European group company named above, without prejudice to any claim that may be brought against those companies themselves.
    - We are based in Australia, so the GDPR requires us to have a point of contact in the EU, and that representative is Ponte Dados Lda, which you can telephone on +351 21 555 0164 or visit at Rua Nova 7, Lisbon.
  contradicting:
    - We have not appointed a representative in the EU.
    - There is no Article 27 representative for this service.
    - The name and address of our EU representative are confidential.
    - Our European representative's mandate has ended and nobody has replaced it.
    - We consider ourselves exempt from naming a representative in the Union.
    - Nobody in Europe is authorised to represent us on data protection.
  falling-short:
    - We have appointed a representative in the European Union.
    - Our EU representative is Eurep Services BV.
    - We plan to designate an Article 27 representative next year.
  related:
    - You may ask an authorised representative to make a request for you.
    - Calls with our customer service representatives may be recorded.
    - Our servers are located in the European Union.
    - Our data protection officer is at dpo@pipit.example.
    - We collect the names of our business customers' representatives.
    - This section applies only to people in the EU.
dpo-contact:
  stating:
    - You can email our Data Protection Officer at dpo@fernway.example.
    - Our DPO can be reached on +353 1 555 0117.
    - Data protection officer | datenschutz@oskar.example
    - Write to the DPO, 2 Mill Lane, Leeds LS1 4AB.
    - "DPO: Ingrid Aalto, ingrid.aalto@adera.example"
    - Got a worry? Our data protection officer reads everything sent to privacy@nookly.example.
    - 2. Data Protection Officer. Letters for the officer should go to Via Dante 19, Milan, marked "DPO".
    - You can contact - our support team at help@skiff.example - our Data Protection Officer at dpo@skiff.example
    - You don't need to go through support to reach our DPO, whose direct address is officer@tandle.example.
    - We've appointed an external data protection officer, Sicher Consult GmbH, Ringstraße 8, Munich.
    - THE DATA PROTECTION OFFICER MAY BE CONTACTED AT PO BOX 771, DUBLIN 2.
    - In accordance with Article 37 of the GDPR we have designated a Data Protection Officer, who oversees compliance with this notice and whom you may contact in confidence on any matter relating to the processing of your data at dpo@lucerna.example.
    - If you have concerns that our customer team has not been able to settle, or you would simply like to speak with someone independent of the business, please write to the Group Data Protection Officer at 500 Harbor Street, Oakland, or dpo@grovetide.example.
    - To exercise any of the rights described above, send an email to rights@cloverly.example, which is also the address at which our Data Protection Officer can be contacted, and tell us which right you wish to use.
    - The University's Data Protection Officer, who is bound by secrecy in the performance of her tasks, is available by telephone on 01632 555 014 during office hours and by post at the Registry, College Green, Westmere.
    - Questions about this policy may be put to us or to our data protection officer by using the web form at marlstone.example/dpo, and will ordinarily be answered within one month and free of charge.
  contradicting:
    - We have not appointed a Data Protection Officer.
    - Our DPO cannot be contacted by members of the public.
    - The data protection officer's contact details are kept confidential.
    - There is no address for reaching our DPO.
    - We decline to publish how to reach the data protection officer.
    - The post of DPO has been abolished and its mailbox closed.
  falling-short:
    - We have appointed a Data Protection Officer.
    - Our DPO is Ingrid Aalto.
    - You may contact our data protection officer at [address to follow].
  related:
    - A data protection officer monitors an organisation's compliance with the law.
    - You can complain to your data protection authority.
    - Our officers and employees receive data protection training.
    - For billing questions, email accounts@fernway.example.
    - Our DPO reviews each impact assessment before launch.
    - We may disclose your contact details to a police officer with a warrant.
purposes:
  stating:
    - We use your address to deliver your orders.
    - Your data is processed to manage your account and take payment.
    - We need your email so that we can send you receipts and password resets.
    - Purpose | Answering support requests | Name, email and message
    - We use your information to - run the app - fix bugs - prevent fraud - send you news you asked for
    - "Why we collect it: to assess your application and arrange interviews."
    - 4. Purposes. Personal data is used for handling bookings, issuing tickets and keeping accounts.
    - We don't use your location for anything except showing you nearby bikes.
    - Usage data helps us understand which features are popular and improve the product.
    - "Safety and security: we analyze log-in records to detect abuse and protect accounts."
    - WE PROCESS YOUR DETAILS IN ORDER TO UNDERWRITE YOUR POLICY AND SETTLE CLAIMS.
    - The Company processes the categories of personal data listed above for the purposes of entering into and performing the customer contract, verifying identity as anti-money-laundering law requires, recovering debts, and establishing, exercising or defending legal claims.
    - Depending on how you interact with us, we may use what we collect to provide and personalize the Services, to communicate with you about updates and offers, to troubleshoot problems, to measure our advertising, and to comply with our legal obligations.
    - When you sign up for an event, we'll use your name and dietary needs to plan seating and catering, and afterwards we'll use your email, just once, to ask how you thought it went.
    - Health information that you enter is processed solely for the purpose of scheduling consultations and enabling your clinician to give treatment, and, where you have separately agreed under Section 6, for research into sleep disorders.
    - Each time the site is called up, our server records your IP address and browser type, which is done in order to deliver the pages to your device, to keep the system stable and to investigate attacks.
  contradicting:
    - We do not tell you what we use your data for.
    - The purposes of our processing are confidential.
    - We may use your information for any purpose whatever, without saying which.
    - We are under no obligation to explain why we collect personal data.
    - Your data is gathered with no particular purpose in mind.
    - How and why your details are used is our business alone and is left out of this notice.
  falling-short:
    - We use your data for business purposes.
    - Your information may be processed for various reasons.
    - We use personal data as we consider appropriate.
  related:
    - We collect your name, email address and device identifiers.
    - For the purposes of this notice, "Services" means our website and apps.
    - How we use your information
    - You may not use the site for any unlawful purpose.
    - You can ask us to stop using your data.
    - We keep order records for six years.
legal-basis:
  stating:
    - We process your order details because it's necessary to perform our contract with you.
    - Our legal basis for sending newsletters is your consent.
    - Invoices are kept on the ground of a legal obligation.
    - Fraud checks | Device data | Legitimate interests (Art. 6(1)(f))
    - "Lawful basis: Article 6(1)(b) GDPR."
    - We rely on - contract, to run your account - consent, for marketing - legal obligation, for tax records
    - 5. Legal grounds. The University processes student records in the performance of a task in the public interest.
    - We won't process your health data without your explicit consent, which is our basis under Article 9(2)(a).
    - The law lets us use this information because we have a legitimate interest in keeping the app secure.
    - In an emergency we share your location to protect your vital interests, as the GDPR allows.
    - THE PROCESSING IS BASED ON ARTICLE 6(1)(C) OF THE REGULATION.
    - If you are in the EEA, we process your personal data only where we have a lawful basis, namely where it is needed to deliver the Services under our contract, where the law obliges us, where you have consented, or where it serves legitimate interests that your rights do not override.
    - Insofar as your enquiry relates to a contract or to steps taken at your request before entering into one, the processing is founded on point (b) of Article 6(1) GDPR, and in all other cases on point (f) of that paragraph.
    - Data protection law says we need a good reason for everything we do with your data, and for taking payments and arranging delivery that reason is that we couldn't fulfil our agreement with you otherwise.
    - The Bank verifies your identity and monitors transactions in order to comply with legal obligations to which it is subject under anti-money-laundering legislation, and that necessity, rather than your consent, constitutes the legal ground for the processing.
    - "Contractual necessity: we process account and billing information where this is required to give you the subscription that you have bought, in accordance with our Terms of Service and any order that you place."
  contradicting:
    - We do not state a legal basis for our processing.
    - We need no lawful basis to use your data.
    - The legal grounds on which we rely are confidential.
    - We process personal data whether or not the law gives us a ground for it.
    - Article 6 of the GDPR is disregarded in our handling of your information.
    - You are not entitled to be told the legal basis for any use of your data.
  falling-short:
    - We always process your data lawfully.
    - We have a legal basis for everything that we do.
    - Your data is handled in accordance with applicable law.
  related:
    - We review this notice on a regular basis.
    - The GDPR is the European Union's data protection law.
    - Legal bases for processing
    - You can withdraw consent in your settings.
    - Our contracts with suppliers require them to keep data secure.
    - We use your address to deliver parcels.
legitimate-interests:
  stating:
    - We have a legitimate interest in preventing fraud.
    - Our legitimate interests are keeping the network secure and improving our products.
    - Logs are analysed in our legitimate interest of finding and fixing faults.
    - Analytics | Legitimate interests (to understand how customers use the site and grow our business)
    - "Legitimate interest pursued: recovering money that is owed to us."
    - We rely on our legitimate interests in - protecting our staff - defending legal claims - promoting similar products to customers
    - 5.3 Legitimate interests. CCTV is operated under Article 6(1)(f) to protect our premises against theft.
    - We claim no legitimate interest other than that of answering the messages you send us.
    - It's in our legitimate interests, and yours, to stop spammers from taking over accounts.
    - We pass chargeback details to merchants, who have a legitimate interest in avoiding payment losses.
    - OUR LEGITIMATE INTEREST LIES IN DETECTING FALSE INSURANCE CLAIMS.
    - We process personal data where it is necessary for our legitimate interests, such as securing our Services, communicating with business contacts and developing new features, and only where those interests are not overridden by your fundamental rights and freedoms.
    - The legal basis is Article 6(1)(f) GDPR, the interest pursued by the controller being the technically faultless presentation and optimisation of its website, for which purpose server log files must be recorded for a short time.
    - Sometimes we use your data because we've got a sensible business reason, which the law calls a legitimate interest, and in our case that means learning which recipes people like so that we can plan better menus.
    - In the event of a merger or sale, customer records may be disclosed to the purchaser on the basis of our legitimate interest, and that of the purchaser, in valuing the business and ensuring continuity of service.
    - Having carried out a balancing test, a summary of which is available on request, we have concluded that our legitimate interest in maintaining relations with alumni and raising funds for scholarships justifies this use of your contact details.
  contradicting:
    - We do not say which legitimate interests we pursue.
    - The interests on which we rely are commercially confidential.
    - We rely on legitimate interests but are not obliged to identify them.
    - Our legitimate interests are for us alone to know.
    - Requests to be told what our legitimate interests are will be refused.
    - None of our processing serves a legitimate interest.
  falling-short:
    - We may process your data for our legitimate interests.
    - Legal basis | Legitimate interests
    - We rely on consent, contract or legitimate interests, as the case may be.
  related:
    - You may object to processing that rests on legitimate interests.
    - We show you adverts based on your interests.
    - We answer all legitimate requests within a month.
    - Our basis for billing is the performance of our contract with you.
    - Tell us your hobbies and interests to complete your profile.
    - Legitimate interests is one of six lawful bases in the GDPR.
recipients:
  stating:
    - We share your address with the couriers who deliver your order.
    - Your data is disclosed to our hosting provider and our payment processor.
    - Paylark Ltd receives your card details.
    - Recipient | Mailwren, Inc. | Sends our newsletters
    - We may share information with - companies in our group - IT and analytics vendors - auditors and lawyers - tax authorities
    - "Service providers: we give personal data to vendors that host our systems, process payments and provide customer support."
    - 7. Recipients. The categories of recipient are reinsurers, loss adjusters and medical experts.
    - We don't pass your details to anyone except the hotel and airline that you book.
    - If you join through work, your employer can see your name and course results.
    - We hand data to the police, courts or regulators when the law requires it.
    - YOUR INFORMATION WILL BE GIVEN TO CREDIT REFERENCE AND FRAUD PREVENTION AGENCIES.
    - For the purposes set out above, personal data may be communicated to banks and card schemes, to suppliers of cloud storage and identity verification acting as processors under Article 28, and to supervisory and judicial authorities entitled by law to obtain it.
    - We can't do everything ourselves, so a few carefully chosen companies see some of your data, including the warehouse that packs your box, the firm that runs our help desk and the service that sends our text messages.
    - We disclose personal information to our subsidiaries and affiliates where they help operate the Services, and to a prospective buyer and its professional advisers in connection with a merger, financing or sale of all or part of our business.
    - Subject to your cookie choices, online identifiers and browsing activity are made available to advertising networks and social media platforms, which use them as independent controllers under their own privacy policies.
    - Access to your application is confined to our recruitment team and the hiring manager and, outside the Company, to the background screening agency Checkwell Ltd and any referees whom you have named.
  contradicting:
    - We do not reveal who receives your personal data.
    - The recipients of your information are confidential.
    - We may give your data to anyone, without telling you who.
    - We are under no obligation to name recipients or their categories.
    - Who we share data with is at our sole discretion and is left out of this notice.
    - You waive any right to know to whom your details are disclosed.
  falling-short:
    - We may share your data with third parties.
    - Your information is sometimes passed to selected partners.
    - We disclose data to others where appropriate.
  related:
    - Please don't share your password with anyone.
    - We receive information about you from public registers.
    - If you send a gift, we collect the recipient's name and address.
    - Who we share your data with
    - We do not sell personal data.
    - We are not responsible for third-party websites.
transfers:
  stating:
    - We transfer your personal data to the United States.
    - Your information is stored on servers outside the EEA.
    - Some of your data goes to our support team in the Philippines.
    - Hosting | Cloudmere, Inc. | Data transferred to the USA
    - "International transfers: personal data may be processed in countries outside the European Union."
    - We send data abroad to - Canada, for hosting - India, for engineering support
    - 8. Third countries. The controller intends to transfer booking data to hotels in non-EU countries.
    - Your data doesn't always stay in Europe, as several of our suppliers work from Brazil and Japan.
    - We're an American company, so what you give us ends up being processed in the US.
    - Staff of our Singapore affiliate can access your records remotely, which counts as a transfer to a third country.
    - YOUR DETAILS WILL BE EXPORTED TO COUNTRIES BEYOND THE EUROPEAN ECONOMIC AREA.
    - Because we operate globally, we and our service providers store and process personal data in a variety of locations, including the United States and other countries whose data protection laws may differ from, and be less protective than, those where you live.
    - To the extent necessary for the execution of your payment orders, personal data is transmitted to correspondent banks established in third countries, including countries for which the European Commission has not adopted an adequacy decision under Article 45.
    - When we move personal data from the European Union to our parent company in South Korea, as we do every night for backup and reporting, we rely on the Commission's adequacy decision for that country.
    - Although our main database is in Frankfurt, the tool that we use to send emails is run from California, which means that your name and email address leave the EEA whenever we write to you.
    - We transfer personal data out of the EEA, the United Kingdom and Switzerland to other countries, and when we do so we generally use standard contractual clauses to help protect your rights.
  contradicting:
    - We do not transfer your personal data outside the EEA.
    - Your information stays in the European Union at all times.
    - All processing takes place exclusively in Germany.
    - No transfer to a third country takes place or is planned.
    - Our suppliers are prohibited from moving your data out of Europe.
    - We decline to say whether data is sent abroad.
  falling-short:
    - Your data may be processed in various places.
    - We work with suppliers who have offices in many locations.
    - Information might be moved between our data centres.
  related:
    - You can pay by bank transfer.
    - If we sell the business, your data may be transferred to the buyer.
    - You can ask us to transfer your data to another provider.
    - A third country is one outside the European Economic Area.
    - We collect your country and time zone.
    - Residents of the United States should also read the state supplement.
transfer-safeguards:
  stating:
    - Transfers are covered by standard contractual clauses; email privacy@fernway.example for a copy.
    - We send data to Japan under the European Commission's adequacy decision.
    - Exports are protected by our binding corporate rules, published at skiff.example/bcr.
    - USA | Standard contractual clauses | Copy available from dpo@oskar.example
    - "Safeguards: EU model clauses, which you can ask us to send you."
    - We protect transfers by using - adequacy decisions, where they exist - the SCCs elsewhere, a copy of which you can get by contacting us
    - 8.2 Transfer mechanism. Canada has been recognised by the Commission as giving adequate protection, and we rely on that finding.
    - No data leaves the EEA without the Commission's standard clauses in place, and you may see them on request.
    - Our US host is certified under the EU-U.S. Data Privacy Framework, which the Commission has decided is adequate.
    - We've signed EU-approved contracts with our overseas suppliers, and we're happy to share a copy if you write to us.
    - TRANSFERS ARE MADE UNDER ARTICLE 46 STANDARD CLAUSES, OBTAINABLE FROM OUR REGISTERED OFFICE.
    - Where the destination is not the subject of an adequacy decision, the transfer is made on the basis of the standard data protection clauses adopted under Article 46(2)(c) GDPR, with supplementary measures where needed, a copy of which, redacted for commercial terms, may be requested from the Data Protection Officer.
    - When we move personal data to countries that the Commission has not found adequate, we generally rely on the standard contractual clauses in Implementing Decision 2021/914, and you can read them and learn how to obtain our signed version at grovetide.example/transfers.
    - Personal data is transmitted to our affiliates in Switzerland and New Zealand, each of which benefits from a decision of the European Commission under Article 45 that it ensures an adequate level of protection, so that no further authorisation is required.
    - All companies in our group are bound by corporate rules that the Dutch supervisory authority has approved, which give you enforceable rights wherever your data is processed and which we will send you free of charge if you use the contact details below.
    - India's privacy laws aren't the same as Europe's, so we make our support partner there sign the Commission's model contract, and if you're curious what it says, just ask at care@tandle.example and we'll send it over.
  contradicting:
    - We transfer data abroad without any safeguards.
    - No adequacy decision or contractual clauses cover these transfers.
    - We will not tell you what protects your data overseas.
    - Our transfer safeguards are confidential, and requests for a copy are refused.
    - Data sent outside the EEA is unprotected and travels at your own risk.
    - You have no right to a copy of the standard contractual clauses.
  falling-short:
    - We use appropriate safeguards for international transfers.
    - Transfers are covered by standard contractual clauses.
    - We take steps to see that your data is treated securely wherever it goes.
  related:
    - We safeguard your data with encryption and access controls.
    - We transfer your information to the United States.
    - You can ask for a copy of your personal data.
    - Our standard terms and conditions apply to every order.
    - We collect only data that is adequate and relevant.
    - Print a copy of this notice for your records.
retention:
  stating:
    - We keep your order history for six years.
    - Server logs are deleted after 30 days.
    - We hold your profile until you close your account.
    - Support tickets | 24 months from closure
    - "Retention period: ten years from the end of the financial year."
    - We keep - CVs for six months - payroll records for seven years - CCTV footage for 72 hours
    - 9. Storage. Newsletter data is stored for as long as you remain subscribed.
    - We won't keep your messages longer than a year after your last visit.
    - Once you've been inactive for three years, we wipe your details.
    - How long we keep data depends on whether your account is open, on tax record rules and on the time limit for legal claims.
    - CLAIM FILES ARE RETAINED FOR FIFTEEN YEARS AFTER SETTLEMENT.
    - We retain personal data while your account is active and afterwards as needed to meet our legal obligations, resolve disputes and enforce our agreements, with the period determined by the purpose of collection, the sensitivity of the data and the applicable limitation periods.
    - Personal data is stored for the duration of the contractual relationship and thereafter until the statutory retention periods under commercial and tax law, which run for between six and ten years, have expired, unless proceedings then pending require it to be kept longer.
    - If you decide to leave us, we'll remove your photos and posts within 90 days, although copies can linger in our backups for another month before they're overwritten for good.
    - In setting retention periods the Company has regard to the length of its relationship with you, any minimum period that its regulator prescribes, and whether a complaint or litigation is in prospect, and it erases or anonymises the data when none of these applies.
    - Unsuccessful candidates' applications are destroyed no later than six months after the post is filled, save where the candidate has agreed to join our talent pool, in which case they are held for two years.
  contradicting:
    - We do not say how long we keep your data.
    - We have no retention period and no criteria for setting one.
    - Our retention schedule is confidential.
    - How long data is stored is at our sole discretion and will not be disclosed.
    - You are not entitled to know when your information will be deleted.
    - We are under no obligation to tell you the storage period.
  falling-short:
    - We keep your data for as long as necessary.
    - Information is stored for a reasonable time.
    - We have a data retention policy.
  related:
    - We keep your data secure.
    - We answer requests within 30 days.
    - Your data is stored in Ireland.
    - How long do we keep your information?
    - You may ask us to delete your data.
    - We retain all rights in our trade marks.
right-of-access:
  stating:
    - You have the right to access your personal data.
    - You can ask us for a copy of what we hold about you.
    - A copy of your information will be provided on request.
    - Access | Find out what data we have about you and get a copy
    - You have the right to - see the personal data that we keep on you
    - "Right of access (Art. 15 GDPR): you may obtain confirmation of whether we process your data, and the data itself."
    - 10.1 Subject access. Anyone may make a subject access request, free of charge.
    - Nothing stops you from asking to see your data, and we won't charge you for it.
    - Curious what we know about you? Just ask and we'll show you.
    - Your rights include access, rectification, erasure, restriction, objection and portability.
    - YOU ARE ENTITLED TO INSPECT THE PERSONAL INFORMATION IN YOUR FILE.
    - Subject to the conditions and exemptions in applicable law, data subjects are entitled to obtain from the controller access to the personal data concerning them, together with information on its purposes, recipients and source, provided that the rights of others are not adversely affected.
    - Depending on where you live, including if you are in the EEA, you may have the right to know what personal information we have collected, to access or correct it, and to have it deleted, and you can use these rights by emailing us.
    - You can view most of your information in your account settings, and for anything that isn't there you have a legal right to request a copy, which we'll send within one month once we've checked that it's really you.
    - We will not refuse a request for access to your personal data unless it is manifestly unfounded or excessive, although we may charge a reasonable fee, based on our administrative costs, for any further copies.
    - Under Articles 15 to 21 of the Regulation you may at any time require the Company to disclose to you the data stored about your person, to rectify or erase it, or to restrict its processing.
  contradicting:
    - You have no right to access your personal data.
    - We don't provide copies of what we hold about you.
    - By signing up you waive your right of access.
    - Requests to see your file will be refused.
    - Your records are for our eyes only.
    - We are free to ignore subject access requests.
  falling-short:
    - We may, as a courtesy, show you some of your data.
    - You have certain rights under data protection law.
    - You can see your username on the profile page.
  related:
    - Only authorised staff have access to your personal data.
    - The app asks for access to your camera.
    - You have the right to have inaccurate data corrected.
    - We may suspend your access to the service.
    - You can ask for a copy of the standard contractual clauses.
    - We protect data against unauthorised access.
right-to-rectification:
  stating:
    - You have the right to have inaccurate personal data corrected.
    - If we've got something wrong about you, you can ask us to fix it.
    - Incorrect or incomplete details will be rectified at your request.
    - Rectification | Have mistakes in your data put right
    - You have the right to - ask us to correct or update your information
    - "Right to rectification (Art. 16 GDPR): you may demand that wrong data be amended without undue delay."
    - 10.2 Correction. Customers are entitled to have their records completed or amended.
    - You don't have to put up with errors in your data, because the law lets you make us correct them.
    - Moved house or spotted a typo? It's your right to get your details changed.
    - The GDPR gives you rights of access, correction, deletion and objection.
    - YOU MAY REQUIRE US TO RECTIFY ANY INACCURATE INFORMATION ABOUT YOU.
    - Taking into account the purposes of the processing, the data subject may obtain from the controller the rectification of inaccurate data and the completion of incomplete data, including by means of a supplementary statement, and we will inform each recipient unless that proves impossible.
    - If you live in the EEA or the UK, you can ask to access, update, rectify or erase the personal information that we hold, either through your settings or by writing to us, and we'll respond within the time the law allows.
    - You may request correction of the personal data that we hold about you, which lets you have anything incomplete or out of date put right, though we may need to verify the accuracy of the new data that you give us.
    - We try hard to keep our records accurate, but where you believe that we have failed you are entitled to challenge them and to have them amended, free of charge and normally within one month.
    - Subject to the limits set by national law, employees and applicants enjoy the rights laid down in Articles 15 to 18 of the Regulation, namely to consult their data, to have it rectified or erased, and to have its use restricted.
  contradicting:
    - You have no right to have inaccurate data corrected.
    - If we've got something wrong about you, we won't fix it.
    - Details are final once submitted and cannot be amended.
    - You give up the right to rectification when you register.
    - We are under no obligation to correct our records.
    - Requests for correction are rejected, regardless of the error.
  falling-short:
    - We might correct errors if we happen to notice them.
    - You can change your display picture in the app.
    - We will consider suggestions about our records at our discretion.
  related:
    - You must give us correct and complete information.
    - We may amend this notice from time to time.
    - We use crash reports to correct bugs.
    - You have the right to ask for your data to be erased.
    - We take reasonable steps to keep data accurate.
    - Cookies help the site display correctly.
right-to-erasure:
  stating:
    - You have the right to have your personal data erased.
    - You can ask us to delete what we hold about you.
    - Your data will be removed on request, where the law provides for it.
    - Erasure | Tell us to delete your information
    - You have the right to - request deletion of your personal information
    - "Right to be forgotten (Art. 17 GDPR): you may require us to erase data that we no longer need."
    - 10.3 Deletion. Members are entitled to have their records wiped in certain circumstances.
    - We can't refuse to erase your data when you ask, unless we have a legal reason to keep it.
    - Want us to forget you? That's your right, so just email us.
    - You may exercise your rights to access, rectify, erase or port your data at any time.
    - YOU MAY DEMAND THE DESTRUCTION OF THE PERSONAL DATA WE HOLD ON YOU.
    - The data subject may obtain erasure without undue delay where one of the grounds in Article 17(1) applies, save to the extent that processing is necessary for freedom of expression, compliance with a legal obligation, or the establishment, exercise or defence of legal claims.
    - You can ask us to delete or remove personal data where there's no good reason for us to go on using it, but please note that we may not always be able to comply, for legal reasons that we'll explain at the time.
    - Residents of the European Economic Area have a number of rights over the information we collect, including the right to correct it, the right to have it deleted under specific conditions, and the right to limit how it is used.
    - If you have withdrawn your consent, have successfully objected, or believe that we have handled your data unlawfully, you are entitled to insist that it be erased, and we will pass the request on to our processors.
    - In addition to closing your account, you have a statutory right to request that all personal information associated with it be permanently deleted, other than invoices that tax law requires us to keep.
  contradicting:
    - You have no right to have your personal data erased.
    - We don't accept deletion requests.
    - Once submitted, your information is ours to keep and can never be removed.
    - Users waive the right to be forgotten.
    - We are free to refuse erasure for any reason.
    - Nothing entitles you to the deletion of your records.
  falling-short:
    - You can deactivate your account in settings.
    - We may delete data on request if we feel it is appropriate.
    - You can hide your profile from other users.
  related:
    - We delete server logs after 30 days.
    - You can delete cookies in your browser.
    - We reserve the right to remove posts that break our rules.
    - You have the right to restrict processing.
    - If we learn that a child has signed up, we delete the account.
    - Backups protect your data against accidental erasure.
right-to-restriction:
  stating:
    - You have the right to restrict the processing of your data.
    - You can ask us to pause using your information.
    - Processing will be restricted at your request in the cases the law sets out.
    - Restriction | Have us store your data without using it
    - You have the right to - ask that we limit how we use your personal data
    - "Right to restriction (Art. 18 GDPR): you may have your data blocked while a dispute is settled."
    - 10.4 Restriction. Clients may require the suspension of processing of their records.
    - If you ask us to restrict your data, as you're entitled to, we won't do anything with it but store it.
    - Not ready to delete? You also have the right to put our use of your data on hold.
    - You may request access to, or rectification, erasure or restriction of processing of, your personal data.
    - YOU ARE ENTITLED TO OBTAIN RESTRICTION OF PROCESSING.
    - Where you contest the accuracy of the data, where the processing is unlawful but you oppose erasure, where you need the data for legal claims, or while an objection is being verified, you may obtain from the controller the restriction of processing under Article 18.
    - In certain circumstances European law gives you the right to object to or restrict our processing of your personal information, and you can do either by contacting the privacy team at the address at the end of this page.
    - You can tell us to freeze your data for a while, for example when we're checking whether it's correct, and we'll let you know before we lift the freeze and start using it again.
    - Subject to the exceptions provided by law, you may demand that the use of your personal data be limited, in which event it will be processed, storage apart, only with your consent or for the protection of another person's rights.
    - Among the rights that you hold as a data subject, each of which can be exercised free of charge, are the rights to be informed, to obtain a copy, to have processing restricted, and to move your data elsewhere.
  contradicting:
    - You have no right to restrict the processing of your data.
    - We can't pause our use of your information, even if you ask.
    - Processing continues regardless of any request to limit it.
    - You waive the right to restriction under Article 18.
    - Requests to suspend processing are declined.
    - We alone decide whether use of your data is ever restricted.
  falling-short:
    - You can limit how many emails you get each week.
    - We may agree to pause some processing as a goodwill gesture.
    - You have choices about your data.
  related:
    - We restrict access to your data to staff who need it.
    - We have the right to restrict or suspend your account.
    - Some content is age-restricted.
    - You have the right to receive your data in a portable format.
    - Blocking cookies may limit how the site works.
    - Our processors are restricted to acting on our instructions.
right-to-object:
  stating:
    - You have the right to object to our processing of your data.
    - You can say no to our using your information for our legitimate interests, and object to marketing too.
    - Objections to processing may be made at any time.
    - Objection | Object to uses based on legitimate interests or for direct marketing
    - You have the right to - object to how we use your personal information
    - "Right to object (Art. 21 GDPR): you may oppose processing on grounds relating to your situation."
    - 10.5 Objection. Data subjects are entitled to oppose the processing of their data.
    - If you object, as is your right, we won't carry on processing unless we have compelling grounds.
    - Unhappy with something we're doing with your data? The law lets you object and ask us to stop.
    - Your rights are those of access, rectification, erasure, opposition and portability.
    - YOU MAY OBJECT AT ANY TIME, FOR REASONS ARISING FROM YOUR PARTICULAR SITUATION, TO THE PROCESSING OF YOUR DATA.
    - Where processing is based on point (e) or (f) of Article 6(1), including profiling, you are entitled to object to it, whereupon the controller shall cease unless it demonstrates overriding legitimate grounds or needs the data for legal claims.
    - If you are in the EEA, you may ask us to restrict, or you may object to, the processing of your personal data as applicable law allows, and we will reply to you within one month of verifying your request.
    - You can challenge any use of your data that we justify by our own interests if you feel that it affects your rights, and you have an absolute right to object to direct marketing, which we'll always honour.
    - An objection to the processing described in Sections 4 and 5 needs no particular form and costs nothing, and you may lodge one whenever you wish by writing to the address given above or using the link in your account.
    - In addition to withdrawing any consent that you have given, you have the right under data protection law to object to our handling of your information for research, analytics or promotional purposes.
  contradicting:
    - You have no right to object to our processing.
    - Objections will be ignored.
    - By using the site you waive any objection to the use of your data.
    - We carry on processing regardless of whether you object.
    - You cannot oppose our use of your information, even for marketing.
    - The right in Article 21 is excluded.
  falling-short:
    - If you don't like how we use data, you can stop using the site.
    - We welcome feedback on our data practices.
    - You can turn off push notifications on your phone.
  related:
    - Our objective is to be open about processing.
    - We may remove objectionable content.
    - You have the right to access your data.
    - Local shared objects are similar to cookies.
    - We object to government requests that are too broad.
    - We process some data for direct marketing.
right-to-portability:
  stating:
    - You have the right to data portability.
    - You can ask for your data in a machine-readable file to take to another service.
    - On request, your data will be transmitted directly to another controller.
    - Portability | Get your data in a reusable format or have it sent elsewhere
    - You have the right to - receive your information in a structured, commonly used, machine-readable format
    - "Right to portability (Art. 20 GDPR): you may move the data that you gave us to a different provider."
    - 10.6 Porting. Subscribers are entitled to a portable copy of their personal data.
    - We won't stand in your way if you use your right to take your data to a competitor.
    - Switching apps? You've a right to get your data as a CSV file and bring it with you.
    - You may access, correct, delete or port your personal information.
    - YOU MAY REQUIRE THAT YOUR DATA BE HANDED TO YOU OR A THIRD PARTY IN A MACHINE-READABLE FORMAT.
    - Where the processing rests on consent or on a contract and is carried out by automated means, the data subject may receive the personal data that he or she has provided in an interoperable format and transmit it to another controller without hindrance.
    - You can request the transfer of your personal data to you or to someone you choose, and we'll supply it in a common electronic format, though this right covers only information that you gave us and that we hold digitally.
    - European users have additional rights under the GDPR, which include the right to object, the right to restrict processing and the right to portability of their data, and may exercise them through the privacy dashboard.
    - So far as it is technically feasible and does not adversely affect the rights of others, you are entitled to have the Bank send your account data straight to another institution in a form that its systems can read.
    - The law gives you the right to obtain and reuse your personal data for your own purposes across different services, and our export tool, which produces a JSON file, is the quickest way to use it.
  contradicting:
    - You have no right to data portability.
    - We don't supply data in a machine-readable format or send it to other services.
    - Your data cannot be exported or moved to another provider.
    - Customers forfeit the right to port their information.
    - Taking your data to a competitor is prohibited.
    - We are under no obligation to honour Article 20 requests.
  falling-short:
    - We hope to offer an export tool in future.
    - You can print your profile page.
    - We may help you move to another provider if we choose.
  related:
    - We transfer your data to the United States.
    - Our app runs on portable devices.
    - You have the right to see the data that we hold about you.
    - This notice is available in other formats, such as large print.
    - Your data may pass to another controller if we are acquired.
    - We scan the machine-readable zone of your passport.
withdrawing-consent:
  stating:
    - You may withdraw your consent at any time.
    - You can change your mind and take back your permission whenever you like.
    - Consent can be revoked at any point, with effect for the future.
    - Withdrawal of consent | At any time, in Settings
    - You have the right to - withdraw consent at any time where we rely on it
    - "Right to revoke (Art. 7(3) GDPR): any consent that you have given may be revoked at any moment."
    - 10.7 Consent. Participants are always free to withdraw the consent that they gave.
    - Your consent isn't forever, and there's never a time when you can't withdraw it.
    - Said yes to our emails? You can withdraw that consent anytime using the link at the bottom.
    - Where we process data with your consent, you may retract it at any stage without giving a reason.
    - CONSENT MAY BE WITHDRAWN AT ANY TIME BY WRITING TO US.
    - Where processing is based on Article 6(1)(a) or Article 9(2)(a), you have the right to withdraw your consent at any time, without affecting the lawfulness of processing carried out on the basis of that consent before its withdrawal.
    - If we have asked for your permission to use your location or health data, you're free to cancel that permission whenever you wish, although some features may then stop working and what we did beforehand remains lawful.
    - You may at any time object to processing, ask for it to be restricted, or withdraw a consent that you previously gave, and doing so will not affect processing that we conduct on other lawful grounds.
    - The declaration of consent is voluntary and may be revoked, in whole or in part, at any time and at no cost by notice to the controller, whereupon the data concerned will cease to be processed for that purpose.
    - We set analytics cookies only if you agree, and you can withdraw your agreement at any time, as easily as you gave it, by opening the cookie panel from the foot of any page.
  contradicting:
    - You may not withdraw your consent.
    - Once given, your consent is irrevocable.
    - Your permission is permanent, even if you change your mind.
    - You waive the right to revoke consent.
    - Consent can be withdrawn only with our approval.
    - We will disregard any attempt to take back consent.
  falling-short:
    - You may withdraw consent within the first seven days only.
    - Consent can be withdrawn once a year, at renewal.
    - Contact us to discuss your consent.
  related:
    - We ask for your consent before sending marketing.
    - We may withdraw the service at any time.
    - You can withdraw money from your wallet whenever you like.
    - Children need a parent's consent to register.
    - We keep a record of when you gave consent.
    - We may change this policy at any time.
right-to-complain:
  stating:
    - You have the right to lodge a complaint with a supervisory authority.
    - If you're unhappy, you can complain to your local data protection regulator.
    - Complaints may be made to the CNIL.
    - Complaint | Raise it with the data protection authority in your country
    - You have the right to - complain to the Data Protection Commission
    - "Right to complain (Art. 77 GDPR): you may turn to the competent supervisory authority."
    - 11. Complaints. Data subjects are entitled to file a complaint with the Autoriteit Persoonsgegevens.
    - Nothing in this notice stops you from taking a complaint to a data protection authority.
    - Think we've mishandled your data? You can report us to the privacy watchdog where you live.
    - You may make a complaint at any time to the Information Commissioner's Office.
    - YOU MAY SUBMIT A GRIEVANCE TO YOUR NATIONAL DATA PROTECTION AUTHORITY.
    - Without prejudice to any other administrative or judicial remedy, you may complain to a supervisory authority, in particular in the Member State of your habitual residence, place of work or the alleged infringement, if you consider that the processing infringes the Regulation.
    - We'd appreciate the chance to sort out your concern first, but you don't have to give us one, and you're always entitled to go straight to the data protection authority in your country with a complaint.
    - European users can contact our Data Protection Officer with any concern, and also have the right to bring a complaint before their local authority for data protection, whose details are on the European Data Protection Board's website.
    - Our lead supervisory authority is the Swedish Authority for Privacy Protection, and you may address a complaint about our handling of personal data either to it or to its counterpart in the country where you live.
    - Should you believe that your rights have been violated, you may, in addition to seeking compensation in the courts, refer the matter by way of complaint to the Garante per la protezione dei dati personali.
  contradicting:
    - You have no right to complain to a supervisory authority.
    - You agree not to contact any data protection regulator about us.
    - Complaints to the authorities are prohibited.
    - Users waive the right in Article 77.
    - Our internal process is your sole remedy, to the exclusion of any regulator.
    - Our decision on a complaint is final and cannot be taken to a data protection authority.
  falling-short:
    - If you have a complaint, email our support team.
    - You may approach a regulator only with our written permission.
    - Unresolved complaints can be referred to our chosen arbitrator.
  related:
    - We notify the supervisory authority of data breaches where required.
    - We use your data to handle complaints about deliveries.
    - We are registered with the data protection authority under number Z48113.
    - We may disclose information to regulators.
    - You have the right to object to processing.
    - A supervisory authority is an independent public body set up by a Member State.
duty-to-provide:
  stating:
    - Our contract requires your address, and without it we can't deliver.
    - You must give us your tax number by law; otherwise we cannot pay you.
    - Providing this data is voluntary, and nothing happens if you don't.
    - Date of birth | Required by law | No account can be opened without it
    - "Do you have to give us data? Yes, an email is needed to enter the contract, or we can't register you."
    - You need to provide - your name and card details, which the contract requires - or we will have to cancel the order
    - 12. Obligation to provide data. Passport details are a statutory requirement, and boarding is refused if they are withheld.
    - No law or contract obliges you to answer the survey, and skipping it won't affect your service.
    - Fields with a star are needed to conclude your booking, so if you leave them blank it can't go through.
    - You aren't legally bound to give us a CV, but we can't consider your application without one.
    - DISCLOSURE OF YOUR CLAIMS HISTORY IS A CONDITION OF THE CONTRACT, AND FAILURE TO GIVE IT MAY VOID YOUR COVER.
    - Where we need to collect personal data by law or under the terms of our agreement with you, and you fail to supply it when asked, we may be unable to perform that agreement and may have to end the service, in which case we'll tell you.
    - Anti-money-laundering legislation obliges you to furnish proof of identity and address before a business relationship is established, and should you decline to do so the Bank may neither enter into nor continue that relationship.
    - The provision of your personal data is neither a statutory nor a contractual requirement and you are under no obligation to provide it, the only consequence of not doing so being that we cannot send you the newsletter.
    - Some information, like your email and payment method, is necessary for us to sign you up under our Terms, so you can't subscribe without it, while the rest of your profile is optional and leaving it empty costs you nothing.
    - Conferral of the data for the purposes in paragraph 3(a) is mandatory for performance of the contract, and refusal will make it impossible to supply the goods, whereas conferral for marketing is optional and refusal has no effect.
  contradicting:
    - We do not say whether you are required to provide your data.
    - We won't tell you what happens if you withhold information.
    - It is for you to guess which details are mandatory.
    - We are under no obligation to explain the consequences of not providing data.
    - Whether the law or the contract requires this data is left unstated.
    - The effects of refusing to give your details are confidential.
  falling-short:
    - Some fields are mandatory.
    - You are required by contract to give us your address.
    - Some features may work differently depending on what you share.
  related:
    - We collect the data that you provide when you register.
    - We may be required by law to provide data to the police.
    - We provide the service under our contract with you.
    - If you do not agree with this notice, please leave the site.
    - Our suppliers are contractually required to protect your data.
    - If you provide someone else's details, show them this notice.
automated-decisions:
  stating:
    - A computer scores your income against your debts, and a low score means we refuse the loan.
    - Premiums are set automatically from your age and claims record, so higher risk means a higher price.
    - Our system automatically blocks orders whose location and card country don't match.
    - Automated decision | Compares your selfie with your ID | No account if they differ
    - "Profiling: software ranks your payment history, and customers ranked lowest lose the option to pay later."
    - We make automated decisions to - check affordability from your bank transactions, which can lower your limit - spot unusual log-ins, which can lock your account
    - 13. Automated decision-making. Applications are screened by an algorithm on qualifications and test results, and those below the pass mark are rejected.
    - No person reviews the first decision; a model weighs your ratings and cancellations and may suspend you from the platform.
    - Our robot looks at how fast you drive and how hard you brake, and if it thinks you're risky your renewal will cost more.
    - Tenancy requests are decided solely by automated means, using rent-to-income ratio and past arrears, and may be declined as a result.
    - WE USE AUTOMATED PROFILING OF YOUR BETTING PATTERNS, SUCH AS RISING STAKES, WHICH CAN LEAD TO CLOSURE OF YOUR ACCOUNT.
    - The Bank takes decisions within the meaning of Article 22(1) by means of a statistical scoring procedure that considers income, existing liabilities, length of employment and repayment history, the result of which determines whether credit is granted and at what rate, and you may ask for human review.
    - To keep everyone safe, we run each payment through an automated fraud model that looks at the amount, your device and your recent activity, and if the risk looks too high the payment is declined and your card may be frozen until you contact us.
    - Eligibility for the benefit is determined without human intervention by rules that compare your declared household income with the statutory threshold, with the consequence that a claim above the threshold is refused, subject to your right to contest the outcome.
    - We build a profile from your purchases, returns and missed payments, giving most weight to the last twelve months, and use it to decide automatically whether you must pay in advance, which may significantly affect your ability to order.
    - Where it is necessary for entering into the policy, our underwriting engine evaluates your answers on health, occupation and smoking against actuarial tables and will, on that basis alone, accept you, add an exclusion or decline cover.
  contradicting:
    - We do not use automated decision-making or profiling.
    - Every decision about you is made by a person.
    - We make automated decisions but won't explain their logic or effects.
    - How our algorithm decides, and what follows for you, is a trade secret.
    - There are no decisions under Article 22 in our service.
    - We may profile you without telling you how or with what result.
  falling-short:
    - We may use automated decision-making, including profiling.
    - Some applications are assessed by an algorithm.
    - Automated tools may make decisions that affect you.
  related:
    - We automatically collect your IP address and browser type.
    - You can edit your profile at any time.
    - You have the right not to be subject to a decision based solely on automated processing.
    - Your subscription renews automatically.
    - Profiling means using personal data to evaluate aspects of a person.
    - Sales statistics help us make business decisions.
further-purposes:
  stating:
    - We will tell you before we use your data for a new purpose.
    - If we ever want to do something different with your information, you'll hear from us first.
    - Any further purpose will be notified to you in advance.
    - New purposes | We inform you before processing starts
    - We promise to - let you know beforehand if we plan to use your data for another reason
    - "Change of purpose: you will get prior notice explaining the new use and its legal basis."
    - 14. Further processing. The controller shall inform data subjects of any other purpose prior to processing for it.
    - We won't use your data for an unrelated purpose without telling you first.
    - No new use of your details begins until we have explained it to you.
    - Should our reasons for using your information change, we'll email you ahead of time and ask for consent where needed.
    - YOU WILL BE GIVEN NOTICE BEFORE YOUR DATA IS PROCESSED FOR ANY ADDITIONAL PURPOSE.
    - Where the Company intends to process personal data for a purpose other than that for which it was obtained, it will, before doing so and in accordance with Article 13(3), provide you with information on that purpose and any other relevant particulars.
    - We use your personal data only for the reasons for which we collected it, and if we need to use it for some other reason we'll write to you before we start, setting out what we plan and the legal ground that allows it.
    - As our product grows we may think of uses for your data that this page doesn't mention, and when that happens we'll update the page and send you a message at least 30 days before the new use takes effect.
    - Research data will not be reused in a later study having different aims unless participants have first been informed of those aims, of the applicable storage period and of their right to object.
    - Prior to any processing for purposes that go beyond those listed in Section 4, including following a merger or acquisition, we or our successor will bring the new purposes to your attention and give you an opportunity to opt out.
  contradicting:
    - We may use your data for new purposes without telling you.
    - We will not notify you before using your information for something else.
    - Purposes can change at any time, at our discretion and without notice.
    - You waive notice of any further processing.
    - We are under no obligation to announce new uses of your data.
    - You'll be told of a new purpose only after we have started using your data for it.
  falling-short:
    - We may try to let you know about new uses of your data.
    - Check this page now and then to see whether our purposes have changed.
    - Details of any further purposes are available if you ask.
  related:
    - For further information, contact us.
    - We will tell you before we change our prices.
    - We use your data for the purpose of delivering orders.
    - We'll let you know about new products if you opt in.
    - We will notify you of a data breach where the law requires.
    - Our processors may not use your data for their own purposes.
_boilerplate:
  - Privacy Notice
  - Last updated 4 March 2025
  - Table of contents
  - The short version
  - What we collect
  - Cookies and similar technologies
  - Your rights and choices
  - Children
  - Security
  - Changes to this policy
  - International users
  - Category | Examples | Source
  - Back to top
  - Was this page helpful?
  - Your privacy matters to us.
  - Please read this notice carefully, together with our Terms of Service.
  - We've tried to keep the legal jargon to a minimum.
  - This policy covers our website, our mobile apps and our shops.
  - It does not cover products that have a notice of their own.
  - '"Personal data" means any information about an identified or identifiable person.'
  - '"Processing" covers anything done with data, from collecting to destroying it.'
  - Anonymous statistics are not personal data.
  - When you register, we collect your name, email address and password.
  - We receive your device type, operating system and language setting.
  - "Payment information: card type, last four digits and billing address."
  - You may choose to add a photo and a short biography.
  - If you log in with a social account, we get your public profile from it.
  - We do not knowingly collect information from children under 16.
  - We don't ask for details of your religion or political views.
  - Please don't put sensitive information in free-text boxes.
  - A cookie is a small text file that a site saves on your device.
  - Most browsers accept cookies by default.
  - Our emails may contain tiny images known as pixels.
  - We do not currently respond to Do Not Track signals.
  - Data is encrypted in transit and at rest.
  - No method of transmission over the internet is completely secure.
  - You are responsible for keeping your password secret.
  - We recommend that you turn on two-factor authentication.
  - Our staff are trained in confidentiality every year.
  - We test our systems regularly for weaknesses.
  - We hold an ISO 27001 certificate.
  - Our site contains links to sites that we do not run.
  - We encourage you to read the privacy policy of every site that you visit.
  - Think carefully before you post in a public forum.
  - We may revise this statement from time to time.
  - The date at the top shows when it last changed.
  - Earlier versions are in our archive.
  - If a translation differs from the English text, the English text prevails.
  - This notice is not part of any contract of employment.
  - We may ask for proof of who you are before acting on a request.
  - Complex requests can take up to two more months.
  - We will not treat you differently for making a privacy request.
  - California residents should see the supplement below.
  - Nevada law gives its residents separate choices.
  - If your school or employer gave you this account, its own policies also apply.
  - Some features are not available in every country.
  - You can choose a dark theme in Settings.
  - Standard message and data rates may apply.
  - We follow the principles of fairness, transparency and data minimisation.
  - We build privacy into our products from the start.
  - The table below gives more detail.
  - See the next section to learn more.
  - Words in bold are explained in the glossary.
  - Let us know if your details change.
  - We will never ask for your password by phone.
  - Thanks for reading this far!
  - All rights reserved.
  - Terms | Accessibility | Careers | Press
  - Download this notice as a PDF.
  - Accept all cookies or manage preferences
