"""Python objects to graphs, and back."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import (
    Batch,
    Graphs,
    SparseGraph,
    batch_size,
    distinct,
    from_edges,
    require_order,
)
from verify.graphs.graph6 import LOOPS, REPEATS, decode

WEIGHTS, DIRECTIONS = "edge weights ignored", "edge directions dropped"


def simplify(order: int, edges: ArrayLike, changes: Counter[str]) -> Graphs:
    """The simple graph with these edges. Its loops and repeats are counted in ``changes``."""
    pairs = np.asarray(edges, np.int64).reshape(-1, 2)
    graph = from_edges(order, pairs)
    low, high = np.minimum(*pairs.T), np.maximum(*pairs.T)
    links = (low * order + high)[low < high]
    changes += Counter({LOOPS: len(pairs) - len(links), REPEATS: len(links) - len(distinct(links))})
    return graph


def is_networkx(item: object) -> bool:
    """Whoever holds such a graph has imported NetworkX, so this need not."""
    return "networkx" in sys.modules and isinstance(item, sys.modules["networkx"].Graph)


def is_matrix(item: Any) -> bool:
    """Whether this is a 2-dimensional array, a sparse matrix, or a list of rows of numbers."""
    if isinstance(item, list | tuple):
        row = item[0] if item else None
        flat = isinstance(row, list | tuple) or getattr(row, "ndim", 0) == 1
        return flat and all(np.isscalar(x) and not isinstance(x, str) for x in item[0][:1])
    return len(getattr(item, "shape", ())) == 2


def as_graph(item: Any, changes: Counter[str] | None = None) -> Graphs:
    """A NetworkX graph, an adjacency matrix or a graph6 string as a simple graph.

    Vertices are numbered as they come. Loops, repeats, weights and directions are dropped, and
    counted in ``changes``. A ``Batch`` or ``SparseGraph`` is returned as it is.

    Examples
    --------
    >>> as_graph([[0, 1, 0], [1, 0, 1], [0, 1, 0]]).edges().tolist()
    [[0, 1], [1, 2]]
    """
    changes = Counter() if changes is None else changes
    if isinstance(item, Batch | SparseGraph):
        return item
    if isinstance(item, str | bytes):
        return decode(item, changes)
    if is_networkx(item):
        return _from_networkx(item, changes)
    if is_matrix(item):
        return _from_matrix(item, changes)
    raise InvalidArgument(
        "expected a NetworkX graph, an adjacency matrix, a graph6 string or a path, "
        f"got {type(item).__name__}"
    )


def _from_networkx(graph: Any, changes: Counter[str]) -> Graphs:
    number = {node: index for index, node in enumerate(graph)}
    edges: list[int] = []
    weighted = 0
    for u, v, weight in graph.edges(data="weight", default=1):
        edges += number[u], number[v]
        weighted += weight != 1
    changes += Counter({WEIGHTS: weighted, DIRECTIONS: graph.is_directed() * len(edges) // 2})
    return simplify(len(number), edges, changes)


def _from_matrix(matrix: Any, changes: Counter[str]) -> Graphs:
    sparse = hasattr(matrix, "tocoo")
    try:
        matrix = matrix.tocsr().tocoo() if sparse else np.asarray(matrix, np.float64)
    except (TypeError, ValueError):
        raise InvalidArgument("an adjacency matrix holds numbers, in rows of one length") from None
    order, columns = matrix.shape
    if order != columns:
        raise InvalidArgument(f"an adjacency matrix is square, and this is {order} by {columns}")
    require_order(order)
    if sparse:
        return from_entries(order, matrix.row, matrix.col, matrix.data, changes)
    u, v = np.nonzero(matrix)
    return from_entries(order, u, v, matrix[u, v], changes)


def from_entries(
    order: int, u: NDArray[Any], v: NDArray[Any], values: NDArray[Any], changes: Counter[str]
) -> Graphs:
    """The graph of a matrix's entries, in which one without a mirror image is a directed edge."""
    if np.isnan(values).any():
        raise InvalidArgument("the adjacency matrix holds NaN: write 0 where there is no edge")
    link = (values != 0) & (u != v)
    loops = int(np.count_nonzero(values[u == v]))
    u, v, weighted = u[link].astype(np.int64), v[link].astype(np.int64), values[link] != 1
    pairs = np.minimum(u, v) * order + np.maximum(u, v)
    one_way = 2 * len(distinct(pairs)) - len(distinct(u * order + v))
    changes += Counter({LOOPS: loops, WEIGHTS: len(distinct(pairs[weighted])), DIRECTIONS: one_way})
    return from_edges(order, np.column_stack([u, v]))


def in_batches(graphs: Iterable[Graphs]) -> Iterator[Graphs]:
    """The same graphs in batches of a good size. Those of one order keep their sequence."""
    waiting: dict[int, list[Batch]] = {}
    room = 1.0  # What is waiting, of all orders together, is at most one full batch.
    for graph in graphs:
        if isinstance(graph, SparseGraph):
            yield graph
            continue
        waiting.setdefault(graph.order, []).append(graph)
        room -= len(graph) / batch_size(graph.order)
        if room <= 0:
            yield from _emptying(waiting)
            room = 1.0
    yield from _emptying(waiting)


def _emptying(waiting: dict[int, list[Batch]]) -> Iterator[Batch]:
    for order in sorted(waiting):
        batch, step = Batch.concatenate(waiting.pop(order)), batch_size(order)
        yield from (batch.take(slice(at, at + step)) for at in range(0, len(batch), step))


def to_networkx(graphs: Graphs, index: int = 0) -> Any:
    """One of the graphs as a ``networkx.Graph`` on 0 .. order - 1."""
    import networkx as nx

    graph = nx.empty_graph(graphs.order)
    graph.add_edges_from(graphs.edges(index).tolist())
    return graph


def to_scipy(graphs: Graphs, index: int = 0) -> Any:
    """One of the graphs' adjacency matrix, as a ``scipy.sparse.csr_array`` of floats."""
    from scipy.sparse import csr_array

    if isinstance(graphs, Batch):
        graphs = SparseGraph.from_edges(graphs.order, graphs.edges(index))
    entries = np.ones(len(graphs.neighbours)), graphs.neighbours, graphs.starts
    return csr_array(entries, shape=(graphs.order, graphs.order))
