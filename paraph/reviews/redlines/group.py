"""`app.redlines`: choosing changes to send back, and following them to their release."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from paraph.accounts import permissions
from paraph.accounts.types import same_person
from paraph.engine.cancelling import cancel_family
from paraph.engine.children import child_id, children_of, start_child
from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.errors import Conflict, NotFound
from paraph.reviews.redlines.drafters import drafters_of
from paraph.reviews.redlines.drafting import Request, drafted
from paraph.reviews.redlines.offers import Offer
from paraph.reviews.redlines.reviewed import reviewed_in, starting_point
from paraph.reviews.redlines.sent import RedlineRecord, record_of, redlines_of
from paraph.reviews.redlines.types import REDLINE, Choice, Redline
from paraph.runs.queries import runs
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph

T = TypeVar("T")

DRAFT = "DRAFT, NOT RELEASED - "
"""Opens the name under which a file is downloaded until it has been released."""


class Download(NamedTuple):
    name: str
    content: bytes


class Redlines:
    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine, self._tenant = app, engine, app.tenant

    def offers(self, review: str) -> list[Offer]:
        """For each finding of a review, worst first, what can be sent and the default choice."""
        return list(reviewed_in(self._app, review).offers.values())

    def draft(
        self,
        review: str,
        choices: Iterable[Choice] = (),
        *,
        actor: str | Actor,
        to: str | Sequence[str] | None = None,
        subject: str | None = None,
        message: str | None = None,
        author: str | None = None,
        as_list: Sequence[str] | None = None,
        defaults: bool = True,
        replaces: str | None = None,
        detach: bool = False,
    ) -> Run:
        """Write a redline of a review, and start the run in which someone else signs it.

        The same call again gives the same run, unless that redline was turned down or withdrawn.

        Args:
            choices: One or more for each finding that is not to get its default.
            to: The other side's addresses. Without any, or without a mail server, the files are
                released to a folder and as a download.
            author: The name on the changes. By default the setting `review.redline_author`.
            as_list: The DOCX documents that get a list of changes, and not tracked ones.
            defaults: If False, a finding without a choice gets no change.
            replaces: An earlier redline's thread. Its choices and its letter are the defaults, and
                if it still waits it is withdrawn.
        """
        by = Actor.of(actor)
        request = Request(list(choices), to, subject, message, author, as_list)
        redline, contents = self._drafted(review, request, by, defaults, replaces)
        while True:
            earlier, thread_id = self._read(lambda tx: _next_thread(tx, review))
            if earlier and _is_repeat(earlier[-1], redline, by):
                same, waits = earlier[-1].thread_id, detach or earlier[-1].stage != "draft"
                return self._app.get(same) if waits else self._app.resume(same, actor=by)
            try:
                return self._start(redline, contents, thread_id, by, replaces, detach)
            except Conflict:
                # Another submission may just have taken that thread, perhaps this very one.
                if self._read(lambda tx: _next_thread(tx, review))[1] == thread_id:
                    raise

    def preview(
        self,
        review: str,
        choices: Iterable[Choice] = (),
        *,
        actor: str | Actor,
        to: str | Sequence[str] | None = None,
        subject: str | None = None,
        message: str | None = None,
        author: str | None = None,
        as_list: Sequence[str] | None = None,
        defaults: bool = True,
        replaces: str | None = None,
    ) -> Redline:
        """Return what `draft` would put before the signer, or raise as it would. Store nothing."""
        request = Request(list(choices), to, subject, message, author, as_list)
        return self._drafted(review, request, Actor.of(actor), defaults, replaces)[0]

    def of_review(self, review: str) -> list[RedlineRecord]:
        """The review's redlines, oldest first."""
        return self._read(lambda tx: redlines_of(tx, runs.require(tx, review).thread_id))

    def get(self, thread_id: str) -> RedlineRecord:
        def read(tx: Transaction) -> RedlineRecord | None:
            run = runs.require(tx, thread_id)
            return record_of(tx, run) if run.workflow == REDLINE else None

        if (record := self._read(read)) is None:
            raise NotFound(
                f"Thread '{thread_id}' holds no redline, or has been erased. "
                "`paraph redline list REVIEW` gives those of a review."
            )
        return record

    def files(self, thread_id: str, *, draft: bool = False) -> list[Download]:
        """The files that were released. With `draft`, those of any redline, named as drafts."""
        record = self.get(thread_id)
        if not draft and record.stage != "released":
            raise Conflict(
                f"Redline '{thread_id}' has not been released: it is {record.described}. "
                "Until it is, ask for its files as a draft."
            )
        prefix = DRAFT if draft else ""
        return [
            Download(prefix + file.name, self._app.attachment(thread_id, file.sha256))
            for file in record.redline.files
        ]

    def notices(self, review: str) -> list[str]:
        """What anyone should know before they send a redline of this review, as things stand."""
        notices = []
        if self._app.reviews.newer_versions(review):
            notices.append(
                "A newer version has been submitted, so this redline is of a superseded version."
            )
        for each in self.of_review(review):
            if each.stage in ("released", "in_doubt"):
                notices.append(f"Another redline of this version is {each.described}.")
        return list(dict.fromkeys(notices))

    def notices_on(self, record: RedlineRecord) -> list[str]:
        """The notices for a redline that has yet to go out, and none for any other."""
        pending = record.stage in ("draft", "sent_back", "failed") and not record.finished
        return self.notices(record.redline.review) if pending else []

    def _drafted(
        self, review: str, request: Request, by: Actor, defaults: bool, replaces: str | None
    ) -> tuple[Redline, list[bytes]]:
        reviewed = reviewed_in(self._app, review)
        deed, roles = f"draft a redline of '{review}'", drafters_of(reviewed.review)
        self._read(lambda tx: permissions.require_role(tx, by, deed, *roles))
        user = self._read(lambda tx: permissions.user_of(tx, by))
        role = next(each for each in roles if user is None or user.has(each))
        usual = starting_point(self._app, reviewed, replaces)
        request = request.over(usual if defaults else replace(usual, choices=()))
        original = partial(self._app.reviews.original, review)
        at = self._read(runs.now)
        redline, contents = drafted(reviewed, request, original, self._engine.settings, at)
        return redline.model_copy(update={"drafter_role": role}), contents

    def _start(
        self,
        redline: Redline,
        contents: Sequence[bytes],
        thread_id: str,
        by: Actor,
        replaces: str | None,
        detach: bool,
    ) -> Run:
        def make_way(tx: Transaction) -> None:
            """The locks order this against a decision, so an approved redline is never replaced."""
            for child in children_of(tx, redline.review, REDLINE):
                run = runs.require(tx, child.thread_id, lock=True)
                other = record_of(tx, run)
                if other and not other.finished and other.thread_id != thread_id:
                    _refuse_beside(other, replaces)
                    if other.stage not in ("released", "rejected"):
                        cancel_family(tx, self._engine, run, by, f"Replaced by {thread_id}.")

        return start_child(
            self._engine,
            self._tenant,
            redline.review,
            REDLINE,
            redline,
            thread_id=thread_id,
            actor=by,
            attachments=contents,
            detach=detach,
            own=True,
            alongside=make_way,
        )

    def _read(self, query: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, query, snapshot=True)


def _next_thread(tx: Transaction, review: str) -> tuple[list[RedlineRecord], str]:
    """Two submissions at once ask for the same thread, so only one of them gets it."""
    threads = (child_id(review, "redline", number) for number in count(1))
    return redlines_of(tx, review), next(each for each in threads if not runs.find(tx, each))


def _is_repeat(latest: RedlineRecord, redline: Redline, by: Actor) -> bool:
    """The files hold the time at which they were written, so their digests are left aside."""
    timeless: dict[str, Any] = {"files": {"__all__": {"sha256", "size"}}, "choices": True}
    same = latest.redline.model_dump(exclude=timeless) == redline.model_dump(exclude=timeless)
    stands = latest.stage in ("draft", "approved", "released") or (
        latest.stage == "in_doubt" and not latest.finished
    )
    return same and stands and same_person(latest.by, by.name)


def _refuse_beside(other: RedlineRecord, replaces: str | None) -> None:
    if other.stage in ("approved", "in_doubt"):
        raise Conflict(
            f"Redline '{other.thread_id}' of this review is {other.described}. "
            "See that one through before you draft another."
        )
    if other.stage in ("draft", "failed") and other.thread_id != replaces:
        raise Conflict(
            f"Redline '{other.thread_id}' of this review, by {other.by}, is {other.described}. "
            "Have it decided, or draft yours as its replacement."
        )
