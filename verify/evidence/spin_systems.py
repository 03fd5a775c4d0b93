"""Small systems of spins as instances, and their exact laws by enumeration."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from verify.algorithms.factor_graphs import FactorGraph, factor_graph


@st.composite
def forests(draw: st.DrawFn, max_spins: int = 7, trees: int = 1) -> list[list[int]]:
    """The factors of a forest. Its trees grow from the spins 0 .. trees - 1, each with a field."""
    spins, factors = trees, [[root] for root in range(trees)]
    for wanted in draw(st.lists(st.integers(0, 3), max_size=max_spins)):
        new = min(wanted, max_spins - spins)
        factors.append([draw(st.integers(0, spins - 1)), *range(spins, spins + new)])
        spins += new
    return list(draw(st.permutations(factors)))


def system(factors: Sequence[Sequence[int]]) -> FactorGraph:
    """The factor graph on just the spins that these factors name."""
    return factor_graph(1 + max(map(max, factors)), factors)


def boltzmann_weight(factors: Sequence[Sequence[int]], weights: Sequence[Any], signs: Any) -> Any:
    """exp(-beta H) in one state, from each factor's exp(beta J)."""
    pairs = zip(factors, weights, strict=True)
    return prod(Fraction(w) ** prod(signs[i] for i in factor) for factor, w in pairs)


def enumerated(
    factors: Sequence[Sequence[int]], weights: Sequence[Any]
) -> tuple[Fraction, NDArray[Any]]:
    """The partition function and each spin's mean, as sums over all states.

    Examples
    --------
    >>> enumerated([(0, 1), (1, 2), (2, 0)], [3, 3, 3])[0]
    Fraction(56, 1)
    """
    states = list(product((1, -1), repeat=system(factors).spins))
    terms = np.array([boltzmann_weight(factors, weights, state) for state in states])
    return terms.sum(), terms @ np.array(states, object) / terms.sum()
