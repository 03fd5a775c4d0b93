"""The assumed facts: this list and no more. None mentions a graph.

A free variable stands for any value of its sort.
"""

from types import MappingProxyType

from theorems.logic.definitions.spectra import eigensystem, symmetric
from theorems.logic.notation import equal, exists, implies
from theorems.logic.sorts import INT, MATRIX, REAL, VECTOR
from theorems.logic.terms import EXP, FLOOR, LOG, SQRT, Variable

_x, _y, _n, _M = Variable("x", REAL), Variable("y", REAL), Variable("n", INT), Variable("M", MATRIX)

ASSUMED = MappingProxyType(
    {
        "floor": (FLOOR(_x) <= _x) & (_x < FLOOR(_x) + 1),
        "square-root": implies(_x >= 0, (SQRT(_x) >= 0) & equal(SQRT(_x) ** 2, _x)),
        "exp-of-sum": equal(EXP(_x + _y), EXP(_x) * EXP(_y)),
        "exp-above-tangent": 1 + _x <= EXP(_x),
        "exp-of-log": implies(_x > 0, equal(EXP(LOG(_x)), _x)),
        "spectral-theorem": implies(
            symmetric(_n, _M),
            exists(VECTOR, lambda lam: exists(MATRIX, lambda U: eigensystem(_n, _M, lam, U))),
        ),
    }
)
