"""Fewer homogeneous linear equations than unknowns have a non-zero solution."""

from theorems.foundations.sums import positive_term
from theorems.foundations.vectors import dot, entry_at_most_norm, norm_squared
from theorems.tactics import (
    INT,
    MATRIX,
    SUBSET,
    TRUE,
    VECTOR,
    Operand,
    Proof,
    Term,
    count_of,
    delta,
    equal,
    exists,
    forall,
    function,
    implies,
    indicator,
    lemma,
    sums,
    termwise,
    total,
    when,
    witness,
)


def _solves(n: Term, k: Operand, B: Term, S: Term, x: Term) -> Term:
    """x is not zero, vanishes outside S, and is orthogonal to the first k rows of B."""
    supported = forall(n, lambda j: S(j) | equal(x(j), 0))
    non_zero = exists(n, lambda j: ~equal(x(j), 0))
    return forall(k, lambda i: equal(dot(n, B(i), x), 0)) & supported & non_zero


def _solvable(n: Term, k: Operand, B: Term, S: Term) -> Term:
    return exists(VECTOR, lambda x: _solves(n, k, B, S, x))


def _always_solvable(n: Term, k: Operand) -> Term:
    def system(B: Term) -> Term:
        return forall(SUBSET, lambda S: implies(count_of(n, S) > k, _solvable(n, k, B, S)))

    return forall(MATRIX, system)


@lemma
def elimination_step(p: Proof) -> None:
    """Gaussian elimination of one equation costs at most one of the unknowns in S."""
    n, k, B, S = p.integer("n"), p.natural("k"), p.matrix("B"), p.subset("S")
    fewer = p.assume(_always_solvable(n, k))
    p.assume(count_of(n, S) > k + 1)
    p.show(_solvable(n, k + 1, B, S))
    with p.block(note="If the last equation says nothing about S, ignore it.") as trivial:
        silent = p.assume(forall(n, lambda j: implies(S(j), equal(B(k, j), 0))))
        x, solution = p.obtain("x", fewer(B, S))
        p.have(equal(dot(n, B(k), x), 0), by=termwise(silent, solution))
        p.have(_solvable(n, k + 1, B, S), by=witness(x, using=solution))
    with p.block(note="Otherwise solve it for an unknown t.") as pivoting:
        t = p.index("t", n)
        p.assume(S(t) & ~equal(B(k, t), 0))
        others = function(lambda j: S(j) & ~equal(j, t))
        p.have(
            count_of(n, others) >= total(n, lambda j: indicator(S(j)) - delta(j, t)), by=termwise
        )
        reduced = function(lambda i, j: B(k, t) * B(i, j) - B(i, t) * B(k, j))
        y, solution = p.obtain("y", fewer(reduced, others))
        z = function(lambda j: B(k, t) * y(j) - delta(j, t) * dot(n, B(k), y))
        same = p.have(forall(INT, lambda i: equal(dot(n, B(i), z), dot(n, reduced(i), y))), by=sums)
        p.have(_solvable(n, k + 1, B, S), by=witness(z, using=[solution, same]))
    p.hence(by=[trivial, pivoting])


@lemma
def non_zero_solution(p: Proof) -> None:
    """Fewer homogeneous linear equations than unknowns have a non-zero solution."""
    n, m, B = p.integer("n"), p.natural("m"), p.matrix("B")
    p.assume(m < n)

    def solves(x: Term) -> Term:
        return forall(m, lambda i: equal(dot(n, B(i), x), 0)) & (norm_squared(n, x) > 0)

    p.show(exists(VECTOR, solves))
    with p.block(note="With no equations, a unit vector will do.") as base:
        C, S = p.matrix("C"), p.subset("S")
        p.assume(count_of(n, S) > 0)
        t, _ = p.obtain("t", positive_term(n, lambda j: indicator(S(j))))
        p.have(_solvable(n, 0, C, S), by=witness(lambda j: delta(j, t), using=t))
    with p.induction("k", lambda k: _always_solvable(n, k), base=base) as (k, solvable), p.block():
        C, S = p.matrix("C"), p.subset("S")
        p.assume(count_of(n, S) > k + 1)
        p.use(elimination_step(n, k, C, S), by=solvable)
    x, solution = p.obtain("x", solvable(m, B, lambda j: TRUE))
    p.hence(by=witness(x, using=[solution, entry_at_most_norm(n, x)]))


@lemma
def doubly_orthogonal_vector(p: Proof) -> None:
    """Some non-zero vector is orthogonal to the rows of F before k and those of G after k."""
    n, F, G = p.integer("n"), p.matrix("F"), p.matrix("G")
    k = p.index("k", n)

    def wanted(x: Term) -> Term:
        before = forall(k, lambda l: equal(dot(n, F(l), x), 0))
        after = forall(n, lambda l: implies(l > k, equal(dot(n, G(l), x), 0)))
        return before & after & (norm_squared(n, x) > 0)

    p.show(exists(VECTOR, wanted))
    rows = function(lambda l, j: when(l < k, F(l, j), G(l + 1, j)))
    x, (solves, _) = p.obtain("x", non_zero_solution(n, n - 1, rows))
    with p.block() as before:
        l = p.index("l", k)
        p.have(equal(dot(n, F(l), x), 0), by=solves(l))
    with p.block() as after:
        l = p.index("l", n)
        p.assume(l > k)
        p.have(equal(dot(n, G(l), x), 0), by=solves(l - 1))
    p.hence(by=witness(x, using=[before, after]))
