"""Formats that number their vertices: DIMACS, Matrix Market and adjacency lists."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from verify.graphs.batch import MAX_ORDER, Graphs
from verify.graphs.convert import WEIGHTS, from_entries, simplify, stacked
from verify.graphs.formats import TITLES, Labelled, content
from verify.graphs.graph6 import REPEATS, MalformedLine, shown

LIST_LINE = re.compile(r"([0-9]{1,9})\s*:([0-9\s,]*);?")


def _naturals(fields: list[str], count: int, number: int, line: str, form: str) -> list[int]:
    if len(fields) != count or not all(x.isdecimal() and len(x) < 19 for x in fields):
        raise MalformedLine(number, f"expected {form}, got {shown(line)}")
    return [int(field) for field in fields]


def _order(order: int, number: int) -> int:
    if order > MAX_ORDER:
        raise MalformedLine(number, f"{order:,} vertices are past the limit of {MAX_ORDER:,}")
    return order


def _ends(fields: list[str], order: int, number: int, line: str) -> tuple[int, int]:
    """The first two fields, which count from 1, as vertices from 0."""
    try:
        u, v = int(fields[0]), int(fields[1])
    except (ValueError, IndexError):
        raise MalformedLine(number, f"expected two vertex numbers, got {shown(line)}") from None
    if not (1 <= u <= order and 1 <= v <= order):
        raise MalformedLine(number, f"{shown(line)} names a vertex outside 1 to {order}")
    return u - 1, v - 1


def _weight(fields: list[str], number: int, line: str) -> float:
    """1 for no field, else the size of a real or complex number."""
    try:
        return abs(complex(*map(float, fields))) if len(fields) > 1 else float([*fields, "1"][0])
    except (ValueError, TypeError):
        raise MalformedLine(number, f"{shown(line)} does not end in a weight") from None


def read_dimacs(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """``p edge N M``, then lines ``e U V``."""
    order = announced = header = 0
    ends = array("q")
    for number, line in content(lines, "cC#%"):
        kind, *fields = line.lower().split()
        if kind == "p" and not header:
            order, announced = _naturals(fields[1:], 2, number, line, "'p edge VERTICES EDGES'")
            order, header = _order(order, number), number
        elif kind == "e" and header:
            ends.extend(_ends(fields, order, number, line))
            if len(fields) > 2 and _weight(fields[2:], number, line) != 1:
                changes[WEIGHTS] += 1
        elif kind == "n" and header:
            changes["vertex weights ignored"] += 1
        else:
            wanted = "'e U V'" if header else "'p edge VERTICES EDGES' first"
            raise MalformedLine(number, f"expected {wanted}, got {shown(line)}")
    if not header:
        raise MalformedLine(1, "there is no line 'p edge VERTICES EDGES'")
    listed, own = len(ends) // 2, Counter[str]()
    graph = simplify(order, ends, own)
    # Some files count both directions but list one. A file that lists both cannot be such a one.
    if listed < announced and (2 * listed != announced or own[REPEATS]):
        cause = f"{announced} edges are announced and {listed} follow: is the file cut short?"
        raise MalformedLine(header, cause)
    changes += own + Counter({"edges announced but not listed": announced - listed})
    yield graph, range(1, order + 1)


def read_matrix_market(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """A square matrix, in coordinate or array form."""
    rows = content(lines, "#")
    number, banner = next(rows, (1, ""))
    if not (
        match := re.match(r"%+\s*matrixmarket\s+matrix\s+(\w+)\s+(\w+)\s*(\S*)", banner.lower())
    ):
        raise MalformedLine(number, f"expected '%%MatrixMarket matrix ...', got {shown(banner)}")
    sparse, symmetry = match[1] != "array", match[3] or "general"
    rows = ((number, line) for number, line in rows if line[0] != "%")
    header, line = next(rows, (number, ""))
    form = "'ROWS COLUMNS ENTRIES'" if sparse else "'ROWS COLUMNS'"
    order, columns, *size = _naturals(line.split(), 2 + sparse, header, line, form)
    if _order(order, header) != columns:
        raise MalformedLine(header, f"an adjacency matrix is square, not {order} by {columns}")
    ends, values = array("q"), array("d")
    for number, line in rows:
        fields = line.split()
        if sparse:
            ends.extend(_ends(fields, order, number, line))
        values.append(_weight(fields[2 * sparse :], number, line))
    lowest = {"general": -order, "skew-symmetric": 1}.get(symmetry, 0)  # Of the stored diagonals.
    announced = (
        size[0] if sparse else order**2 if lowest < 0 else order * (order + 1 - 2 * lowest) // 2
    )
    if len(values) != announced:
        raise MalformedLine(header, f"{announced} entries are announced and {len(values)} follow")
    u, v = np.reshape(ends, (-1, 2)).T if sparse else np.triu_indices(order, lowest)
    graph = from_entries(order, u, v, np.asarray(values), changes, symmetry != "general")
    yield graph, range(1, order + 1)


def read_lists(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """Lines ``1: 2 3``, numbered from 1 or from 0. A graph ends where the numbers start again."""
    for graphs in stacked((_listed(rows, changes) for rows in _lists(lines, changes)), changes):
        yield graphs, None


def _lists(lines: Iterable[str], changes: Counter[str]) -> Iterator[list[tuple[int, int, str]]]:
    rows: list[tuple[int, int, str]] = []
    for number, line in content(lines):
        if not (match := LIST_LINE.fullmatch(line)):
            if not line[0].isalpha() or (rows and not re.match(r"(?i)graph\b", line)):
                raise MalformedLine(number, f"expected 'VERTEX: NEIGHBOURS', got {shown(line)}")
            changes[TITLES] += 1
            continue
        vertex = int(match[1])
        if rows and vertex == rows[0][1]:
            yield rows
            rows = []
        if vertex != (wanted := rows[-1][1] + 1 if rows else min(vertex, 1)):
            raise MalformedLine(number, f"expected vertex {wanted} next, got {shown(line)}")
        rows.append((number, vertex, match[2]))
    if rows:
        yield rows


def _listed(rows: list[tuple[int, int, str]], changes: Counter[str]) -> Graphs | np.ndarray:
    order, base = len(rows), rows[0][1]
    cells = []
    for number, vertex, text in rows:
        heads = [int(field[:19]) for field in text.replace(",", " ").split()]
        if heads and not base <= min(heads) <= max(heads) < base + order:
            raise MalformedLine(number, f"a neighbour is outside {base} to {base + order - 1}")
        start = (vertex - base) * order - base
        cells += [start + head for head in heads]
    if repeats := len(cells) - len(set(cells)):
        changes[REPEATS] += repeats
    if order > 64:
        u, v = np.divmod(np.array(cells, np.int64), order)
        return from_entries(order, u, v, np.ones(len(u)), changes)
    matrix = np.zeros(order * order, np.uint8)
    matrix[cells] = 1
    return matrix.reshape(order, order)
