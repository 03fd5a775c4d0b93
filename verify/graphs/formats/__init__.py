"""Readers of text formats. Each takes lines, counts what it changed, and yields graphs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from verify.graphs.batch import Graphs

# Graphs with the names of their vertices, where these are not 0 .. order - 1.
Labelled: TypeAlias = tuple[Graphs, Sequence[object] | None]
TITLES = "title or header lines passed over"
NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")


def content(lines: Iterable[str], comments: str = "#%") -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, stripped, with their numbers."""
    for number, line in enumerate(lines, 1):
        # A byte-order mark can follow where files were joined.
        if (bare := line.strip().lstrip("\ufeff")) and bare[0] not in comments:
            yield number, bare
