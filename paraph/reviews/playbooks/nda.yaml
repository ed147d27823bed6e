# The shipped weights are tied to each id and statement: rewording one detaches its precedent.
name: nda
version: 2
title: Non-disclosure agreement
description: >
  Takes the side of the party that discloses information. Terms that protect it are required, terms
  that narrow what is protected are forbidden, and the customary allowances to the recipient are
  noted. A starting point for your own policy, not legal advice.
language: english
keywords: [confidential*, disclos*, non-disclosure, proprietary, secre*, evaluation material*, recipient*, receiving party]

requirements:
  - id: marking-required
    title: Only marked information is protected
    statement: Information is confidential only if the discloser expressly identifies it as such.
    position: forbidden
    severity: high
    source: Customary practice (definition)
    guidance: >
      One forgotten label would leave a secret unprotected. Look for a definition that also covers
      whatever a reasonable person would take to be confidential.
    examples:
      - Confidential Information means only material that bears a confidential mark or legend.
      - Spoken disclosures count only if designated confidential and confirmed in writing.
    suggested_wording: >
      Information is Confidential Information whether or not it is marked, if its nature or the
      way it was shared would lead a reasonable person to treat it as confidential.

  - id: technical-information-only
    title: Only technical information is protected
    statement: The definition of confidential information covers technical information alone.
    position: forbidden
    severity: high
    source: Customary practice (definition)
    guidance: Prices, customers and plans need as much protection as designs and code.
    examples:
      - Confidential Information means the technical data, drawings and know-how listed in the annex.
    suggested_wording: >
      Confidential Information covers commercial, financial, legal, personnel and technical
      matters alike.

  - id: oral-information-covered
    title: Spoken information is covered
    statement: Information that is given by word of mouth can be confidential.
    position: required
    severity: medium
    source: Customary practice (definition)
    guidance: >
      Much is said in meetings and never written down. Check whether cover depends on a written
      summary, and whether your people would in fact send one.
    examples:
      - This applies to information shared in writing, orally, visually or in any other form.
    suggested_wording: >
      Information is protected however it is shared, whether in writing, orally, on screen or
      during a visit.

  - id: use-limited-to-purpose
    title: Use is limited to the purpose
    statement: The recipient may use confidential information only for the agreed purpose.
    position: required
    severity: critical
    whose: theirs
    source: Customary practice (use)
    guidance: >
      A duty of secrecy alone leaves the recipient free to exploit what it learns. Check that the
      purpose is defined, and narrowly.
    examples:
      - The Recipient shall use the information solely for the Purpose and for nothing else.
    suggested_wording: >
      The Recipient shall use Confidential Information for the Purpose only, and never for its own
      or anyone else's gain.

  - id: sharing-with-employees
    title: Sharing with employees
    statement: The recipient may share confidential information with some of its employees.
    position: optional
    severity: low
    source: Customary practice (disclosure)
    guidance: Usual. It should reach only those who need to know and who are bound to secrecy.
    examples:
      - The Recipient may tell those of its employees and officers who need to know.
    suggested_wording: >
      The Recipient may share Confidential Information with employees who need it for the Purpose
      and who owe it a duty of confidence.

  - id: sharing-with-third-parties
    title: Sharing with outsiders
    statement: >
      The recipient may share confidential information with some outsiders, such as advisers,
      consultants or agents.
    position: optional
    severity: medium
    source: Customary practice (disclosure)
    guidance: >
      Usual for professional advisers. Check who else is included, and that the recipient answers
      for what they do.
    examples:
      - The Recipient may tell its professional advisers, consultants, agents and affiliates.
    suggested_wording: >
      The Recipient may share Confidential Information with its lawyers and accountants, and
      answers for their acts as for its own.

  - id: notice-of-compelled-disclosure
    title: Notice of compelled disclosure
    statement: >
      The recipient must tell the discloser when a law, court or regulator requires it to reveal
      confidential information.
    position: required
    severity: high
    whose: theirs
    source: Customary practice (disclosure)
    guidance: Without notice you have no chance to object or to seek a protective order.
    examples:
      - If a court order or the law compels disclosure, the Recipient shall promptly notify the Discloser.
    suggested_wording: >
      If a law, court or regulator requires the Recipient to reveal Confidential Information, it
      shall notify the Discloser first where that is lawful, and reveal no more than it must.

  - id: agreement-itself-confidential
    title: The agreement and the talks are secret
    statement: The recipient must not reveal that the agreement exists or that talks are being held.
    position: optional
    severity: low
    source: Customary practice (scope)
    guidance: Make this required for a sale, merger or financing, where news of talks can do harm.
    examples:
      - Neither party shall reveal the existence or terms of this Agreement or of their discussions.
    suggested_wording: >
      Neither party shall reveal the existence of this Agreement, its terms, or the fact that
      discussions are taking place.

  - id: no-reverse-engineering
    title: No reverse engineering
    statement: The recipient must not reverse engineer anything that embodies confidential information.
    position: required
    severity: low
    whose: theirs
    source: Customary practice (use)
    guidance: Matters when samples, prototypes or software change hands; otherwise it can be waived.
    examples:
      - The Recipient shall not reverse engineer, decompile or disassemble any sample or software.
    suggested_wording: >
      The Recipient shall not reverse engineer, decompile, take apart or analyse anything that the
      Discloser supplies.

  - id: independent-development
    title: Independent development is allowed
    statement: The recipient may develop similar information by its own independent work.
    position: optional
    severity: low
    source: Customary practice (exclusions)
    guidance: A usual exclusion. The recipient should have to prove it from its records.
    examples:
      - This does not cover information that the Recipient develops independently.
    suggested_wording: >
      These duties do not cover what the Recipient's records show it developed independently.

  - id: third-party-sources
    title: Other sources are allowed
    statement: The recipient may obtain similar information from a third party.
    position: optional
    severity: low
    source: Customary practice (exclusions)
    guidance: A usual exclusion. It should cover only sources that were free to pass it on.
    examples:
      - This does not cover information lawfully received from a third party without restriction.
    suggested_wording: >
      These duties do not cover what the Recipient lawfully receives from a third party who is
      free to share it.

  - id: no-licence-granted
    title: No rights pass to the recipient
    statement: The agreement gives the recipient no licence or other right in the confidential information.
    position: required
    severity: medium
    source: Customary practice (ownership)
    guidance: Prevents a later claim that sharing the information implied a licence.
    examples:
      - The information remains the property of the Discloser, and no licence is granted or implied.
    suggested_wording: >
      Confidential Information stays the Discloser's property. Sharing it grants no licence or
      other right, express or implied.

  - id: return-or-destroy
    title: Return or destruction at the end
    statement: The recipient must return or destroy confidential information when the agreement ends.
    position: required
    severity: high
    whose: theirs
    source: Customary practice (end of the agreement)
    guidance: >
      A duty that arises only on request does not count, since somebody has to remember to ask.
      If that is enough for you, approve with a comment.
    examples:
      - On termination of this Agreement the Recipient shall return or destroy all the information.
    suggested_wording: >
      When this Agreement ends, or earlier on request, the Recipient shall return or destroy all
      Confidential Information within 14 days and confirm in writing that it has.

  - id: copies-allowed
    title: Copying is allowed
    statement: The recipient may make copies of some confidential information in some circumstances.
    position: optional
    severity: low
    source: Customary practice (use)
    guidance: Copies should be limited to what the purpose needs, and protected like the original.
    examples:
      - The Recipient may copy or reproduce the information only as far as the Purpose requires.
    suggested_wording: >
      The Recipient may make the copies that the Purpose needs, and shall protect them as it does
      the originals.

  - id: no-solicitation
    title: No soliciting of the discloser's people
    statement: The recipient must not solicit some of the discloser's employees or other representatives.
    position: optional
    severity: medium
    source: Customary practice (restrictions)
    guidance: >
      Useful where the recipient will meet key staff. In a mutual agreement it binds you too, and
      some jurisdictions limit it.
    examples:
      - For twelve months the Recipient shall not solicit, entice or hire any employee of the Discloser.
    suggested_wording: >
      For twelve months the Recipient shall not solicit any employee of the Discloser whom it met
      through the Purpose. A public advertisement is not solicitation.

  - id: obligations-survive
    title: Duties outlast the agreement
    statement: Some of the recipient's duties continue after the agreement ends.
    position: required
    severity: high
    whose: theirs
    source: Customary practice (end of the agreement)
    guidance: >
      Otherwise ending the agreement frees the recipient to disclose. Check that the period is as
      long as the information stays valuable.
    examples:
      - The duties of confidence survive the expiry or termination of this Agreement.
    suggested_wording: >
      The Recipient's duties survive for five years after this Agreement ends, and for a trade
      secret for as long as it remains one.

  - id: retention-allowed
    title: The recipient may keep something
    statement: >
      The recipient may keep some confidential information even after it has returned or destroyed
      the rest.
    position: optional
    severity: medium
    source: Customary practice (end of the agreement)
    guidance: Usual for backups and legal records. Whatever is kept should stay confidential.
    examples:
      - The Recipient may retain one archival copy, and routine backups, to comply with the law.
    suggested_wording: >
      The Recipient may keep only what the law requires it to keep, and this Agreement goes on
      applying to it.
