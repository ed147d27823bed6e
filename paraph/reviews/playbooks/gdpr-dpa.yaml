name: gdpr-dpa
version: 2
title: Data processing agreement (GDPR Article 28)
description: >
  Takes the side of the controller. It lists what Article 28(3) of Regulation (EU) 2016/679 requires
  of a contract with a processor, with the duties of other articles that it draws in. Review the
  annexes and any cover page with the terms. A starting point for your own policy, not legal advice.
language: english
keywords: [processor*, subprocessor*, controller*, data subject*, personal data, dpa, processing]

facts:
  - id: subprocessors
    question: May the processor pass any of the work to another processor?
  - id: transfers
    question: May personal data go outside the EEA, or to an international organisation?

requirements:
  - id: subject-and-duration
    title: Subject matter and duration are set out
    statement: The agreement sets out the subject matter of the processing and its duration.
    position: required
    severity: medium
    source: GDPR Article 28(3), first sentence
    guidance: >
      This is usually in an annex or on a cover page. A heading over an empty field does not count.
    examples:
      - The subject matter and duration of the processing are described in the annex.
      - "Subject matter of the processing: the services provided under the Agreement. Duration of processing: the term of the Agreement, until the data is deleted."
      - The details of the processing, including its subject matter and duration, are set out in the schedule.
    suggested_wording: >
      The processing concerns [the service], and lasts from [date] until the Processor has returned
      or deleted the Personal Data.

  - id: nature-and-purpose
    title: Nature and purpose are set out
    statement: The agreement sets out the nature and purpose of the processing.
    position: required
    severity: medium
    source: GDPR Article 28(3), first sentence
    guidance: >
      Watch for purposes of the processor's own, such as improving its products. For those it would
      be a controller.
    examples:
      - "Nature and purpose of processing: storing and hosting data in order to provide the services."
      - The processing consists of collection, storage and analysis, and its purpose is the performance of the services under the Agreement.
      - The details of the processing, including its nature and purpose, are set out in the schedule.
    suggested_wording: >
      The Processor will [store, analyse, send] the Personal Data, for the sole purpose of [purpose].

  - id: data-types
    title: The types of personal data are listed
    statement: The agreement lists the types of personal data that are processed.
    position: required
    severity: medium
    source: GDPR Article 28(3), first sentence
    guidance: Compare the list with what you will really send, and see that it names any sensitive data.
    examples:
      - "Categories of personal data: name, email address, contact details and IP address."
      - The types of Personal Data processed are specified in the annex.
    suggested_wording: >
      The Personal Data consists of [types], and includes [no] special categories of data.

  - id: data-subjects
    title: The categories of data subjects are listed
    statement: The agreement lists the categories of people whose data is processed.
    position: required
    severity: medium
    source: GDPR Article 28(3), first sentence
    guidance: Think of staff, customers, their contacts and children.
    examples:
      - "Categories of data subjects: the Customer's employees, contractors, customers and end users."
      - The categories of Data Subjects are specified in the annex.
    suggested_wording: The Personal Data is about [the Controller's staff, customers, other groups].

  - id: controller-role
    title: The controller's duties and rights are set out
    statement: The agreement sets out the obligations and rights of the controller.
    position: required
    severity: low
    source: GDPR Article 28(3), first sentence
    guidance: >
      Its rights run through the whole agreement. Look for the clause that names it as controller
      and says what it answers for.
    examples:
      - As between the parties, the Customer acts as Controller, with the right to instruct the Vendor as Processor and the duty to do so lawfully.
      - The Customer decides how the data is processed, and is responsible for its lawfulness and for all notices and consents.
      - The Controller shall comply with its obligations under Data Protection Laws, and has the right to give instructions.
    suggested_wording: >
      The Controller decides the purposes and means of the processing, answers for its having a
      lawful basis, and may give further instructions at any time.

  - id: documented-instructions
    title: Processing follows documented instructions
    statement: The processor processes personal data only on the controller's documented instructions.
    position: required
    severity: critical
    source: GDPR Article 28(3)(a)
    guidance: >
      The only exception allowed is a duty under Union or Member State law. See that you can still
      give new instructions after signing.
    examples:
      - The Provider will process Personal Data only in accordance with the Customer's written instructions.
      - The Processor shall not process the data for any purpose other than as instructed in writing by the Controller.
    suggested_wording: >
      The Processor shall handle the Personal Data only as the Controller instructs in writing,
      unless Union or Member State law obliges it to do otherwise.

  - id: transfers-on-instructions
    title: Transfers abroad are under the controller's control
    statement: >
      Personal data is transferred to a third country only as the controller instructs or authorises.
    position: required
    severity: high
    source: GDPR Article 28(3)(a)
    when: {transfers: yes}
    guidance: >
      A general permission in the agreement is an instruction, so read how wide it is. Each transfer
      also needs a ground in Chapter V, such as an adequacy decision or standard clauses.
    examples:
      - The Processor shall not transfer Personal Data outside the EEA or to an international organisation without the Controller's prior written consent.
      - The Provider may transfer data to other countries only as the Customer authorizes in writing, under appropriate safeguards.
      - Any restricted international transfer is made only on the Customer's documented instructions, and is subject to the Standard Contractual Clauses.
    suggested_wording: >
      The Processor may send Personal Data outside the EEA, or to an international organisation,
      only where the Controller has so instructed in writing, and only in a way that Chapter V of
      the GDPR allows.

  - id: notice-of-legal-requirement
    title: Processing that the law compels is notified first
    statement: >
      If the law requires other processing, the processor informs the controller beforehand, unless
      that law prohibits it.
    position: required
    severity: medium
    source: GDPR Article 28(3)(a)
    guidance: The notice comes before the processing. Only a ban in that same law excuses it.
    examples:
      - Where required by law to process the data, the Vendor gives the Customer notice of the legal requirement first, unless that law prohibits it on important grounds of public interest.
      - The Processor will notify the Controller before it processes or discloses the data under any law, order, subpoena or demand of a government authority, unless that law forbids notice on important grounds of public interest.
    suggested_wording: >
      Before any processing that the law compels, the Processor shall tell the Controller what the
      law demands, unless that law forbids this for important reasons of public interest.

  - id: staff-confidentiality
    title: Staff are bound to confidentiality
    statement: The people authorised to process the personal data are bound by confidentiality.
    position: required
    severity: high
    source: GDPR Article 28(3)(b)
    guidance: The duty may come from a contract or a statute. It should reach temporary staff too.
    examples:
      - The Provider will ensure that its personnel are subject to confidentiality obligations.
      - All employees and contractors with access to Personal Data have signed written confidentiality agreements.
      - Persons authorized to process the data are under a duty to keep it confidential.
    suggested_wording: >
      The Processor shall let people handle the Personal Data only if a contract or a statute binds
      them to keep it confidential.

  - id: security-measures
    title: The data is kept secure
    statement: >
      The processor implements appropriate technical and organisational measures to secure the
      personal data.
    position: required
    severity: critical
    source: GDPR Articles 28(3)(c) and 32
    guidance: >
      Look for named measures, often in an annex, and for a bar on weakening them without your say.
    examples:
      - The Vendor shall implement appropriate technical and organizational measures to protect Personal Data against loss and unauthorized access.
      - The Processor shall take technical and organisational measures that ensure a level of security appropriate to the risk.
      - The Provider will maintain the technical and organizational security measures and safeguards that Article 32 requires, including those described in its security policy.
    suggested_wording: >
      The Processor shall take every measure that Article 32 of the GDPR requires, including those in
      [annex], and shall not weaken them without the Controller's written consent.

  - id: subprocessor-authorisation
    title: Sub-processors need written authorisation
    statement: >
      The processor engages a sub-processor only with the controller's prior written authorisation,
      specific or general.
    position: required
    severity: high
    source: GDPR Articles 28(3)(d) and 28(2)
    guidance: >
      This is needed even where none is planned. If the authorisation is general, ask for today's
      list.
    examples:
      - The Vendor has the Customer's general written authorization to engage Subprocessors, and may engage them only under it.
      - The Processor shall not appoint a Sub-processor or subcontract without the Controller's prior written consent.
      - The Customer agrees that the Provider may use the approved Subprocessors on its list, and others only with prior written approval.
    suggested_wording: >
      The Processor may use the sub-processors in [annex], and no other without the Controller's
      written authorisation, given in advance.

  - id: subprocessor-changes
    title: New sub-processors are announced and can be opposed
    statement: >
      The processor informs the controller before it adds or replaces a sub-processor, so that the
      controller can object.
    position: required
    severity: high
    source: GDPR Articles 28(3)(d) and 28(2)
    when: {subprocessors: yes}
    guidance: >
      A need for your consent to each one meets this too. A web page that changes without a message
      to you is weak notice. See what follows an objection.
    examples:
      - The Vendor must give advance notice whenever a new Subprocessor is added or one is replaced, so that the Customer can object.
      - The Provider will notify the Customer 30 days before any change of Sub-processors, and the Customer may object on reasonable grounds.
    suggested_wording: >
      The Processor shall write to the Controller [30] days before adding or replacing a
      sub-processor, and shall not go ahead while the Controller objects.

  - id: subprocessor-terms
    title: Sub-processors take on the same duties
    statement: The processor imposes the same data protection obligations on each sub-processor by contract.
    position: required
    severity: high
    source: GDPR Articles 28(3)(d) and 28(4)
    when: {subprocessors: yes}
    guidance: The Regulation asks for the same obligations. "Similar" ones may fall short.
    examples:
      - Every Subprocessor must sign a written agreement whose data protection terms are at least as protective as these.
      - Each Sub-processor is bound by contract to the same data protection obligations as the Processor.
    suggested_wording: >
      The Processor shall bind each sub-processor, in a written contract, to the same data
      protection duties that this Agreement puts on the Processor.

  - id: subprocessor-liability
    title: The processor answers for its sub-processors
    statement: The processor remains fully liable to the controller for its sub-processors.
    position: required
    severity: high
    source: GDPR Articles 28(3)(d) and 28(4)
    when: {subprocessors: yes}
    guidance: Read it beside any cap on liability in the main agreement.
    examples:
      - The Vendor is fully liable to the Customer for any Subprocessor's acts or omissions as for its own.
      - The Processor remains fully responsible to the Controller for each Sub-processor's performance of its obligations.
    suggested_wording: >
      If a sub-processor fails in its data protection duties, the Processor answers to the
      Controller for that in full.

  - id: data-subject-requests
    title: Help with data subjects' requests
    statement: The processor assists the controller to respond to requests from data subjects.
    position: required
    severity: high
    source: GDPR Article 28(3)(e)
    guidance: >
      You normally have one month to answer. Check how soon requests are passed on, and what the
      help costs.
    examples:
      - The Provider will give reasonable assistance in responding to Data Subject requests to exercise their rights.
      - The Processor will forward any request from an individual for access, rectification or erasure, and help the Controller to fulfil it.
    suggested_wording: >
      The Processor shall pass on any data subject's request at once, and give the technical and
      organisational help that the Controller needs to answer it in time.

  - id: security-assistance
    title: Help with the controller's own security duties
    statement: The processor assists the controller to comply with its own security obligations.
    position: required
    severity: medium
    source: GDPR Articles 28(3)(f) and 32
    guidance: This is apart from securing its own systems. One clause often covers Articles 32 to 36.
    examples:
      - The Processor shall assist the Controller in meeting its obligations under Articles 32 to 36.
      - The Provider will provide reasonable assistance with the Customer's obligations on security of processing.
    suggested_wording: >
      The Processor shall give the information and help that the Controller needs to meet Article 32
      of the GDPR.

  - id: breach-notice
    title: Breaches are reported without undue delay
    statement: The processor notifies the controller of a personal data breach without undue delay.
    position: required
    severity: critical
    source: GDPR Articles 28(3)(f) and 33(2)
    guidance: >
      Time should run from when it becomes aware, not from when it has confirmed the breach. The 72
      hours of Article 33(1) are yours, toward the authority; the processor has no fixed period.
    examples:
      - If it becomes aware of a Security Incident, the Vendor must notify the Customer at once.
      - The Processor shall inform the Controller of any Personal Data Breach without undue delay, and within 48 hours of becoming aware of it.
    suggested_wording: >
      Once it knows of a personal data breach, the Processor shall tell the Controller without undue
      delay, and within [24] hours at the latest.

  - id: breach-assistance
    title: Help with reporting a breach
    statement: >
      The processor assists the controller to report a personal data breach to the authority and the
      people affected.
    position: required
    severity: high
    source: GDPR Articles 28(3)(f), 33 and 34
    guidance: You will need the kind of breach, the numbers affected, the likely harm and the steps taken.
    examples:
      - The Provider will give timely information about the Security Incident, so that the Customer can meet its notification obligations to authorities and Data Subjects.
      - The Processor shall cooperate with and assist the Controller to investigate, mitigate and remedy the Personal Data Breach, and to report it to the supervisory authority and those affected.
      - The Processor shall assist the Controller in meeting its obligations under Articles 32 to 36.
    suggested_wording: >
      After a breach the Processor shall supply, as it learns them, the facts and the help that the
      Controller needs to notify the supervisory authority and the people affected under Articles 33
      and 34 of the GDPR.

  - id: impact-assessments
    title: Help with impact assessments
    statement: >
      The processor assists the controller with data protection impact assessments and prior
      consultation.
    position: required
    severity: medium
    source: GDPR Articles 28(3)(f), 35 and 36
    guidance: See that it covers consulting the supervisory authority as well as the assessment.
    examples:
      - The Provider will reasonably assist with any DPIA, and with consultations with supervisory authorities.
      - The Processor shall assist the Controller in meeting its obligations under Articles 32 to 36.
    suggested_wording: >
      The Processor shall help with any data protection impact assessment of the processing, and any
      consultation of a supervisory authority that follows.

  - id: delete-or-return
    title: Data is deleted or returned at the end
    statement: >
      When the services end, the processor deletes or returns the personal data, as the controller
      chooses.
    position: required
    severity: critical
    source: GDPR Article 28(3)(g)
    guidance: >
      The choice must be yours, and copies must go too. Only Union or Member State law can justify
      keeping any, so question an open-ended exception for backups.
    examples:
      - Once the Agreement terminates or expires, the Vendor must delete or return all Personal Data, as the Customer chooses, and delete existing copies.
      - When the services end, the Processor shall at the Customer's choice return or destroy the data, and destroy all copies unless Union or Member State law requires retention.
    suggested_wording: >
      When the services end, the Processor shall return or delete all the Personal Data, whichever
      the Controller chooses, and delete every copy that Union or Member State law does not make it
      keep.

  - id: compliance-information
    title: Compliance can be demonstrated
    statement: The processor makes available the information necessary to demonstrate its compliance.
    position: required
    severity: medium
    source: GDPR Article 28(3)(h)
    guidance: A yearly certificate may not answer your questions. Look for a right to ask for more.
    examples:
      - On request the Vendor must supply all information and records needed to verify its compliance.
      - The Provider will provide a copy of its audit reports and certifications, answer security questionnaires and give any other information necessary to demonstrate its compliance.
    suggested_wording: >
      On request, the Processor shall give the Controller whatever information it takes to show that
      Article 28 of the GDPR is met.

  - id: audits
    title: The controller may audit
    statement: The processor allows and contributes to audits and inspections by the controller or its auditor.
    position: required
    severity: high
    source: GDPR Article 28(3)(h)
    guidance: >
      Limits on notice and frequency are common. A clause that only ever gives you the processor's
      own reports does not allow an inspection.
    examples:
      - The Customer or an independent auditor that it chooses may conduct an audit or inspection of the Provider on reasonable notice, and the Provider will cooperate.
      - The Processor shall permit and contribute to audits by the Controller or its auditor, including on-site inspection of its facilities during business hours.
    suggested_wording: >
      The Controller, or an auditor that it appoints, may audit and inspect the processing, on the
      premises if need be, and the Processor shall co-operate.

  - id: unlawful-instructions
    title: Unlawful instructions are pointed out
    statement: >
      The processor immediately informs the controller if it believes that an instruction infringes
      data protection law.
    position: required
    severity: medium
    source: GDPR Article 28(3), second subparagraph
    guidance: It is often left out, or softened by a denial of any duty to check instructions.
    examples:
      - The Provider will immediately notify the Customer if, in its opinion, an instruction violates Data Protection Laws.
      - The Processor must warn the Controller at once about an instruction that it believes it cannot lawfully follow.
    suggested_wording: >
      If the Processor thinks that an instruction breaks the GDPR or other Union or Member State data
      protection law, it shall tell the Controller at once.
