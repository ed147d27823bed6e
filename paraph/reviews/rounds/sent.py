"""What the other side was sent, as the comparison needs it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from paraph.engine.engine import Engine
from paraph.reviews.redlines.sent import proposals_sent, redlines_of
from paraph.reviews.redlines.types import Proposal


@dataclass(frozen=True)
class Sent:
    proposals: Sequence[Proposal] = ()
    """Oldest first. Those of one redline that share a span each have the whole of its wording."""
    authors: frozenset[str] = frozenset()
    """The names that our tracked changes and comments bore."""

    @classmethod
    def of(cls, engine: Engine, tenant: str, review: str) -> Self:
        records = engine.database.run(tenant, lambda tx: redlines_of(tx, review), snapshot=True)
        released = [each.redline for each in records if each.stage == "released"]
        standing = proposals_sent(engine, tenant, review) if released else []
        wordings = {own: whole for each in released for own, whole in _joined(each.proposals)}
        proposals = [wordings.get(each, each) for each in standing]
        return cls(proposals, frozenset(each.author for each in released))

    def after(self, older: "Sent", names: Mapping[str, str]) -> "Sent":
        """Add an older version's changes to the files in `names`, which gives their later names."""
        again = {each.requirement for each in self.proposals if each.text is not None}
        unanswered = [
            each.model_copy(update={"document": names[each.document]})
            for each in older.proposals
            if each.document in names and each.requirement not in again
        ]
        return Sent([*unanswered, *self.proposals], self.authors | older.authors)


def _joined(proposals: Sequence[Proposal]) -> Iterator[tuple[Proposal, Proposal]]:
    by_span = defaultdict(list)
    for each in proposals:
        if each.text is not None and each.start < each.end:
            by_span[each.document, each.start, each.end].append(each)
    for sharing in by_span.values():
        text = " ".join(dict.fromkeys(each.text for each in sharing if each.text))
        yield from ((each, each.model_copy(update={"text": text})) for each in sharing)
