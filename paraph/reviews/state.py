"""The state of a review. It holds findings, and pointers to everything large."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, get_args

from pydantic import BaseModel, ConfigDict, Field

from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.reviews.deviations.types import Condition, Consent, Waiver
from paraph.reviews.doubts import (
    doubts_about,
    is_doubtful_pass,
    passes_in_doubt,
    signers_of,
)
from paraph.reviews.findings import (
    FAILURES,
    UNCHECKED,
    WEIGHTS,
    Doubt,
    Finding,
    Outcome,
    worst_first,
)
from paraph.reviews.revisions import Progress, Revises, Revision
from paraph.reviews.state_parts import (
    Destinations,
    DocumentRef,
    PartRef,
    PlaybookRef,
    Precedent,
    ReviewerRef,
    Signing,
)
from paraph.state.codec import plain
from paraph.state.drafts import Draft, Objection
from paraph.state.sign_offs import Decision, SignOff

__stored_as__ = "paraph.state.reviews"

WORKFLOW = "review"
"""The name of the review's workflow."""
SIGN_OFF = "sign_off"
"""The node at which a review is signed."""


class Review(BaseModel):
    model_config = ConfigDict(extra="forbid")

    documents: tuple[DocumentRef, ...] = Field(min_length=1)
    """The documents, in the order of reading. No two share a name."""
    dossier: str | None = None
    """The dossier's name, if the documents are reviewed as a set. Evidence then names each one."""
    playbook: PlaybookRef
    facts: dict[str, str] = {}
    """What the submitter said of the case. These facts decide which requirements apply."""
    forced: str | None = None
    """Why the documents seemed wrong for the playbook, where the submitter insisted."""
    revises: Revision | Revises | None = None
    """`app.reviews.comparison` gives the changes to the text."""
    reviewer: ReviewerRef
    destinations: Destinations = Destinations()
    signing: Signing = Signing()
    findings: Draft[list[Finding]] = Draft()
    precedent: dict[str, tuple[Precedent, ...]] = {}
    """Like clauses by requirement, best first. No edit of the findings can change them."""
    proposed_conditions: tuple[Condition, ...] = ()
    """The conditions that the sign-off shows. Those who sign edit them."""
    sign_off: SignOff | None = None
    waivers: tuple[Waiver, ...] = ()
    """The deviations that were accepted. This and the next two are set once it is approved."""
    conditions: tuple[Condition, ...] = ()
    """The signers' conditions, and then the approvers'."""
    confirmations: tuple[Consent, ...] = ()
    """The approvers' agreement to corrections that overruled a failure of theirs."""
    report: str | None = None
    """Where the report was released to."""
    webhook_id: str | None = None
    """Set once the receiver has accepted the webhook."""
    message_id: str | None = None
    """Set once the mail server has accepted the e-mail."""

    @property
    def name(self) -> str:
        return self.dossier or self.documents[0].name

    @property
    def party(self) -> str | None:
        """Which party to the documents we are, if the submitter said."""
        return self.playbook.party

    def party_in(self, document: str) -> str | None:
        """The same for one document, since each of a deal's may have its own name for us."""
        own = (each.party for each in self.documents if each.name == document)
        return next(own, None) or self.party

    @property
    def of_first_release(self) -> bool:
        """Whether its gate's title and risk, and all that it sends, must be as they were then."""
        return self.reviewer.method is None

    @property
    def is_deal(self) -> bool:
        """Whether it is a dossier in which each document has its own playbooks."""
        return bool(self.playbook.parts)

    @property
    def combines_documents(self) -> bool:
        """Whether it is read as a dossier. A part of a deal with only one document is not."""
        first, *rest = self.documents
        return self.dossier is not None and bool(rest or not first.playbooks)

    def part_of(self, finding: Finding) -> PartRef | None:
        """In a deal, return the playbook that a finding is of."""
        prefix = finding.id.partition(".")[0]
        return next((each for each in self.playbook.parts if each.prefix == prefix), None)

    def held_to(self, part: PartRef) -> list[str]:
        """Return the names of a deal's documents that have this playbook."""
        return [each.name for each in self.documents if part.name in each.playbooks]

    def only(self, part: PartRef) -> "Review":
        """Return the deal with one playbook's findings, to count or to list them."""
        own = [each for each in self.findings.value or () if self.part_of(each) == part]
        return self.model_copy(update={"findings": self.findings.model_copy(update={"value": own})})

    @property
    def noun(self) -> str:
        if self.is_deal:
            return "deal"
        return "dossier" if self.dossier else "document"

    def as_shown(self, gates: Iterable[Gate]) -> "Review":
        """Return the review as its open sign-off shows it, with edits that await a quorum."""
        shown = (Review.model_validate(gate.shows) for gate in gates if gate.node == SIGN_OFF)
        return next(shown, self)

    def as_decided(self, history: DecisionHistory) -> "Review":
        """Return the findings that were signed or wait to be, with `sign_off` if one stands.

        The state lags behind a decision until the run moves on, which a cancelled run never does.
        """
        if signature := history.signature(SIGN_OFF):
            (gate,) = (each for each in history.gates if each.id == signature.gate_id)
            signed = Review.model_validate(gate.shows).findings
            return self.model_copy(update={"findings": signed, "sign_off": signature})
        shown = self.as_shown(gate for gate in history.gates if gate.status == "open")
        return shown.model_copy(update={"sign_off": None})

    @property
    def edit_notice(self) -> str | None:
        """A notice for findings that are no longer those which the critic judged."""
        corrected = any(each.corrected_from and not each.carried_from for each in self.ranked)
        if corrected or self.findings.status == "edited":
            return "A person changed the findings after the critic saw them."
        return None

    @property
    def lack_of_precedent(self) -> str | None:
        """A notice of requirements with no precedent, until a person has given each a reading."""
        left = [f for f in self.with_outcome("not_assessed") if f.id in self.reviewer.unlearned]
        if not left:
            return None
        return (
            f"The built-in reviewer has no precedent for {len(left)} of the playbook's "
            f"{len(self.ranked)} requirements. There it only offers the likeliest passages, and "
            "leaves the reading to a person or a chat model."
        )

    @property
    def checks_not_made(self) -> list[str]:
        """Why a check could not be made. Each reason is given once, however many share it."""
        doubts = (doubt for finding in self.findings.value or () for doubt in finding.own_doubts)
        reasons = list(dict.fromkeys(each.reason for each in doubts if each.check == UNCHECKED))
        judged = any(not f.exact and f.outcome != "not_applicable" for f in self.ranked)
        if judged and not (self.reviewer.entailment or self.of_first_release):
            reasons.append(
                "The entailment check, of what each quote really says, was not made: the setting "
                "review.entailment is 'none'. A reversed clause may have been read as stated."
            )
        return reasons

    @property
    def warnings(self) -> list[str]:
        forced = self.forced and f"The review was forced. {self.forced}"
        return [*filter(None, [forced, self.lack_of_precedent]), *self.checks_not_made] + [
            f"{document.name}: {warning}" if self.dossier else warning
            for document in self.documents
            for warning in document.warnings
        ]

    @property
    def ranked(self) -> list[Finding]:
        return worst_first(self.findings.value or (), passes_in_doubt(self.findings))

    @property
    def doubtful_passes(self) -> list[Finding]:
        """The findings that are met only by a reading which may be wrong, worst first."""
        return [finding for finding in self.ranked if self.in_doubt(finding)]

    def in_doubt(self, finding: Finding) -> bool:
        """Whether it is a doubtful pass. That stays so once a person has accepted it."""
        return is_doubtful_pass(finding, self.findings.objections)

    def vouching_for(self, finding: Finding, decisions: Iterable[Decision]) -> list[Decision]:
        """Return the decisions that confirm a reading. A doubtful pass must have been accepted."""
        doubtful = self.in_doubt(finding)
        return [each for each in decisions if not doubtful or finding.id in each.accepted]

    def doubts_about(self, finding: Finding) -> list[Doubt]:
        """Return every sign that the reading may be wrong, whatever the outcome."""
        return doubts_about(finding, self.findings.objections)

    def is_exact(self, finding: Finding) -> bool:
        """Whether an exact check gave the reading. The first release said so only in words."""
        return finding.exact or (self.of_first_release and "Exact check: " in finding.rationale)

    def with_outcome(self, *outcomes: Outcome) -> list[Finding]:
        return [finding for finding in self.ranked if finding.outcome in outcomes]

    def objections_to(self, finding: Finding | None) -> list[Objection]:
        """The open objections to one finding, or with None, to the review as a whole."""
        about = finding.requirement if finding else None
        return [each for each in self.findings.objections if each.about == about]

    def outdated(self, objection: Objection) -> bool:
        """Whether the critic objected to a reading that a person has since replaced."""
        corrected = {each.requirement for each in self.findings.value or () if each.corrected_from}
        return objection.by == "critic" and objection.about in corrected

    def precedent_for(self, finding: Finding) -> tuple[Precedent, ...]:
        return self.precedent.get(finding.requirement, ())

    def progress_of(self, finding: Finding) -> Progress | None:
        """Return what became of a failure since the version that this revises, if any."""
        return self.revises.progress(finding) if self.revises else None

    def caveats_to(self, finding: Finding) -> list[str]:
        """Return the finding's caveats, and what became of a person's earlier reading."""
        return finding.caveats + self.remarks_on(finding)

    def remarks_on(self, finding: Finding) -> list[str]:
        """Return the caveats that are no doubts: how the finding stands to an earlier version."""
        return self.revises.caveats(finding) if self.revises else []

    def risk(self) -> int:
        """Weigh what failed, is in doubt or was not assessed by severity. This orders the queue."""
        weighed = [*self.with_outcome(*FAILURES, "not_assessed"), *self._counted_in_doubt()]
        return sum(WEIGHTS[finding.severity] for finding in weighed)

    def tally(self) -> str:
        """Count the outcomes, as in "2 breached, 1 missing, 14 met (3 in doubt)"."""
        counts = Counter(finding.outcome for finding in self.ranked)
        parts = {o: f"{counts[o]} {o.replace('_', ' ')}" for o in get_args(Outcome) if counts[o]}
        if doubtful := self._counted_in_doubt():
            parts["met"] += f" ({len(doubtful)} in doubt)"
        return ", ".join(parts.values()) or "no findings yet"

    def _counted_in_doubt(self) -> list[Finding]:
        return [] if self.of_first_release else self.doubtful_passes

    def agreed_json(self) -> dict[str, Any]:
        """Return the waivers, conditions and confirmations, or no keys if there are none."""
        names = ("waivers", "conditions", "confirmations")
        agreed = {n: plain(getattr(self, n)) for n in names}
        return agreed if any(agreed.values()) else {}

    def documents_json(self) -> dict[str, Any]:
        """Return the documents as JSON. Outside a dossier, `document` repeats the only one."""
        documents = [document.model_dump(mode="json") for document in self.documents]
        listed = {"dossier": self.dossier, "documents": documents}
        return listed if self.dossier else listed | {"document": documents[0]}

    def findings_json(self, *, borrowed_text: bool = True) -> list[dict[str, Any]]:
        """Without `borrowed_text`, precedent neither names nor quotes other reviews' documents."""
        # A send-back stays in the state, and says nothing of the draft that followed it.
        signed = self.sign_off if self.sign_off and self.sign_off.action != "revise" else None
        votes = signed.decisions if signed else ()
        withheld = None if borrowed_text else {"document", "quote"}
        return [self._as_json(f, withheld) | signers_of(f, votes) for f in self.ranked]

    def _as_json(self, finding: Finding, withheld: set[str] | None) -> dict[str, Any]:
        doubts = self.doubts_about(finding)
        reasons = [doubt.reason for doubt in doubts]
        part = self.part_of(finding)
        return finding.model_dump(mode="json") | {
            **({"playbook": part.name, "documents": self.held_to(part)} if part else {}),
            "exact": self.is_exact(finding),
            "conflict": finding.conflict,
            "in_doubt": self.in_doubt(finding),
            "doubts": reasons,
            "doubt_details": [doubt.model_dump(mode="json") for doubt in doubts],
            "caveats": reasons + self.remarks_on(finding),
            "progress": self.progress_of(finding),
            "objections": [objection.message for objection in self.objections_to(finding)],
            "precedent": [
                each.model_dump(mode="json", exclude=withheld)
                for each in self.precedent_for(finding)
            ],
        }


class FirstReview(Review):
    """The state of version 1 of the graph, whose fingerprint covers the names of its fields."""

    proposed_conditions: ClassVar[tuple[Condition, ...]] = ()  # type: ignore[misc]
    waivers: ClassVar[tuple[Waiver, ...]] = ()  # type: ignore[misc]
    conditions: ClassVar[tuple[Condition, ...]] = ()  # type: ignore[misc]
    confirmations: ClassVar[tuple[Consent, ...]] = ()  # type: ignore[misc]
