"""`boomtable spec`."""

import click

from boomtable.app import openapi_document


@click.command()
@click.option("--flat", is_flag=True, help="The form with no unions, for Go, C#, Dart, Kotlin and Rust.")
def spec(flat: bool) -> None:
    """Print the OpenAPI spec."""
    click.echo(openapi_document(flat), nl=False)
