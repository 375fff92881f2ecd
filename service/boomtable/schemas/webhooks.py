"""Webhooks: registering one, what it is sent, and how that went."""

from boomtable import bounds
from boomtable.referee.webhooks.http import Outcome
from boomtable.schemas.base import RequestSchema, ResponseSchema
from boomtable.schemas.events import glossary
from boomtable.schemas.fields import Integer, List, Nested, Text, Time
from boomtable.schemas.responses import Update

GAME_UPDATED = "game.updated"

OUTCOMES: dict[Outcome, str] = {
    "delivered": "The receiver answered 2xx.",
    "refused": "It answered with another status. A redirect is not followed.",
    "gone": "It answered 410, which disabled the webhook.",
    "timed_out": f"It gave no answer within {bounds.WEBHOOK_TIMEOUT_S} seconds.",
    "unreachable": "Its name was not found, or the connection failed or dropped.",
    "not_public": "Its name leads to no public address.",
    "tls_failed": "The TLS handshake failed, or its certificate is not trusted for its name.",
    "bad_answer": "Its answer was not HTTP, or its headers were too long.",
}


class NewWebhook(RequestSchema):
    """Where to send the changes to this key's games."""

    url = Text("An `https` or `http` URL at a public address.", longest=bounds.WEBHOOK_URL_LENGTH, required=True)


class Webhook(ResponseSchema):
    """A URL that hears of every change to the games of its key."""

    id = Text()
    url = Text()
    created_at = Time("When it was registered.", attribute="created_at_ms")
    disabled_at = Time(
        "When its receiver answered 410. Null while it is in use.", attribute="disabled_at_ms", allow_none=True
    )


class CreatedWebhook(Webhook):
    """A new webhook. Its secret is shown only this once."""

    secret = Text("Give this to a Standard Webhooks library, to check each delivery.")


class WebhookList(ResponseSchema):
    """The key's webhooks, oldest first."""

    webhooks = List(Nested(Webhook))


class WebhookAttempt(ResponseSchema):
    """One try at one delivery."""

    delivery_id = Text("The `webhook-id` header, which is the same for every try at a delivery.")
    game_id = Text()
    after = Integer("As in the update that was sent.")
    cursor = Integer("As in the update that was sent.")
    number = Integer("1 for a delivery's first try.")
    at = Time("When the try began.", attribute="at_ms")
    duration_ms = Integer()
    outcome = Text("More may be added. These are known:\n\n" + glossary(dict(OUTCOMES.items())))
    status = Integer("The receiver's HTTP status. Null if it gave none.", allow_none=True)
    retry_at = Time("When the next try is due. Null if there is to be none.", attribute="retry_at_ms", allow_none=True)


class WebhookAttemptList(ResponseSchema):
    """The webhook's latest attempts, newest first."""

    attempts = List(Nested(WebhookAttempt), most=bounds.WEBHOOK_ATTEMPTS_KEPT)


class WebhookDelivery(ResponseSchema):
    """What a webhook is sent."""

    type = Text(f"`{GAME_UPDATED}`. Ignore a type that you do not know.")
    timestamp = Time("When the last of its changes was made.")
    data = Nested(Update, "The update that the host would see: it has `metadata`, and never a hand.")
