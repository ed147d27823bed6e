"""A vendor's three documents as DOCX, our playbooks for them, and the vendor's answer."""

import yaml

from paraph.reviews.playbooks.loading import load_playbook
from tests.reviews.documents.samples import archive, docx, para
from tests.reviews.redlines.writing.reviewing import parts, resolved

TERMS = """\
Master Services Agreement

This Agreement is between Acme Ltd (the "Customer") and Walrus Inc. (the "Provider").

1. Services. The Provider shall host the service, and shall keep it available on every working day.

2. Payment. The Customer shall pay each invoice within 10 days.

3. Insurance. The Provider shall maintain insurance of USD 1,000,000.

4. Term. This Agreement commences on 1 January {year} and expires on 31 December {next_year}.

5. Renewal. It renews automatically for successive periods of one year, unless either party gives
ninety (90) days' notice before the end of the then-current term.

6. Liability. The Provider's total liability shall not exceed $50,000.

7. Assignment. Neither party shall assign this Agreement without the consent of the other party.

8. Governing Law. This Agreement is governed by the laws of the State of New York.
"""
DPA = """\
Data Processing Addendum

This Addendum is between Acme Ltd (the "Controller") and Walrus Inc. (the "Processor").

1. The Processor shall process personal data only on the instructions of the Controller.

2. The Processor shall report a personal data breach within 96 hours.

3. The Processor shall help the Controller to answer any data subject, and shall delete the
personal data when the processing ends.
"""
BAA = """\
Business Associate Agreement

This is between Acme Ltd (the "Covered Entity") and Walrus Inc. (the "Business Associate").

1. Business Associate shall use protected health information only as this BAA or HIPAA allows.

2. Business Associate shall return all PHI to Covered Entity within 30 days.
"""
INTERNAL = ("Quokka", "Dingo", "Echidna", "Wombat", "allback", "legal")
"""Every text of the playbooks that must stay inside has one of these."""


def _requirement(name, title, statement, check, **more):
    fields = {"id": name, "title": title, "statement": statement, "check": check}
    advice = f"Quokka rule: ask the head of procurement before you concede on {name}."
    return fields | {"position": "required", "severity": "high", "guidance": advice} | more


_COVER = _requirement(
    "insurance",
    "Insurance of 2 million",
    "The vendor keeps insurance of at least USD 2,000,000.",
    {"about": ["insurance"], "at_least": "USD 2,000,000"},
    suggested_wording="The Provider shall maintain insurance of USD 2,000,000.",
    approver="legal",
    fallbacks=[
        {
            "statement": "Dingo: insurance of 1 million.",
            "condition": "Only for an Echidna account.",
            "check": {"about": ["insurance"], "at_least": "USD 1,000,000"},
        }
    ],
)
_PAYMENT = _requirement(
    "payment",
    "Wombat payment terms",
    "We have at least 30 days to pay.",
    {"about": ["invoice"], "at_least": "30 days"},
    suggested_wording="The Customer shall pay each invoice within 30 days.",
    comment="We pay suppliers monthly.",
)
_BREACH = _requirement(
    "breach-notice",
    "Prompt notice of a breach",
    "A breach is reported within 72 hours.",
    {"about": ["breach"], "at_most": "72 hours"},
    suggested_wording="The Processor shall report a personal data breach within 48 hours.",
)
_RETURN = _requirement(
    "return",
    "Return of data",
    "PHI is returned within 60 days.",
    {"about": ["return"], "at_most": "60 days"},
)
_PLAYBOOKS = {
    "commercial": ("Vendor terms", [_COVER, _PAYMENT]),
    "gdpr-dpa": ("Data processing", [_BREACH]),
    "hipaa-baa": ("Health data", [_RETURN]),
}


def write_playbooks(folder):
    """They take the names and keywords of built-in ones. Exact checks keep the findings fixed."""
    folder.mkdir(parents=True)
    for name, (title, requirements) in _PLAYBOOKS.items():
        own = {"name": name, "version": "1", "title": title, "requirements": requirements}
        keywords = list(load_playbook(name).keywords)
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(own | {"keywords": keywords}))


def first_version(year):
    texts = {"terms": TERMS.format(year=year, next_year=year + 1), "dpa": DPA, "baa": BAA}
    return {
        f"{name}.docx": docx("".join(para(" ".join(each.split())) for each in text.split("\n\n")))
        for name, text in texts.items()
    }


def their_answer(terms, dpa):
    """They accept our changes, then alter one, edit another clause, and rename a file."""
    return {
        "Walrus MSA final.docx": _retyped(terms, b"Neither party shall", b"The Customer shall not"),
        "dpa.docx": _retyped(dpa, b">48", b">72"),
    }


def _retyped(redline, old, new):
    package = parts(resolved(redline, "Legal", accept=True))
    assert old in package["word/document.xml"]
    return archive(package | {"word/document.xml": package["word/document.xml"].replace(old, new)})
