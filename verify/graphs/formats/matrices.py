"""Adjacency matrices written as rows of numbers, with any prose between them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.graphs.convert import stacked
from verify.graphs.formats import NUMBER, TITLES, Labelled, content
from verify.graphs.graph6 import MalformedLine, shown

_SPACED = str.maketrans(",;|[]\"'", " " * 7)
_BITS = bytes.maketrans(b"01", b"\0\1")


def cells(line: str) -> list[str]:
    """A line's entries: its digits if it is one word of 0s and 1s, otherwise its words."""
    if '"' in line:
        line = re.sub(r'"[^"]*"', lambda cell: re.sub(r"[\s,;]", "_", cell[0]), line)
    words = line.translate(_SPACED).split()
    return list(words[0]) if len(words) == 1 and not words[0].strip("01") else words


def entries(words: list[str]) -> bytes | list[float] | None:
    """The words as a row of a matrix, if they are numbers."""
    if len(digits := "".join(words)) == len(words) and not digits.strip("01"):
        return digits.encode().translate(_BITS)
    return list(map(float, words)) if all(map(NUMBER.fullmatch, words)) else None


def names_rows(heading: list[str], row: list[str]) -> bool:
    """Whether ``row`` starts with the first column's name, as pandas and R write a matrix."""
    wider = len(row) == len(heading) + 1 > 2 and len(set(heading)) == len(heading)
    return wider and _folded(row[0]) == _folded(heading[0]) and bool(entries(row[1:]))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def read_matrices(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """A matrix ends when it is square."""
    for graphs in stacked(_matrices(lines, changes), changes):
        yield graphs, None


def _matrices(lines: Iterable[str], changes: Counter[str]) -> Iterator[NDArray[Any]]:
    rows: list[Any] = []
    above: list[str] = []  # The line before, unless that ended a matrix.
    names: list[str] = []
    first = 0
    for number, line in content(lines):
        if not (words := cells(line)):
            continue
        if len(rows) <= 1 and not names and names_rows(above, words):
            rows, names = [], above
        above = words
        if names and _folded(words[0]) != _folded(names[len(rows)]):
            raise MalformedLine(number, f"expected the row {names[len(rows)]!r}, got {shown(line)}")
        if (row := entries(words[bool(names) :])) is None:
            if rows:
                raise MalformedLine(number, f"{shown(line)} interrupts the matrix of line {first}")
            strays = [word for word in words if not NUMBER.fullmatch(word)]
            if len(words) > max(3, 2 * len(strays)):
                cause = "is neither a number nor the name that the line above gives column 1"
                raise MalformedLine(number, f"{shown(strays[0])} {cause}")
            changes[TITLES] += 1
            continue
        if not rows:
            first = number
        elif len(row) != len(rows[0]):
            cause = f"a row of {len(row)} entries, after line {first} with {len(rows[0])}"
            raise MalformedLine(number, cause)
        rows.append(row)
        if len(rows) < len(row):
            continue
        if all(isinstance(row, bytes) for row in rows):
            yield np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
        elif _is_numbering(rows):
            changes[TITLES] += 1
            del rows[0]
            continue
        else:
            yield np.array([list(row) for row in rows], np.float64)
        rows, above, names = [], [], []
    if rows:
        cause = f"the matrix that starts here has {len(rows[0])} columns and {len(rows)} rows"
        raise MalformedLine(first, cause)


def _is_numbering(rows: list[Any]) -> bool:
    """Whether the first row counts the columns of a 0/1 matrix."""
    counting = [list(range(base, base + len(rows))) for base in (0, 1)]
    return list(rows[0]) in counting and len(rows) > 2 and {0, 1} >= set().union(*rows[1:])
