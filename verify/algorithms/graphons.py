"""Step graphons, their exact densities, and random graphs drawn from any graphon."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import Graphs, from_edges
from verify.graphs.convert import as_graph, to_scipy
from verify.invariants.hom_plans import Node, decompositions, width
from verify.invariants.homomorphisms import as_pattern, as_weights

MAX_TABLE = 10**8
MAX_SAMPLE_ORDER = 10_000  # Every pair of vertices costs a coin.


@dataclass(frozen=True, eq=False)
class StepGraphon:
    """A symmetric function from [0, 1)^2 to [0, 1] that is constant on blocks.

    Build one with `step_graphon` or `graphon_of`. It holds Fractions, and is called on floats.
    """

    values: NDArray[np.object_]
    widths: NDArray[np.object_]

    def __call__(self, x: Any, y: Any) -> Any:
        cuts = np.cumsum(self.widths)[:-1].astype(float)
        rows, columns = (np.searchsorted(cuts, z, side="right") for z in (x, y))
        return self.values.astype(float)[rows, columns]

    def density(self, pattern: Any) -> Fraction:
        """t(F, W): the integral of the product of W(x_u, x_v) over F's edges, exactly.

        Examples
        --------
        >>> step_graphon([[Fraction(1, 2)]]).density("C4")
        Fraction(1, 16)
        """
        shape = as_pattern(pattern)
        (values, value_unit), (widths, width_unit) = _scaled(self.values), _scaled(self.widths)
        result = value_unit ** len(shape.edges) * width_unit**shape.order
        for nodes in decompositions(shape):
            if len(widths) ** (width(nodes) + 1) > MAX_TABLE:
                raise InvalidArgument(
                    f"a pattern of width {width(nodes)} is too wide for {len(widths)} blocks: "
                    f"a table may have {MAX_TABLE:,} entries"
                )
            result *= _integrate(nodes, values, widths)
        return result


def step_graphon(values: Any, widths: Any = None) -> StepGraphon:
    """The graphon that is ``values[i][j]`` on the product of the i-th and j-th intervals.

    Parameters
    ----------
    values
        A symmetric matrix with entries in [0, 1]. A float stands for its shortest decimal.
    widths
        The lengths of the intervals, scaled to add up to 1; by default equal. Each interval holds
        its left end.

    Examples
    --------
    >>> step_graphon([[0, 0.5], [0.5, 0]], widths=[1, 2]).density("K2")
    Fraction(2, 9)
    """
    table = np.array(values, object)
    if table.ndim != 2 or not table.shape[0] == table.shape[1] > 0:
        raise InvalidArgument("a step graphon's values form a square matrix with an entry")
    table = _fractions(table, table.size, "values").reshape(table.shape)
    _require_graphon(table)
    lengths = _fractions([1] * len(table) if widths is None else widths, len(table), "widths")
    if min(lengths) <= 0:
        raise InvalidArgument(f"the widths must be positive, got {min(lengths)}")
    return StepGraphon(table, lengths / lengths.sum())


def graphon_of(graph: Any) -> StepGraphon:
    """W_G: the adjacency matrix drawn on the cells [i/n, (i+1)/n).

    Examples
    --------
    >>> graphon_of("Bw").density("K3")
    Fraction(2, 9)
    """
    graphs = as_graph(graph)
    if len(graphs) != 1 or graphs.order**2 > MAX_TABLE:
        raise InvalidArgument(f"expected one graph of at most {MAX_TABLE**0.5:,.0f} vertices")
    return step_graphon(to_scipy(graphs).toarray().astype(np.int64))


def sample_graphon(
    graphon: Callable[[Any, Any], Any], order: int, *, seed: int | np.random.Generator | None = None
) -> Graphs:
    """Draw x_v uniformly from [0, 1), and join u and v with probability W(x_u, x_v).

    Parameters
    ----------
    graphon
        A `StepGraphon`, or a symmetric function into [0, 1] that broadcasts over NumPy arrays.
    order
        The number of vertices, at most 10,000.

    Examples
    --------
    >>> len(sample_graphon(lambda x, y: 1, 5, seed=0).edges())
    10
    """
    if not isinstance(order, int | np.integer) or not 1 <= order <= MAX_SAMPLE_ORDER:
        raise InvalidArgument(f"a sample has 1 to {MAX_SAMPLE_ORDER:,} vertices, not {order!r}")
    rng = np.random.default_rng(seed)
    x, edges = rng.random(order), []
    for first in range(0, order, 256):
        rows, columns = x[first : first + 256, None], x[None, first:]
        chances = np.broadcast_to(graphon(rows, columns), (rows.size, columns.size))
        _require_graphon(chances, rounding=1e-12)
        edges.append(np.argwhere(np.triu(rng.random(chances.shape) < chances, 1)) + first)
    return from_edges(order, np.concatenate(edges))


def _require_graphon(values: NDArray[Any], rounding: float = 0) -> None:
    if (outside := values[~((values >= 0) & (values <= 1))]).size:
        raise InvalidArgument(f"a graphon takes values in [0, 1], got {outside[0]}")
    square = values[:, : len(values)]
    if (square > square.T + rounding).any():
        raise InvalidArgument("a graphon is symmetric: W(x, y) = W(y, x)")


def _fractions(numbers: Any, count: int, name: str) -> NDArray[np.object_]:
    as_weights(numbers, count, name)
    given = np.array(numbers, object).ravel()
    exact = {number: Fraction(str(number + 0)) for number in set(given)}
    return np.array([exact[number] for number in given], object)


def _scaled(fractions: NDArray[np.object_]) -> tuple[NDArray[np.object_], Fraction]:
    """Integers, and the unit in which they measure the fractions."""
    scale = lcm(*{fraction.denominator for fraction in fractions.flat})
    integers = [f.numerator * (scale // f.denominator) for f in fractions.flat]
    return np.array(integers, object).reshape(fractions.shape), Fraction(1, scale)


def _integrate(nodes: Sequence[Node], values: NDArray[Any], widths: NDArray[Any]) -> int:
    """Sum out a decomposition's vertices from the leaves up, in dense tables."""
    if (
        widths.sum() ** len(nodes) * max(1, values.max()) ** sum(len(v.links) for v in nodes)
        < 2**63
    ):
        values, widths = values.astype(np.int64), widths.astype(np.int64)
    waiting: dict[int, list[tuple[NDArray[Any], tuple[int, ...]]]] = {}
    for position, node in reversed(list(enumerate(nodes))):
        tables = [(widths, (position,)), *[(values, (position, a)) for a in node.links]]
        axis = (position, *node.context).index
        operands: list[Any] = []
        for table, scope in tables + waiting.pop(position, []):
            operands += table, list(map(axis, scope))
        summed = np.einsum(*operands, list(map(axis, node.context)))
        if node.ancestors:
            waiting.setdefault(node.ancestors[-1], []).append((summed, node.context))
    return int(summed)
