"""Rational and quadratic eigenvalues of large integer matrices, without the polynomial.

Floating point guesses a polynomial q of degree 1 or 2 and integer vectors that q(M) sends to zero,
and exact arithmetic checks the guess. If there are as many independent vectors as enclosures that
meet a root of q, then every one of those eigenvalues is a root of q.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import fmpz_poly
from numpy.typing import NDArray

from verify.arithmetic import forms, reals
from verify.arithmetic.enclosures import Floats
from verify.arithmetic.forms import Form
from verify.arithmetic.partial import check_budget
from verify.arithmetic.polynomials import Coefficients, real_roots

_MAX_DENOMINATOR = 10**5
_CLOSE = 1e-8  # Steers guesses only.


def symmetrised(matrix: NDArray[np.int64], divisors: NDArray[np.int64] | None) -> Floats:
    """A symmetric matrix that is similar to the matrix with its rows divided by the divisors."""
    if divisors is None:
        return matrix.astype(np.float64)
    return matrix / np.sqrt(np.outer(divisors, divisors))


class Eigenspaces:
    """Of a symmetric integer matrix, its rows divided by any positive integers given."""

    def __init__(
        self,
        matrix: NDArray[np.int64],
        divisors: NDArray[np.int64] | None,
        low: Floats,
        high: Floats,
    ) -> None:
        self.matrix, self.divisors, self.low, self.high = matrix, divisors, low, high
        self.found: dict[int, Form] = {}
        self.tried: set[Coefficients] = set()

    def identify(self, k: int) -> Form | None:
        """The k-th largest eigenvalue, from 0, if it is of this kind."""
        for guess in self._guesses(k):
            if k not in self.found and guess not in self.tried:
                check_budget()
                self.tried.add(guess)
                self._try(guess)
        return self.found.get(k)

    def _guesses(self, k: int) -> Iterator[Coefficients]:
        if k in self.found or not np.isfinite(self.high).all():
            return
        values = (self.low + self.high) / 2
        rational = Fraction(values[k]).limit_denominator(
            1 if self.divisors is None else len(values)
        )
        if self.low[k] <= rational <= self.high[k]:
            yield -rational.numerator, rational.denominator
        elif self.divisors is None:
            both = np.array([values[k] * values, -values[k] - values])
            for constant, linear in np.rint(both[:, _misfit(both).max(axis=0) < 1e-6]).T:
                guess = int(constant), int(linear), 1
                if fmpz_poly(list(guess)).factor()[1][0][0].degree() == 2:
                    yield guess

    def _try(self, polynomial: Coefficients) -> None:
        roots = real_roots(polynomial, forms.FIRST_BITS)
        ends = [reals.bounds(root) for root in roots]
        meets = np.array([(self.low <= above) & (below <= self.high) for below, above in ends])
        if not meets.any() or meets.sum(axis=0).max() > 1:
            return
        basis = _integer_basis(self._vectors[:, meets.any(axis=0)])
        if basis is not None and self._annihilates(polynomial, basis):
            for position, k in np.argwhere(meets).tolist():
                self.found[k] = forms.root(polynomial, position, len(roots))

    @cached_property
    def _vectors(self) -> Floats:
        vectors = np.linalg.eigh(symmetrised(self.matrix, self.divisors))[1][:, ::-1]
        return vectors if self.divisors is None else vectors / np.sqrt(self.divisors)[:, None]

    def _annihilates(self, polynomial: Coefficients, basis: Floats) -> bool:
        """Floats add and multiply integers exactly while no sum of sizes reaches 2^53."""
        divisors = np.ones(len(basis)) if self.divisors is None else self.divisors
        growth = max(int(np.abs(self.matrix).sum(axis=1).max()), int(divisors.max()), 1)
        reach = sum(abs(c) * growth ** max(power, 1) for power, c in enumerate(polynomial))
        if reach * int(np.abs(basis).max()) >= 2**53:
            return False
        matrix, image = self.matrix.astype(np.float64), polynomial[-1] * basis
        for coefficient in polynomial[-2::-1]:
            image = matrix @ image + coefficient * divisors[:, None] * basis
        return not image.any()


def _misfit(values: Floats) -> Floats:
    return np.abs(values - np.rint(values))


def _integer_basis(vectors: Floats) -> Floats | None:
    """Independent integer columns that appear to span the same space."""
    from scipy.linalg import qr

    count = vectors.shape[1]
    pivots = qr(vectors.T, mode="r", pivoting=True)[1][:count]
    basis = np.linalg.solve(vectors[pivots].T, vectors.T).T
    basis[pivots] = np.eye(count)  # These rows stay diagonal, so the columns are independent.
    for column in basis.T:
        scale = 1
        while (misfit := _misfit(column * scale)).max() > _CLOSE * scale:
            worst = Fraction(column[misfit.argmax()] * scale)
            if (factor := worst.limit_denominator(_MAX_DENOMINATOR // scale).denominator) == 1:
                return None
            scale *= factor
        column[:] = np.rint(column * scale)
    return basis if np.isfinite(basis).all() else None
