"""What a graph model returns: an order and an array of edges."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import Batch, SparseGraph, require_order

if TYPE_CHECKING:
    import networkx as nx

MAX_VERTICES = 2**31
MAX_EDGES = 200_000_000


@dataclass(frozen=True, eq=False)
class Generated:
    """A graph on the vertices 0 .. order - 1, with one row of ``edges`` for each edge.

    An undirected graph is simple, and a row (u, v) has u < v. A directed one may have loops.
    """

    order: int
    edges: NDArray[np.int32]
    directed: bool = False

    def simple_edges(self) -> NDArray[np.int32]:
        """The edges, for a consumer that has no notion of direction."""
        if self.directed:
            raise InvalidArgument("this needs an undirected graph: generate with directed=False")
        return self.edges

    def sparse(self) -> SparseGraph:
        """The graph as sorted neighbour lists."""
        require_order(self.order)
        # With no loops or repeats to remove, it is enough to sort the arcs as 64-bit words.
        words = np.ascontiguousarray(self.simple_edges(), np.int32).ravel().view(np.int64)
        arcs = np.tile(words, 2)
        arcs[: len(words)] <<= 32
        arcs[: len(words)] |= words >> 32
        arcs.sort()
        starts = np.searchsorted(arcs, np.arange(self.order + 1) << 32)
        return SparseGraph(starts, arcs.astype(np.int32))

    def batch(self) -> Batch:
        """The graph as a batch of one."""
        return Batch.from_edges(self.order, self.simple_edges())

    def networkx(self) -> nx.Graph:
        """The graph as a NetworkX Graph or DiGraph, isolated vertices included."""
        import networkx as nx

        graph = nx.empty_graph(self.order, nx.DiGraph if self.directed else nx.Graph)
        graph.add_edges_from(self.edges.tolist())
        return graph


def require_room(edges: float) -> None:
    """Refuse an output that is too large to hold, before any of it is made."""
    if edges > MAX_EDGES:
        raise InvalidArgument(
            f"the output is too large to hold: about {edges:.3g} edges, and the limit is "
            f"{MAX_EDGES:,}"
        )
