"""Least and greatest values exist, so the words that choose them mean what they say."""

from theorems.logic.definitions.numbers import greatest, least, max_over, min_over
from theorems.tactics import INT, TRUE, Proof, Term, equal, exists, forall, function, implies, lemma


@lemma
def least_is_least(p: Proof) -> None:
    """If a natural number has a property, then the least one has it and is no larger."""
    P, k = p.subset("P"), p.natural("k")
    p.assume(P(k))
    p.show((least(P) >= 0) & P(least(P)) & (least(P) <= k))
    first = exists(
        INT, lambda a: (a >= 0) & P(a) & forall(INT, lambda j: implies((j >= 0) & P(j), a <= j))
    )
    with p.induction("b", lambda b: first | forall(b, lambda j: ~P(j))) as (_, found):
        p.hence(by=found)
    p.hence(by=[found(k + 1), least])


@lemma
def greatest_is_greatest(p: Proof) -> None:
    """If k has a property and nothing above b has, the greatest has it and is at least k."""
    P, k, b = p.subset("P"), p.integer("k"), p.integer("b")
    bounded = p.assume(P(k), forall(INT, lambda j: implies(P(j), j <= b)))
    p.show(P(greatest(P)) & (k <= greatest(P)))
    below_b = function(lambda j: P(b - j))
    top = b - least(below_b)
    p.have(P(top), by=[least_is_least(below_b, b - k), bounded])
    p.have(forall(INT, lambda j: implies(P(j), j <= top)), by=[least_is_least(below_b), bounded])
    p.hence(by=greatest)


@lemma
def max_is_attained(p: Proof) -> None:
    """A maximum over some indices is one of the values, and bounds them all."""
    n, keep, f = p.integer("n"), p.subset("keep"), p.vector("f")
    p.assume(exists(n, keep))
    top = max_over(n, keep, f)
    p.show(
        exists(n, lambda i: keep(i) & equal(f(i), top))
        & forall(n, lambda j: implies(keep(j), f(j) <= top))
    )

    def has_best(k: Term) -> Term:
        return exists(k, lambda i: keep(i) & forall(k, lambda j: implies(keep(j), f(j) <= f(i))))

    with p.induction("k", lambda k: implies(exists(k, keep), has_best(k))) as (k, best):
        p.hence(by=[best, f(k), keep(k)])
    p.have(has_best(n), by=best(n))
    p.hence(by=max_over)


@lemma
def min_is_attained(p: Proof) -> None:
    """A minimum over some indices is one of the values, and is below them all."""
    n, keep, f = p.integer("n"), p.subset("keep"), p.vector("f")
    p.assume(exists(n, keep))
    low = min_over(n, keep, f)
    p.show(
        exists(n, lambda i: keep(i) & equal(f(i), low))
        & forall(n, lambda j: implies(keep(j), f(j) >= low))
    )
    p.hence(by=[max_is_attained(n, keep, lambda i: -f(i)), min_over])


@lemma
def largest_entry(p: Proof) -> None:
    """A non-empty list has a largest entry."""
    n, f = p.natural("n", least=1), p.vector("f")
    p.show(exists(n, lambda i: forall(n, lambda j: f(j) <= f(i))))
    p.use(max_is_attained(n, lambda i: TRUE, f))
