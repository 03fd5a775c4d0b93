"""Options and exit statuses that several commands share."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

SUCCESS, REFUTED, BAD_INPUT, NO_CONCLUSION = range(4)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Workers.  [default: all cores]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
checkpoint = click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save progress to this file, and resume from it.",
)
report = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.md",
    help="Write a Markdown certificate.",
)
seed = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", default=0, help="Random seed.  [default: 0]"
)


def echo_json(content: Mapping[str, Any]) -> None:
    """Print what ``--json`` promises: one object, on one line."""
    click.echo(json.dumps(content, default=str))
