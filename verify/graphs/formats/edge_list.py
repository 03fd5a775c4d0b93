"""Edge lists and CSV files: one edge a line, below any title and header."""

from __future__ import annotations

import csv
import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray

from verify.graphs.batch import require_order
from verify.graphs.convert import WEIGHTS, simplify
from verify.graphs.formats import NUMBER, TITLES, Labelled, content
from verify.graphs.graph6 import MalformedLine, shown

Row = tuple[int, list[str]]
_TOP = 12  # Titles and the header lie within this many rows.
_GROUP = r'"[^"]*"|\([^()]*\)|\{[^{}]*\}'
_WORD = re.compile(rf"{_GROUP}|\s#.*|\S+")
_UNWEIGHTED = re.compile(r"|1([.,]0*)?(e\+00)?|\{(?!.*'weight': (?!1(\.0)?[,}])).*")
_DIGITS = re.compile(r"[\d.,\s]+")
_PAIRS = re.compile(r"(?:(?:0|[1-9][0-9]{0,17}+)[ \t,;](?:0|[1-9][0-9]{0,17}+) *+(?:\n++|\Z))++")
_SPACED = str.maketrans(",;", "  ")
_ARROWS = {"-", "--", "->", "–", "→"}
_NOUN = r"(?:node|vertex|id|name|user|endpoint|protein|gene)"
_ENDS = {
    "tail": rf"[ui]|{_NOUN}*(?:source|src|from|start|origin|tail){_NOUN}*",
    "head": rf"[vj]|{_NOUN}*(?:target|tgt|dst|dest|destination|to|end|head){_NOUN}*",
    "either": rf"{_NOUN}+[12abuvij]|[vn][12]",
}
_FIX = (
    "If it is a heading, start it with '#'; if it is an edge, put a header such as "
    "'source target' above it"
)


def read_edge_list(lines: Iterable[str], changes: Counter[str]) -> Iterator[Labelled]:
    """Vertices are sorted if they are all numbers, and otherwise numbered as they come."""
    lines, bulk = _without_bulk(iter(lines))
    start = list(islice(lines, 20))
    declared = re.search(r"(?m)^# Nodes: (\d{1,18}) Edges: \d+", "".join(start))
    order = int(declared[1]) if declared else 0
    require_order(order)
    kept = content(chain(start, lines))
    sample = list(islice(kept, 200))
    delimiter = _delimiter([line for _, line in sample])
    rows = _rows(chain(sample, kept), delimiter)
    top = list(islice(rows, _TOP + 50))
    if not top:
        yield from [(simplify(order, [], changes), None)] * bool(declared)
        return
    skipped, header = _heading([cells for _, cells in top])
    if skipped == len(top):
        raise MalformedLine(top[-1][0], "no edges follow this heading")
    tail, head = _columns(header, top[skipped:])
    first, width, last = top[skipped][0], len(top[skipped][1]), max(tail, head)
    if not header:
        _refuse_unexplained_columns(*top[skipped], spaced=delimiter is None)
    weight = next((k for k, name in enumerate(header) if "weight" in name.lower()), last + 1)
    number: defaultdict[str, int] = defaultdict(count().__next__)
    ends, places = array("q"), array("q")
    weighted = 0
    for line, cells in chain(top[skipped:], rows):
        if cells == header:
            changes[TITLES] += 1
            continue
        if len(cells) <= last or not cells[tail] or not cells[head]:
            raise MalformedLine(line, f"expected two ends of an edge, got {_shown(cells)}")
        if len(cells) != width and len(cells) > len(header):
            cause = f"{_shown(cells)} has {len(cells)} fields, and line {first} has {width}"
            raise MalformedLine(line, cause)
        ends.append(number[cells[tail]])
        ends.append(number[cells[head]])
        places.append(line)
        if len(cells) > weight:
            weighted += not _UNWEIGHTED.fullmatch(cells[weight])
    numbers, places_in_bulk = np.unique(bulk, return_inverse=True)
    names, renumbering = _vertices([*map(_name, number), *numbers.tolist()])
    edges = renumbering[np.concatenate([ends, len(number) + places_in_bulk])].reshape(-1, 2)
    if not header:
        _refuse_doubtful_start(names, edges, top[skipped])
    elif not number.keys().isdisjoint(filter(_kind, header)):
        raise MalformedLine(top[skipped - 1][0], f"{_shown(header)} could be an edge. {_FIX}")
    _refuse_stray_names(names, edges, places)
    changes += Counter({TITLES: skipped, WEIGHTS: weighted})
    if order > len(names):  # SNAP's header counts isolated vertices too.
        changes["isolated vertices added from the header"] += order - len(names)
        if all(isinstance(name, int) and 0 <= name < order for name in names):
            yield simplify(order, np.array(names)[edges], changes), None
            return
        names += [f"isolated {k}" for k in range(order - len(names))]
    yield simplify(len(names), edges, changes), names


def _without_bulk(lines: Iterator[str]) -> tuple[Iterator[str], NDArray[np.int64]]:
    """Most long lists go on as plain pairs of integers, which NumPy reads many times faster.

    Some of those pairs stay among the lines, to show whether they fit what comes above them.
    """
    start = list(islice(lines, 1000))
    if len(start) == 1000 and _PAIRS.fullmatch("".join(start[500:])):
        rest = "".join(iter(lambda: "".join(islice(lines, 1 << 16)), ""))
        if _PAIRS.fullmatch(rest):
            return iter(start), np.fromstring(rest.translate(_SPACED), np.int64, sep=" ")
        lines = (line[0] for line in re.finditer(r".*\n|.+", rest))
    return chain(start, lines), np.empty(0, np.int64)


def _shown(cells: list[str]) -> str:
    return shown(" ".join(cells))


def _rows(numbered: Iterator[tuple[int, str]], delimiter: str | None) -> Iterator[Row]:
    """The fields of each line that has any."""
    for number, line in numbered:
        if delimiter is None:
            cells = line.split()
            if len(cells) > 2 or '"' in line:
                cells = _words(line, cells)
        elif '"' in line:
            # The reader takes further lines only while a quotation is open.
            more = chain([line], (line for _, line in numbered))
            try:
                cells = next(csv.reader(more, delimiter=delimiter, skipinitialspace=True))
            except csv.Error:
                raise MalformedLine(number, "a quotation is never closed") from None
        elif len(cells := line.split(delimiter)) == 1:
            cells = re.split(r"\s*[,;]\s*|\s+", line)
        if delimiter is not None:
            cells = list(map(str.strip, cells))
        if any(cells) and not line.startswith(("//", '"#')):
            yield number, cells


def _words(line: str, cells: list[str]) -> list[str]:
    if '"' in line or "(" in line or "{" in line or "#" in line:
        cells = [word.strip('"') for word in _WORD.findall(line) if not word[0].isspace()]
    return [cells[0], *cells[2:]] if len(cells) > 2 and cells[1] in _ARROWS else cells


def _delimiter(sample: list[str]) -> str | None:
    """What separates the fields of most lines; None for white space."""
    bare = [re.sub(_GROUP, "0", line) for line in sample]
    numeric = re.compile(rf"{NUMBER.pattern} +{NUMBER.pattern}(\s|$)|(\w+ +){{2}}\d+,\d+$")
    if 2 * sum(bool(numeric.match(line)) for line in bare) > len(bare):
        return None
    shares = {mark: sum(mark in line for line in bare) for mark in "\t;,|"}
    mark = max(shares, key=shares.__getitem__)
    return mark if 2 * shares[mark] >= len(bare) > 0 else None


def _kind(cell: str) -> str | None:
    """Which end of an edge a column's name stands for, if any."""
    name = re.sub(r"[\W_]", "", cell[:40].lower())
    return next((kind for kind, pattern in _ENDS.items() if re.fullmatch(pattern, name)), None)


def _shape(cell: str) -> str:
    """Equal for names of one series, such as u and w, or v1 and v7."""
    return "letter" if len(cell) == 1 and cell.isalpha() else re.sub(r"(\d+|_\w)$", "0", cell[:40])


def _is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell.replace(",", ".")))


def _heading(rows: list[list[str]]) -> tuple[int, list[str]]:
    """How many rows precede the edges, and the header if the last of them is one."""
    for k, cells in enumerate(rows[:_TOP]):
        named = set(map(_shape, filter(_kind, cells)))
        below = [row for row in rows[k + 1 :] if row != cells]
        if sum(map(bool, map(_kind, cells))) >= 2 and named.isdisjoint(map(_shape, chain(*below))):
            return k + 1, cells
        if any(map(_is_number, cells)) or len(cells) < 2 or not below or not all(cells[1:]):
            continue
        # Words that stand above a column of numbers name it.
        columns = list(zip(*below, strict=False))
        numeric = [all(_is_number(cell) for cell in column if cell) for column in columns]
        if len(columns) == len(cells) and any(numeric) and set(cells).isdisjoint(chain(*below)):
            return k + 1, cells
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for k, cells in enumerate(rows[: min(_TOP, len(rows) - 1)]):
        odd = len(cells) != width or not any(cells[1:])
        if not odd or _is_number(cells[0]) or any(cells[0] in row for row in rows[k + 1 :]):
            return k, []
    return min(_TOP, len(rows) - 1), []


def _columns(header: list[str], rows: list[Row]) -> tuple[int, int]:
    """The columns that hold the two ends."""
    line, first = rows[0]
    counted = all(cells[0] == str(k) for k, (_, cells) in enumerate(rows, 1)) and len(rows) > 1
    if len(first) == len(header) + 1 > 2 and counted:
        cause = "the header lacks a name for one column, and the first may only number the rows"
        raise MalformedLine(line, f"{cause}: name every column")
    kinds = list(map(_kind, header))
    if "tail" in kinds and "head" in kinds:
        return kinds.index("tail"), kinds.index("head")
    named = [k for k, kind in enumerate(kinds) if kind]
    tail, head, *_ = named if len(named) >= 2 else (1, 2) if header[:1] == [""] else (0, 1)
    return tail, head


def _name(text: str) -> int | str:
    """Spreadsheets turn 7 into 7.0. A name such as 007 stays text, as 07 may be another."""
    if text.isdecimal():
        return int(text) if len(text) == 1 or (text[0] != "0" and len(text) < 100) else text
    if re.fullmatch(r"[-+][1-9]\d{0,17}|-?\d{1,15}\.0+|-?\d(\.\d+)?[eE]\+0?\d", text):
        return int(value) if (value := Decimal(text)) == int(value) else text
    return unicodedata.normalize("NFC", text)


def _vertices(spelled: list[int | str]) -> tuple[list[int | str], NDArray[np.int64]]:
    """The distinct names, and each spelling's place among them."""
    names = list(dict.fromkeys(spelled))
    if all(isinstance(name, int) for name in names):
        names.sort()
    place = dict(zip(names, range(len(names)), strict=True))
    return names, np.array([place[name] for name in spelled], np.int64)


def _refuse_unexplained_columns(line: int, cells: list[str], spaced: bool) -> None:
    """Without a header, two ends may be followed by a weight and a time, and no more."""
    if sum(map(bool, cells)) > 4:
        cause = "has too many fields for an edge: if it is one, name the columns in a header"
        raise MalformedLine(line, f"{_shown(cells)} {cause}")
    if spaced and cells[2:] and not any(map(_is_number, cells[1:3])) and cells[2][:1] != "{":
        cause = f"{_shown(cells)} has more than two words: quote names that hold spaces"
        raise MalformedLine(line, cause)


def _refuse_doubtful_start(names: list[int | str], edges: NDArray[np.int64], row: Row) -> None:
    """Without a header, the first row may be one, or may give the graph's size."""
    (line, cells), (u, v), rest = row, edges[0], len(edges) - 1
    alone = [rest > 0 and end not in edges[1:] for end in (u, v)]
    if all(alone) and not all(map(_is_number, cells[:2])):
        raise MalformedLine(line, f"{_shown(cells)} could be a header or an edge. {_FIX}")
    order = names[u]
    if cells[-1] == str(rest) and all(isinstance(name, int) for name in names):
        fits = rest > 0 and int(names[edges[1:].max()]) <= int(order)
        if fits and (u == v if len(cells) == 3 else alone[1] or alone[0]):
            raise MalformedLine(line, f"{_shown(cells)} could be the size or an edge. {_FIX}")


def _refuse_stray_names(
    names: list[int | str], edges: NDArray[np.int64], lines: array[int]
) -> None:
    """A word that occurs once among numbered vertices is a typing error or a footer."""
    words = [
        v for v, name in enumerate(names) if isinstance(name, str) and not _DIGITS.fullmatch(name)
    ]
    if len(words) <= 2 and len(names) > 2 * len(words):
        for word in words:
            if len(rows := np.flatnonzero((edges == word).any(axis=1))) == 1:
                cause = f"{shown(str(names[word]))} stands among vertices that are numbers"
                raise MalformedLine(lines[rows[0]], cause)
