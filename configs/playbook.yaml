# An example of your own policy. Copy it, edit it, and use it with:
#
#   paraph review contract.pdf --playbook configs/playbook.yaml --party Recipient
#
# docs/playbooks.md describes every key.

name: inbound-nda          # Lower-case letters, digits and hyphens.
version: 1.0               # Any text. Each review keeps the exact playbook that it used.
title: NDA under which we receive information
description: Takes the side of the recipient.
language: english          # A document that is plainly in another is refused, unless forced.

# Answered at intake, as in `--fact hiring=no`. One that is left out excuses nothing.
facts:
  - id: hiring
    question: Do we recruit in the discloser's field?

requirements:
  # The first four have the id and statement of a requirement in the built-in `nda` playbook, so
  # the built-in reviewer reads them from its precedent. Everything else is yours to change.
  - id: independent-development
    title: We stay free to do our own work
    statement: The recipient may develop similar information by its own independent work.
    position: required     # required, forbidden, optional (only noted) or assumed (silence passes).
    severity: critical     # critical, high, medium or low. Failures are listed in this order.
    whose: ours            # ours, theirs, or a defined name. `--party` says which side we are.
    source: Contracting policy, section 2
    guidance: Without this, our own research could be called a breach.
    # Offered to the person who signs when the requirement is breached or missing.
    suggested_wording: >
      These duties do not cover information that the Recipient develops independently.

  - id: sharing-with-third-parties
    title: We may consult our advisers
    statement: >
      The recipient may share confidential information with some outsiders, such as advisers,
      consultants or agents.
    position: required
    severity: high
    whose: ours

  - id: retention-allowed
    title: We may keep backups and legal records
    statement: >
      The recipient may keep some confidential information even after it has returned or destroyed
      the rest.
    position: required
    severity: medium
    whose: ours

  - id: no-solicitation
    title: No limits on our hiring
    statement: The recipient must not solicit some of the discloser's employees or other representatives.
    position: forbidden
    severity: medium
    whose: ours
    when: {hiring: yes}    # Otherwise it is not applicable.

  # This one is new, so the built-in reviewer has no precedent for it. It offers the passages most
  # like the statement and the examples, and leaves the reading to you.
  - id: fixed-penalty
    title: No fixed penalty
    # Say what a document might say, without taking a side: `position` does that.
    statement: The recipient must pay a fixed sum for each breach.
    position: forbidden
    severity: critical
    whose: ours
    examples:
      - The Recipient shall pay liquidated damages of 10,000 euros for each breach.
      - "Penalty: any violation incurs a contractual fine."   # Quote text that holds ': '.

  # Code reads a requirement that has a `check`, whichever reviewer is used.
  - id: familiar-law
    title: A law that our advisers know
    statement: The agreement is governed by the law of England and Wales, or of Ireland.
    position: required
    severity: high
    check:
      governing_law: [England and Wales, Ireland]
