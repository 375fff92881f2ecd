"""Ids, tokens, tickets and invite codes: how each is made and read."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from dataclasses import dataclass
from typing import Literal

KEY_PREFIX = "bt_key_"
TICKET_PREFIX = "bt_ticket_"

# No two of these look alike: there is no 0/O/Q/D, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V.
INVITE_ALPHABET = "ACEFHJKMNPRTWXY3479"
_INVITE_LENGTH = 9

_ID = re.compile(r"[0-9a-f]{32}")
_TOKEN = re.compile(r"bt_(seat|host)_[0-9a-f]{48}")
_TICKET = re.compile(TICKET_PREFIX + r"(host|[0-9]{1,2})\.([0-9]{1,15})\.([0-9a-f]{32}|)\.([0-9a-f]{48})")


def new_id() -> str:
    return secrets.token_hex(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_hex(32)


def new_token(kind: Literal["seat", "host", "key"]) -> str:
    return f"bt_{kind}_{secrets.token_hex(24)}"


def is_game_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def hashed(token: str) -> str:
    """A token is 192 random bits, so a fast hash is enough to make the stored form useless."""
    return hashlib.sha256(token.encode()).hexdigest()[:48]


def new_invite_code() -> str:
    return _grouped("".join(secrets.choice(INVITE_ALPHABET) for _ in range(_INVITE_LENGTH)))


def read_invite_code(text: str) -> str:
    """The code as stored, whatever the case, the spaces and the kind of dash that it was typed with."""
    return _grouped("".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).upper())))


def _grouped(letters: str) -> str:
    return "-".join(letters[start : start + 3] for start in range(0, len(letters), 3))


@dataclass(frozen=True)
class Ticket:
    """A read-only pass. Nothing is stored: it is signed, with a key that dies with its holder's token."""

    seat: int | None
    expires_at_ms: int
    key_id: str | None
    signature: str = ""

    @classmethod
    def read(cls, text: str) -> "Ticket | None":
        if not (found := _TICKET.fullmatch(text)):
            return None
        return cls(None if found[1] == "host" else int(found[1]), int(found[2]), found[3] or None, found[4])

    def signed(self, game_id: str, key: str) -> str:
        return f"{TICKET_PREFIX}{self._claims()}.{self._signature(game_id, key)}"

    def is_signed_by(self, game_id: str, key: str) -> bool:
        return hmac.compare_digest(self.signature, self._signature(game_id, key))

    def _claims(self) -> str:
        return f"{'host' if self.seat is None else self.seat}.{self.expires_at_ms}.{self.key_id or ''}"

    def _signature(self, game_id: str, key: str) -> str:
        return hmac.digest(key.encode(), f"{game_id}.{self._claims()}".encode(), "sha256").hex()[:48]
