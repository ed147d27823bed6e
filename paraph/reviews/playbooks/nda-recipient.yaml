# Each requirement keeps the id and the statement that it has in nda, and so the same precedent.
name: nda-recipient
version: 1
extends: nda
title: Non-disclosure agreement, as recipient
description: >
  Takes the side of the party that receives information. The allowances that it needs in order to
  work are required, a restraint on hiring is forbidden, and the customary duties are noted. For a
  mutual agreement, review it with nda too. A starting point for your own policy, not legal advice.

requirements:
  - id: marking-required
    position: optional
    severity: medium
    guidance: >
      Marking tells your people what they must protect. Few disclosers accept it, so ask for it only
      where much will be shared and little of it is secret.
    suggested_wording: >
      Information is Confidential Information only if the Discloser marks it as confidential or,
      if it is spoken, confirms that in writing within 30 days.

  - id: technical-information-only
    position: optional
    severity: low
    guidance: A narrow definition is in your favour. Check that it matches what you will be told.
    suggested_wording: >
      Confidential Information means the technical information that the Discloser shares for the
      Purpose.

  - id: oral-information-covered
    position: optional
    severity: medium
    guidance: Usual. Without a written summary, it is hard to show later what was and was not said.
    suggested_wording: >
      Spoken information is Confidential Information only if the Discloser confirms it in writing
      within 30 days.

  - id: use-limited-to-purpose
    position: optional
    severity: medium
    whose: ours
    guidance: Usual. Check that the purpose is wide enough for all that you mean to do.
    suggested_wording: >
      The Recipient may use Confidential Information to consider, negotiate and carry out the
      Purpose.

  - id: sharing-with-employees
    position: required
    severity: critical
    whose: ours
    guidance: Without it, telling a colleague is a breach. Check that it covers your affiliates' staff.
    suggested_wording: >
      The Recipient may share Confidential Information with those of its own and its affiliates'
      employees and officers who need it for the Purpose.
    comment: The people who work on this need to be able to see the information.

  - id: sharing-with-third-parties
    position: required
    severity: high
    whose: ours
    guidance: You will need your lawyers and accountants, and in a transaction your lenders too.
    suggested_wording: >
      The Recipient may share Confidential Information with its professional advisers and
      consultants who need it for the Purpose and who owe it a duty of confidence.
    comment: We need to be able to take professional advice.

  - id: notice-of-compelled-disclosure
    position: optional
    severity: medium
    whose: ours
    guidance: >
      Usual. Check that it applies only where notice is lawful, and not to a regulator's routine
      examination.
    suggested_wording: >
      The Recipient may disclose what a law, court or regulator requires, and shall notify the
      Discloser where that is lawful and practicable.

  - id: agreement-itself-confidential
    guidance: Check that it binds both sides, and that you may still say that you are under an NDA.

  - id: no-reverse-engineering
    position: optional
    whose: ours
    guidance: Usual. Check that it does not reach products that you buy on the open market.
    suggested_wording: >
      The Recipient shall not reverse engineer any sample or software that the Discloser supplies
      under this Agreement.

  - id: independent-development
    position: required
    severity: critical
    guidance: Without it, your own later work can be claimed to be a breach.
    suggested_wording: >
      These duties do not cover information that the Recipient develops independently, without
      using Confidential Information.
    comment: This is a customary exclusion, and lets us go on with our own work.

  - id: third-party-sources
    position: required
    severity: high
    guidance: Without it, what you learn lawfully from others is restricted too.
    suggested_wording: >
      These duties do not cover information that the Recipient receives from a third party who, as
      far as it knows, is free to share it.
    comment: This is a customary exclusion.

  - id: no-licence-granted
    position: optional
    severity: low
    guidance: Usual. Check that it leaves you the right to use the information for the purpose.
    suggested_wording: >
      Sharing Confidential Information grants no licence, other than the right to use it for the
      Purpose.

  - id: return-or-destroy
    position: optional
    severity: medium
    whose: ours
    guidance: >
      A duty that arises by itself when the agreement ends is easily missed. Prefer one that arises
      on request, and the choice of destroying.
    suggested_wording: >
      Within 30 days of the Discloser's written request, the Recipient shall return or, at its
      choice, destroy the Confidential Information.

  - id: copies-allowed
    position: assumed
    severity: medium
    whose: ours
    guidance: Every e-mail and backup is a copy, so a ban cannot be kept. Silence is enough.
    comment: Our systems make copies in the ordinary course.

  - id: no-solicitation
    position: forbidden
    severity: high
    whose: ours
    guidance: >
      It restrains hiring across your whole organisation, which seldom knows of the agreement. If you
      must accept one, limit its length and its people, and except advertisements.
    suggested_wording: Nothing in this Agreement restricts either party from recruiting any person.
    comment: We do not accept restrictions on hiring in a confidentiality agreement.

  - id: obligations-survive
    position: optional
    severity: medium
    whose: ours
    guidance: Usual. Check that the duties have an end, except for trade secrets.
    suggested_wording: The Recipient's duties end two years after this Agreement does.

  - id: retention-allowed
    position: required
    severity: medium
    whose: ours
    guidance: >
      Backups cannot be purged on request, and the law may make you keep records. It matters only
      if there is a duty to return or destroy.
    suggested_wording: >
      The Recipient may keep routine backups and whatever the law or its record-keeping rules
      require, and this Agreement goes on applying to them.
    comment: We cannot purge backups, and must keep some records.
