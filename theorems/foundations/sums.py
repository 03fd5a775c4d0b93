"""Finite sums: single terms against the whole, and changes of range."""

from theorems.tactics import (
    Proof,
    Term,
    at_least,
    delta,
    equal,
    equals,
    exists,
    forall,
    indicator,
    lemma,
    termwise,
    total,
)


@lemma
def term_at_most_sum(p: Proof) -> None:
    """No term exceeds a sum of non-negative terms."""
    n, f = p.integer("n"), p.vector("f")
    nonnegative = p.assume(forall(n, lambda i: f(i) >= 0))
    p.show(forall(n, lambda k: f(k) <= total(n, f)))
    with p.block():
        k = p.index("k", n)
        p.calc(
            total(n, f),
            at_least(total(n, lambda i: delta(i, k) * f(i)), by=termwise(nonnegative)),
            equals(f(k)),
        )


@lemma
def vanishing_terms(p: Proof) -> None:
    """Non-negative terms whose sum is not positive are all zero."""
    n, f = p.integer("n"), p.vector("f")
    nonnegative = p.assume(forall(n, lambda i: f(i) >= 0))
    p.assume(total(n, f) <= 0)
    p.show(forall(n, lambda i: equal(f(i), 0)))
    p.hence(by=[term_at_most_sum(n, f), nonnegative])


@lemma
def positive_term(p: Proof) -> None:
    """A positive sum has a positive term."""
    n, f = p.integer("n"), p.vector("f")
    p.assume(total(n, f) > 0)
    p.show(exists(n, lambda i: f(i) > 0))
    with p.block():
        none = p.assume(forall(n, lambda i: f(i) <= 0))
        p.have(total(n, f) <= 0, by=termwise(none))


@lemma
def sum_split(p: Proof) -> None:
    """A sum of a + b terms is the first a terms and the next b."""
    a, b, f = p.natural("a"), p.natural("b"), p.vector("f")
    p.show(equal(total(a + b, f), total(a, f) + total(b, lambda i: f(a + i))))
    with p.induction(
        "k", lambda k: equal(total(a + k, f), total(a, f) + total(k, lambda i: f(a + i)))
    ):
        p.hence()


@lemma
def sum_in_blocks(p: Proof) -> None:
    """A sum of a b terms is a blocks of b."""
    a, b, f = p.natural("a"), p.natural("b"), p.vector("f")

    def blocks(k: Term) -> Term:
        return total(k, lambda i: total(b, lambda j: f(i * b + j)))

    p.show(equal(total(a * b, f), blocks(a)))
    with p.induction("k", lambda k: equal(total(k * b, f), blocks(k))) as (k, _):
        p.use(sum_split(k * b, b, f))


@lemma
def sum_truncated(p: Proof) -> None:
    """An indicator of the first k indices shortens a sum."""
    n, k, f = p.integer("n"), p.natural("k"), p.vector("f")
    p.assume(k <= n)
    p.show(equal(total(n, lambda i: indicator(i < k) * f(i)), total(k, f)))
    p.use(sum_split(k, n - k, lambda i: indicator(i < k) * f(i)))
    p.have(equal(total(k, lambda i: indicator(i < k) * f(i)), total(k, f)), by=termwise)
    p.have(equal(total(n - k, lambda i: indicator(k + i < k) * f(k + i)), 0), by=termwise)
