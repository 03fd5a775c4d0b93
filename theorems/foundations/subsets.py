"""A subset of the indices can be listed."""

from theorems.logic.definitions.numbers import updated
from theorems.logic.terms import AND
from theorems.tactics import (
    MAP,
    VECTOR,
    Proof,
    Term,
    below,
    count_of,
    equal,
    equals,
    exists,
    forall,
    function,
    implies,
    indicator,
    lemma,
    termwise,
    total,
    witness,
)


@lemma
def members_in_order(p: Proof) -> None:
    """The members of a subset form an increasing list, and sums over the two agree."""
    n, S = p.natural("n"), p.subset("S")

    def same_sum(k: Term, s: Term, f: Term) -> Term:
        along_list = total(count_of(k, S), lambda a: f(s(a)))
        return equal(along_list, total(k, lambda u: indicator(S(u)) * f(u)))

    def lists(k: Term, s: Term) -> Term:
        members = forall(count_of(k, S), lambda a: below(s(a), k) & S(s(a)))
        increasing = forall(count_of(k, S), lambda a, b: implies(a < b, s(a) < s(b)))
        return AND(members, increasing, forall(VECTOR, lambda f: same_sum(k, s, f)))

    def listed(k: Term) -> Term:
        return exists(MAP, lambda s: lists(k, s))

    p.show(listed(n))
    with p.induction("k", listed, base=witness(lambda a: a)) as (k, shorter):
        s, so_far = p.obtain("s", shorter)
        m = count_of(k, S)
        p.have(m >= 0, by=termwise)
        p.have(equal(count_of(k + 1, S), m + indicator(S(k))))
        longer = p.let("t", updated(s, m, k))
        with p.block() as sums_agree:
            f = p.vector("f")
            last = p.have(equal(f(longer(m)), f(k)), by=longer)
            entry = function(lambda a: f(longer(a)))
            p.calc(
                total(count_of(k + 1, S), entry),
                equals(total(m, entry) + indicator(S(k)) * f(k), by=[total(m + 1, entry), last]),
                equals(total(m, lambda a: f(s(a))) + indicator(S(k)) * f(k), by=termwise(longer)),
                equals(total(k + 1, lambda u: indicator(S(u)) * f(u)), by=so_far[2](f)),
            )
        p.hence(by=witness(longer, using=[so_far[0], so_far[1], sums_agree, longer]))
    p.hence(by=shorter(n))
