"""`boomtable spec`."""

import click

from boomtable.app import openapi_document


@click.command()
def spec() -> None:
    """Print the OpenAPI spec."""
    click.echo(openapi_document(), nl=False)
