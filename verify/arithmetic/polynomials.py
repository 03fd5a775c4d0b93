"""Integer polynomials: their real roots, and polynomials for sums, products and powers of roots.

The last three go through power sums, from which Newton's identities recover a polynomial.
"""

from __future__ import annotations

from functools import lru_cache
from math import comb
from typing import TypeAlias

from flint import arb, ctx, fmpq, fmpq_poly, fmpz_poly

Coefficients: TypeAlias = tuple[int, ...]  # The constant term comes first.


def coefficients(polynomial: fmpz_poly) -> Coefficients:
    return tuple(map(int, polynomial.coeffs()))


@lru_cache(maxsize=20_000)
def real_roots(polynomial: Coefficients, bits: int) -> tuple[arb, ...]:
    """Disjoint balls around the distinct real roots, ascending."""
    with ctx.workprec(bits):
        roots = fmpz_poly(list(polynomial)).complex_roots()
        # FLINT certifies a real root by giving it an imaginary part of exactly zero.
        return tuple(sorted((z.real for z, _ in roots if z.imag.is_zero()), key=arb.mid))


def _power_sums(polynomial: fmpq_poly, count: int) -> list[fmpq]:
    """The sums of the 0th to the count-th powers of the roots."""
    degree = polynomial.degree()
    a = (polynomial / polynomial.leading_coefficient()).coeffs()[::-1]
    sums = [fmpq(degree)]
    for k in range(1, count + 1):
        first = k * a[k] if k <= degree else fmpq(0)
        sums.append(-sum((a[j] * sums[k - j] for j in range(1, min(k, degree + 1))), first))
    return sums


def _from_power_sums(sums: list[fmpq]) -> fmpq_poly:
    a = [fmpq(1)]
    for k in range(1, len(sums)):
        a.append(-sum((a[j] * sums[k - j] for j in range(k)), fmpq(0)) / k)
    return fmpq_poly(a[::-1])


def of_sums(first: fmpq_poly, second: fmpq_poly) -> fmpq_poly:
    """The polynomial whose roots are all a + b, for roots a of the first and b of the second.

    >>> of_sums(fmpq_poly([-2, 0, 1]), fmpq_poly([-3, 0, 1]))
    x^4 + (-10)*x^2 + 1
    """
    degree = first.degree() * second.degree()
    p, q = _power_sums(first, degree), _power_sums(second, degree)
    return _from_power_sums(
        [
            sum((comb(k, j) * p[j] * q[k - j] for j in range(k + 1)), fmpq(0))
            for k in range(degree + 1)
        ]
    )


def of_products(first: fmpq_poly, second: fmpq_poly) -> fmpq_poly:
    """The polynomial whose roots are all a b."""
    degree = first.degree() * second.degree()
    pairs = zip(_power_sums(first, degree), _power_sums(second, degree), strict=True)
    return _from_power_sums([p * q for p, q in pairs])


def of_powers(polynomial: fmpq_poly, exponent: int) -> fmpq_poly:
    """The polynomial whose roots are the roots' powers."""
    return _from_power_sums(_power_sums(polynomial, polynomial.degree() * exponent)[::exponent])
