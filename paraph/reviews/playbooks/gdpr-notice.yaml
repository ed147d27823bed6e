name: gdpr-notice
version: 2
title: Privacy notice (GDPR Article 13)
description: >
  Lists what Article 13 of Regulation (EU) 2016/679 requires a controller to tell people when it
  collects personal data from them. Data from other sources falls under Article 14, which asks for
  more. A starting point for your own policy, not legal advice.
language: english
keywords:
  - privacy | cookie* | personal data | personal information | data subject*
  - your personal | your data | your information | your rights | your consent
  - we collect | we use | we process | we share | we may | contact us

facts:
  - id: outside-eu
    question: Is the controller established outside the EU, so that it needs a representative?
  - id: dpo
    question: Has the controller a data protection officer?
  - id: legitimate-interests
    question: Does any of the processing rest on legitimate interests?
  - id: consent
    question: Does any of the processing rest on consent?
  - id: shared
    question: Is personal data disclosed to anyone else, processors included?
  - id: transfers
    question: Will personal data go outside the EEA, or to an international organisation?
  - id: automated-decisions
    question: Are decisions with legal or similar effects made by automated means alone?
  - id: further-purposes
    question: Will the data be used for a purpose other than the one it is collected for?

requirements:
  - id: controller-identity
    title: The controller is named
    statement: The notice gives the identity of the controller.
    position: required
    severity: critical
    source: GDPR Article 13(1)(a)
    guidance: Look for a legal entity, not a brand. In a group, it should be clear which one.
    examples:
      - Example Ltd is the data controller responsible for your personal data.
      - This policy describes how Example Inc. acts as the controller of your information.
    suggested_wording: "[Legal name], of [address], is the controller of your personal data."

  - id: controller-contact
    title: The controller can be contacted
    statement: The notice gives the controller's contact details.
    position: required
    severity: high
    source: GDPR Article 13(1)(a)
    guidance: More than one way is best, such as a postal address and an email address.
    examples:
      - If you have questions about this privacy notice, contact us by email at privacy@example.com or write to our address, 1 High Street, Dublin.
      - You can contact our privacy team by post at 1 High Street, Dublin, or by telephone on +353 1 555 0100.
    suggested_wording: You can reach us at [postal address] or [email address].

  - id: representative
    title: The representative in the EU is named
    statement: The notice gives the identity and contact details of the controller's EU representative.
    position: required
    severity: medium
    source: GDPR Articles 13(1)(a) and 27
    when: {outside-eu: yes}
    guidance: A controller that is established in the EU needs none.
    examples:
      - We have appointed Example Services BV as our representative in the European Union, at Kade 1, Utrecht, or eu@example.com.
    suggested_wording: Our representative in the EU is [name], at [address and email address].

  - id: dpo-contact
    title: The data protection officer can be contacted
    statement: The notice gives the contact details of the data protection officer.
    position: required
    severity: medium
    source: GDPR Article 13(1)(b)
    when: {dpo: yes}
    guidance: An address that reaches the officer is enough. No name is needed.
    examples:
      - You can email our Data Protection Officer (DPO) at dpo@example.com.
    suggested_wording: You can write to our data protection officer at [address].

  - id: purposes
    title: The purposes are given
    statement: The notice gives the purposes for which personal data is processed.
    position: required
    severity: critical
    source: GDPR Article 13(1)(c)
    guidance: Each should be specific enough for a reader to foresee what will be done.
    examples:
      - We use your personal data for the purposes of opening your account, delivering your orders and taking payment.
      - We use your information to provide the services that you order, to improve them by fixing faults, and to communicate with you about your account.
    suggested_wording: We use your [type of data] to [specific purpose].

  - id: legal-basis
    title: The legal basis is given
    statement: The notice gives the legal basis for the processing.
    position: required
    severity: critical
    source: GDPR Article 13(1)(c)
    guidance: A list of all the bases is weak. Each purpose should be tied to its own.
    examples:
      - Our lawful bases are the performance of a contract for orders, legal obligation for tax records, legitimate interests for fraud checks and consent for newsletters.
      - The legal basis on which we rely to process your personal data for billing is Article 6(1)(b) of the GDPR.
    suggested_wording: For [purpose], our legal basis is [a ground in Article 6(1) of the GDPR].

  - id: legitimate-interests
    title: The legitimate interests are named
    statement: The notice says which legitimate interests the processing serves.
    position: required
    severity: high
    source: GDPR Article 13(1)(d)
    when: {legitimate-interests: yes}
    guidance: Citing the basis is not enough. It must say what the interests are.
    examples:
      - We have a legitimate interest in preventing fraud and keeping our systems secure.
    suggested_wording: We do this because of our legitimate interest in [interest].

  - id: recipients
    title: The recipients are given
    statement: The notice gives the recipients of the personal data, or their categories.
    position: required
    severity: high
    source: GDPR Article 13(1)(e)
    when: {shared: yes}
    guidance: Processors and group companies are recipients too. "Partners" alone says too little.
    examples:
      - We may share your personal data with these recipients, namely our payment processor, our couriers and the tax authority.
      - We disclose information to our affiliates, and to third parties that are our hosting vendors and email service providers.
    suggested_wording: We pass your [type of data] to [names, or precise categories], to [purpose].

  - id: transfers
    title: Transfers abroad are disclosed
    statement: The notice says that personal data is transferred to a third country.
    position: required
    severity: high
    source: GDPR Article 13(1)(f)
    when: {transfers: yes}
    guidance: It should name the countries, and say whether an adequacy decision covers them.
    examples:
      - We transfer and store your data outside the European Economic Area, in India and Singapore, countries for which there is no adequacy decision.
    suggested_wording: >
      We send your data to [country], which the European Commission [has, has not] found to protect
      it adequately.

  - id: transfer-safeguards
    title: The ground for each transfer is given
    statement: >
      The notice gives the adequacy decision or the safeguards for a transfer, and how to get a copy
      of the safeguards.
    position: required
    severity: medium
    source: GDPR Article 13(1)(f)
    when: {transfers: yes}
    guidance: The way to get a copy is often left out.
    examples:
      - For international transfers we rely on the European Commission's standard contractual clauses, of which you may request a copy at privacy@example.com.
    suggested_wording: The transfer rests on [adequacy decision, or safeguard]. For a copy, write to [address].

  - id: retention
    title: The storage period is given
    statement: The notice says how long personal data is stored, or the criteria that decide this.
    position: required
    severity: high
    source: GDPR Article 13(2)(a)
    guidance: '"As long as necessary" alone gives a reader no way to work out the period.'
    examples:
      - We retain personal data for as long as you are a customer, and invoices for the ten years that tax law demands.
      - We keep your information for a retention period of six years, and then delete it.
    suggested_wording: We keep your [type of data] for [period] after [event], and then delete it.

  - id: right-of-access
    title: The right of access is explained
    statement: The notice tells people of their right to access their personal data.
    position: required
    severity: high
    source: GDPR Article 13(2)(b)
    guidance: For this and each other right, see that the notice says how to use it.
    examples:
      - You have the right to access the data that we hold about you, and to request a copy.
    suggested_wording: You may ask what data we hold about you, and for a copy, at [address].

  - id: right-to-rectification
    title: The right to rectification is explained
    statement: The notice tells people of their right to rectification of their personal data.
    position: required
    severity: medium
    source: GDPR Article 13(2)(b)
    guidance: It covers completing data as well as correcting it.
    examples:
      - If your data is inaccurate or incomplete, you have the right to have us correct or rectify it.
    suggested_wording: You may have us correct or complete your data.

  - id: right-to-erasure
    title: The right to erasure is explained
    statement: The notice tells people of their right to erasure of their personal data.
    position: required
    severity: high
    source: GDPR Article 13(2)(b)
    guidance: A way to close an account is not the same as this right.
    examples:
      - You have the right to ask us to delete or erase your data.
    suggested_wording: You may have us erase your data, for example when we no longer need it.

  - id: right-to-restriction
    title: The right to restriction is explained
    statement: The notice tells people of their right to restriction of processing.
    position: required
    severity: medium
    source: GDPR Article 13(2)(b)
    guidance: Notices that were written for other laws often lack it.
    examples:
      - You have the right to restrict or limit the processing of your data.
    suggested_wording: You may have us pause our use of your data, for example while we check it.

  - id: right-to-object
    title: The right to object is explained
    statement: The notice tells people of their right to object to processing.
    position: required
    severity: high
    source: GDPR Article 13(2)(b)
    guidance: Article 21(4) asks that it be shown clearly, and apart from other information.
    examples:
      - You have a right to object when we process your data, including for direct marketing.
    suggested_wording: >
      You may object to any use of your data that rests on legitimate interests or a public task. If
      you object to direct marketing, we will stop.

  - id: right-to-portability
    title: The right to portability is explained
    statement: The notice tells people of their right to data portability.
    position: required
    severity: medium
    source: GDPR Article 13(2)(b)
    guidance: The right arises for automated processing that rests on consent or a contract.
    examples:
      - You have the right to receive your data in a structured, commonly used, portable, machine-readable format, and to transmit it to another controller.
    suggested_wording: >
      You may have the data that you gave us in a structured, commonly used, machine-readable form, and
      have it sent to someone else.

  - id: withdrawing-consent
    title: Consent can be withdrawn
    statement: The notice tells people that they may withdraw their consent at any time.
    position: required
    severity: high
    source: GDPR Article 13(2)(c)
    when: {consent: yes}
    guidance: It should add that what was done before the withdrawal stays lawful.
    examples:
      - Where we rely on consent, you have the right to withdraw it at any time, without affecting the lawfulness of earlier processing.
    suggested_wording: >
      You may take back your consent whenever you like, by [means]. What we did before then stays
      lawful.

  - id: right-to-complain
    title: The right to complain is explained
    statement: The notice tells people of their right to lodge a complaint with a supervisory authority.
    position: required
    severity: high
    source: GDPR Article 13(2)(d)
    guidance: It must not depend on complaining to the controller first.
    examples:
      - You may complain to the data protection authority or regulator where you live.
    suggested_wording: >
      You may complain to a data protection authority, such as the one where you live or work.

  - id: duty-to-provide
    title: It says whether data must be given
    statement: >
      The notice says whether the law or a contract requires people to provide their data, and what
      follows if they do not.
    position: required
    severity: medium
    source: GDPR Article 13(2)(e)
    guidance: Look for both parts, which are often left out.
    examples:
      - Our contract requires you to provide your address, and if you do not provide this information we will not be able to provide the service.
      - Providing a phone number is optional, but proof of identity is mandatory by law, and without it we cannot open an account.
    suggested_wording: >
      You must give us [data] because [the law, our contract] requires it. Without it we cannot
      [consequence].

  - id: automated-decisions
    title: Automated decisions are explained
    statement: >
      The notice discloses automated decision-making, including profiling, with its logic and its
      consequences.
    position: required
    severity: high
    source: GDPR Article 13(2)(f)
    when: {automated-decisions: yes}
    guidance: A bare mention is not enough. A reader should learn what counts, and what can follow.
    examples:
      - We make automated decisions about you, based on profiling that scores your income against your debts, and a low score has the significant effect that credit is refused.
    suggested_wording: >
      A program decides [matter] from [main factors], which can mean [consequence]. You may ask for a
      person to look at it again.

  - id: further-purposes
    title: A new purpose is announced first
    statement: The notice tells people of any further purpose before their data is processed for it.
    position: required
    severity: medium
    source: GDPR Article 13(3)
    when: {further-purposes: yes}
    guidance: >
      The duty is to tell people before the new use begins, and a later notice can do that. A purpose
      that is already planned belongs in this one.
    examples:
      - If we want to use your data for a new or different purpose, we will first notify you of that purpose, and of how it affects retention and your rights.
    suggested_wording: >
      Before we use your data for anything else, we will tell you the purpose, how long we will keep
      it and your rights.
