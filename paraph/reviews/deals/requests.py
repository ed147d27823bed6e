"""A caller's arguments for a deal, checked and made into its case and its documents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.reviews.deals.combining import Combined
from paraph.reviews.deals.intake import DealCase
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.intake import earlier_version, party_name
from paraph.reviews.library.finding import playbook_for
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.submissions import Submission, Upload, read_dossier
from paraph.state.text import one_line

if TYPE_CHECKING:
    from paraph.app import Paraph

Documents = Path | str | Iterable[Path | str | Upload] | Submission
"""Files, folders or `(name, bytes)`, or what has been read from them."""
Assigned = Mapping[str, Playbook | str | Iterable[Playbook | str] | None]
"""By a document's name, none, one or several playbooks."""


def deal_case(
    app: "Paraph",
    engine: Engine,
    *,
    playbooks: Assigned | None = None,
    revises: str | None = None,
    party: str | None = None,
    **rest: Any,
) -> DealCase:
    for name, given in (("playbooks", playbooks), ("parties", rest.get("parties"))):
        by_name = isinstance(given, Mapping) and all(isinstance(each, str) for each in given)
        if not (given is None or by_name):
            raise InvalidInput(f"Give `{name}` as a dict by the documents' names.")
    return DealCase(
        app.playbooks.on_offer,
        None if revises is None else earlier_version(engine, app.tenant, revises),
        {name: _playbooks(engine, app.tenant, given) for name, given in (playbooks or {}).items()},
        party=party_name(party),
        **rest,
    )


def _playbooks(
    engine: Engine, tenant: str, given: Playbook | str | Iterable[Playbook | str] | None
) -> list[Playbook]:
    several = [given] if isinstance(given, Playbook | str | Path) else list(given or ())
    named = (each if isinstance(each, Playbook) else str(each) for each in several)
    found = [playbook_for(engine, tenant, each) for each in named]
    if any(isinstance(each, Combined) for each in found):
        raise InvalidInput("That is a deal's own playbook. Give one of its `originals`.")
    return found


def read_deal(given: Documents, name: str | None, revises: str | None) -> Submission:
    """Read the files. A new version that is given no name keeps the deal's."""
    name = (name or "").strip() or None
    read = given if isinstance(given, Submission) else read_dossier(given, name, noun="deal")
    if name or revises:
        return replace(read, dossier=name and safe_name(name))
    if read.dossier in (None, "deal"):  # No folder or parcel gives it a name.
        first, *rest = read.documents
        return replace(read, dossier=first.name + " and others" * bool(rest))
    return read


def parse_playbooks(pairs: Iterable[str]) -> dict[str, list[str]]:
    """Read `DOCUMENT=PLAYBOOK` texts. A document that is named again gets further playbooks."""
    assigned: dict[str, list[str]] = {}
    for document, names in (_pair(each, "PLAYBOOK") for each in pairs):
        assigned.setdefault(document, []).extend(playbook_names(names))
    return assigned


def playbook_names(text: str) -> list[str]:
    return [name for each in text.split(",") if (name := each.strip()) not in ("", "none")]


def by_document(pairs: Iterable[str], what: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for document, value in (_pair(each, what) for each in pairs):
        if found.setdefault(document, value) != value:
            raise InvalidInput(f"{one_line(document, 80)} is given two values. Give it one.")
    return found


def _pair(text: str, what: str) -> tuple[str, str]:
    document, _, value = (part.strip() for part in text.rpartition("="))
    if not (document and value):
        raise InvalidInput(f"Write '{one_line(text, 80)}' as DOCUMENT={what}.")
    return document, value
