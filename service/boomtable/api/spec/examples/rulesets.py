"""Examples of reading the rulesets."""

from boomtable.api.spec.examples.base import RULESET, Example, PathParameter
from boomtable.referee.errors import no_such_ruleset
from boomtable.schemas.rulesets import Ruleset, RulesetList

PATH_PARAMETERS = {
    "ruleset": PathParameter(
        f"The ruleset's name, such as `{RULESET.name}`.",
        RULESET.name,
        no_such_ruleset(),
    )
}


def examples() -> dict[str, Example]:
    return {
        "listRulesets": Example(RulesetList().dump({"rulesets": [RULESET]})),
        "getRuleset": Example(Ruleset().dump(RULESET)),
    }
