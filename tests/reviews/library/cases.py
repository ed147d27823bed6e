"""A playbook as someone would type it, and contracts for it."""

VENDORS = """\
# Agreed with finance.
name: vendors
version: 1
title: Vendor agreements
requirements:
  - id: cover
    title: Insurance
    statement: The vendor keeps enough insurance.
    position: required
    severity: high
    check: {about: [insurance], at_least: "USD 1,000,000"}
  - id: audit
    title: Audit
    statement: The customer may audit.
    position: required
    severity: low
    check: {phrase: may audit}
"""
STRICTER = VENDORS.replace("1,000,000", "2,000,000").replace("version: 1", "version: 2")


def publish(app, text=VENDORS, **options):
    return app.playbooks.publish(text, **{"actor": "pia", "comment": "Agreed."} | options)


def contract(cover="1,500,000", more="2. The Customer may audit the records.\n"):
    return f"1. Vendor shall maintain insurance of at least USD {cover}.\n\n{more}".encode()


def review(app, thread_id, content=None, **options):
    options = {"playbook": "vendors", "name": f"{thread_id}.txt"} | options
    return app.reviews.start(content or contract(), thread_id=thread_id, **options)
