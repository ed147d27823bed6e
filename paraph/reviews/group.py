"""`app.reviews`: starting the built-in review, reassessing it, and correcting its findings."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.errors import InvalidInput, NotFound
from paraph.gates.history import read_history
from paraph.gates.kinds import KINDS
from paraph.gates.types import Gate
from paraph.models.model import ModelLike
from paraph.reviews.corrections import Correction, corrected
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.deals.requests import Assigned, Documents, deal_case, read_deal
from paraph.reviews.deals.suggesting import Suggestion
from paraph.reviews.documents.types import Document
from paraph.reviews.documents.viewing.pictures import page_picture
from paraph.reviews.earlier import Earlier
from paraph.reviews.estimates import Estimate, estimate_of
from paraph.reviews.intake import Case
from paraph.reviews.newer_versions import newer_than
from paraph.reviews.one_by_one import Started, start_each
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewer_selection import choose_for_parts, models_for
from paraph.reviews.reviewers import Weights
from paraph.reviews.revisions import Comparison
from paraph.reviews.starting import ReviewStarter
from paraph.reviews.state import SIGN_OFF, WORKFLOW, Review
from paraph.reviews.submissions import Upload, read_dossier, read_one
from paraph.reviews.workflow.pinned import Reader, document_of, playbook_of, pointer_to
from paraph.reviews.workflow.report import report_html
from paraph.state.sign_offs import Actor

if TYPE_CHECKING:
    from paraph.app import Paraph


def is_sign_off(gate: Gate) -> bool:
    """Return whether a gate is a review's sign-off, and not another, such as its budget's."""
    return (gate.workflow, gate.node) == (WORKFLOW, SIGN_OFF) and KINDS[gate.kind].signs


class Reviews:
    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine, self._tenant = app, engine, app.tenant

    def start(
        self,
        file: Path | str | bytes,
        *,
        name: str | None = None,
        playbook: Playbook | str | None = None,
        facts: Mapping[str, str] | None = None,
        party: str | None = None,
        revises: str | None = None,
        force: bool = False,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: Weights | None = None,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        detach: bool = False,
        labels: Mapping[str, str] | None = None,
    ) -> Run:
        """Review a file, or its bytes, up to the sign-off. Nothing is stored if it is unreadable.

        The same document, playbook, facts, party and reviewer give the same thread, unless
        `thread_id` names another. With `detach`, a worker reviews it.

        An e-mail or a zip file with several documents is reviewed as a dossier. `start_each`
        reviews them one by one.

        Args:
            playbook: By default that of the review that it revises, or else `nda`.
            facts: What the playbook asks about the case, to tell which requirements apply.
            party: The side that we are, by its defined name or its company's, in any case.
            revises: The thread of an earlier version. Its facts and party are the defaults.
            force: Review it even if it is plainly not of the playbook's kind or language.
            model: A chat model, `provider:model` or `builtin`. By default that of the settings,
                or else the built-in reviewer.
            critic_model: By default that of the settings, or else `model`.
            weights: For the built-in reviewer, in place of the shipped and learned ones.
        """
        case = Case.of(self._engine, self._tenant, playbook, facts, revises, force, party)
        models = models_for(self._engine.settings.models, model, critic_model, weights)
        starter = ReviewStarter(
            self._app, self._engine, case, models, weights, thread_id, actor, detach, labels
        )
        return starter.start(read_one(file, name))

    def start_each(
        self,
        file: Path | str | bytes,
        *,
        name: str | None = None,
        playbook: Playbook | str | None = None,
        facts: Mapping[str, str] | None = None,
        party: str | None = None,
        revises: str | None = None,
        force: bool = False,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: Weights | None = None,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        detach: bool = False,
        labels: Mapping[str, str] | None = None,
        on_each: Callable[[Started, int], None] | None = None,
    ) -> list[Started]:
        """Review each document of an e-mail or a zip file by itself. Any other file has one.

        A document that is refused does not stop the rest. `on_each` gets each result as it comes,
        and how many there will be. `revises` and `thread_id` are for one review, so with either
        the documents stay together. The rest is as for `start`.
        """
        case = Case.of(self._engine, self._tenant, playbook, facts, revises, force, party)
        models = models_for(self._engine.settings.models, model, critic_model, weights)
        starter = ReviewStarter(
            self._app, self._engine, case, models, weights, thread_id, actor, detach, labels
        )
        together = revises is not None or thread_id is not None
        return start_each(starter, file, name, together=together, on_each=on_each)

    def start_dossier(
        self,
        paths: Path | str | Iterable[Path | str | Upload],
        *,
        name: str | None = None,
        playbook: Playbook | str | None = None,
        facts: Mapping[str, str] | None = None,
        party: str | None = None,
        revises: str | None = None,
        force: bool = False,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: Weights | None = None,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        detach: bool = False,
        labels: Mapping[str, str] | None = None,
    ) -> Run:
        """Review documents that belong together, in one thread with one sign-off.

        `paths` are files, folders or `(name, bytes)`, in the order of reading. One that cannot be
        read refuses the dossier. `name` is the dossier's. The rest is as for `start`.
        """
        case = Case.of(self._engine, self._tenant, playbook, facts, revises, force, party)
        models = models_for(self._engine.settings.models, model, critic_model, weights)
        starter = ReviewStarter(
            self._app, self._engine, case, models, weights, thread_id, actor, detach, labels
        )
        return starter.start(read_dossier(paths, name))

    def suggest(self, paths: Documents, *, revises: str | None = None) -> list[Suggestion]:
        """Suggest playbooks for each document of a deal, with the reason. Nothing is stored.

        With `revises`, a document keeps the playbooks of its earlier version, and those that did
        not come back are listed too.
        """
        case = deal_case(self._app, self._engine, revises=revises)
        return case.suggestions(read_deal(paths, None, revises))

    def start_deal(
        self,
        paths: Documents,
        *,
        playbooks: Assigned | None = None,
        accept_suggestions: bool = False,
        name: str | None = None,
        facts: Mapping[str, str] | None = None,
        party: str | None = None,
        parties: Mapping[str, str] | None = None,
        revises: str | None = None,
        leave_out: Iterable[str] = (),
        force: bool = False,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: Weights | None = None,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        detach: bool = False,
        labels: Mapping[str, str] | None = None,
    ) -> Run:
        """Review documents that each have their own playbooks, in one thread with one sign-off.

        The arguments that are not listed here are as for `start_dossier`.

        Args:
            playbooks: By a document's name, its playbook or several. With none it is context.
            accept_suggestions: Take what `suggest` gives for the documents that are not named.
            facts: As `gdpr-dpa.transfers`, or as `transfers` where that can mean only one thing.
            parties: By a document's name, what it calls our side, where `party` does not tell.
            leave_out: The earlier version's documents that no longer belong to the deal. Any
                other that did not come back is carried over.
        """
        case = deal_case(
            self._app,
            self._engine,
            playbooks=playbooks,
            revises=revises,
            party=party,
            accept_suggestions=accept_suggestions,
            facts=facts or {},
            parties=parties or {},
            leave_out=[leave_out] if isinstance(leave_out, str) else list(leave_out),
            force=force,
        )
        models = models_for(self._engine.settings.models, model, critic_model, weights)
        starter = ReviewStarter(
            self._app, self._engine, case, models, weights, thread_id, actor, detach, labels
        )
        return starter.start(read_deal(paths, name, revises))

    def reassess(
        self,
        thread_id: str,
        *,
        actor: str | Actor,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: Weights | None = None,
        detach: bool = False,
    ) -> Run:
        """Run an unsigned review again with another reviewer. People's corrections are kept."""
        from paraph.reviews.reassessing import reassess

        engine, tenant, by = self._engine, self._tenant, Actor.of(actor)
        review, playbook = self.state(thread_id), self.playbook(thread_id)
        models = models_for(engine.settings.models, model, critic_model, weights)
        chosen = choose_for_parts(engine, tenant, models, weights, review, playbook)
        chosen.lend(engine, tenant, thread_id, detach=detach)
        reassess(engine, tenant, thread_id, by, chosen)
        return self._app.get(thread_id) if detach else self._app.resume(thread_id, actor=by)

    def estimate(
        self,
        documents: Iterable[Document] | str,
        *,
        playbook: Playbook | str | None = None,
        facts: Mapping[str, str] | None = None,
        revises: str | None = None,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: Weights | None = None,
        dossier: bool = False,
    ) -> Estimate | None:
        """Estimate what reviewing these documents would send or, given a thread, reassessing it.

        It sends nothing. If no model is hosted, it returns None without reading the documents.
        """
        work: list[tuple[Case, Iterable[Document], bool]] = []
        if isinstance(documents, str):
            review, read = self.state(documents), self._reader(documents)
            for part in parts_of(review, playbook_of(review.playbook, read)):
                texts = map(partial(document_of, read=read), part.review.documents)
                case = Case(part.playbook, part.facts, None, False)
                work.append((case, texts, part.review.combines_documents))
        else:
            case = Case.of(self._engine, self._tenant, playbook, facts, revises)
            work.append((case, documents, dossier))
        return estimate_of(
            work, models_for(self._engine.settings.models, model, critic_model, weights)
        )

    def state(self, thread_id: str) -> Review:
        state = self._app.get(thread_id).state
        if not isinstance(state, Review):
            raise InvalidInput(f"Thread '{thread_id}' does not hold the review of a document.")
        return state

    def document(self, thread_id: str, name: str | None = None) -> Document:
        """Return the text that the review's quotes are slices of. In a dossier, name it."""
        return document_of(pointer_to(self.state(thread_id), name), self._reader(thread_id))

    def original(self, thread_id: str, name: str | None = None) -> bytes:
        """The file as it was submitted. `name` may also be that of the parcel that it came in."""
        review, read = self.state(thread_id), self._reader(thread_id)
        if name is not None and all(each.name != name for each in review.documents):
            for pointer in review.documents:
                if (parcel := document_of(pointer, read).parcel) and parcel.name == name:
                    return read(parcel.sha256)
        return read(pointer_to(review, name).sha256)

    def page(
        self,
        thread_id: str,
        page: int,
        name: str | None = None,
        *,
        span: tuple[int, int] | None = None,
    ) -> bytes:
        """A page of a PDF or a scan as a JPEG, with a span of the text highlighted on it."""
        pointer, read = pointer_to(self.state(thread_id), name), self._reader(thread_id)
        return page_picture(document_of(pointer, read), read(pointer.sha256), page, span)

    def playbook(self, thread_id: str) -> Playbook:
        """The playbook as it stood when the review began."""
        return playbook_of(self.state(thread_id).playbook, self._reader(thread_id))

    def comparison(self, thread_id: str) -> Comparison | None:
        """Compare with the version that this revises. Return None if it is erased or absent."""
        review = self.state(thread_id)
        revises = review.revises
        earlier = revises and Earlier.find(self._engine, self._tenant, revises.thread_id)
        if not earlier:
            return None
        sent = earlier.sent(self._engine, self._tenant)
        return earlier.compared_with(review, self._reader(thread_id), sent)

    def newer_versions(self, thread_id: str) -> list[str]:
        """Return the threads that revise this one, oldest first, less any cancelled or erased."""
        return self._engine.database.run(self._tenant, lambda tx: newer_than(tx, thread_id))

    def report(self, thread_id: str) -> str:
        """The signed report as HTML, made from the record, so that any server can give it."""
        review = self.state(thread_id)
        if review.report is None:
            raise NotFound(f"Thread '{thread_id}' has released no report. It has to be signed.")
        log = read_history(self._engine.database, self._tenant, thread_id).events
        return report_html(thread_id, review, self.playbook(thread_id), log)

    def shown(self, gate: Gate) -> Review:
        """The review as its sign-off shows it, with the edits that the state has yet to get."""
        if not is_sign_off(gate):
            raise InvalidInput(
                f"Gate {gate.id} at {gate.node} is not a review's sign-off, so it has no findings. "
                "Decide it without any."
            )
        return Review.model_validate(gate.shows)

    def edits(self, gate_id: str, corrections: Mapping[str, Correction]) -> dict[str, Any]:
        """The `edits` for `decide` that give these requirements, by id, a person's readings."""
        gate = self._app.gates.get(gate_id)
        return {"findings": corrected(self.shown(gate), corrections, self._reader(gate.thread_id))}

    def _reader(self, thread_id: str) -> Reader:
        return partial(self._app.attachment, thread_id)
