"""Twin reduction: the smallest weighted graph with the same homomorphism counts."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.graphs.batch import Graphs, from_edges
from verify.graphs.parameters import as_weights
from verify.invariants.hosts import as_hosts, one_host


class Reduction(NamedTuple):
    """A twin-free graph, its vertex weights, and the vertex that each original one became."""

    graph: Graphs
    weights: list[Any]
    classes: NDArray[np.int64]


def twin_reduction(graph: Any, weights: Any = None) -> Reduction:
    """Merge vertices with equal neighbourhoods, adding their weights.

    Every weighted homomorphism count is preserved. Classes are numbered by their first vertices,
    and one of weight zero is kept.

    Parameters
    ----------
    graph
        A NetworkX graph, an adjacency matrix, a graph6 string or a ``SparseGraph``.
    weights
        One number for each vertex; by default 1.

    Examples
    --------
    >>> import networkx as nx
    >>> reduced = twin_reduction(nx.complete_bipartite_graph(2, 3))
    >>> reduced.graph.edges().tolist(), reduced.weights, reduced.classes.tolist()
    ([[0, 1]], [2, 3], [0, 0, 1, 1, 1])
    """
    host = as_hosts(one_host(graph)).union
    values = [1] * host.order if weights is None else as_weights(weights, host.order).tolist()
    lists, number = host.neighbours.tobytes(), dict[bytes, int]()
    bounds = pairwise((host.starts * host.neighbours.itemsize).tolist())
    labels = [number.setdefault(lists[start:end], len(number)) for start, end in bounds]
    merged = [0] * len(number)
    for label, value in zip(labels, values, strict=True):
        merged[label] += value
    classes = np.array(labels, np.int64)
    return Reduction(from_edges(len(number), classes[host.edges()]), merged, classes)
