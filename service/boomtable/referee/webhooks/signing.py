"""Secrets and signatures, by the Standard Webhooks convention."""

import hmac
import secrets
from base64 import b64decode, b64encode

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, delivery_id: str, now_ms: int, body: bytes) -> dict[str, str]:
    timestamp = str(now_ms // 1000)
    key = b64decode(secret.removeprefix(_PREFIX))
    signature = b64encode(hmac.digest(key, f"{delivery_id}.{timestamp}.".encode() + body, "sha256")).decode()
    return {"webhook-id": delivery_id, "webhook-timestamp": timestamp, "webhook-signature": f"v1,{signature}"}
