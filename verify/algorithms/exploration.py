"""The exact law of a breadth-first search from one vertex of G(n, p)."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verify.graphs.parameters import probability, whole

__all__ = ["Exploration", "exploration"]

_MAX_ORDER = 200


@dataclass(frozen=True, eq=False)
class Exploration:
    """Probabilities, rounded to double precision.

    ``component[k]``: the vertex lies in a component of k vertices. ``distance[k]``: another given
    vertex is at distance k. What is missing from 1 is the chance that it cannot be reached.
    """

    component: NDArray[np.float64]
    distance: NDArray[np.float64]


def exploration(n: int, p: float) -> Exploration:
    """The laws of one vertex's component and distances in G(n, p), for n from 2 to 200.

    After a layer of f vertices, each unreached vertex joins the next layer independently, with
    probability 1 - (1 - p)^f. This is the Reed-Frost chain.

    Examples
    --------
    >>> found = exploration(3, 0.5)
    >>> found.component.tolist(), found.distance.tolist()
    ([0.0, 0.25, 0.25, 0.5], [0.0, 0.5, 0.125, 0.0])
    """
    n, p = whole("n", n, 2, _MAX_ORDER), probability("p", p)
    unreached, layer, joining = np.ogrid[:n, :n, :n]
    ways = np.array([[math.comb(s, k) for k in range(n)] for s in range(n)], np.float64)
    missed, left = (1 - p) ** layer, np.maximum(unreached - joining, 0)
    step = ways[:, None, :] * (1 - missed) ** joining * missed**left
    state, component, distance = np.zeros((n, n)), np.zeros(n + 1), np.zeros(n + 1)
    state[n - 1, 1] = 1
    s, k = np.tril_indices(n)
    for depth in range(1, n + 1):
        joined = (state[:, None, :] @ step)[:, 0]
        state = np.zeros((n, n))
        state[s - k, k] = joined[s, k]
        component[:0:-1] += state[:, 0]
        distance[depth] = state.sum(axis=0) @ np.arange(n) / (n - 1)
        state[:, 0] = 0
    return Exploration(component, distance)
