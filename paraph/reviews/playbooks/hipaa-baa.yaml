name: hipaa-baa
version: 1
title: Business associate agreement (HIPAA)
description: >
  Takes the side of the covered entity. It lists what 45 CFR 164.504(e)(2) requires of a contract
  with a business associate, with the reporting duties of the Security and Breach Notification
  Rules. State law may ask for more. A starting point for your own policy, not legal advice.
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
    position: required
    severity: high
    source: 45 CFR 164.504(e)(2)(i)
    guidance: >
      The rule is that the contract must not authorise such a use, so silence can comply: read the
      permitted uses. Its own management and administration, and data aggregation, are the exceptions.
    examples:
      - Business Associate shall not use PHI in a manner that would violate Subpart E or HIPAA if done by Covered Entity.
    suggested_wording: >
      Apart from any management, administration or data aggregation that this Agreement allows,
      Business Associate shall do nothing with PHI that the Privacy Rule forbids Covered Entity to do.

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
      - Business Associate will protect PHI with safeguards that are administrative, physical and technical.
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
      - Business Associate shall meet the applicable requirements of the HIPAA Security Rule.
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
      - Business Associate will notify Covered Entity of any unauthorized use or disclosure of PHI of which it becomes aware.
      - Business Associate will report any use or disclosure not permitted by this BAA.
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
      - Business Associate will notify Covered Entity of a Breach of Unsecured PHI without unreasonable delay after discovery.
    suggested_wording: >
      Business Associate shall report a breach of unsecured PHI without unreasonable delay, and
      within [five] days of discovering it, with the details that 45 CFR 164.410(c) lists.

  - id: report-security-incidents
    title: Security incidents are reported
    statement: The business associate reports any security incident of which it becomes aware.
    position: required
    severity: medium
    source: 45 CFR 164.314(a)(2)(i)(C)
    when: {electronic: yes}
    guidance: A standing notice of failed attempts, such as port scans, is common.
    examples:
      - Business Associate will notify Covered Entity of any successful Security Incident.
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
      - Business Associate will require each Subcontractor or agent that receives PHI to sign a written agreement at least as protective as this BAA.
    suggested_wording: >
      Before a subcontractor handles PHI, Business Associate shall bind it in writing to every
      restriction and condition of this Agreement.

  - id: access
    title: Individuals can get their information
    statement: The business associate makes the information available for an individual's access.
    position: required
    severity: medium
    source: 45 CFR 164.504(e)(2)(ii)(E) and 164.524
    guidance: You have 30 days to act on a request, so its period must be shorter.
    examples:
      - Business Associate will provide access to PHI in a Designated Record Set, so that an Individual may inspect and copy it under 45 CFR 164.524.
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
      - Business Associate will amend PHI in a Designated Record Set as Covered Entity directs under 45 CFR 164.526.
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
      - Business Associate will document its disclosures of PHI, and provide an accounting under 45 CFR 164.528.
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
      - To the extent that Business Associate performs Covered Entity's obligations under Subpart E, it will comply with Subpart E.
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
      - Business Associate will make its records available to HHS for determining compliance with HIPAA.
    suggested_wording: >
      Business Associate shall open its practices, books and records on PHI to the Secretary of
      Health and Human Services, so that Covered Entity's compliance can be judged.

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
      - Upon termination or expiration of this BAA, Business Associate will return or destroy all PHI.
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
      - Where return or destruction is infeasible, this BAA continues to apply for as long as Business Associate retains the PHI.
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
      - A material breach that is not cured after notice entitles Covered Entity to terminate this BAA.
    suggested_wording: >
      Covered Entity may end this Agreement, and the services that depend on it, on finding that
      Business Associate has broken a material term.
