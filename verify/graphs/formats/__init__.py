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
_ERROR_CELL = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")  # A spreadsheet's lost value is no comment.


def content(lines: Iterable[str], comments: str = "#%") -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, stripped, with their numbers."""
    for number, line in enumerate(lines, 1):
        # A byte-order mark can follow where files were joined.
        bare = line.strip().lstrip("\ufeff")
        if bare and (bare[0] not in comments or _ERROR_CELL.match(bare)):
            yield number, bare
