"""Vectors and matrices of order n: notation, and the inner product's inequalities."""

from theorems.foundations.sums import term_at_most_sum
from theorems.logic.terms import Operand
from theorems.tactics import Proof, Term, equal, forall, function, lemma, termwise, total


def dot(n: Operand, x: Term, y: Term) -> Term:
    return total(n, lambda i: x(i) * y(i))


def norm_squared(n: Operand, x: Term) -> Term:
    return total(n, lambda i: x(i) ** 2)


def image(n: Operand, M: Term, x: Term) -> Term:
    """The vector M x."""
    return function(lambda i: total(n, lambda j: M(i, j) * x(j)))


def quadratic(n: Operand, M: Term, x: Term) -> Term:
    """The quadratic form of M at x."""
    return total(n, lambda i, j: M(i, j) * x(i) * x(j))


def is_eigenvector(n: Operand, M: Term, value: Operand, x: Term) -> Term:
    """M x = value x. The zero vector is not ruled out."""
    return forall(n, lambda i: equal(image(n, M, x)(i), value * x(i)))


@lemma
def entry_at_most_norm(p: Proof) -> None:
    """The squared norm is non-negative, and at least each squared entry."""
    n, x = p.integer("n"), p.vector("x")
    p.show((norm_squared(n, x) >= 0) & forall(n, lambda i: x(i) ** 2 <= norm_squared(n, x)))
    p.have(norm_squared(n, x) >= 0, by=termwise)
    p.use(term_at_most_sum(n, lambda i: x(i) ** 2))


@lemma
def cauchy_schwarz(p: Proof) -> None:
    """The Cauchy-Schwarz inequality."""
    n, x, y = p.integer("n"), p.vector("x"), p.vector("y")
    p.show(dot(n, x, y) ** 2 <= norm_squared(n, x) * norm_squared(n, y))
    lagrange = total(n, lambda i, j: (x(i) * y(j) - x(j) * y(i)) ** 2)
    p.have(lagrange >= 0, by=termwise, note="Lagrange's identity")
