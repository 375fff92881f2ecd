"""`python -m benchmarks [NAME...]` prints a Markdown table for each. All run on loopback, and stop by themselves."""

import resource
import tempfile
from pathlib import Path

import click

from benchmarks import bombs, bots, growth, peer, rules, startup, streams
from boomtable.local_postgres import private_postgres

BENCHMARKS = {each.__name__.rpartition(".")[2]: each for each in (peer, growth, streams, bots, bombs, startup, rules)}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    with tempfile.TemporaryDirectory() as folder, private_postgres(Path(folder, "data")) as cluster_url:
        for name in names or BENCHMARKS:
            print(f"\n{BENCHMARKS[name].__doc__}\n")
            BENCHMARKS[name].run(cluster_url)


main()
