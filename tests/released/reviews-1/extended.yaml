name: extended
version: 1
extends: nda
requirements:
  - id: no-solicitation
    severity: critical
  - id: confirmed
    title: Confirmed in time
    statement: Disclosures are confirmed within thirty days.
    severity: low
    position: required
    check: {about: [confirm], at_most: 30 days}
