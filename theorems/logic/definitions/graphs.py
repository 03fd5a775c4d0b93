"""Words on a graph with vertices 0 .. n - 1 and adjacency matrix A.

Each operator here that bears the name of a word of the statement language is that word's meaning.
"""

from theorems.logic.definitions.numbers import any_over, greatest, least, max_over, min_over
from theorems.logic.definitions.spectra import spectrum, symmetric
from theorems.logic.notation import (
    below,
    count_of,
    definition,
    delta,
    equal,
    exists,
    forall,
    function,
    implies,
    recurse,
    total,
    when,
)
from theorems.logic.sorts import INT, MAP, MATRIX, RELATION
from theorems.logic.terms import AND, TRUE, Term

EVERYWHERE = function(lambda i: TRUE)


@definition(INT, MATRIX)
def simple_graph(n: Term, A: Term) -> Term:
    return AND(
        n >= 1,
        symmetric(n, A),
        forall(n, lambda u, v: equal(A(u, v), 0) | equal(A(u, v), 1)),
        forall(n, lambda v: equal(A(v, v), 0)),
    )


@definition(INT, MATRIX)
def complement(n: Term, A: Term) -> Term:
    return function(lambda u, v: 1 - delta(u, v) - A(u, v))


@definition(INT, MATRIX, INT, INT)
def adjacent(n: Term, A: Term, u: Term, v: Term) -> Term:
    return ~equal(A(u, v), 0)


# Degrees -----------------------------------------------------------------------------------------


@definition(INT, MATRIX, INT)
def degree(n: Term, A: Term, v: Term) -> Term:
    return total(n, lambda u: A(v, u))


@definition(INT, MATRIX)
def m(n: Term, A: Term) -> Term:
    return total(n, lambda u, v: when(u < v, A(u, v), 0))


@definition(INT, MATRIX)
def max_degree(n: Term, A: Term) -> Term:
    return max_over(n, EVERYWHERE, function(lambda v: degree(n, A, v)))


@definition(INT, MATRIX)
def min_degree(n: Term, A: Term) -> Term:
    return min_over(n, EVERYWHERE, function(lambda v: degree(n, A, v)))


@definition(INT, MATRIX)
def average_degree(n: Term, A: Term) -> Term:
    return total(n, lambda v: degree(n, A, v)) / n


@definition(INT, MATRIX)
def regular(n: Term, A: Term) -> Term:
    return forall(n, lambda u, v: equal(degree(n, A, u), degree(n, A, v)))


@definition(INT, MATRIX)
def complete(n: Term, A: Term) -> Term:
    return forall(n, lambda u, v: equal(u, v) | adjacent(n, A, u, v))


@definition(INT, MATRIX)
def triangle_free(n: Term, A: Term) -> Term:
    return forall(
        n, lambda u, v, w: ~AND(adjacent(n, A, u, v), adjacent(n, A, v, w), adjacent(n, A, w, u))
    )


# Spectra -----------------------------------------------------------------------------------------


@definition(INT, MATRIX)
def laplacian(n: Term, A: Term) -> Term:
    return function(lambda u, v: delta(u, v) * degree(n, A, u) - A(u, v))


@definition(INT, MATRIX, INT)
def adjacency_eig(n: Term, A: Term, k: Term) -> Term:
    return spectrum(n, A)(k - 1)


@definition(INT, MATRIX, INT)
def laplacian_eig(n: Term, A: Term, k: Term) -> Term:
    return spectrum(n, laplacian(n, A))(k - 1)


@definition(INT, MATRIX)
def lambda1(n: Term, A: Term) -> Term:
    return spectrum(n, A)(0)


@definition(INT, MATRIX)
def algebraic_connectivity(n: Term, A: Term) -> Term:
    return spectrum(n, laplacian(n, A))(n - 2)


# Colourings, cliques and independent sets --------------------------------------------------------


@definition(INT, MATRIX, INT, MAP)
def colouring(n: Term, A: Term, k: Term, colour: Term) -> Term:
    """A proper colouring with colours from 0 .. k - 1."""
    return forall(n, lambda v: below(colour(v), k)) & forall(
        n, lambda u, v: implies(adjacent(n, A, u, v), ~equal(colour(u), colour(v)))
    )


@definition(INT, MATRIX)
def chromatic_number(n: Term, A: Term) -> Term:
    return least(function(lambda k: exists(MAP, lambda colour: colouring(n, A, k, colour))))


@definition(INT, MATRIX, INT, MAP)
def clique(n: Term, A: Term, k: Term, member: Term) -> Term:
    """The vertices member(0) .. member(k - 1) are pairwise adjacent."""
    return forall(k, lambda i: below(member(i), n)) & forall(
        k, lambda i, j: equal(i, j) | adjacent(n, A, member(i), member(j))
    )


@definition(INT, MATRIX)
def clique_number(n: Term, A: Term) -> Term:
    return greatest(function(lambda k: exists(MAP, lambda member: clique(n, A, k, member))))


@definition(INT, MATRIX)
def independence_number(n: Term, A: Term) -> Term:
    return clique_number(n, complement(n, A))


# Distances ---------------------------------------------------------------------------------------


@definition(INT, MATRIX, INT, INT, INT)
def within(n: Term, A: Term, k: Term, u: Term, v: Term) -> Term:
    """Some walk of at most k edges leads from u to v."""

    def widen(_: Term, ball: Term) -> Term:
        return function(lambda x: ball(x) | exists(n, lambda w: ball(w) & adjacent(n, A, w, x)))

    return recurse(k, function(lambda x: equal(u, x)), widen)(v)


@definition(INT, MATRIX, INT, INT)
def reachable(n: Term, A: Term, u: Term, v: Term) -> Term:
    return exists(INT, lambda k: (k >= 0) & within(n, A, k, u, v))


@definition(INT, MATRIX)
def connected(n: Term, A: Term) -> Term:
    return forall(n, lambda u, v: reachable(n, A, u, v))


@definition(INT, MATRIX)
def components(n: Term, A: Term) -> Term:
    """Each component is counted at its least vertex."""
    return count_of(n, lambda v: forall(v, lambda u: ~reachable(n, A, u, v)))


@definition(INT, MATRIX, INT, INT)
def distance(n: Term, A: Term, u: Term, v: Term) -> Term:
    return least(function(lambda k: within(n, A, k, u, v)))


@definition(INT, MATRIX, INT)
def eccentricity(n: Term, A: Term, u: Term) -> Term:
    return max_over(n, EVERYWHERE, function(lambda v: distance(n, A, u, v)))


@definition(INT, MATRIX)
def diameter(n: Term, A: Term) -> Term:
    return max_over(n, EVERYWHERE, function(lambda u: eccentricity(n, A, u)))


# A generator of the statement language: f(u, v) for u, v in E if keep(u, v) ----------------------


def _kept_edges(n: Term, A: Term, keep: Term) -> Term:
    return function(lambda u, v: AND(u < v, adjacent(n, A, u, v), keep(u, v)))


@definition(INT, MATRIX, RELATION, MATRIX)
def sum_over_edges(n: Term, A: Term, keep: Term, f: Term) -> Term:
    return total(n, lambda u, v: when(_kept_edges(n, A, keep)(u, v), f(u, v), 0))


@definition(INT, MATRIX, RELATION, MATRIX)
def max_over_edges(n: Term, A: Term, keep: Term, f: Term) -> Term:
    edge = _kept_edges(n, A, keep)
    starts_an_edge = function(lambda u: any_over(n, EVERYWHERE, edge(u)))
    return max_over(n, starts_an_edge, function(lambda u: max_over(n, edge(u), f(u))))


@definition(INT, MATRIX, RELATION, MATRIX)
def min_over_edges(n: Term, A: Term, keep: Term, f: Term) -> Term:
    return -max_over_edges(n, A, keep, function(lambda u, v: -f(u, v)))


@definition(INT, MATRIX, RELATION, RELATION)
def all_over_edges(n: Term, A: Term, keep: Term, holds: Term) -> Term:
    return forall(n, lambda u, v: implies(_kept_edges(n, A, keep)(u, v), holds(u, v)))


@definition(INT, MATRIX, RELATION, RELATION)
def any_over_edges(n: Term, A: Term, keep: Term, holds: Term) -> Term:
    return exists(n, lambda u, v: _kept_edges(n, A, keep)(u, v) & holds(u, v))
