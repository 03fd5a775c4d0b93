"""The edges that leave a set of vertices."""

from theorems.language.symbols import notation
from theorems.tactics import INT, MATRIX, SUBSET, Term, count_of, definition, indicator, total


@notation(r"\lvert $S \rvert", r"\lvert $S \rvert_{$n}")
@definition(INT, SUBSET)
def size(n: Term, S: Term) -> Term:
    """How many of 0 .. n - 1 lie in S."""
    return count_of(n, S)


@notation(r"\mathrm{cut}($S)")
@definition(INT, MATRIX, SUBSET)
def cut(n: Term, A: Term, S: Term) -> Term:
    """The total weight of the edges from S to the other vertices."""
    return total(n, lambda u, v: A(u, v) * indicator(S(u)) * (1 - indicator(S(v))))
