"""Many graphs of one order, as packed bit rows; or one large graph, as neighbour lists."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorems.logic.errors import InvalidArgument

MAX_DENSE_ORDER = 4096  # Larger graphs are held as SparseGraph.
MAX_ORDER = 10_000_000
Selection: TypeAlias = NDArray[np.integer] | NDArray[np.bool_] | Sequence[int] | slice


@dataclass(frozen=True, eq=False)
class Batch:
    """Simple graphs on the vertices 0 .. order - 1.

    ``rows`` is C-contiguous, of shape (graphs, order, ceil(order / 64)). Bit ``v % 64`` of
    ``rows[g, u, v // 64]`` is set when u and v are adjacent in graph g.
    """

    rows: NDArray[np.uint64]

    @property
    def order(self) -> int:
        return self.rows.shape[1]

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, which: Selection) -> Batch:
        """The graphs at these positions."""
        return Batch(np.ascontiguousarray(self.rows[which]))

    def matrices(self) -> NDArray[np.uint8]:
        """The adjacency matrices, of shape (graphs, order, order)."""
        return np.unpackbits(self.rows.view(np.uint8), axis=2, count=self.order, bitorder="little")

    def edges(self, index: int = 0) -> NDArray[np.int64]:
        """One graph's edges (u, v), with u < v, in lexicographic order."""
        return np.argwhere(np.triu(self.take([index]).matrices()[0]))

    @staticmethod
    def from_matrices(matrices: NDArray[np.generic]) -> Batch:
        """Pack symmetric 0/1 matrices with zero diagonals, of shape (graphs, order, order)."""
        graphs, order, _ = matrices.shape
        packed = np.zeros((graphs, order, 8 * -(-order // 64)), np.uint8)
        packed[:, :, : -(-order // 8)] = np.packbits(matrices != 0, axis=2, bitorder="little")
        return Batch(packed.view(np.uint64))

    @staticmethod
    def from_edges(order: int, edges: ArrayLike) -> Batch:
        """One graph. Loops are dropped and repeats merged."""
        u, v = np.asarray(edges, np.int64).reshape(-1, 2).T
        matrix = np.zeros((order, order), np.bool_)
        matrix[u, v] = matrix[v, u] = u != v
        return Batch.from_matrices(matrix[None])

    @staticmethod
    def concatenate(batches: Sequence[Batch]) -> Batch:
        """The graphs of several batches of one order."""
        return Batch(np.concatenate([batch.rows for batch in batches]))


@dataclass(frozen=True, eq=False)
class SparseGraph:
    """One simple graph too large for bit rows: v's sorted neighbours are
    ``neighbours[starts[v]:starts[v + 1]]``."""

    starts: NDArray[np.int64]
    neighbours: NDArray[np.int32]

    @property
    def order(self) -> int:
        return len(self.starts) - 1

    def __len__(self) -> int:
        return 1

    def take(self, which: Selection) -> SparseGraph:
        """The graph itself, which is all that a selection that is not empty can hold."""
        return self

    def edges(self, index: int = 0) -> NDArray[np.int64]:
        """The edges (u, v), with u < v, in lexicographic order."""
        tails = np.repeat(np.arange(self.order), np.diff(self.starts))
        upward = tails < self.neighbours
        return np.column_stack([tails[upward], self.neighbours[upward]])

    def induced(self, kept: NDArray[np.bool_]) -> SparseGraph:
        """The subgraph on the marked vertices, renumbered in their order."""
        edges = self.edges()
        return self.from_edges(int(kept.sum()), (kept.cumsum() - 1)[edges[kept[edges].all(axis=1)]])

    @staticmethod
    def from_edges(order: int, edges: ArrayLike) -> SparseGraph:
        """Loops are dropped and repeats merged."""
        u, v = np.asarray(edges, np.int64).reshape(-1, 2).T
        arcs = distinct(np.concatenate([(u * order + v)[u != v], (v * order + u)[u != v]]))
        starts = np.searchsorted(arcs, np.arange(order + 1) * order)
        return SparseGraph(starts, (arcs % max(order, 1)).astype(np.int32))


Graphs: TypeAlias = Batch | SparseGraph


def distinct(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """The values sorted and without repeats: many times faster than ``np.unique``'s hashing."""
    values = np.sort(values)
    return values[np.diff(values, prepend=values[:1] - 1) != 0]


def require_order(order: int) -> None:
    """Refuse a graph past the limit, before memory is taken for it."""
    if not 0 <= order <= MAX_ORDER:
        raise InvalidArgument(f"a graph may have up to {MAX_ORDER:,} vertices, not {order:,}")


def from_edges(order: int, edges: ArrayLike) -> Graphs:
    """One graph on 0 .. order - 1, held in the way that suits its order.

    Examples
    --------
    >>> from_edges(3, [(0, 1), (1, 0), (2, 1), (2, 2)]).edges().tolist()
    [[0, 1], [1, 2]]
    """
    require_order(order)
    return (Batch if order <= MAX_DENSE_ORDER else SparseGraph).from_edges(order, edges)


def batch_size(order: int) -> int:
    """How many graphs of this order to handle at once: their matrices hold 4 million entries."""
    return max(1, min(1 << 15, (1 << 22) // max(order, 1) ** 2))
