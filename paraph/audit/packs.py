"""A pack's format, and its check against the auditor's keys. Neither needs a database."""

import hashlib
import json
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from typing import cast
from zipfile import BadZipFile, ZipExtFile, ZipFile

from pydantic import BaseModel

from paraph import wording
from paraph.audit import keys, queries, seals
from paraph.audit.checking import ChainCheck
from paraph.audit.files import safe_name
from paraph.audit.keys import NotSigned, Trusted
from paraph.audit.seals import Seal, SealedHeads
from paraph.audit.verdicts import Problem, Verdict
from paraph.errors import InvalidInput
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line

FORMAT = "paraph-pack-1"
MANIFEST, SEALS, ATTACHMENTS = "manifest.signed", "seals/", "attachments/"

_LARGEST_MANIFEST = 1 << 28  # it is read whole, before anything vouches for it
_DAMAGED = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, ValueError)


class Packed(BaseModel, frozen=True):
    chain: str
    thread_id: str
    """'' for the tenant's own log."""
    folder: str


class Manifest(BaseModel, frozen=True):
    tenant: str
    scope: str
    by: Actor
    at: datetime
    problems: list[Problem]
    """What verification found at the time of export."""
    notes: list[str]
    chains: list[Packed]
    files: dict[str, str]
    """The SHA-256 of every other file."""


def pack_name(thread_id: str | None, since: date | None, until: date | None) -> str:
    subject = safe_name(thread_id) if thread_id else f"{since or 'start'}-to-{until or 'now'}"
    return f"paraph-{subject}.zip"


def table_path(folder: str, table: str) -> str:
    return f"{folder}/record/{table}.jsonl"


def is_digest(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{64}", name))


def verify_pack(path: Path | str, public_keys: Iterable[Path | str]) -> Verdict:
    """Check a pack against PEM files of the operator's public keys, got apart from the pack."""
    if not (trusted := keys.read_public(public_keys)):
        raise InvalidInput(
            "A pack proves nothing without the operator's public key. "
            "Have them run `paraph audit keys`, and give that file with --key."
        )
    try:
        pack = ZipFile(path)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be read ({error.strerror}). Check the path.") from None
    except _DAMAGED:
        raise InvalidInput(
            f"{path} is not a whole ZIP file. Give the pack as `paraph export` wrote it."
        ) from None
    verdict = Verdict()
    with pack:
        if manifest := _manifest(pack, trusted, verdict):
            verdict.report(Problem(message=one_line(it)) for it in _changed_files(pack, manifest))
            if verdict.ok:  # from here on, only what the key's holder wrote is parsed
                _check_chains(pack, manifest, trusted, verdict)
    return verdict


def _manifest(pack: ZipFile, trusted: Trusted, verdict: Verdict) -> Manifest | None:
    try:
        with pack.open(MANIFEST) as file:
            manifest = Manifest(**keys.statement_of(file.read(_LARGEST_MANIFEST), FORMAT, trusted))
    except NotSigned as error:
        fault = str(error)
    except (KeyError, *_DAMAGED):
        fault = "is missing or damaged"
    else:
        origin = f"Exported by {manifest.by.name} on {wording.day_at_time(manifest.at)} UTC"
        verdict.notes += [f"{origin} from the tenant '{manifest.tenant}': {manifest.scope}."]
        verdict.notes += manifest.notes
        return manifest
    verdict.report([Problem(message=f"The pack's manifest {fault}.")])
    return None


def _changed_files(pack: ZipFile, manifest: Manifest) -> Iterator[str]:
    present = Counter(entry.filename for entry in pack.infolist() if not entry.is_dir())
    for name, count in present.items():
        if count > 1:  # a reader might be shown the copy that was not checked
            yield f"The pack holds {name} more than once."
        elif name not in manifest.files and name != MANIFEST:
            yield f"{name} has been added to the pack."
    for name, digest in manifest.files.items():
        if name not in present:
            yield f"{name} is missing from the pack."
        elif _digest(pack, name) != digest:
            yield f"{name} has been changed."


def _digest(pack: ZipFile, name: str) -> str | None:
    with suppress(*_DAMAGED), pack.open(name) as file:
        return hashlib.file_digest(cast(ZipExtFile, file), "sha256").hexdigest()
    return None


def _check_chains(pack: ZipFile, manifest: Manifest, trusted: Trusted, verdict: Verdict) -> None:
    with closing(SealedHeads()) as heads:
        for name in (name for name in manifest.files if name.startswith(SEALS)):
            try:
                seal = Seal(**keys.statement_of(pack.read(name), seals.FORMAT, trusted))
            except NotSigned as error:
                verdict.report([Problem(message=f"{name} {error}.")])
                return
            heads.add(seal.sealed_heads())
            verdict.seals += 1
            verdict.sealed_at = max(seal.at, verdict.sealed_at or seal.at)
        for packed in manifest.chains:
            check = ChainCheck(packed.chain, packed.thread_id, heads.of(packed.chain))
            for table in queries.OF_THREAD if packed.thread_id else queries.OF_TENANT:
                if (name := table_path(packed.folder, table)) in manifest.files:
                    with pack.open(name) as file:
                        for line in file:
                            check.row(table, json.loads(line))
            check.finish(lambda digest: manifest.files.get(ATTACHMENTS + digest) == digest)
            check.add_to(verdict)
            if check.unsealed and not check.problem:
                message = f"No seal in the pack covers event {check.seq}."
                verdict.report([Problem(message=message, thread_id=packed.thread_id or None)])
    verdict.report(problem for problem in manifest.problems if problem not in verdict.problems)
