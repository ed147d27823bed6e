"""Compare their version with what we sent: our changes first, and then everything else."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from paraph.reviews.changes import TextDiff, TextVersion
from paraph.reviews.redlines.types import Proposal
from paraph.reviews.rounds.alignment import Link, redline
from paraph.reviews.rounds.asked import Asked, Edit
from paraph.reviews.rounds.exchange import Exchange
from paraph.reviews.rounds.fates import Arrival, Verdict, pairs_in, verdict_on
from paraph.reviews.rounds.matching import near_copies
from paraph.reviews.rounds.sent import Sent
from paraph.reviews.rounds.tracking import Returned
from paraph.reviews.rounds.types import Comment, Fate, OurChange, Round, TheirChange, Words
from paraph.reviews.workflow.pinned import Reader

_LEFT_OUT = "Its document was left out of this version."
_SUPERSEDED = "A later redline changed the same words. See what became of that."


def round_of(
    pairs: Sequence[TextDiff],
    released: Sent,
    *,
    titles: Mapping[str, str],
    read_earlier: Reader,
    read: Reader,
) -> Round:
    """`titles` are those of the requirements, by id."""
    exchanges: list[tuple[Exchange, list[tuple[Proposal, Edit]]]] = []
    arrivals: list[Arrival] = []
    ours: list[OurChange] = []
    for pair in pairs:
        old, new = pair.old, pair.new
        if old is None:
            assert new is not None
            arrivals += (_arrival(new, Link((), (index,))) for index in range(len(new.keys)))
            continue
        own = [each for each in released.proposals if each.document == old.document.name]
        sent = [(each, Edit.of(each, old.document.text)) for each in own if each.text is not None]
        if new is None:
            ours += (_unanswered(old, *each, titles, _LEFT_OUT) for each in sent)
        elif sent or old.document.sha256 != new.document.sha256:
            returned = Returned.read(new, read, old.document, read_earlier, released.authors)
            exchange = Exchange(old, _standing(sent), returned, pair.alignment)
            exchanges.append((exchange, sent))
            arrivals += _arrivals(exchange)
    theirs: list[TheirChange] = []
    for exchange, sent in exchanges:
        verdicts = {edit: verdict_on(exchange, edit, arrivals) for edit in exchange.sent.edits}
        for proposal, edit in sent:
            change = _unanswered(exchange.earlier, proposal, edit, titles, _SUPERSEDED)
            ours.append(_answered(change, exchange, edit, verdicts) if edit in verdicts else change)
        answers = {link for verdict in verdicts.values() for link in verdict.links}
        others = (link for link in exchange.net.links if link.changed and link not in answers)
        theirs += (_their_change(exchange, link) for link in others)
    shown = {comment for change in ours for comment in change.comments}
    returns = [exchange.returned for exchange, _ in exchanges]
    return Round(
        ours=tuple(sorted(ours, key=lambda change: get_args(Fate).index(change.fate))),
        theirs=tuple(theirs),
        comments=tuple(each for one in returns for each in one.comments if each not in shown),
        notes=(*(note for each, _ in exchanges for note in _notes(each)), *_copies(pairs)),
    )


def _copies(pairs: Sequence[TextDiff]) -> Iterator[str]:
    """A marked copy may come with a clean one that has further edits, and only one is compared."""
    added = [each.new.document for each in pairs if each.new and not each.old]
    compared = [each.new.document for each in pairs if each.new and each.old]
    for copy, name in near_copies(added, compared):
        yield (
            f"{copy} is nearly the same as {name}, but not quite, and only {name} was compared. "
            f"If {copy} is the one to sign, upload the version again without {name}."
        )


def _notes(exchange: Exchange) -> Iterator[str]:
    if exchange.returned.note:
        yield exchange.returned.note
    old, new = exchange.earlier.document, exchange.theirs.document
    if old.format != new.format:
        yield (
            f"{new.name} is in another format than before. Tables, headers and footers may show "
            "as changed where only their layout is."
        )
    if new.partly_unread:
        yield f"Part of {new.name} could not be read, so a change there would not show."


def _standing(sent: Sequence[tuple[Proposal, Edit]]) -> list[Edit]:
    """Return the edits, less any whose words a later redline changed again."""
    edits: list[Edit] = []
    for _, edit in sent:
        edits = [each for each in edits if each != edit and not each.overlaps(edit)] + [edit]
    return edits


def _arrivals(exchange: Exchange) -> Iterator[Arrival]:
    for link in exchange.net.links:
        if link.new and not link.same:
            known = pairs_in(exchange.net.old.key(link.old))
            yield _arrival(exchange.theirs, link, known)


def _arrival(
    version: TextVersion, link: Link, known: frozenset[tuple[str, str]] = frozenset()
) -> Arrival:
    return Arrival(version, link, pairs_in(version.key(link.new)) - known)


def _unanswered(
    earlier: TextVersion, proposal: Proposal, edit: Edit, titles: Mapping[str, str], why: str
) -> OurChange:
    before = Asked(earlier, ()).before(edit)
    return OurChange(
        requirement=proposal.requirement,
        title=titles.get(proposal.requirement, proposal.requirement),
        document=proposal.document,
        fate="unclear",
        before=earlier.quote(before) if before else None,
        ours=edit.text.strip(),
        notes=(why,),
    )


def _answered(
    change: OurChange, exchange: Exchange, edit: Edit, verdicts: Mapping[Edit, Verdict]
) -> OurChange:
    verdict, theirs = verdicts[edit], exchange.theirs
    asked = exchange.sent if edit in exchange.rejected else exchange.asked
    ours = asked.version.words_in(asked.after(edit))
    # Their passages may take in a neighbour of ours, which is not to be shown as their addition.
    compared = sorted(index for link in verdict.links for index in link.old)
    against = (
        asked.version.words_in(compared) if compared and edit in exchange.asked.edits else ours
    )
    quotes = tuple(theirs.quote([index]) for index in verdict.theirs)
    return change.model_copy(
        update={
            "fate": verdict.fate,
            "ours": " ".join(ours),
            "theirs": quotes,
            "redline": redline(against, theirs.words_in(verdict.theirs)),
            "tracking": verdict.tracking,
            "rejected": verdict.rejected,
            "notes": tuple(verdict.notes),
            "comments": tuple(_beside(exchange.returned.comments, exchange, verdict)),
        }
    )


def _beside(comments: Sequence[Comment], exchange: Exchange, verdict: Verdict) -> Iterator[Comment]:
    passages = [exchange.theirs.document.passages[index] for index in verdict.theirs]
    for comment in comments:
        if (about := comment.about) and any(about.start <= e.start < about.end for e in passages):
            yield comment


def _their_change(exchange: Exchange, link: Link) -> TheirChange:
    net, tracker = exchange.net, exchange.tracker
    after = net.new.quote(link.new) if link.new else None
    untracked: tuple[Words, ...] = ()
    if tracker.silent and tracker.is_partly_marked(link):
        words = (each for one in tracker.unmarked(link) for each in tracker.silent.redline(one))
        untracked = tuple(each for each in words if each.kind != "kept")
    return TheirChange(
        kind="moved" if link.moved else link.kind,
        citation=after.citation if after else f"was {exchange.origin_of(link)}",
        after=after,
        redline=net.redline(link),
        tracking=tracker.tracking([link]),
        untracked=untracked,
    )
