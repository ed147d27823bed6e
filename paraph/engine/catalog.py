"""The workflow versions that a process has the code for."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from paraph.accounts.types import ADMIN, REVIEWER
from paraph.errors import InvalidInput, InvalidWorkflow, NotFound
from paraph.runs.queries.runs import RunRow

if TYPE_CHECKING:
    from paraph.engine.program import Program


H = TypeVar("H")


class BuiltIn(NamedTuple):
    """A workflow that ships with Paraph. Its code and its hooks are each loaded on first use."""

    fingerprints: Mapping[int, str]
    """By version, so that a worker can offer to run it without loading it."""
    programs: Callable[[], Iterable["Program"]]
    hooks: Callable[[], Iterable[object]] = tuple
    child_only: bool = False
    """Only `start_child` may start it, since its input is taken on its parent's authority."""
    cancelled_by: tuple[str, ...] = ()
    """If any, the only roles that may cancel such a child, or an ordinary run above it."""


class Catalog:
    def __init__(self, programs: Iterable["Program"], built_in: Mapping[str, BuiltIn]) -> None:
        self._built_in = built_in
        self._own: dict[str, dict[int, Program]] = {}
        for program in programs:
            versions = self._own.setdefault(program.name, {})
            if versions.setdefault(program.version, program) is not program:
                raise InvalidWorkflow(
                    f"Two workflows are both version {program.version} of '{program.name}'. "
                    "Give one another name or version."
                )

    def fingerprints(self) -> list[tuple[str, int, str]]:
        """List the name, version and fingerprint of each graph that this process can run."""
        known = {name: each.fingerprints for name, each in self._built_in.items()}
        for name, versions in self._own.items():
            known[name] = {number: program.fingerprint for number, program in versions.items()}
        return sorted((name, *version) for name in known for version in known[name].items())

    def versions(self, name: str) -> dict[int, "Program"]:
        if name in self._own or name not in self._built_in:
            return self._own.get(name, {})
        return {program.version: program for program in self._built_in[name].programs()}

    def hooks(self, name: str, kind: type[H]) -> H:
        """Return the workflow's hooks of this kind, or the default ones if it has none here.

        A workflow that takes a built-in one's name falls back on its hooks, as the database may
        still hold its threads.
        """
        given = self.newest(name).hooks if name in self._own else ()
        if name in self._built_in:
            given += tuple(self._built_in[name].hooks())
        return next((each for each in given if isinstance(each, kind)), None) or kind()

    def __contains__(self, name: str) -> bool:
        return name in self._own or name in self._built_in

    def roles_to_cancel(self, run: RunRow, *, with_ancestor: bool = False) -> tuple[str, ...]:
        """Return the roles that it takes, or none if the usual rule applies.

        A built-in child may be a check on its submitter, who must not be able to do away with it.
        """
        built_in = self._built_in.get(run.workflow)
        if not (built_in and run.parent):
            return ()
        return built_in.cancelled_by or (() if with_ancestor else (REVIEWER, ADMIN))

    def refuse_child_only(self, name: str) -> None:
        """Call this wherever a caller's own input would reach a run of the workflow."""
        if name in self._built_in and self._built_in[name].child_only:
            raise InvalidInput(
                f"Only another thread can start '{name}' and give it input, as its child. "
                "Work from the thread that it should follow from."
            )

    def needed_to_erase(self, name: str) -> bool:
        """Return whether the workflow has erasure hooks that some other process may lack."""
        return name in self._own and self.newest(name).has_erasure_hooks

    def newest(self, name: str) -> "Program":
        if versions := self.versions(name):
            return versions[max(versions)]
        known = f"Choose from {', '.join(sorted(self._own))}, or add" if self._own else "Add"
        raise NotFound(
            f"There is no workflow named {name!r}. {known} it to Paraph(workflows=...) "
            "or PARAPH_WORKFLOWS."
        )

    def find(self, run: RunRow) -> "Program | None":
        """Return the very graph that the run is on, or None if this process lacks it."""
        program = self.versions(run.workflow).get(run.version)
        return program if program and program.fingerprint == run.fingerprint else None

    def require(self, run: RunRow) -> "Program":
        if program := self.find(run):
            return program
        subject = f"Thread '{run.thread_id}' is on version {run.version} of '{run.workflow}'"
        if run.version in self.versions(run.workflow):
            raise InvalidWorkflow(
                f"{subject}, whose graph has changed since. Restore that graph, and give the "
                "changed one a new version."
            )
        raise InvalidWorkflow(
            f"{subject}, which this process does not have. Add that version to "
            "Paraph(workflows=...) or PARAPH_WORKFLOWS."
        )
