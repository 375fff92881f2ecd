"""Finding the caller's credential in a request."""

from boomtable.api.context import referee, visit
from boomtable.referee import access
from boomtable.referee.access import Caller
from boomtable.referee.credentials import TICKET_PREFIX
from boomtable.referee.errors import Forbidden, Unauthorized, invalid_credentials


def credential() -> str | None:
    """The header's credential, or else the ticket. A token in a URL ends up in logs, so none is taken from there."""
    request = visit().request
    if header := request.environ.get("HTTP_AUTHORIZATION", "").split():
        if len(header) != 2 or header[0].lower() != "bearer":
            raise Unauthorized("invalid_credentials", "Send credentials as Authorization: Bearer, and then the token.")
        found: str = header[1]
        return found
    ticket = request.args.get("ticket")
    if ticket is not None and not ticket.startswith(TICKET_PREFIX):
        raise invalid_credentials()
    return ticket


def admit(as_seat: int | None) -> Caller:
    caller = access.admit(referee().database, credential(), as_seat)
    visit().key_id = caller.key_id
    return caller


def refuse_ticket() -> None:
    request = visit().request
    if (request.query_string and "ticket" in request.args) or TICKET_PREFIX in request.environ.get(
        "HTTP_AUTHORIZATION", ""
    ):
        raise Forbidden("ticket_read_only", "A ticket can only read. Send a token.")
