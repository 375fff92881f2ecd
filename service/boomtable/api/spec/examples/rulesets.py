"""Examples of reading the rulesets."""

from boomtable.api.spec.examples.base import RULESET, Example, PathParameter
from boomtable.referee.errors import NotFound
from boomtable.rules.registry import RULESETS
from boomtable.schemas.rulesets import Ruleset, RulesetList

PATH_PARAMETERS = {
    "ruleset": PathParameter(
        f"The ruleset's name, such as `{RULESET.name}`.",
        RULESET.name,
        NotFound("ruleset_not_found", f"There is no such ruleset. There are: {', '.join(RULESETS)}."),
    )
}


def examples() -> dict[str, Example]:
    return {
        "listRulesets": Example(RulesetList().dump({"rulesets": [RULESET]})),
        "getRuleset": Example(Ruleset().dump(RULESET)),
    }
