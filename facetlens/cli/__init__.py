"""The `facetlens` command. Commands import what they need when they run, so that `--help` is instant."""

import errno
import io
import sys
from typing import Any

import click

from facetlens.cli import hosting
from facetlens.cli.compare import compare
from facetlens.cli.evaluate import evaluate
from facetlens.cli.library import export, import_
from facetlens.cli.rate import rate
from facetlens.cli.terminal import printable
from facetlens.cli.thesis import thesis
from facetlens.cli.train import train
from facetlens.errors import InputError


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A pipe on Windows cannot encode an emoji.
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(printable(str(error))) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            raise click.ClickException(printable(str(error))) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="facetlens")
def main() -> None:
    """Rate reviews on their facets, and compare what they review on whatever you care about."""


for command in (rate, compare, train, evaluate, import_, export, thesis, *hosting.COMMANDS):
    main.add_command(command)
