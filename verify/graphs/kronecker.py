"""Kronecker graphs: deterministic powers, the exact sampler and the quadrant descent.

A cell (u, v) of the power is held as the key u * 2^32 + v. The power is factored into a few stages,
each a small power kept as a table, so that a cell is one entry from each stage: its key is the sum
of theirs and its probability the product.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import distinct
from verify.graphs.generated import MAX_VERTICES, Generated, require_room
from verify.graphs.parameters import Seed, generator, whole

__all__ = ["kronecker_power", "quadrant_descent", "sample_kronecker"]

_Cells: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]

_MAX_POWER = 31
_STAGE_CELLS = 2**16
_BLOCK = 2**18
_HEAVY = 1 / 8
_OVERSAMPLING = -math.log1p(-_HEAVY) / _HEAVY


def kronecker_power(initiator: ArrayLike, power: int, *, directed: bool = False) -> Generated:
    """The graph whose adjacency matrix is a Kronecker power of a 0/1 matrix.

    Parameters
    ----------
    initiator : square array of zeros and ones
    power : int
        The graph has ``len(initiator) ** power`` vertices, at most 2^31.
    directed : bool
        Keep every cell as an arc, loops included. Otherwise the initiator must be symmetric, and
        the edges are the cells above the diagonal.

    Examples
    --------
    >>> kronecker_power([[1, 1], [1, 0]], 2).edges.tolist()
    [[0, 1], [0, 2], [0, 3], [1, 2]]
    """
    model = _Power.of(initiator, power, directed)
    if not np.isin(model.initiator, (0, 1)).all():
        raise InvalidArgument("a deterministic power needs an initiator of zeros and ones")
    return model.graph(np.sort(np.concatenate([keys for keys, _ in model.heavy_cells()])))


def sample_kronecker(
    initiator: ArrayLike, power: int, *, directed: bool = False, seed: Seed = None
) -> Generated:
    """Sample the stochastic Kronecker graph exactly: one independent coin for each cell.

    Parameters
    ----------
    initiator : square array of probabilities
    power, directed
        As for `kronecker_power`.
    seed : int or numpy.random.Generator, optional

    Notes
    -----
    A cell of probability p is present exactly when a Poisson count of mean -log(1 - p) is positive.
    A Poisson number of descents gives the cells independent counts of mean c p, and thinning
    brings these down to -log(1 - p), which is at most c p for p <= 1/8. The heavier cells number at
    most 8 for each expected arc, and flip their own coins. So the time is near the expected
    number of arcs, loops included, whatever the order.

    Examples
    --------
    >>> graph = sample_kronecker([[0.9, 0.5], [0.5, 0.1]], 10, seed=1)
    >>> graph.order, 400 < len(graph.edges) < 620
    (1024, True)
    """
    model, rng = _Power.of(initiator, power, directed), generator(seed)
    found = [keys[rng.random(len(keys)) < chances] for keys, chances in model.heavy_cells()]
    # Folding (v, u) onto (u, v) doubles each edge's count, so half as many descents will do.
    descents = rng.poisson(_OVERSAMPLING * model.mass / (1 if directed else 2))
    for done in range(0, descents, _BLOCK):
        keys, chances = model.descend(min(_BLOCK, descents - done), rng)
        wanted = -np.log1p(-np.minimum(chances, _HEAVY))
        kept = (chances <= _HEAVY) & (rng.random(len(keys)) * _OVERSAMPLING * chances < wanted)
        found.append(model.fold(keys[kept]))
    return model.graph(distinct(np.concatenate(found)))


def quadrant_descent(
    initiator: ArrayLike, power: int, *, directed: bool = False, seed: Seed = None
) -> Generated:
    """An approximation of the stochastic Kronecker graph, with a different law (R-MAT).

    Each draw descends through the levels, picking a block in proportion to the initiator. Repeats
    are skipped, until the graph has the expected number of edges, rounded. The edge count is thus
    fixed, the cells are dependent, and their probabilities are not those of the power. Use
    `sample_kronecker`, which takes the same parameters, for the model itself.

    Examples
    --------
    >>> len(quadrant_descent([[1, 0.5], [0.5, 0]], 5, directed=True, seed=1).edges)
    32
    """
    model, rng = _Power.of(initiator, power, directed), generator(seed)
    target = round(model.expected_edges)
    keys = np.empty(0, np.int64)
    while len(keys) < target:
        drawn = model.descend(target - len(keys) + target // 4 + 16, rng)[0]
        keys = np.concatenate([keys, model.fold(rng.permutation(drawn))])
        keys = keys[np.sort(np.unique(keys, return_index=True)[1])[:target]]
    return model.graph(np.sort(keys))


@dataclass(frozen=True, eq=False)
class _Stage:
    """The non-zero cells of a few consecutive levels, by ascending probability."""

    keys: NDArray[np.int64]
    chances: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class _Power:
    initiator: NDArray[np.float64]
    power: int
    directed: bool
    stages: list[_Stage]

    @staticmethod
    def of(initiator: ArrayLike, power: int, directed: bool) -> _Power:
        matrix, power = _checked(initiator, directed), whole("power", power, 0, _MAX_POWER)
        size = len(matrix)
        if size**power > MAX_VERTICES:
            raise InvalidArgument(f"{size}^{power} vertices are too many: the limit is 2^31")
        mass = matrix.sum() ** power
        require_room(mass if directed else mass / 2)
        # A table should cost no more to build than the draws that use it.
        cells = min(_STAGE_CELLS, max(256, mass / 8))
        depth = max(1, int(math.log(cells + 0.5, max(2, matrix.size))))
        stages, below = [], power
        for levels in map(len, np.array_split(range(power), max(1, -(-power // depth)))):
            below -= levels
            table = reduce(_kronecker_product, [matrix] * levels, np.ones((1, 1)))
            u, v = np.nonzero(table)
            ascending = np.argsort(table[u, v], kind="stable")
            stages.append(_Stage(((u << 32 | v) * size**below)[ascending], table[u, v][ascending]))
        return _Power(matrix, power, directed, stages)

    @property
    def mass(self) -> float:
        return float(self.initiator.sum() ** self.power)

    @property
    def expected_edges(self) -> float:
        loops = float(self.initiator.trace() ** self.power)
        return self.mass if self.directed else (self.mass - loops) / 2

    def heavy_cells(self) -> Iterator[_Cells]:
        """The cells of probability above _HEAVY, in blocks, multiplied out as in `descend`."""
        for keys, chances in _heavy_extensions(np.zeros(1, np.int64), np.ones(1), self.stages):
            kept = chances > _HEAVY
            if not self.directed:
                kept &= keys >> 32 < keys.astype(np.int32)
            yield keys[kept], chances[kept]

    def descend(self, count: int, rng: np.random.Generator) -> _Cells:
        """Independent cells drawn in proportion to their probabilities, in no random order."""
        keys, chances = np.zeros(count, np.int64), np.ones(count)
        for stage in self.stages:
            counts = rng.multinomial(count, stage.chances / stage.chances.sum())
            entries = np.repeat(np.arange(len(counts)), counts)
            if stage is not self.stages[0]:
                rng.shuffle(entries)
            keys += stage.keys.take(entries)
            chances *= stage.chances.take(entries)
        return keys, chances

    def fold(self, keys: NDArray[np.int64]) -> NDArray[np.int64]:
        """Without direction, drop the loops and reflect the cells below the diagonal."""
        if self.directed:
            return keys
        mirrored = keys << 32 | keys >> 32
        return np.minimum(keys, mirrored)[keys != mirrored]

    def graph(self, keys: NDArray[np.int64]) -> Generated:
        edges = np.empty((len(keys), 2), np.int32)
        edges[:, 0], edges[:, 1] = keys >> 32, keys.astype(np.int32)
        return Generated(len(self.initiator) ** self.power, edges, self.directed)


def _heavy_extensions(
    keys: NDArray[np.int64], chances: NDArray[np.float64], stages: list[_Stage]
) -> Iterator[_Cells]:
    """Complete these partial cells in every way that could end above _HEAVY."""
    if not stages:
        yield keys, chances
        return
    stage, *rest = stages
    best = math.prod(later.chances.max(initial=0) for later in rest)
    # The slack covers rounding here; the caller makes the exact cut.
    needed = 0.999 * _HEAVY / np.maximum(chances * best, _HEAVY / 2)
    counts = len(stage.keys) - np.searchsorted(stage.chances, needed)
    breaks = np.searchsorted(counts.cumsum(), np.arange(_BLOCK, counts.sum(), _BLOCK))
    for part in map(slice, [0, *breaks], [*breaks, None]):
        ways = counts[part]
        entries = np.arange(ways.sum()) - np.repeat(ways.cumsum(), ways)  # From the table's end.
        yield from _heavy_extensions(
            np.repeat(keys[part], ways) + stage.keys[entries],
            np.repeat(chances[part], ways) * stage.chances[entries],
            rest,
        )


def _kronecker_product(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    """np.kron for square matrices, at a tenth of its overhead, which small samples feel."""
    return (a[:, None, :, None] * b[None, :, None, :]).reshape(len(a) * len(b), -1)


def _checked(initiator: ArrayLike, directed: bool) -> NDArray[np.float64]:
    try:
        matrix = np.array(initiator, np.float64)
    except (TypeError, ValueError) as error:
        raise InvalidArgument("the initiator must be a square matrix of numbers") from error
    if matrix.ndim != 2 or not 0 < len(matrix) == matrix.shape[1]:
        raise InvalidArgument(f"the initiator must be a square matrix, not of shape {matrix.shape}")
    outside = matrix[~((0 <= matrix) & (matrix <= 1))]
    if len(outside):
        raise InvalidArgument(f"the initiator holds {outside[0]}, which is not a probability")
    if not directed and (matrix != matrix.T).any():
        raise InvalidArgument("the initiator is not symmetric: ask for a directed graph")
    return matrix
