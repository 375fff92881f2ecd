"""The move that only Boink has."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from boomtable.rules.annotations import SeatNumber


@dataclass(frozen=True)
class Challenge:
    """Accuse a seat of having held back a rank that it has since laid."""

    schema_name: ClassVar[str] = "ChallengeMove"

    seat: Annotated[SeatNumber, "The accused seat."]
    type: Literal["challenge"] = "challenge"
