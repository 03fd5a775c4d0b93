"""Which format a file is in, from its name and its first lines."""

from __future__ import annotations

import re
from itertools import pairwise
from pathlib import PurePath

from verify.graphs.formats import content
from verify.graphs.formats.matrices import cells, entries, names_rows
from verify.graphs.formats.numbered import LIST_LINE
from verify.graphs.graph6 import MalformedLine

_SUFFIXES = {".g6": "graph6", ".s6": "graph6", ".col": "dimacs", ".clq": "dimacs", ".gml": "gml"}
_SIGNATURES = {
    "matrix-market": r"(?im)^[ \t]*%+\s*matrixmarket",
    "graphml": r"\A\s*<",
    "gml": r"(?i)(?<!\S)graph\s*\[\s*(#|\]|\w+[\s\[])",
    "dimacs": r"(?im)^[ \t]*p[ \t]+(edges?|col)[ \t]+\d|^e \d+ \d+\s+e \d+ \d+$",
}
_FOREIGN = {
    "Pajek": r"(?im)^\*vertices\b",
    "DOT": r"(?im)^[ \t]*(strict )?(di)?graph( +\S+)?\s+\{",
    "JSON": r'\A\s*[\[{][\s\[{]*"',
}
_GRAPH6 = re.compile(r"(>>\w+6<<)*[:;&]?[^\s,;\d]*")


def recognise(name: str, head: str) -> str:
    """The format's name. The content decides, and the suffix only where it does not."""
    if "\0" in head:
        raise MalformedLine(1, "this is UTF-16 or not text at all: save it as UTF-8 text")
    if not head:
        return "empty"
    head = head.replace("\r", "\n")
    for form, signature in _SIGNATURES.items():
        if re.search(signature, head):
            return form
    for form, signature in _FOREIGN.items():
        if re.search(signature, head):
            raise MalformedLine(1, f"{form} is not read: convert it to GraphML or an edge list")
    lines = [line for _, line in content(head.split("\n")[:600])]
    if suffixed := _SUFFIXES.get(PurePath(name.lower().removesuffix(".gz")).suffix):
        return suffixed
    if _is_matrix(lines):
        return "matrix"
    if 2 * sum(bool(LIST_LINE.fullmatch(line)) for line in lines) >= len(lines) > 0:
        return "lists"
    coded = sum(bool(_GRAPH6.fullmatch(line)) for line in lines)
    return "graph6" if 2 * coded > len(lines) or ">>" in head[:2] else "edges"


def _is_matrix(lines: list[str]) -> bool:
    words = [found for line in lines if (found := cells(line))]
    if any(names_rows(*pair) for pair in pairwise(words)):
        return True
    if 2 * sum(len(found) > 3 and {"0", "1"} >= set(found[1:]) for found in words) > len(words):
        return True  # Perhaps a damaged one: as edges it would be read without complaint.
    rows = [list(row) for found in words if (row := entries(found))]
    if not rows or len(rows) < sum(any(map(str.isdigit, found[0])) for found in words):
        return False
    width, bits = len(rows[0]), [{0, 1} >= set(row) for row in rows]
    wide = max((len(row) for row, plain in zip(rows, bits, strict=True) if plain), default=0)
    if wide >= 4 and 2 * sum(bits) >= len(rows):
        return True
    if len(rows) >= width and all(bits[width == 3 and len(rows) > 3 :]):
        return width != 2 or len(rows) % 2 == 0 or wide > 2
    if width < 3 or any(len(row) != width for row in rows[:width]):
        return False
    hollow = not any(row[k] for k, row in enumerate(rows[:width]))
    if width == len(rows) == 3 and hollow:
        cause = "this could be a weighted 3 by 3 matrix or three weighted edges"
        raise MalformedLine(1, f"{cause}: say which with --format matrix or --format edges")
    return width > 3 and (hollow or len(rows) == width > 4 or width > 20)
