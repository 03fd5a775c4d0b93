"""Python objects to graphs, and back."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import (
    MAX_DENSE_ORDER,
    Batch,
    Graphs,
    SparseGraph,
    batch_size,
    distinct,
    from_edges,
    require_order,
)
from verify.graphs.generated import Generated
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
    return next(as_graphs([item], Counter() if changes is None else changes))


def as_graphs(items: Iterable[Any], changes: Counter[str]) -> Iterator[Graphs]:
    """What ``as_graph`` gives for each item, with runs of matrices gathered into batches."""
    return stacked((_graph_or_array(item, changes) for item in items), changes)


def _graph_or_array(item: Any, changes: Counter[str]) -> Graphs | NDArray[Any]:
    if isinstance(item, Batch | SparseGraph):
        return item
    if isinstance(item, Generated):
        changes += Counter({DIRECTIONS: item.directed * len(item.edges)})
        return simplify(item.order, item.edges, changes)
    if isinstance(item, str | bytes):
        return decode(item, changes)
    if is_networkx(item):
        return _from_networkx(item, changes)
    if not is_matrix(item):
        raise InvalidArgument(
            "expected a NetworkX graph, an adjacency matrix, a graph6 string or a path, "
            f"got {type(item).__name__}"
        )
    matrix = _square(item)
    if isinstance(matrix, np.ndarray):
        return matrix
    return from_entries(matrix.shape[0], matrix.row, matrix.col, matrix.data, changes)


def _from_networkx(graph: Any, changes: Counter[str]) -> Graphs | NDArray[Any]:
    order = len(graph)
    number = dict(zip(graph, range(order), strict=True))
    if order <= 64 and not graph.is_directed() and not graph.is_multigraph():
        matrix = bytearray(order * order)  # 1 for a plain edge, 2 for one with a weight.
        for u, neighbours in graph.adjacency():
            start = number[u] * order
            for v, data in neighbours.items():
                matrix[start + number[v]] = 2 if data and data.get("weight", 1) != 1 else 1
        return np.frombuffer(matrix, np.uint8).reshape(order, order)
    ends: list[int] = []
    weighted = 0
    for u, v, weight in graph.edges(data="weight", default=1):
        ends += number[u], number[v]
        weighted += weight != 1
    changes += Counter({WEIGHTS: weighted, DIRECTIONS: graph.is_directed() * len(ends) // 2})
    return simplify(order, ends, changes)


def _square(matrix: Any) -> Any:
    """The matrix in SciPy's coordinate form if it is sparse, and otherwise as an array."""
    if hasattr(matrix, "tocoo"):
        require_order(max(matrix.shape))
        matrix = matrix.tocoo(copy=True)
        matrix.sum_duplicates()
    elif not (isinstance(matrix, np.ndarray) and matrix.dtype.kind in "biufc"):
        try:
            matrix = np.asarray(matrix, np.float64)
        except (TypeError, ValueError):
            raise InvalidArgument("a matrix holds numbers, in rows of one length") from None
    if len(set(matrix.shape)) > 1:
        raise InvalidArgument(f"an adjacency matrix is square, and this has shape {matrix.shape}")
    return matrix


def _require_numbers(values: NDArray[Any]) -> None:
    if values.dtype.kind in "fc" and not np.isfinite(values).all():
        raise InvalidArgument("the matrix holds NaN or infinity: write 0 where there is no edge")


def from_entries(
    order: int,
    u: NDArray[Any],
    v: NDArray[Any],
    values: NDArray[Any],
    changes: Counter[str],
    mirrored: bool = False,
) -> Graphs:
    """The graph of a matrix's entries. If ``mirrored``, they give only one of its triangles."""
    _require_numbers(values)
    link = (values != 0) & (u != v)
    loops = int(np.count_nonzero(values[u == v]))
    u, v, weighted = u[link].astype(np.int64), v[link].astype(np.int64), values[link] != 1
    pairs = np.minimum(u, v) * order + np.maximum(u, v)
    size = len(distinct(pairs))
    listed = size if mirrored else len(distinct(u * order + v))
    changes += Counter(
        {
            LOOPS: loops,
            REPEATS: len(pairs) - listed,
            WEIGHTS: len(distinct(pairs[weighted])),
            DIRECTIONS: 0 if mirrored else 2 * size - listed,
        }
    )
    return from_edges(order, np.column_stack([u, v]))


def _from_stack(matrices: NDArray[Any], changes: Counter[str]) -> Batch:
    """What ``from_entries`` does, for many small matrices at once."""
    _require_numbers(matrices)
    arcs = (matrices != 0) & ~np.eye(matrices.shape[1], dtype=np.bool_)
    weighted, mirror = arcs & (matrices != 1), arcs.swapaxes(1, 2)
    changes += Counter(
        {
            LOOPS: int(np.count_nonzero(matrices.diagonal(axis1=1, axis2=2))),
            WEIGHTS: int(np.count_nonzero(weighted | weighted.swapaxes(1, 2))) // 2,
            DIRECTIONS: int(np.count_nonzero(arcs > mirror)),
        }
    )
    return Batch.from_matrices(arcs | mirror)


def stacked(items: Iterable[Graphs | NDArray[Any]], changes: Counter[str]) -> Iterator[Graphs]:
    """Graphs as they are, and square arrays as graphs: a run of one shape is taken at once."""
    for shape, run in groupby(items, lambda item: getattr(item, "shape", None)):
        same: Iterator[Any] = run
        if shape is None:
            yield from same
        elif shape[0] > MAX_DENSE_ORDER:
            for matrix in same:
                u, v = np.nonzero(matrix)
                yield from_entries(len(matrix), u, v, matrix[u, v], changes)
        else:
            # A generator may refill one array, so each is copied as it comes.
            while matrices := [np.array(a) for a in islice(same, batch_size(shape[0]) // 8 + 1)]:
                yield _from_stack(np.array(matrices), changes)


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
