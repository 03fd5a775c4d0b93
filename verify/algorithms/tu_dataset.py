"""Graph classification data in the text layout of the TU Dortmund collection."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument


def read_tu_dataset(folder: str | PathLike[str]) -> tuple[list[nx.Graph], NDArray[np.int64]]:
    """Read the graphs of a folder, and their classes.

    Parameters
    ----------
    folder
        It holds, directly or in one subfolder, ``NAME_A.txt`` (edges, by vertex numbers from 1),
        ``NAME_graph_indicator.txt`` (each vertex's graph, from 1) and ``NAME_graph_labels.txt``.
        ``NAME_node_labels.txt`` and ``NAME_node_attributes.txt``, where present, become the node
        attributes ``label`` and ``features``. Edge labels are not read.

    Examples
    --------
    >>> graphs, classes = read_tu_dataset("MUTAG")  # doctest: +SKIP
    """
    found = list(Path(folder).glob("[!.]*_A.txt")) or list(Path(folder).glob("*/[!.]*_A.txt"))
    if len(found) != 1:
        raise InvalidArgument(
            f"{folder}: expected a folder with one NAME_A.txt, found {len(found)}"
        )

    def file(kind: str) -> Path:
        return found[0].with_name(found[0].name.removesuffix("A.txt") + f"{kind}.txt")

    classes = [label for (label,) in _rows(file("graph_labels"), int, 1)]
    owners = [g for (g,) in _rows(file("graph_indicator"), _numbered(len(classes), "graphs"), 1)]
    graphs = [nx.Graph() for _ in classes]
    for vertex, owner in enumerate(owners):
        graphs[owner].add_node(vertex)
    if len(set(owners)) < len(graphs):
        missing = min(set(range(len(graphs))) - set(owners)) + 1
        raise InvalidArgument(f"{file('graph_indicator')}: graph {missing} has no vertex")
    for line, (u, v) in enumerate(_rows(file("A"), _numbered(len(owners), "vertices"), 2), 1):
        if owners[u] != owners[v]:
            raise InvalidArgument(f"{file('A')}, line {line}: the edge joins two graphs")
        graphs[owners[u]].add_edge(u, v)
    for name, kind, read in ("label", "node_labels", int), ("features", "node_attributes", _real):
        if file(kind).exists():
            rows = _rows(file(kind), read)
            if len(rows) != len(owners):
                raise InvalidArgument(f"{file(kind)}: {len(rows)} lines for {len(owners)} vertices")
            for vertex, row in enumerate(rows):
                graphs[owners[vertex]].nodes[vertex][name] = row[0] if len(row) == 1 else row
    return graphs, np.array(classes)


def _rows(path: Path, read: Callable[[str], Any], columns: int = 0) -> list[tuple[Any, ...]]:
    """The numbers on each line: so many columns, or as many as the first line has."""
    try:
        lines = path.read_text("utf-8-sig").rstrip().splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise InvalidArgument(f"cannot read {path}: {error}") from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            rows.append(tuple(map(read, line.replace(",", " ").split())))
            if len(rows[-1]) != (wanted := columns or len(rows[0]) or 1):
                raise ValueError(f"expected {wanted} numbers, got {len(rows[-1])}")
        except ValueError as error:
            raise InvalidArgument(f"{path}, line {number}: {error}") from None
    return rows


def _numbered(count: int, things: str) -> Callable[[str], int]:
    def position(text: str) -> int:
        if not 1 <= int(text) <= count:
            raise ValueError(f"the {things} are numbered 1 to {count}, got {text}")
        return int(text) - 1

    return position


def _real(text: str) -> float:
    if not isfinite(value := float(text)):
        raise ValueError(f"expected a finite number, got {text}")
    return value
