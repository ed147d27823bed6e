"""A supplier's terms as DOCX, and a playbook in which every internal text can be recognised."""

import io
import zipfile
from xml.etree import ElementTree

from paraph.playbooks import Playbook
from paraph.reviews import Choice
from paraph.settings import load_settings
from tests.reviews.documents.samples import docx, run

PAYMENT = "The Customer shall pay each invoice within 10 days, and late interest is 5% a month."
LAW = "The law of Texas governs this Agreement."
PARAGRAPHS = [
    "Supply Agreement",
    "1. Services. The Supplier shall provide the services in the order.",
    f"2. Payment. Prices are in the order. {PAYMENT}",
    f"3. Governing Law. {LAW}",
    "4. Notices. Each notice under this Agreement must be in writing.",
    "IN WITNESS WHEREOF the parties have signed this Agreement on the date below.",
    "By: ____________",
]
TERMS = docx("".join(f"<w:p>{run(each)}</w:p>" for each in PARAGRAPHS))
DUTIES = (
    "The Customer shall: (a) keep the robots dry; (b) pay within 10 days; and (c) give back the "
    "keys under clause 4(a) or (b)."
)
LISTED = docx("".join(f"<w:p>{run(each.replace(PAYMENT, DUTIES))}</w:p>" for each in PARAGRAPHS))
GUIDANCE = "Quokka rule: never concede Texas unless the board has been told first."
THIRTY = "The Customer shall pay each invoice within 30 days."
ONE_PERCENT = "Late interest is 1% a month."
INSURANCE = "The Supplier shall hold cyber insurance."


def _requirement(name, wording, check, **more):
    fields = {"id": name, "title": f"Wombat {name.replace('-', ' ')}", "statement": "Numbat."}
    terms = {"position": "required", "severity": "critical", "check": check}
    return fields | terms | {"suggested_wording": wording} | more


POLICY = Playbook(
    name="bilby",
    version="1",
    title="Bilby policy",
    facts=[{"id": "small", "question": "Is it small?"}],
    requirements=[
        _requirement(
            "home-law",
            "The law of [state or country] governs this Agreement.",
            {"governing_law": ["Ireland"]},
            guidance=GUIDANCE,
            comment="We contract under our own law.",
            approver="general-counsel",
            fallbacks=[
                {
                    "statement": "Dingo: English law is tolerable for us.",
                    "wording": "The law of England governs this Agreement.",
                    "condition": "Only if the echidna deal is worth under a million.",
                },
                {"wording": "The law of Tasmania governs each and every claim under this deed."},
                {"wording": "The law of Utah governs this Agreement.", "when": {"small": "yes"}},
            ],
        ),
        _requirement("pay-term", THIRTY, {"phrase": ["within 10 days"]}, position="forbidden"),
        _requirement("late-interest", ONE_PERCENT, {"about": ["interest"], "at_most": "1%"}),
        _requirement("cyber-cover", INSURANCE, {"phrase": ["cyber insurance"]}),
        _requirement("in-writing", "Notices are in writing.", {"phrase": ["in writing"]}),
    ],
)
IRISH = Choice(requirement="home-law", fill={"state or country": "Ireland"})
THEM = "counsel@supplier.example"


def reviewed(app, thread="deal-with-the-supplier", content=TERMS, name="terms.docx", **more):
    options = {"name": name, "playbook": POLICY, "thread_id": thread, "actor": "samira"}
    return app.reviews.start(content, **options | more).thread_id


def drafted(app, review, *choices, **more):
    return app.redlines.draft(review, choices or [IRISH], **{"actor": "rita"} | more)


def decided(app, run, action="approve", actor="raj", **more):
    app.decide(run.gates[0].id, action, actor=actor, **more)
    return app.resume(run.thread_id)


def with_mail(port, **more):
    settings = load_settings()
    server = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_security": "none"}
    release = settings.release.model_copy(update=server | {"email_from": "legal@us.example"})
    return settings.model_copy(update={"release": release} | more)


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return {name: package.read(name).decode() for name in package.namelist()}


def accepted(content):
    """The paragraphs as they read once every change is accepted."""
    body = ElementTree.fromstring(parts_of(content)["word/document.xml"])
    paragraphs = body.iterfind(".//{*}p")
    return ["".join(each.text or "" for each in p.iterfind(".//{*}t")) for p in paragraphs]
