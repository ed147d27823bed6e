"""`app.learning`: a tenant's own weights, fitted on its signed reviews."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from uuid import UUID

from paraph.accounts.permissions import require_role
from paraph.accounts.types import ADMIN
from paraph.engine.engine import Engine
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.learning import queries
from paraph.reviews.learning.reports import FAILURES_FOUND, Lesson, Report, Version
from paraph.reviews.learning.signed import Signed, signed_documents
from paraph.reviews.library.finding import playbook_for
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewer_selection import weights_in_use
from paraph.reviews.reviewers import Weights
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

_DEED = "change the tenant's weights"


@dataclass(frozen=True)
class _TenantWeights:
    """One version's weights, without the shipped ones, and where they came from."""

    weights: Weights = field(default_factory=lambda: Weights.of({}))
    report: Report = field(default_factory=Report)
    run_ids: frozenset[UUID] = frozenset()


class Learning:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def learn(
        self,
        playbook: Playbook | str = "nda",
        *,
        actor: str | Actor,
        failures_found: float = FAILURES_FOUND,
        dry_run: bool = False,
        progress: Callable[[float], object] = lambda _: None,
    ) -> Lesson:
        """Fit on the playbook's signed reviews, and have new reviews use what proves better.

        Args:
            failures_found: The share of held-out failures that a promoted reading must find.
            progress: It is told the share of the work that is done.
        """
        from paraph.reviews.reviewers.fitting import MIN_DOCUMENTS  # scikit-learn is slow to import

        if not 0 <= failures_found <= 1:
            raise InvalidInput("The share of failures to find must be from 0 to 1, such as 0.8.")
        policy, by, database = self._policy(playbook), Actor.of(actor), self._engine.database
        database.run(self._tenant, lambda tx: require_role(tx, by, _DEED, ADMIN))
        versions = self.versions(policy)
        fitted_on = database.run(self._tenant, lambda tx: queries.fitted_on(tx, policy.name))
        kept = self._usable(versions[-1]) if versions else _TenantWeights()
        signed = signed_documents(database, self._tenant, policy)
        if len(signed) >= MIN_DOCUMENTS:
            base, number = kept or _TenantWeights(), len(versions) + 1
            own = _improved(base, number, signed, policy, fitted_on, failures_found, progress)
        elif kept is None:
            # The unusable version is still replaced, by no weights at all.
            own = _TenantWeights(report=Report(documents=len(signed)))
        else:
            raise InvalidInput(
                f"Learning takes {MIN_DOCUMENTS} signed documents, and the playbook "
                f"{policy.name!r} has {len(signed)}. Approve or reject more reviews first."
            )
        changed = kept is None or any(each.change != "none" for each in own.report.standings)
        stored = self._add(policy, len(versions) + 1, own, by) if changed and not dry_run else None
        return Lesson(report=own.report, stored=stored)

    def versions(self, playbook: Playbook | str = "nda") -> list[Version]:
        """Return the versions, oldest first. The last is in use."""
        name = self._policy(playbook).name

        def read(tx: Transaction) -> list[Version]:
            runs = queries.fitted_on(tx, name)
            return [
                Version(**row, threads=tuple(sorted(runs.get(row["version"], {}).values())))
                for row in queries.versions(tx, name)
            ]

        return self._engine.database.run(self._tenant, read, snapshot=True)

    def restore(self, playbook: Playbook | str, version: int, *, actor: str | Actor) -> Version:
        """Use an earlier version again, under a new number. 0 is the shipped weights alone."""
        policy = self._policy(playbook)
        versions = self.versions(policy)
        if not (versions and 0 <= version <= len(versions)):
            raise NotFound(
                f"The playbook {policy.name!r} has no version {version} to go back to. "
                "`paraph learn --list` shows those that it has."
            )
        if (own := self._usable(versions[version - 1]) if version else _TenantWeights()) is None:
            raise InvalidInput(
                f"Version {version} was fitted on an erased review, or by another version of "
                "Paraph. Fit a new one with `paraph learn`."
            )
        report = own.report.model_copy(update={"restores": version})
        again = _TenantWeights(own.weights, report, own.run_ids)
        return self._add(policy, len(versions) + 1, again, Actor.of(actor))

    def weights(self, playbook: Playbook | str = "nda") -> Weights:
        """Return what a new review would use: the tenant's weights over the shipped ones."""
        return weights_in_use(self._engine, self._tenant, self._policy(playbook))

    def _policy(self, playbook: Playbook | str) -> Playbook:
        return playbook_for(self._engine, self._tenant, playbook)

    def _usable(self, version: Version) -> _TenantWeights | None:
        """Load a version. Return None if nothing of it may be carried into another."""
        name, number = version.playbook, version.version
        content, runs = self._engine.database.run(
            self._tenant,
            lambda tx: (queries.content(tx, name, number), queries.fitted_on(tx, name)),
        )
        if version.needs_refit or content is None:
            return None
        try:
            return _TenantWeights(Weights(content), version.report, frozenset(runs.get(number, ())))
        except InvalidInput:
            return None

    def _add(self, policy: Playbook, number: int, own: _TenantWeights, by: Actor) -> Version:
        def add(tx: Transaction) -> None:
            name = require_role(tx, by, _DEED, ADMIN) or by.name
            if not queries.hold_unerased(tx, own.run_ids):
                raise Conflict("A review that it was fitted on has just been erased. Learn again.")
            queries.add(
                tx,
                policy.name,
                number,
                sha256=own.weights.digest,
                content=own.weights.to_bytes(),
                report=own.report.model_dump_json(),
                by=name,
                run_ids=own.run_ids,
            )

        self._engine.database.run(self._tenant, add)
        stored = self.versions(policy)[number - 1]
        if stored.sha256 != own.weights.digest:
            raise Conflict(f"{stored.made_by} has just stored version {number}. Try again.")
        return stored


def _improved(
    base: _TenantWeights,
    number: int,
    signed: list[Signed],
    policy: Playbook,
    fitted_on: Mapping[int, Collection[UUID]],
    failures_found: float,
    progress: Callable[[float], object],
) -> _TenantWeights:
    """Return `base`, with each part replaced for which a fit on `signed` proves better."""
    from paraph.reviews.learning.promotion import proposals

    # What was fitted for a statement that has since been reworded is left behind.
    precedents = {r.id: p for r in policy.requirements if (p := base.weights.precedent_for(r))}
    finders = {r.id: p for r in policy.requirements if (p := base.weights.finder_for(r))}
    reads = {name: base.report.reads[name] for name in precedents}
    finds = {name: base.report.finds[name] for name in finders}
    seen = {
        name: {index for index, each in enumerate(signed) if each.run_id in fitted_on[version]}
        for name, version in (reads | finds).items()
    }
    tried = proposals(
        [each.example for each in signed],
        policy,
        base.weights.over_shipped(policy),
        seen=seen,
        failures_found=failures_found,
        progress=progress,
    )
    for each in tried:
        name = each.standing.requirement
        if each.precedent and each.standing.change == "reading":
            precedents[name], reads[name] = each.precedent, number
            finders.pop(name, None)
            finds.pop(name, None)
        elif each.precedent:
            finders[name], finds[name] = each.precedent, number
    report = Report(
        documents=len(signed),
        failures_found=failures_found,
        standings=tuple(each.standing for each in tried),
        reads=reads,
        finds=finds,
    )
    sources = {**fitted_on, number: [each.run_id for each in signed]}
    run_ids = frozenset(run for v in {*reads.values(), *finds.values()} for run in sources[v])
    return _TenantWeights(Weights.of(precedents, finders), report, run_ids)
