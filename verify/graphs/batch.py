"""Many graphs of one order, as packed bit rows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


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

    def take(self, which: NDArray[np.integer] | NDArray[np.bool_] | slice) -> Batch:
        """The graphs at these positions."""
        return Batch(np.ascontiguousarray(self.rows[which]))

    def matrices(self) -> NDArray[np.uint8]:
        """The adjacency matrices, of shape (graphs, order, order)."""
        return np.unpackbits(self.rows.view(np.uint8), axis=2, count=self.order, bitorder="little")

    @staticmethod
    def from_matrices(matrices: NDArray[np.generic]) -> Batch:
        """Pack symmetric 0/1 matrices with zero diagonals, of shape (graphs, order, order)."""
        graphs, order, _ = matrices.shape
        packed = np.zeros((graphs, order, 8 * -(-order // 64)), np.uint8)
        packed[:, :, : -(-order // 8)] = np.packbits(matrices != 0, axis=2, bitorder="little")
        return Batch(packed.view(np.uint64))


@dataclass(frozen=True, eq=False)
class SparseGraph:
    """One simple graph too large for bit rows: v's sorted neighbours are
    ``neighbours[starts[v]:starts[v + 1]]``."""

    starts: NDArray[np.int64]
    neighbours: NDArray[np.int32]

    @property
    def order(self) -> int:
        return len(self.starts) - 1
