"""Examples of talking at the table."""

from boomtable import serializers
from boomtable.api.spec.examples.base import AS_NORTH, NOW_MS, Example
from boomtable.referee.chat.reactions import REACTIONS
from boomtable.referee.chat.rooms import Messages
from boomtable.referee.errors import Forbidden
from boomtable.referee.presence.roster import Presence
from boomtable.store.messages import Message


def examples() -> dict[str, Example]:
    said = serializers.messages(Messages([Message(1, 0, "North", REACTIONS["good_luck"], "good_luck", NOW_MS)], 1))
    return {
        "listReactions": Example({"reactions": [{"reaction": name, "text": text} for name, text in REACTIONS.items()]}),
        "sendMessage": Example(
            said["messages"][0],
            request={"reaction": "good_luck"},
            parameters=AS_NORTH,
            refusals=[Forbidden("chat_off", "This table has no chat.")],
        ),
        "listMessages": Example(said, parameters=AS_NORTH | {"after": 0}),
        "getPresence": Example(serializers.presence(Presence((True, False, False))), parameters=AS_NORTH),
    }
