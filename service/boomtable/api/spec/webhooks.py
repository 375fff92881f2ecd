"""The spec's account of webhooks: the request that the server itself makes, and examples for their routes."""

from base64 import b64encode
from typing import Any

from boomtable import bounds, serializers
from boomtable.referee.updates import Update
from boomtable.schemas.webhooks import GAME_UPDATED, CreatedWebhook, WebhookAttemptList, WebhookList
from boomtable.store.webhooks import Attempt, Webhook

# The name is a reserved one, so trying the example out reaches nobody.
URL = "https://chat.example/boomtable"

_HEADERS = {
    "webhook-id": "The delivery's id, which is the same for each of its tries.",
    "webhook-timestamp": "When this try was made, in seconds since 1970.",
    "webhook-signature": "`v1,` and the Base64 of HMAC-SHA256 over the id, the timestamp and the body, joined by dots.",
}
_DESCRIPTION = (
    "Posted to each of an API key's webhooks when one of its games changes, by the Standard Webhooks convention. "
    "Deliveries come at least once, and in order within a game. One can cover several versions. A retry has the same "
    "`webhook-id` and the same events, with the game's view as it is by then."
)


def section(examples: dict[str, Any]) -> dict[str, Any]:
    body = {"schema": {"$ref": "#/components/schemas/WebhookDelivery"}, "example": examples["gameUpdated"]}
    operation = {
        "operationId": "gameUpdated",
        # Under the routes' own tag, openapi-generator would write this over their class.
        "tags": ["deliveries"],
        "summary": "A game has changed",
        "description": _DESCRIPTION,
        "security": [],
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": meaning, "schema": {"type": "string"}}
            for name, meaning in _HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {
            "2XX": {"description": f"Heard. Answer within {bounds.WEBHOOK_TIMEOUT_S} seconds."},
            "410": {"description": "Disables the webhook."},
            "default": {"description": "The delivery is tried again, after a pause that doubles each time."},
        },
    }
    return {GAME_UPDATED: {"post": operation}}


def answers(webhook_id: str, delivery_id: str, update: Update, now_ms: int) -> dict[str, Any]:
    webhook = Webhook(webhook_id, URL, now_ms, None)
    secret = f"whsec_{b64encode(b'an example, and nobody else has.').decode()}"
    sent = (f"msg_{delivery_id}", update.snapshot.id, update.after, update.cursor)
    attempts = [
        Attempt(*sent, 2, now_ms + 1040, 35, "delivered", 204, None),
        Attempt(*sent, 1, now_ms, 40, "refused", 503, now_ms + 1040),
    ]
    return {
        "createWebhook": CreatedWebhook().dump(vars(webhook) | {"secret": secret}),
        "listWebhooks": WebhookList().dump({"webhooks": [webhook]}),
        "listWebhookAttempts": WebhookAttemptList().dump({"attempts": attempts}),
        "gameUpdated": serializers.delivery(update, now_ms),
    }
