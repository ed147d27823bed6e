name: short-nda
version: 1
title: A short policy for NDAs
requirements:
  - id: return
    title: Return or destruction
    statement: The recipient returns or destroys the information when the agreement ends.
    position: required
    severity: high
  - id: archive
    title: An archival copy
    statement: The recipient may retain an archival copy of the information.
    position: forbidden
    severity: low
  - id: law
    title: Governing law
    statement: The law of England and Wales governs the agreement.
    position: required
    severity: medium
