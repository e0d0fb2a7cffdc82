"""Protect a project's bytes with a password: AES-256-GCM under a key from scrypt.

The cost of the key belongs to the format's version and is not read from the file, so no file can
ask for an absurd one.
"""

import secrets
import unicodedata
from dataclasses import dataclass, field

from treestrap.core.messages import InputError

MAGIC = b"TREESTRAP-LOCKED"
_VERSION = b"\x01"
_SALT, _CHECK, _NONCE = 16, 16, 12  # bytes
_SALT_AT = len(MAGIC) + len(_VERSION)
HEADER_SIZE = _SALT_AT + _SALT + _CHECK + _NONCE


class NewerFormatError(Exception):
    pass


@dataclass(frozen=True)
class Key:
    """Kept while a project is open, so that the password need not be."""

    salt: bytes
    secret: bytes = field(repr=False)
    check: bytes  # stored in the file, to tell a wrong password from damage


def new_key(password: str) -> Key:
    return _derive(password, secrets.token_bytes(_SALT))


def key_of(header: bytes, password: str) -> Key:
    """The key of the locked file that begins with these bytes."""
    if header[len(MAGIC) : _SALT_AT] > _VERSION:
        raise NewerFormatError
    if len(header) < HEADER_SIZE:
        raise EOFError
    key = _derive(password, header[_SALT_AT : _SALT_AT + _SALT])
    if not header.startswith(_preamble(key)):
        raise InputError("wrong-password", "That is not this project's password.")
    return key


def lock(content: bytes, key: Key) -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    nonce = secrets.token_bytes(_NONCE)
    header = _preamble(key) + nonce
    return header + AESGCM(key.secret).encrypt(nonce, content, header)


def unlock(content: bytes, key: Key) -> bytes:
    """Raises ValueError if a single bit has changed."""
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    header, sealed = content[:HEADER_SIZE], memoryview(content)[HEADER_SIZE:]
    try:
        return AESGCM(key.secret).decrypt(header[-_NONCE:], sealed, header)
    except InvalidTag:
        raise ValueError("the seal is broken") from None


def _preamble(key: Key) -> bytes:
    return MAGIC + _VERSION + key.salt + key.check


def _derive(password: str, salt: bytes) -> Key:
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    # Keyboards differ in whether they send "й" as one character or as two.
    typed = unicodedata.normalize("NFC", password).encode()
    derived = Scrypt(salt, length=32 + _CHECK, n=2**17, r=8, p=1).derive(typed)
    return Key(salt, derived[:32], derived[32:])
