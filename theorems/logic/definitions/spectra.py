"""Eigenvalues and eigenvectors of a real symmetric matrix of order n."""

from theorems.logic.notation import choose, definition, delta, equal, exists, forall, implies, total
from theorems.logic.sorts import INT, MATRIX, VECTOR
from theorems.logic.terms import AND, Term


@definition(INT, MATRIX)
def symmetric(n: Term, M: Term) -> Term:
    return forall(n, lambda i, j: equal(M(i, j), M(j, i)))


@definition(INT, MATRIX, VECTOR, MATRIX)
def eigensystem(n: Term, M: Term, lam: Term, U: Term) -> Term:
    """The rows of U are a complete orthonormal basis of eigenvectors, with lam descending."""
    return AND(
        forall(n, lambda k, i: equal(total(n, lambda j: M(i, j) * U(k, j)), lam(k) * U(k, i))),
        forall(n, lambda k, l: equal(total(n, lambda i: U(k, i) * U(l, i)), delta(k, l))),
        forall(n, lambda i, j: equal(total(n, lambda k: U(k, i) * U(k, j)), delta(i, j))),
        forall(n, lambda k, l: implies(k <= l, lam(l) <= lam(k))),
    )


@definition(INT, MATRIX)
def spectrum(n: Term, M: Term) -> Term:
    """The eigenvalues with multiplicity: the largest at 0, the least at n - 1."""
    return choose(VECTOR, lambda lam: exists(MATRIX, lambda U: eigensystem(n, M, lam, U)))
