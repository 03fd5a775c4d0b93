"""The ``theorem-check`` command. Each subcommand is the ``command`` of its own module here."""

from __future__ import annotations

import io
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from theorems.logic.errors import TheoremCheckError

COMMANDS = ("run", "list", "recheck", "check", "describe", "hunt", "prove", "generate")
INTERRUPTED = 130


class _Commands(click.Group):
    """Imports a command when it is asked for, and turns errors into messages and exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in COMMANDS if find_spec(f"verify.cli.{name}")]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        known = name in self.list_commands(ctx)
        return import_module(f"verify.cli.{name}").command if known else None

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal shows λ.
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (TheoremCheckError, OSError, MemoryError) as error:
            click.echo(f"Error: {str(error) or 'out of memory'}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="theorem-check")
def main() -> None:
    """Kernel-checked proofs and exact verdicts for spectral graph theory.

    \b
    Exit status:
      0  success
      1  refuted or failed
      2  bad usage or input
      3  no conclusion
    """
