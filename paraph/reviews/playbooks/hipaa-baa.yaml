name: hipaa-baa
version: 2
title: Business associate agreement (HIPAA)
description: >
  Takes the side of the covered entity. It lists what 45 CFR 164.504(e) and 164.314(a) require of a
  contract with a business associate, with the reporting duty of the Breach Notification Rule. State
  law may ask for more. A starting point for your own policy, not legal advice.
language: english
keywords: [business associate*, covered entit*, health information, phi, ephi, hipaa, hitech, baa]

facts:
  - id: electronic
    question: Will the business associate handle protected health information in electronic form?
  - id: delegated-duties
    question: Will it carry out any of the covered entity's own duties under the Privacy Rule?

requirements:
  - id: permitted-uses
    title: The permitted uses and disclosures are set out
    statement: >
      The agreement sets out how the business associate may use and disclose protected health
      information.
    position: required
    severity: critical
    source: 45 CFR 164.504(e)(2)(i)
    guidance: >
      They should be no wider than the services need. Look at any right to de-identify the
      information and use it for the business associate's own ends.
    examples:
      - Business Associate may use or disclose PHI as necessary to perform the services for Covered Entity.
    suggested_wording: >
      Business Associate may use and disclose PHI to provide [the services], and to the least extent
      that they need.

  - id: within-privacy-rule
    title: Nothing is allowed that the covered entity could not do
    statement: >
      The business associate may not use or disclose the information in a way that would violate the
      Privacy Rule if the covered entity did so.
    position: assumed
    severity: high
    source: 45 CFR 164.504(e)(2)(i)
    guidance: >
      The rule is that the contract must not authorise such a use, so silence complies. A right to sell
      the information, or to market with it, contradicts this. Its own management and administration,
      and data aggregation, are the exceptions.
    examples:
      - Business Associate shall not use or disclose PHI in a manner that would violate Subpart E or HIPAA if done by Covered Entity.
    suggested_wording: >
      Apart from any management, administration or data aggregation that this Agreement allows,
      Business Associate shall do nothing with PHI that the Privacy Rule forbids Covered Entity to do.

  - id: unprotected-own-disclosure
    title: No disclosure for its own purposes without the law's conditions
    statement: >
      The business associate may disclose the information for its own management or legal
      responsibilities even where no law requires it and the recipient has not promised
      confidentiality, limited use and notice of breaches.
    position: forbidden
    severity: high
    source: 45 CFR 164.504(e)(4)(ii)
    guidance: >
      A contract need not allow such disclosures at all. If it does, each must be required by law, or
      else the recipient must give all three promises. The notice of breaches is often left out. Mere
      use within the business associate needs none of them.
    examples:
      - Business Associate may use and disclose PHI for its proper management and administration, or to carry out its legal responsibilities.
      - Business Associate may disclose PHI for its own administration without obtaining assurances from the recipient.
    suggested_wording: >
      Business Associate may disclose PHI where necessary for its proper management and administration
      or its legal responsibilities only if the law requires the disclosure, or if it obtains
      reasonable assurances that the recipient will hold the PHI in confidence, use or disclose it only
      as the law requires or for the purpose for which it was given, and tell Business Associate of any
      breach of its confidentiality that the recipient learns of.

  - id: no-other-use
    title: No other use or disclosure
    statement: >
      The business associate uses or discloses the information only as the agreement permits or the
      law requires.
    position: required
    severity: critical
    source: 45 CFR 164.504(e)(2)(ii)(A)
    guidance: '"As permitted by law" is much wider than "as required by law".'
    examples:
      - Except as this BAA permits or as Required by Law, Business Associate will not use or disclose PHI.
    suggested_wording: >
      Business Associate shall make no use or disclosure of PHI except one that this Agreement allows
      or the law compels.

  - id: safeguards
    title: Appropriate safeguards are used
    statement: >
      The business associate uses appropriate safeguards to prevent any other use or disclosure of
      the information.
    position: required
    severity: critical
    source: 45 CFR 164.504(e)(2)(ii)(B)
    guidance: This covers paper and speech as well as electronic records.
    examples:
      - Business Associate will use appropriate administrative, physical and technical safeguards to prevent any use or disclosure of PHI that this BAA does not provide for.
    suggested_wording: >
      Business Associate shall keep safeguards that are fit to stop PHI, in any form, from being used
      or disclosed outside this Agreement.

  - id: security-rule
    title: The Security Rule is followed
    statement: The business associate complies with the Security Rule for electronic information.
    position: required
    severity: high
    source: 45 CFR 164.504(e)(2)(ii)(B) and 164.314(a)(2)(i)(A)
    when: {electronic: yes}
    guidance: A promise of "industry standard" security is not a promise to follow the rule.
    examples:
      - Business Associate will comply with Subpart C of 45 CFR Part 164 with respect to electronic PHI.
      - Business Associate shall meet the applicable requirements of the HIPAA Security Rule for electronic PHI.
    suggested_wording: For electronic PHI, Business Associate shall follow 45 CFR Part 164, Subpart C.

  - id: report-other-use
    title: Any other use or disclosure is reported
    statement: >
      The business associate reports any use or disclosure that the agreement does not provide for.
    position: required
    severity: high
    source: 45 CFR 164.504(e)(2)(ii)(C)
    guidance: It covers every such use that it knows of, whether or not that amounts to a breach.
    examples:
      - Business Associate will notify Covered Entity of any use or disclosure of PHI that is unauthorized by this BAA and of which it becomes aware.
      - Business Associate will report to Covered Entity any use or disclosure not permitted by this BAA.
    suggested_wording: >
      Within [five] days of learning of a use or disclosure of PHI that this Agreement does not
      allow, Business Associate shall report it to Covered Entity.

  - id: report-breaches
    title: Breaches are reported
    statement: The business associate reports breaches of unsecured protected health information.
    position: required
    severity: critical
    source: 45 CFR 164.504(e)(2)(ii)(C) and 164.410
    guidance: >
      Notice is due without unreasonable delay, and within 60 calendar days of discovery at most. Ask
      for far less: if it acts as your agent, its discovery starts your own 60 days.
    examples:
      - Business Associate will notify Covered Entity of a Breach of Unsecured PHI without unreasonable delay, and no later than 60 calendar days after discovery, as 45 CFR 164.410 requires.
      - Provider will promptly, and within ten days of discovery, give Customer notice of a Breach of Unsecured PHI that identifies each Individual affected.
    suggested_wording: >
      Business Associate shall report a breach of unsecured PHI to Covered Entity without unreasonable
      delay, and within [five] days of discovering it, with the details that 45 CFR 164.410(c)
      lists.

  - id: report-security-incidents
    title: Security incidents are reported
    statement: The business associate reports any security incident of which it becomes aware.
    position: required
    severity: medium
    source: 45 CFR 164.314(a)(2)(i)(C)
    when: {electronic: yes}
    guidance: A standing notice of failed attempts, such as port scans, is common.
    examples:
      - Business Associate will notify Covered Entity of any Security Incident, attempted or successful, of which it becomes aware.
    suggested_wording: >
      Business Associate shall tell Covered Entity of each security incident that it learns of.

  - id: subcontractors
    title: Subcontractors take on the same duties
    statement: >
      The business associate ensures that its subcontractors agree to the same restrictions and
      conditions.
    position: required
    severity: high
    source: 45 CFR 164.504(e)(2)(ii)(D)
    guidance: The rule asks for the same restrictions, in writing. "Similar" ones may fall short.
    examples:
      - Business Associate will require each Subcontractor or agent that receives PHI to agree in writing to the same restrictions and conditions that apply to Business Associate under this BAA.
    suggested_wording: >
      Before a subcontractor handles PHI, Business Associate shall bind it in writing to every
      restriction and condition of this Agreement.

  - id: subcontractor-security
    title: Subcontractors follow the Security Rule
    statement: >
      The business associate ensures that subcontractors that handle electronic information agree to
      comply with the Security Rule.
    position: required
    severity: high
    source: 45 CFR 164.314(a)(2)(i)(B) and 164.308(b)(2)
    when: {electronic: yes}
    guidance: >
      It takes a contract with each of them. Passing on all of the business associate's own duties is
      enough if those include the Security Rule. The older promise of "reasonable and appropriate
      safeguards" is not.
    examples:
      - In accordance with 45 CFR 164.308(b)(2), Business Associate will ensure that each Subcontractor that creates, receives, maintains or transmits electronic PHI agrees by written contract to comply with the Security Rule.
      - Provider will require every Subcontractor that handles ePHI to sign an agreement to comply with Subpart C of 45 CFR Part 164.
    suggested_wording: >
      Before a subcontractor creates, receives, maintains or transmits electronic PHI, Business
      Associate shall bind it to follow 45 CFR Part 164, Subpart C, by a written contract that meets
      45 CFR 164.314(a).

  - id: access
    title: Individuals can get their information
    statement: The business associate makes the information available for an individual's access.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(E) and 164.524
    guidance: You have 30 days to act on a request, so its period must be shorter.
    examples:
      - Business Associate will provide access to PHI in a Designated Record Set, so that an Individual may inspect and copy it under 45 CFR 164.524.
      - Provider will make PHI available to Customer as necessary to satisfy Customer's obligations under 45 CFR 164.524.
    suggested_wording: >
      Within [ten] days of a request, Business Associate shall supply the PHI that Covered Entity
      needs to meet 45 CFR 164.524.

  - id: amendment
    title: Information can be amended
    statement: >
      The business associate makes the information available for amendment, and incorporates
      amendments.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(F) and 164.526
    guidance: Look for both parts. The duty to make the change is often left out.
    examples:
      - Business Associate will make PHI in a Designated Record Set available for amendment, and incorporate any amendment that Covered Entity directs, under 45 CFR 164.526.
      - Provider will make PHI available to Customer for amendment, and make the amendments, in accordance with 45 CFR 164.526.
    suggested_wording: >
      Business Associate shall supply PHI for amendment under 45 CFR 164.526, and make each
      amendment that Covered Entity directs within [ten] days.

  - id: accounting
    title: Disclosures can be accounted for
    statement: >
      The business associate makes available the information required for an accounting of
      disclosures.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(G) and 164.528
    guidance: An accounting reaches back six years, so its records must too.
    examples:
      - Business Associate will document its disclosures of PHI, and make available the information required for an accounting under 45 CFR 164.528.
      - Provider will give Customer the information that it needs to answer an Individual's request for an accounting in accordance with 45 CFR 164.528.
    suggested_wording: >
      Business Associate shall log its disclosures of PHI, and within [ten] days of a request supply
      what Covered Entity needs to meet 45 CFR 164.528.

  - id: delegated-duties
    title: Delegated duties follow the Privacy Rule
    statement: >
      Where the business associate carries out an obligation of the covered entity under the Privacy
      Rule, it complies with the requirements that apply to that obligation.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(H)
    when: {delegated-duties: yes}
    guidance: This was added in 2013, so older forms lack it.
    examples:
      - To the extent that Business Associate performs Covered Entity's obligations under Subpart E, it will comply with the requirements of Subpart E that apply to Covered Entity in performing them.
      - Where Customer delegates a duty under the Privacy Rule to Provider, Provider will meet the requirements that apply to Customer in carrying it out.
    suggested_wording: >
      When it performs one of Covered Entity's duties under the Privacy Rule, Business Associate
      shall keep to the rules that would bind Covered Entity in performing it.

  - id: books-and-records
    title: Records are open to the Secretary
    statement: >
      The business associate makes its internal practices, books and records available to the
      Secretary of Health and Human Services.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(I)
    guidance: The access is the regulator's. If you want to audit too, that needs a clause of its own.
    examples:
      - Business Associate will make its internal practices, books and records on the use and disclosure of PHI available to the Secretary of HHS for determining compliance with HIPAA.
    suggested_wording: >
      Business Associate shall open its internal practices, books and records on PHI to the Secretary
      of Health and Human Services, so that Covered Entity's compliance can be judged.

  - id: return-or-destroy-phi
    title: Information is returned or destroyed at the end
    statement: >
      At termination the business associate returns or destroys the information where feasible, and
      keeps no copies.
    position: required
    severity: high
    source: 45 CFR 164.504(e)(2)(ii)(J)
    guidance: See who decides what is feasible, and that information held by subcontractors is covered.
    examples:
      - Upon termination or expiration of this BAA, Business Associate will, if feasible, return or destroy all PHI that it maintains in any form, and retain no copies.
      - When the Agreement ends, Provider will return all PHI to Customer or delete it, where feasible, and will not keep a copy in any form.
    suggested_wording: >
      When this Agreement ends, Business Associate shall return or destroy all PHI, wherever that is
      feasible, and keep no copy.

  - id: retained-phi-protected
    title: What cannot be returned stays protected
    statement: >
      If return or destruction is not feasible, the business associate extends the agreement's
      protections to the information and limits its further use.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(J)
    guidance: Further use is limited to whatever makes the return or destruction infeasible.
    examples:
      - Where return or destruction is infeasible, this BAA continues to apply for as long as Business Associate retains the PHI, and further uses and disclosures are limited to the purposes that make it infeasible.
    suggested_wording: >
      PHI that cannot feasibly be returned or destroyed stays under this Agreement, and may be used
      or disclosed only for the reason that it had to be kept.

  - id: termination-for-violation
    title: The covered entity may terminate for a violation
    statement: >
      The covered entity may terminate the agreement if it determines that the business associate
      has violated a material term.
    position: required
    severity: high
    source: 45 CFR 164.504(e)(2)(iii)
    guidance: A short time to cure is usual. See that you can end the main services agreement with it.
    examples:
      - Covered Entity may terminate this BAA if it determines that Business Associate has violated a material term, and the breach is not cured after notice.
      - Customer may end the Agreement at once on determining that Provider is in material breach of this BAA.
    suggested_wording: >
      Covered Entity may end this Agreement, and the services that depend on it, on finding that
      Business Associate has broken a material term.
