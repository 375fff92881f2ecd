"""The registry, under its former name."""

from boomtable.rules.registry import RULESETS, read_ruleset_name

__all__ = ["RULESETS", "read_ruleset_name"]
