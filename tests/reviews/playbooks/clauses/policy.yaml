name: checked
version: 1
title: A requirement for each table of clauses
requirements:
  - id: incident
    title: Incident notice
    statement: The supplier reports a security incident within 48 hours.
    position: required
    severity: high
    check: {about: [notif* | inform*, breach | incident], at_most: 48 hours}
  - id: payment
    title: Time to pay
    statement: The customer has 45 days or more to pay an invoice.
    position: required
    severity: high
    check: {about: [invoice*, due | pay*], at_least: 45 days}
  - id: renewal
    title: Notice to stop a renewal
    statement: Stopping a renewal takes no more than 30 days' notice.
    position: required
    severity: high
    check: {about: [renew* | non-renewal, notice | notif*], at_most: 30 days}
  - id: cap
    title: Liability cap
    statement: The supplier's liability cap is twelve months of fees or more.
    position: required
    severity: high
    check: {about: [liabilit* | cap, paid | payable | fees], at_least: 12 months}
  - id: insurance
    title: Cyber cover
    statement: The supplier holds cyber insurance of USD 2,000,000 or more.
    position: required
    severity: high
    check: {about: [insurance], at_least: "USD 2,000,000"}
  - id: euro-cap
    title: Cap in euros
    statement: The supplier's liability is capped at no less than a million euros.
    position: required
    severity: high
    check: {about: [liabilit*], at_least: EUR 1 million}
  - id: interest
    title: Late interest
    statement: Interest on late payments is 1% a month or less.
    position: required
    severity: high
    check: {about: [late | overdue, interest | charge], at_most: 1%}
  - id: uptime
    title: Availability
    statement: The service is available at least 99.9% of the time.
    position: required
    severity: high
    check: {about: [availab* | uptime], at_least: 99.9%}
  - id: password
    title: Password length
    statement: A password has 12 characters or more.
    position: required
    severity: high
    check: {about: [password*], at_least: 12 characters}
  - id: access
    title: Access reviews
    statement: Access is reviewed every six months or more often.
    position: required
    severity: high
    check: {about: [access, review*], at_most: 6 months}
  - id: logs
    title: Log retention
    statement: Logs are kept for a year or more.
    position: required
    severity: high
    check: {about: [log*], at_least: 12 months}
  - id: deletion
    title: Deletion
    statement: The supplier deletes our data within 60 days of the end.
    position: required
    severity: high
    check: {about: [delet*, data], at_most: 60 days}
  - id: law
    title: Home law
    statement: The law of Delaware, New York or England governs.
    position: required
    severity: high
    check: {governing_law: [Delaware, New York, England and Wales]}
  - id: promise
    title: No promise of safety
    statement: The copy promises returns or safety.
    position: forbidden
    severity: high
    check: {phrase: [guaranteed returns, risk free]}
  - id: warning
    title: Risk warning
    statement: The copy warns of the risk to capital.
    position: required
    severity: high
    check: {phrase: [capital is at risk, capital at risk, you may get back less]}
  - id: exit
    title: Leaving early
    statement: The customer may terminate for convenience on 60 days' notice or less.
    position: required
    severity: high
    check: {about: [terminat*, convenience], at_most: 60 days}
  - id: price-rise
    title: Price rises
    statement: Prices rise by no more than 5% a year.
    position: required
    severity: high
    check: {about: [increase* | rise*, price* | fees], at_most: 5% a year}
  - id: warranty
    title: Warranty period
    statement: The warranty lasts at least 12 months.
    position: required
    severity: high
    check: {about: [warrant*], at_least: 12 months}
  - id: backups
    title: Backups
    statement: Backups are made at least daily.
    position: required
    severity: high
    check: {about: [backup* | backed up], at_most: daily}
  - id: double-cap
    title: A double cap
    statement: The supplier's liability cap is at least twice the annual fees.
    position: required
    severity: high
    check: {about: [liabilit*], at_least: 2 times the annual fees}
  - id: long-restraint
    title: No long non-compete
    statement: A non-compete lasts two years or more.
    position: forbidden
    severity: high
    check: {about: [compet*], at_least: 2 years}
  - id: indemnity-cover
    title: Indemnity cover
    statement: The vendor maintains professional indemnity insurance of at least 2 million USD.
    position: required
    severity: high
    check: {about: [insurance], at_least: 2 million USD}
  - id: half-million-cap
    title: A cap in euros
    statement: The supplier's liability cap is at least €500k.
    position: required
    severity: high
    check: {about: [liabilit* | liable], at_least: €500k}
  - id: set-up-fee
    title: Set-up fee
    statement: "The set-up fee is no more than £10,000."
    position: required
    severity: high
    check: {about: [set-up fee | implementation fee], at_most: "£10,000"}
  - id: monthly-interest
    title: Monthly interest
    statement: Interest on late payments is at most 1.5% per month.
    position: required
    severity: high
    check: {about: [interest], at_most: 1.5% per month}
  - id: renewal-rise
    title: Rise at renewal
    statement: Fees rise by no more than 5% at renewal.
    position: required
    severity: high
    check: {about: [increas*, fee* | price*], at_most: 5%}
  - id: lockout
    title: Lockout
    statement: Accounts lock after at most 5 failed attempts.
    position: required
    severity: high
    check: {about: [lock*], at_most: 5 attempts}
  - id: fees-cap
    title: A cap in fees
    statement: The vendor's liability cap is at least 12 months' fees.
    position: required
    severity: high
    check: {about: [liabilit*], at_least: 12 months' fees}
  - id: penetration-test
    title: Penetration test
    statement: The vendor has a penetration test at least annually.
    position: required
    severity: high
    check: {about: [penetration test*], at_most: 12 months}
