"""The Ed25519 keys, and the two-line files that they sign."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from paraph.audit.files import writing
from paraph.decoding import decode
from paraph.errors import InvalidInput, Unavailable
from paraph.state.codec import digest, to_json

Trusted = Mapping[str, Ed25519PublicKey]
"""By id."""

_PEM = serialization.Encoding.PEM
_PUBLIC = re.compile(rb"-----BEGIN PUBLIC KEY-----.+?-----END PUBLIC KEY-----", re.DOTALL)


class NotSigned(Exception):
    """Says what is wrong with a signed file, as the end of a sentence."""


def id_of(key: Ed25519PublicKey) -> str:
    return digest(key.public_bytes_raw())[:32]


def pem_of(key: Ed25519PublicKey) -> bytes:
    return key.public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


def read_public(paths: Iterable[Path | str]) -> dict[str, Ed25519PublicKey]:
    """Each file holds one or more keys, and may have text around them, as after an e-mail."""
    keys: dict[str, Ed25519PublicKey] = {}
    for path in paths:
        try:
            blocks = _PUBLIC.findall(decode(Path(path).read_bytes()).text.encode())
            found = [serialization.load_pem_public_key(block) for block in blocks]
        except OSError as error:
            raise InvalidInput(
                f"{path} cannot be read ({error.strerror}). Check the path."
            ) from None
        except (ValueError, UnsupportedAlgorithm):
            found = []
        if not (ours := [key for key in found if isinstance(key, Ed25519PublicKey)]):
            raise InvalidInput(
                f"{path} holds no Ed25519 public key in PEM. `paraph audit keys` prints them."
            )
        keys |= {id_of(key): key for key in ours}
    return keys


def sign(key: Ed25519PrivateKey, form: str, fields: Mapping[str, Any]) -> bytes:
    """Return a signed file: a line of JSON, then a line with its signature."""
    statement = to_json({"format": form, "key": id_of(key.public_key()), **fields})
    return statement + b"\n" + base64.b64encode(key.sign(statement)) + b"\n"


def statement_of(signed: bytes, form: str, trusted: Trusted) -> dict[str, Any]:
    """Return what a signed file says. `form` keeps one kind from being passed off as another."""
    try:
        line, encoded, end = signed.split(b"\n")
        statement: dict[str, Any] = json.loads(line)
        name, signature = statement["key"], base64.b64decode(encoded, validate=True)
        if end or statement["format"] != form or not re.fullmatch("[0-9a-f]{32}", name):
            raise ValueError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise NotSigned(f"is not in the format '{form}'") from None
    if name not in trusted:
        raise NotSigned(f"is signed by the key {name}, which is not among those trusted")
    try:
        trusted[name].verify(signature, line)
    except InvalidSignature:
        raise NotSigned("does not match its signature") from None
    return statement


class Keyring:
    """A folder with the one key that signs, and the public half of every key that ever did."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._private = folder, folder / "seal.key"

    def public(self) -> dict[str, Ed25519PublicKey]:
        return read_public(sorted(self._folder.glob("*.pub")))

    def signer(self) -> Ed25519PrivateKey:
        """Return the private key, made on first use. It is reread, so workers see a rotation."""
        try:
            if not self._private.exists():
                self._install(Ed25519PrivateKey.generate(), replace=False)
            key = serialization.load_pem_private_key(self._private.read_bytes(), None)
            if not isinstance(key, Ed25519PrivateKey):
                raise ValueError
            self._publish(key)
        except OSError as error:
            raise self._unusable(error) from None
        except (ValueError, TypeError, UnsupportedAlgorithm):
            raise Unavailable(
                f"{self._private} is not an Ed25519 key in PEM with no password. "
                "Put the key back, or make a new one with `paraph audit rotate`."
            ) from None
        return key

    def rotate(self) -> str:
        """Replace the private key, and return the new one's id."""
        key = Ed25519PrivateKey.generate()
        try:
            self._install(key, replace=True)
            self._publish(key)
        except OSError as error:
            raise self._unusable(error) from None
        return id_of(key.public_key())

    def _install(self, key: Ed25519PrivateKey, *, replace: bool) -> None:
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        form, bare = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        with writing(self._private, replace=replace) as file:
            file.write(key.private_bytes(_PEM, form, bare))

    def _publish(self, key: Ed25519PrivateKey) -> None:
        if not (path := self._folder / f"{id_of(key.public_key())}.pub").exists():
            with writing(path, replace=False, mode=0o644) as file:
                file.write(pem_of(key.public_key()))

    def _unusable(self, error: OSError) -> Unavailable:
        return Unavailable(
            f"The seals' key in {self._folder} cannot be used ({error.strerror}). "
            "Give this account access to it, or set audit.keys to another folder."
        )
