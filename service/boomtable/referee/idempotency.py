"""Doing a request once, however often it is sent.

The first answer is saved in the transaction that does the work, so neither can exist without the other. It is sealed
under the client's idempotency key, of which only a hash is stored: a copy of the database gives up no token.
"""

import hashlib
import hmac
import os
from collections.abc import Callable
from dataclasses import dataclass

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from boomtable.rules.refusal import Refusal
from boomtable.store import receipts
from boomtable.store.database import Database

_NONCE_BYTES = 12


class _Repeated(Exception):
    """Undoes the work of a request that turns out to have been done before."""


@dataclass(frozen=True)
class Retry:
    """`scope` is the caller's credential as sent, and `request` is what a true repeat has in common with the first."""

    scope: str
    key: str
    request: bytes

    def derive(self, purpose: str) -> bytes:
        return hmac.digest(hashlib.sha256(f"{self.scope}\n{self.key}".encode()).digest(), purpose.encode(), "sha256")


def once(database: Database, retry: Retry, work: Callable[[], bytes]) -> tuple[bytes, bool]:
    """The first answer under this key, and whether this is a repeat. If `work` raises, the key stays unused."""
    receipt_id, cipher = retry.derive("id"), AESGCM(retry.derive("seal"))
    try:
        with database.transaction():
            answer = work()
            nonce = os.urandom(_NONCE_BYTES)
            if not receipts.keep(database, receipt_id, nonce + cipher.encrypt(nonce, answer, retry.request)):
                raise _Repeated
        return answer, False
    except (_Repeated, Refusal) as stopped:
        # The first request may itself be why this one was turned away: a seat that has left has no token.
        sealed = receipts.find(database, receipt_id)
        if sealed is None:
            if isinstance(stopped, Refusal):
                raise
            return once(database, retry, work)
    try:
        return cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], retry.request), True
    except InvalidTag:
        raise Refusal("idempotency_key_reused", "This Idempotency-Key was used for a different request.") from None
