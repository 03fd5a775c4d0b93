"""Systems of spins ±1 with the energy H = -sum over factors a of J_a times a's product of spins."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import MAX_ORDER
from verify.graphs.parameters import whole


@dataclass(frozen=True, eq=False)
class FactorGraph:
    """Factor a multiplies the spins ``members[starts[a]:starts[a + 1]]``. See `factor_graph`."""

    spins: int
    starts: NDArray[np.int64]
    members: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def arities(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    @property
    def owners(self) -> NDArray[np.int64]:
        """The factor of each entry of ``members``."""
        return np.repeat(np.arange(len(self)), self.arities)

    def factors(self) -> list[list[int]]:
        """The spins of each factor."""
        members = self.members.tolist()
        return [members[start:end] for start, end in pairwise(self.starts.tolist())]

    def products(self, state: ArrayLike) -> NDArray[np.int8]:
        """Each factor's product of spins in this state.

        Examples
        --------
        >>> factor_graph(3, [(0, 1), (0, 1, 2)]).products([1, -1, -1]).tolist()
        [-1, 1]
        """
        signs = as_signs(state, self.spins)
        return np.multiply.reduceat(signs[self.members], self.starts[:-1], dtype=np.int8)

    def is_forest(self) -> bool:
        """Whether the bipartite graph of spins and factors has no cycle."""
        leader = list(range(self.spins))

        def find(spin: int) -> int:
            while leader[spin] != spin:
                leader[spin] = leader[leader[spin]]
                spin = leader[spin]
            return spin

        for first, *others in self.factors():
            for spin in others:
                if find(spin) == find(first):
                    return False
                leader[find(spin)] = find(first)
        return True


def factor_graph(spins: int, factors: Iterable[Iterable[int]] | NDArray[np.integer]) -> FactorGraph:
    """The factor graph on the spins 0 .. spins - 1 with these factors.

    Parameters
    ----------
    factors
        The distinct spins of each factor, in lists of any lengths or the rows of an array. A
        factor of one spin is an external field.

    Examples
    --------
    >>> factor_graph(3, [(0, 1, 2), (1,)]).arities.tolist()
    [3, 1]
    """
    spins = whole("the number of spins", spins, 1, MAX_ORDER)
    try:
        if isinstance(factors, np.ndarray) and factors.ndim == 2:
            arities, members = np.full(len(factors), factors.shape[1]), factors.ravel()
        else:
            rows = [tuple(factor) for factor in factors]
            arities = np.array(list(map(len, rows)), np.int64)
            members = np.array(list(chain.from_iterable(rows)))
    except (TypeError, ValueError):
        raise InvalidArgument("each factor is a list of spin numbers, such as (0, 2)") from None
    if members.ndim != 1 or (members.size and members.dtype.kind not in "iu"):
        raise InvalidArgument(f"spins are named by the integers 0 to {spins - 1}")
    if not arities.all():
        raise InvalidArgument(f"factor {np.argmin(arities)} has no spin")
    graph = FactorGraph(spins, np.append(0, np.cumsum(arities)), members.astype(np.int32))
    if (missing := np.flatnonzero((members < 0) | (members >= spins))).size:
        factor, spin = graph.owners[missing[0]], members[missing[0]]
        raise InvalidArgument(
            f"factor {factor} names spin {spin}, but the spins are 0..{spins - 1}"
        )
    pairs = np.sort(graph.owners * spins + graph.members)
    if (twice := pairs[1:][pairs[1:] == pairs[:-1]]).size:
        raise InvalidArgument(f"factor {twice[0] // spins} names spin {twice[0] % spins} twice")
    return graph


def as_signs(values: Any, count: int | None = None) -> NDArray[np.int8]:
    """A vector of 1s and -1s, of this length if one is given."""
    signs = np.asarray(values)
    if signs.ndim != 1 or count not in (None, len(signs)):
        length = "" if count is None else f"{count:,} "
        raise InvalidArgument(f"expected a vector of {length}signs, got the shape {signs.shape}")
    if (odd := signs[(signs != 1) & (signs != -1)]).size:
        raise InvalidArgument(f"a sign is 1 or -1, got {odd[0]}: write the bit b as 1 - 2 b")
    return signs.astype(np.int8)
