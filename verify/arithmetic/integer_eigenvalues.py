"""Proofs that an enclosed eigenvalue is exactly an integer.

Let M be a symmetric integer matrix, W a positive integer diagonal one, and t an integer. The
non-zero eigenvalues of M/W - t, times det W, multiply to a non-zero integer. If one of those that
look like zero were not, the enclosures would make that integer small; and it is a multiple of each
prime modulo which M - tW has the rank that they suggest. Often it would be below 1, and no prime is
needed. docs/error-bounds.md has the details.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from verify.arithmetic.compiled import helper, kernel
from verify.arithmetic.enclosures import Floats

_PRIME_BITS = 25  # Each prime lies just below 2**26, so that a product of residues is exact.
_MAX_STEPS = 3e9  # Of elimination, for one eigenvalue: about a second.


def pin_integers(entries: NDArray[np.int16], weights: NDArray[np.int32], bounds: Floats) -> None:
    """Narrow to a point, in place, each enclosure whose eigenvalue is proved to be an integer.

    Parameters
    ----------
    entries
        A column for each matrix M, holding its lower triangle row by row.
    weights
        A column for each W, holding its diagonal. With no rows, W is the identity.
    bounds
        Narrow enclosures of all the eigenvalues of M/W, of shape (2, order, matrices).

    Examples
    --------
    >>> edge, none = np.array([[0], [1], [0]], np.int16), np.empty((0, 0), np.int32)
    >>> bounds = np.array([[[1 - 1e-9], [-1 - 1e-9]], [[1 + 1e-9], [-1 + 1e-9]]])
    >>> pin_integers(edge, none, bounds)
    >>> bounds[:, :, 0].tolist()
    [[1.0, -1.0], [1.0, -1.0]]
    """
    _pin(entries, weights, bounds, _primes())


@cache
def _primes() -> Floats:
    """The primes among the 8192 integers below 2**26."""
    start = 2**26 - 2**13
    prime = np.arange(2**13) % 2 == 1
    for divisor in range(3, 2**13, 2):
        prime[-start % divisor :: divisor] = False
    return start + np.flatnonzero(prime).astype(np.float64)


@helper
def _nullity(matrix: Floats, prime: float) -> int:
    """The nullity modulo the prime. Residues are kept between -0.51 and 0.51 times the prime."""
    order, rank, inverse = len(matrix), 0, 1.0 / prime
    for column in range(order):
        pivot_row = rank
        while pivot_row < order and matrix[pivot_row, column] == 0:
            pivot_row += 1
        if pivot_row == order:
            continue
        for j in range(column, order):
            matrix[rank, j], matrix[pivot_row, j] = matrix[pivot_row, j], matrix[rank, j]
        top, pivot = matrix[rank, column + 1 :], matrix[rank, column]
        rank += 1
        for i in range(rank, order):
            row, factor = matrix[i, column + 1 :], matrix[i, column]
            if factor != 0:
                for j in range(len(row)):
                    x = row[j] * pivot - top[j] * factor
                    row[j] = x - prime * np.rint(x * inverse)
    return order - rank


@kernel
def _pin(
    entries: NDArray[np.int16], weights: NDArray[np.int32], bounds: Floats, primes: Floats
) -> None:
    _, order, count = bounds.shape
    matrix = np.empty((order, order))
    for g in range(count):
        low, high = bounds[0, :, g], bounds[1, :, g]
        for k in range(order):
            t = np.floor(high[k]) + 0.0
            if t < low[k] or low[k] == high[k] or not high[k] - low[k] < 0.25 or abs(t) >= 2**24:
                continue
            near, reach, product, bits = 0, 0.0, 2.0, 0  # The factor 2 covers the rounding here.
            for i in range(order):
                gap = max(high[i] - t, t - low[i])
                if low[i] <= t <= high[i]:
                    near, reach = near + 1, max(reach, gap)
                else:
                    product *= gap
                product *= weights[i, g] if len(weights) else 1
                if product > 2.0**500:
                    product, bits = product * 2.0**-500, bits + 500
                product = max(product, 2.0**-500)
            product *= reach
            needed = 0
            if bits or product >= 1:
                needed = max(0, int((bits + math.log2(product)) // _PRIME_BITS) + 1)
            proved = reach < 1 and needed <= len(primes) and needed * order**3 / 3 <= _MAX_STEPS
            for prime in primes[: needed if proved else 0]:
                place = 0
                for i in range(order):
                    for j in range(i + 1):
                        matrix[i, j] = matrix[j, i] = entries[place + j, g]
                    matrix[i, i] -= t * (weights[i, g] if len(weights) else 1)
                    place += i + 1
                proved = proved and _nullity(matrix, prime) >= near
            if proved:
                for i in range(order):
                    if low[i] <= t <= high[i]:
                        low[i] = high[i] = t
