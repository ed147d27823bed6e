"""A review whose reviewer is told what to say, so that its findings have every kind of doubt."""

from paraph.reviews.findings import Assessment, Doubt, Reference
from paraph.reviews.workflow import reading
from paraph.state.drafts import Objection
from tests.reviews.cases import playbook, requirement

HIRE = """\
1. "Cover" means insurance against fire alone.

2. The robots shall stay at the depot.

3. The robots shall have Cover throughout the trial.

4. The Lender may inspect its property on any weekday.

5. The Borrower may move the robots whenever it likes.

6. The robots shall be painted blue.
"""
MOVED = "Another clause lets the robots be moved."
POLICY = playbook(
    requirement("depot", "The robots stay at the depot.", title="Kept at the depot"),
    requirement("insured", "The robots are insured.", title="Insured", severity="medium"),
    requirement("inspect", "The Lender may inspect.", title="Inspection", severity="critical"),
    requirement("paint", "The robots are painted.", title="Paint", position="optional"),
)


def clause(document, number):
    return next(document.quote(each) for each in document.passages if each.clause == str(number))


def stated(document, number, confidence=0.9, **more):
    quotes = (clause(document, number),)
    return Assessment(
        reading="stated", confidence=confidence, rationale="By its words.", evidence=quotes, **more
    )


class ToldReviewer:
    """`depot` has a doubt, `insured` an objection, `inspect` neither, and `paint` is only noted."""

    redrafts = False

    def __init__(self, monkeypatch):
        self.objections = {"insured": "Fire alone is not insurance."}
        self.changes = {}
        """Fields of an assessment to replace, by requirement."""
        monkeypatch.setattr(reading, "reviewer_of", lambda *_: self)

    async def read(self, document, requirements, *_, **__):
        moved = Doubt(check="entailment", reason=MOVED, evidence=(clause(document, 5),))
        cover = Reference(kind="definition", name="Cover", evidence=clause(document, 1))
        again = Reference(kind="clause", name="clause 5", evidence=clause(document, 5))
        said = {
            "depot": stated(document, 2, doubts=(moved,), references=(again,)),
            "insured": stated(document, 3, references=(cover,)),
            "inspect": stated(document, 4, parties=("Lender",)),
            "paint": stated(document, 6, 0.5),
        }
        return [said[r.id].model_copy(update=self.changes.get(r.id)) for r in requirements]

    async def criticise(self, *_, **__):
        return [Objection(about=name, message=text) for name, text in self.objections.items()]


def hire(app, text=HIRE, **options):
    defaults = {"name": "hire.txt", "playbook": POLICY, "actor": "sam"}
    run = app.reviews.start(text.encode(), **defaults | options)
    assert run.error is None
    return run
