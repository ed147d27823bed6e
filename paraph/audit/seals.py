"""Seals: a numbered chain of signed statements, each of the heads that moved since the last."""

import heapq
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from paraph.audit import keys, queries
from paraph.audit.files import safe_name, writing
from paraph.audit.keys import Keyring
from paraph.audit.queries import StoredSeal, Tip
from paraph.engine.engine import Engine
from paraph.errors import Conflict, Unavailable
from paraph.state.codec import digest
from paraph.storage.database import Transaction

T = TypeVar("T")

FORMAT = "paraph-seal-1"
MOST_HEADS = 1000
"""The most heads in one seal. More take several seals."""
_PAGE = 50


class SealedHead(NamedTuple):
    chain: str
    name: str
    seq: int
    hash: str
    seal: int


class SealedHeads:
    """What the seals say, sorted by chain in a temporary file, so that memory does not grow."""

    def __init__(self) -> None:
        self._file = sqlite3.connect("")  # removed on closing
        self._file.executescript(
            """
            create table heads (chain, name, seq, hash, seal, primary key (chain, seq, seal))
            without rowid;
            create table seen (chain primary key) without rowid
            """
        )

    def add(self, heads: Iterable[SealedHead]) -> None:
        self._file.executemany("insert or ignore into heads values (?, ?, ?, ?, ?)", heads)

    def of(self, chain: str) -> list[SealedHead]:
        """Return a chain's sealed heads, oldest first, and count the chain as seen."""
        self._file.execute("insert or ignore into seen values (?)", [chain])
        rows = self._file.execute("select * from heads where chain = ? order by seq, seal", [chain])
        return [SealedHead(*row) for row in rows]

    def unseen(self, names: Sequence[str] | None = None) -> Iterator[SealedHead]:
        """The last head of each chain that nobody asked for; with `names`, of those alone."""
        for row in self._file.execute(
            "select chain, name, max(seq), hash, seal from heads where chain not in seen "
            "group by chain"
        ):
            if names is None or row[1] in names:
                yield SealedHead(*row)

    def close(self) -> None:
        self._file.close()


class SetAside(BaseModel, frozen=True):
    """Seals of a history that a restore has lost."""

    first: int
    last: int


class Seal(BaseModel, frozen=True):
    key: str
    tenant: str
    number: int
    at: datetime
    """By the signer's clock, not the database's."""
    by: str | None
    """Who asked for it. None for a worker."""
    previous: str | None
    """SHA-256 of the file of the seal before."""
    heads: list[tuple[str, str, int, str]]
    """Chain, digest of the thread id, and the number and hash of its last event."""
    sets_aside: SetAside | None = None

    def sealed_heads(self) -> list[SealedHead]:
        return [SealedHead(*head, self.number) for head in self.heads]


class Copies(NamedTuple):
    number: int
    outside: bytes | None
    inside: bytes | None

    @property
    def preferred(self) -> bytes:
        return self.outside or self.inside or b""


def name_digest(thread_id: str) -> str:
    """Hide a thread id, since a pack holds whole seals, and those name other threads too."""
    return digest(thread_id.encode("utf-8", "replace"))[:32]


class SealFolder:
    """A tenant's seals outside the database, a thousand to a subfolder."""

    def __init__(self, root: Path, tenant: str) -> None:
        self.path = root / f"{safe_name(tenant)}-{name_digest(tenant)[:8]}"

    def numbers(self) -> Iterator[int]:
        """Yield the numbers of the seals here, highest first."""
        for thousand in self._numbered(self.path, ""):
            yield from self._numbered(self.path / f"{thousand:06}", ".seal")

    def read(self, number: int) -> bytes | None:
        with self._explained(), suppress(FileNotFoundError):
            return self._file(number).read_bytes()
        return None

    def add(self, number: int, signed: bytes) -> None:
        with self._explained():
            self._file(number).parent.mkdir(parents=True, exist_ok=True)
            with writing(self._file(number), replace=False, mode=0o644) as file:
                file.write(signed)

    def _file(self, number: int) -> Path:
        return self.path / f"{number // 1000:06}" / f"{number:09}.seal"

    def _numbered(self, folder: Path, suffix: str) -> list[int]:
        stems = []
        with self._explained(), suppress(FileNotFoundError):
            stems = [each.stem for each in folder.iterdir() if each.suffix == suffix]
        return sorted((int(stem) for stem in stems if stem.isdecimal()), reverse=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unavailable(
                f"The seals' folder {self.path} cannot be used ({error.strerror}). "
                "Give this account access to it, or set audit.seals to another folder."
            ) from None


def _root(engine: Engine) -> Path:
    return engine.settings.audit.seals or engine.settings.home / "seals"


def sealed_tenants(engine: Engine) -> Iterator[str]:
    """Yield the tenants whose first seal is in the folder. Verification reports a damaged one."""
    for first in _root(engine).glob("*/000000/000000001.seal"):
        with suppress(OSError, ValueError, LookupError, TypeError):
            yield str(json.loads(first.read_bytes().partition(b"\n")[0])["tenant"])


class Seals:
    """One tenant's seals. Each is committed before it is copied, so the folder is never ahead."""

    def __init__(self, engine: Engine, tenant: str) -> None:
        self._database, self._tenant, settings = engine.database, tenant, engine.settings
        self.keyring = Keyring(settings.audit.keys or settings.home / "keys")
        self.folder = SealFolder(_root(engine), tenant)

    def seal_changes(self, by: str | None) -> list[Seal]:
        made: list[Seal] = []
        after: str | None = None

        def work(tx: Transaction) -> tuple[list[Tip], Seal | None]:
            last = self._last_locked(tx)
            tips, own = queries.unsealed(tx, after, MOST_HEADS), queries.log_tip(tx)
            moved = [own, *tips] if own and own.seq != (last and last.log_seq) else tips
            seal = self._append(tx, last, by, moved, own.seq if own else 0) if moved else None
            queries.mark_sealed(tx, tips)  # last, to hold the runs' rows only for the commit
            return tips, seal

        while True:
            tips, seal = self._run(work)
            made += [seal] if seal else []
            self._copy_out()
            if len(tips) < MOST_HEADS:
                return made
            after = tips[-1].chain

    def seal_exactly(self, tips: Sequence[Tip], by: str) -> list[Seal]:
        """Seal the heads that a pack has read, although its threads may have gone on since."""

        def work(tx: Transaction) -> list[Seal]:
            made = []
            for start in range(0, len(tips), MOST_HEADS):
                last = self._last_locked(tx)
                part = tips[start : start + MOST_HEADS]
                made.append(self._append(tx, last, by, part, last.log_seq if last else 0))
            return made

        made = self._run(work)
        self._copy_out()
        return made

    def set_aside(self, by: str) -> Seal | None:
        """Take back the seals that the database lacks, and sign that they no longer bind it."""

        def work(tx: Transaction) -> Seal | None:
            queries.lock_seals(tx)
            last = queries.newest_seal(tx)
            first = last.number + 1 if last else 1
            if (top := next(self.folder.numbers(), 0)) < first:
                return None
            for number in range(first, top + 1):
                if signed := self.folder.read(number):
                    last = StoredSeal(number, signed, 0)
                    queries.insert_seal(tx, last)
            return self._append(tx, last, by, [], 0, SetAside(first=first, last=top))

        return self._run(work)

    def copies(self) -> Iterator[Copies]:
        """Yield both copies of each seal, newest first.

        The folder is listed before the database, so a seal made meanwhile does not seem lost.
        """
        outside = ((number, None) for number in self.folder.numbers())
        both = heapq.merge(outside, self._stored(), key=lambda each: each[0], reverse=True)
        for number, found in groupby(both, key=lambda each: each[0]):
            inside = next((signed for _, signed in found if signed is not None), None)
            yield Copies(number, self.folder.read(number), inside)

    def signed(self, number: int) -> bytes:
        if outside := self.folder.read(number):
            return outside
        return self._run(lambda tx: queries.seals_up_to(tx, number, 1)[0].signed)

    def _run(self, work: Callable[[Transaction], T]) -> T:
        return self._database.run(self._tenant, work)

    def _stored(self) -> Iterator[tuple[int, bytes | None]]:
        up_to: int | None = None
        while page := self._run(partial(queries.seals_up_to, number=up_to, limit=_PAGE)):
            yield from ((seal.number, seal.signed) for seal in page)
            up_to = page[-1].number - 1

    def _last_locked(self, tx: Transaction) -> StoredSeal | None:
        """Lock the seals and return the last. Refuse to reuse a number that the folder has."""
        queries.lock_seals(tx)
        last, top = queries.newest_seal(tx), next(self.folder.numbers(), 0)
        if top > (last.number if last else 0):
            raise Conflict(
                f"The database lacks seal {top}, which is in {self.folder.path}. Run `paraph audit "
                "verify` to see what is lost, and after a restore from a backup, `paraph db "
                "restored`. If it is another database, set audit.seals."
            )
        return last

    def _append(
        self,
        tx: Transaction,
        last: StoredSeal | None,
        by: str | None,
        tips: Sequence[Tip],
        log_seq: int,
        sets_aside: SetAside | None = None,
    ) -> Seal:
        key = self.keyring.signer()
        seal = Seal(
            key=keys.id_of(key.public_key()),
            tenant=self._tenant,
            number=last.number + 1 if last else 1,
            at=datetime.now(UTC),
            by=by,
            previous=digest(last.signed) if last else None,
            heads=[(tip.chain, name_digest(tip.thread_id), tip.seq, tip.hash) for tip in tips],
            sets_aside=sets_aside,
        )
        signed = keys.sign(key, FORMAT, seal.model_dump(mode="json"))
        queries.insert_seal(tx, StoredSeal(seal.number, signed, log_seq))
        return seal

    def _copy_out(self) -> None:
        """Copy new seals to the folder, including other machines' and those a crash left out."""
        copied = next(self.folder.numbers(), 0)
        while page := self._run(partial(queries.seals_after, number=copied, limit=_PAGE)):
            for seal in page:
                self.folder.add(seal.number, seal.signed)
            copied = page[-1].number
