"""An API key's webhooks."""

from typing import Any

from boomtable.api.context import referee
from boomtable.api.operation import Routes, Who
from boomtable.referee.access import Caller
from boomtable.referee.webhooks import registration
from boomtable.schemas.webhooks import CreatedWebhook, NewWebhook, WebhookAttemptList, WebhookList
from boomtable.serializers import Json

routes = Routes("webhooks", __name__, url_prefix="/v1", description="Have an API key's games reported to your server.")


@routes.operation(
    "POST",
    "/webhooks",
    who=Who.KEY,
    body=NewWebhook,
    answer=CreatedWebhook,
    status=201,
    errors=(409,),
    quota="creations",
)
def create_webhook(caller: Caller, body: Json) -> Any:
    """Register a webhook

    From now on, every change to a game that this API key owns is posted to the URL, signed by the Standard Webhooks
    convention. Keep the secret: it is not shown again.
    """
    allow_private = referee().settings.webhook_allow_private
    webhook, secret = registration.register(referee().database, caller, body["url"], allow_private=allow_private)
    return CreatedWebhook().dump(vars(webhook) | {"secret": secret})


@routes.operation("GET", "/webhooks", who=Who.KEY, answer=WebhookList)
def list_webhooks(caller: Caller) -> Any:
    """List webhooks

    These are the API key's own, without their secrets.
    """
    return WebhookList().dump({"webhooks": registration.every(referee().database, caller)})


@routes.operation("DELETE", "/webhooks/<webhook_id>", who=Who.KEY, answer=None, status=204)
def delete_webhook(caller: Caller, webhook_id: str) -> None:
    """Delete a webhook

    Whatever it has yet to hear of is dropped. A delivery that is under way may still arrive.
    """
    registration.erase(referee().database, caller, webhook_id)


@routes.operation("GET", "/webhooks/<webhook_id>/attempts", who=Who.KEY, answer=WebhookAttemptList)
def list_webhook_attempts(caller: Caller, webhook_id: str) -> Any:
    """List a webhook's recent attempts

    Each says what was sent, how the receiver answered, and when the next try is due.
    """
    return WebhookAttemptList().dump({"attempts": registration.attempts(referee().database, caller, webhook_id)})
