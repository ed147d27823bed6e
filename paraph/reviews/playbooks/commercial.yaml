# The shipped weights are tied to each id and statement: rewording one detaches its precedent.
name: commercial
version: 2
title: Commercial agreement
description: >
  Takes the side of a business that wants bounded risk and freedom to trade. A governing law, a cap
  on liability and control over assignment are required, restraints on trade are forbidden, and other
  terms that bind for long are noted. Unless you say which party you are, it finds a clause whichever
  party it binds, so check whose duty each one is. A starting point for your own policy, not legal advice.
language: english
keywords: [agreement*, contract*, party, parties, hereby, shall]

requirements:
  - id: governing-law
    title: A governing law is chosen
    statement: The agreement names the state or country whose law governs it.
    position: required
    severity: high
    source: Customary practice (disputes)
    guidance: >
      Without a choice, the first dispute is over whose law applies. Check that your advisers can
      work in the law that is named.
    examples:
      - This Agreement is governed by and construed under the laws of the State of New York.
    suggested_wording: >
      The law of [state or country] governs this Agreement and every claim that arises from it.

  - id: liability-cap
    title: Liability is limited
    statement: >
      A party's liability for breach is limited, by an amount, by the kind of loss or by a time to
      bring claims.
    position: required
    severity: critical
    whose: ours
    source: Customary practice (liability)
    guidance: >
      Check that the limit protects you too. A clause that only shuts out indirect loss counts here,
      and leaves direct loss unlimited.
    examples:
      - Neither party's total liability shall exceed the fees paid in the twelve months before the claim.
      - In no event is either party liable for indirect, incidental or consequential damages.
    suggested_wording: >
      Each party's total liability under this Agreement is limited to the fees payable for the twelve
      months before the claim arose, and neither is liable for indirect loss.

  - id: uncapped-liability
    title: Some liability is unlimited
    statement: Some kinds of breach or claim are left outside any limit on a party's liability.
    position: optional
    severity: high
    source: Customary practice (liability)
    guidance: >
      Exceptions for fraud and personal injury are usual. One for every indemnity, or for any loss of
      data, can empty the cap.
    examples:
      - The limits in this section do not apply to indemnities, gross negligence or breach of confidence.
    suggested_wording: >
      The limit on liability applies to every claim except fraud and whatever the law does not allow
      to be limited.

  - id: liquidated-damages
    title: No fixed damages or exit fee
    statement: A party must pay a sum fixed in advance for a breach, or a fee for ending the agreement.
    position: forbidden
    severity: medium
    whose: ours
    source: Customary practice (liability)
    guidance: The sum is due without proof of loss. Check who pays, and whether it counts toward the cap.
    examples:
      - The Supplier shall pay liquidated damages of one per cent of the price for each week of delay.
      - On early termination the Customer shall pay a termination fee equal to the remaining charges.
    suggested_wording: >
      A party may recover only the loss that it proves, and no fee is due for ending this Agreement
      as it allows.

  - id: insurance
    title: Insurance must be kept
    statement: A party must keep insurance for the benefit of the other.
    position: optional
    severity: medium
    source: Customary practice (liability)
    guidance: If the duty is yours, compare the kinds and amounts with the policies that you hold.
    examples:
      - The Supplier shall maintain general liability insurance and name the Customer as an additional insured.
    suggested_wording: >
      The Supplier shall hold liability insurance of at least [amount] throughout the term, and prove
      it on request.

  - id: assignment-restricted
    title: Assignment needs consent or notice
    statement: A party needs the other's consent, or must give it notice, to assign the agreement.
    position: required
    severity: medium
    whose: theirs
    source: Customary practice (transfer)
    guidance: >
      Otherwise you may find yourself bound to a stranger. Check that you can still transfer the
      agreement within your group or with your business.
    examples:
      - Neither party may assign or transfer this Agreement without the other's prior written consent.
    suggested_wording: >
      A party may transfer its rights or duties under this Agreement only with the other's written
      consent, which must not be unreasonably withheld.

  - id: change-of-control
    title: A change of control has consequences
    statement: >
      A party's merger, sale or change of control needs the other's consent or notice to it, or lets
      the other end the agreement.
    position: optional
    severity: high
    source: Customary practice (transfer)
    guidance: If it binds you, the other party has a say in any sale of your business.
    examples:
      - Either party may terminate if the other merges, sells substantially all its assets or changes control.
    suggested_wording: >
      A change in who owns or controls a party needs no consent and gives no right to end this
      Agreement.

  - id: ip-assignment
    title: Intellectual property changes hands
    statement: Intellectual property that one party creates becomes the property of the other.
    position: optional
    severity: high
    source: Customary practice (intellectual property)
    guidance: Check which way it passes, and that what you owned beforehand stays yours.
    examples:
      - The Contractor hereby assigns to the Company all right, title and interest in the work product.
    suggested_wording: >
      Each party keeps the intellectual property that it held before this Agreement or develops
      outside it.

  - id: non-compete
    title: No bar on competing
    statement: >
      A party is restricted from competing with the other, or from working in some territory, trade
      or technology.
    position: forbidden
    severity: critical
    whose: ours
    source: Customary practice (restraints)
    guidance: >
      Check whom it binds, where and for how long, and whether it reaches affiliates. Competition law
      may also limit it.
    examples:
      - The Distributor shall not directly or indirectly make, sell or promote any competing product.
    suggested_wording: >
      Each party stays free to carry on any business, including one that competes with the other's.

  - id: exclusivity
    title: No exclusive dealing
    statement: >
      A party must deal only with the other for some goods, services or rights, or grants it
      exclusive rights.
    position: forbidden
    severity: high
    source: Customary practice (restraints)
    guidance: >
      It may be in your favour. If it binds you, look for an end date and a way out when the other
      party underperforms.
    examples:
      - The Company appoints the Distributor as its sole and exclusive distributor in the Territory.
      - The Buyer shall purchase all of its requirements exclusively from the Seller.
    suggested_wording: >
      This Agreement is not exclusive, and each party may make like arrangements with others.

  - id: no-solicitation-of-employees
    title: Hiring is restricted
    statement: A party must not solicit or hire the other's employees or contractors.
    position: optional
    severity: low
    source: Customary practice (restraints)
    guidance: Look for a time limit, and an exception for people who answer a public advertisement.
    examples:
      - Neither party shall solicit for employment or hire any employee of the other for one year.
    suggested_wording: >
      Either party may hire anyone who answers a public advertisement or approaches it unprompted.

  - id: minimum-commitment
    title: A minimum must be bought
    statement: A party must buy, order or deliver at least a set amount in a period.
    position: optional
    severity: high
    source: Customary practice (price and volume)
    guidance: Compare the minimum with your forecast, and see what follows from falling short.
    examples:
      - The Buyer shall order a minimum of 10,000 units in each contract year or pay for the shortfall.
    suggested_wording: Forecasts do not bind, and the Customer need not buy any minimum amount.

  - id: audit-rights
    title: Books or premises may be audited
    statement: A party may audit the other's books, records or premises.
    position: optional
    severity: low
    source: Customary practice (oversight)
    guidance: Check the notice, how often it may happen, who pays and how the results are kept secret.
    examples:
      - The Licensor may inspect and audit the Licensee's books and records during normal business hours.
    suggested_wording: >
      Once a year, on reasonable notice and at its own cost, a party may audit the other's records
      that bear on this Agreement.

  - id: renewal
    title: The term renews
    statement: After its first term the agreement renews, by itself or at one party's choice.
    position: optional
    severity: medium
    source: Customary practice (term)
    guidance: Put the last day for notice in a calendar, and see whether prices rise on renewal.
    examples:
      - This Agreement renews automatically for successive one-year terms unless a party gives notice.
    suggested_wording: This Agreement is renewed only if both parties agree to it in writing.

  - id: termination-for-convenience
    title: It can be ended without cause
    statement: A party may end the agreement without cause, by giving notice.
    position: optional
    severity: medium
    source: Customary practice (term)
    guidance: Check who has the right, and whether the notice gives you time to replace the other party.
    examples:
      - Either party may terminate this Agreement at any time, for any reason, on sixty days' written notice.
    suggested_wording: >
      Either party may end this Agreement for any reason by giving the other 90 days' written notice.
