"""The exact eigenvalues of rational matrices: enclosed at once, and identified only at a tie."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from flint import arb, fmpq, fmpq_mat, fmpz_mat, fmpz_poly
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument
from verify.arithmetic import forms, reals
from verify.arithmetic.enclosures import enclose_eigenvalues
from verify.arithmetic.forms import Form
from verify.arithmetic.partial import check_budget
from verify.arithmetic.polynomials import (
    FIRST_BITS,
    Coefficients,
    coefficients,
    isolated_roots,
    real_root,
)
from verify.arithmetic.reals import Real

Identify = Callable[[int], Form | None]


@lru_cache(maxsize=20_000)
def sorted_roots(polynomial: Coefficients) -> list[tuple[Coefficients, int, int]]:
    """The real roots with multiplicity, largest first, each as the arguments of ``forms.root``."""
    factors = [(coefficients(f), count) for f, count in fmpz_poly(list(polynomial)).factor()[1]]
    if len(factors) == 1:
        size = len(isolated_roots(factors[0][0]))
        return [
            (factors[0][0], i, size) for i in reversed(range(size)) for _ in range(factors[0][1])
        ]
    bits = FIRST_BITS
    while True:
        found: list[tuple[arb, tuple[Coefficients, int, int], int]] = []
        for factor, count in factors:
            size = len(isolated_roots(factor))
            found += [(real_root(factor, i, bits), (factor, i, size), count) for i in range(size)]
        found.sort(key=lambda entry: entry[0].mid(), reverse=True)
        if all(found[i][0] > found[i + 1][0] for i in range(len(found) - 1)):
            return [root for _, root, count in found for _ in range(count)]
        check_budget()
        bits *= 2


def by_polynomial(matrix: Callable[[], fmpz_mat | fmpq_mat]) -> Identify:
    """Identify the k-th largest eigenvalue as a root of the characteristic polynomial."""

    @cache
    def roots() -> list[tuple[Coefficients, int, int]]:
        polynomial: Any = matrix().charpoly()
        whole = polynomial if isinstance(polynomial, fmpz_poly) else polynomial.numer()
        return sorted_roots(coefficients(whole))

    return lambda k: forms.root(*roots()[k])


def spectrum(low: NDArray[np.float64], high: NDArray[np.float64], identify: Identify) -> list[Real]:
    """Numbers with these enclosures, of which the k-th is identified by ``identify(k)``."""
    pairs = enumerate(zip(low.tolist(), high.tolist(), strict=True))
    return [reals.enclosed(below, above, partial(identify, k)) for k, (below, above) in pairs]


def eigenvalues(matrix: Sequence[Sequence[int | Fraction]] | NDArray[np.integer]) -> list[Real]:
    """The eigenvalues of a rational symmetric matrix with multiplicity, largest first.

    Examples
    --------
    >>> top, bottom = eigenvalues([[1, 1], [1, 0]])
    >>> top == (1 + reals.sqrt(5)) / 2 and top * bottom == -1
    True
    """
    rows = matrix.tolist() if isinstance(matrix, np.ndarray) else [list(row) for row in matrix]
    if rows != [list(column) for column in zip(*rows, strict=False)]:
        raise InvalidArgument("expected a square, symmetric matrix")
    if not rows:
        return []

    def exact() -> fmpq_mat:
        return fmpq_mat([[fmpq(*x.as_integer_ratio()) for x in row] for row in rows])

    if max(max(map(abs, row)) for row in rows) < 2**200:
        low, high = enclose_eigenvalues(np.array(rows, np.float64))
    else:
        low, high = np.full(len(rows), -np.inf), np.full(len(rows), np.inf)
    return spectrum(low, high, by_polynomial(exact))
