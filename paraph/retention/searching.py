"""Finds the threads that mention a person. It reads everything, as no index may hold content."""

from collections.abc import Iterator, Sequence
from functools import partial

from paraph.engine.catalog import Catalog
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.hooks.erasure import ErasureHooks
from paraph.retention.queries import contents, erasure, retention
from paraph.retention.texts import documents_of, folded, texts_in, words
from paraph.retention.types import Mention
from paraph.runs.queries import attachments, runs
from paraph.state.text import one_line
from paraph.storage.database import Transaction

_PAGE = 20
_AROUND = 40


def search(engine: Engine, tenant: str, names: Sequence[str]) -> list[Mention]:
    wanted = [[word.folded for word in words(str(name))] for name in names]
    if not (wanted and all(wanted)):
        raise InvalidInput("There is nothing to look for. Give a name, an address or a number.")
    wanted += [[name[-1], *name[:-1]] for name in wanted if len(name) > 1]  # "Doe, Jane"
    found: list[Mention] = []
    after: str | None = ""
    while after is not None:
        read = partial(_page, engine.catalog, wanted, after)
        after, page = engine.database.run(tenant, read, snapshot=True)
        found += page
    return found


def _page(
    catalog: Catalog, wanted: list[list[str]], after: str, tx: Transaction
) -> tuple[str | None, list[Mention]]:
    erasure.allow_pauses(tx)
    last, found = None, []
    for run_id in retention.unerased(tx, after, _PAGE):
        run = runs.get(tx, run_id)
        last, excerpts = run.thread_id, dict[str, str]()
        for place, content in _contents(tx, catalog, run):
            if place not in excerpts and (excerpt := _excerpt(content, wanted)):
                excerpts[place] = excerpt
        if excerpts:
            found.append(_mention(tx, run, excerpts))
    return last, found


def _mention(tx: Transaction, run: runs.RunRow, excerpts: dict[str, str]) -> Mention:
    return Mention(
        thread_id=run.thread_id,
        workflow=run.workflow,
        status=run.status,
        held=bool(retention.holds_over(tx, run)),
        parent=run.parent,
        places=tuple(excerpts),
        excerpt=next(iter(excerpts.values())),
    )


def _contents(tx: Transaction, catalog: Catalog, run: runs.RunRow) -> Iterator[tuple[str, bytes]]:
    for digest in documents_of(tx, catalog.hooks(run.workflow, ErasureHooks), run):
        yield "documents", attachments.read(tx, run.id, digest) or b""
    for piece in contents.of_run(tx, run.id, *contents.SEARCHED):
        yield str(piece.store.content.place), piece.content
    for content in contents.memories(tx, run.id):
        yield "memory", content


def _excerpt(content: bytes, wanted: list[list[str]]) -> str | None:
    for text in texts_in(content):
        whole = folded(text)
        if not (likely := [name for name in wanted if all(word in whole for word in name)]):
            continue
        matches = words(text)
        found = [word.folded for word in matches]
        for start in range(len(found)):
            for name in likely:
                if found[start : start + len(name)] == name:
                    first, last = matches[start].start, matches[start + len(name) - 1].end
                    return one_line(text[max(first - _AROUND, 0) : last + _AROUND])
    return None
