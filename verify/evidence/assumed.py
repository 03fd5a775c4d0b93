"""The assumed facts, tested on numbers like any other statement."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from theorems.logic.assumed import ASSUMED
from theorems.logic.sorts import MATRIX, VECTOR
from verify.arithmetic import reals
from verify.evidence.families import listed
from verify.evidence.instances import Instance
from verify.evidence.tallies import Tally
from verify.evidence.trials import Bench
from verify.evidence.variations import implication

WORDS = {
    "floor": "Every real has a floor",
    "square-root": "Every non-negative real has a non-negative square root",
    "exp-of-sum": "The exponential turns sums into products",
    "exp-above-tangent": "The exponential lies above its tangent at 0",
    "exp-of-log": "The exponential undoes the logarithm",
    "spectral-theorem": "The spectral theorem",
}
_NUMBERS = [0, 1, -1, 4, Fraction(1, 3), Fraction(-7, 2), Fraction(1, 10**9), 50]


def _order_two() -> Iterator[Instance]:
    """Eigenvalues by the quadratic formula; (b, lam - a) is an eigenvector."""
    for a, b, c in product((-1, 0, 2), (1, 3), (0, 1)):
        root = reals.sqrt((a - c) ** 2 + 4 * b * b)
        lam = [reals.divide(a + c + sign * root, 2) for sign in (1, -1)]
        lengths = [reals.sqrt(b * b + (value - a) * (value - a)) for value in lam]
        rows = [[reals.divide(x, r) for x in (b, v - a)] for v, r in zip(lam, lengths, strict=True)]
        yield {"n": 2, "M": [[a, b], [b, c]], "lam": lam, "U": rows}


def _reflected() -> Iterator[Instance]:
    """Diagonal matrices, with repeats, in the basis of a rational reflection."""
    for n, shift in product(range(1, 6), range(3)):
        normal = np.array([Fraction(i * i + shift + 1) for i in range(n)])
        basis = np.eye(n, dtype=int) - 2 * np.outer(normal, normal) / normal.dot(normal)
        lam = [shift - i // (shift + 1) for i in range(n)]
        yield {"n": n, "M": basis.T @ np.diag(lam) @ basis, "lam": lam, "U": basis}


def _eigensystem(lam: Any, U: Any) -> dict[Any, Any]:
    return {VECTOR: [lam], MATRIX: [U]}


@cache
def tested(name: str) -> list[Tally]:
    """One assumed fact on fixed instances."""
    statement, bench = implication(ASSUMED[name]), Bench(examples=1, seed=0)
    if name == "spectral-theorem":
        families = listed("order 2", _order_two), listed("rational eigenvectors", _reflected)
        return [replace(bench, witnesses=_eigensystem).test(statement, each) for each in families]
    numbers = [*_NUMBERS, reals.sqrt(2), reals.PI]
    values = {variable.name: numbers for variable in statement.variables}
    return [bench.test(statement, listed("numbers", **values))]
