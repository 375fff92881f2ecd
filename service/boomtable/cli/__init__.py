"""The `boomtable` command."""

from importlib import import_module

import click

from boomtable import __version__

COMMANDS = ("serve", "migrate", "keys", "verify", "arena", "spec")


class _Commands(click.Group):
    """Each command has its own module, imported only when it is run, so that none pays for another's imports."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="boomtable")
def main() -> None:
    """A card-game referee as a service."""
