"""Multiplicative weights gains nearly as much as the best expert, whatever the values.

Arora, Hazan and Kale, The multiplicative weights update method, Theory of Computing 8 (2012).
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from theorems.foundations.exponentials import (
    exp_above_tangent,
    exp_is_convex,
    exp_keeps_order,
    exp_of_log,
    exp_of_sum,
    exp_positive,
    exp_zero,
    log_above_hyperbola,
)
from theorems.foundations.sums import term_at_most_sum
from theorems.language.symbols import notation
from theorems.logic.definitions.numbers import real_power
from theorems.tactics import (
    INT,
    MATRIX,
    REAL,
    Known,
    Proof,
    Reasons,
    Term,
    Theorem,
    at_least,
    at_most,
    claim,
    definition,
    equal,
    equals,
    exp,
    forall,
    implies,
    lemma,
    log,
    recurse,
    sums,
    termwise,
    total,
)

SOURCE = "Arora, Hazan and Kale 2012"


@notation("w_{$t, $i}")
@definition(REAL, MATRIX, INT, INT)
def weight(eps: Term, v: Term, t: Term, i: Term) -> Term:
    """Expert i's weight before round t."""
    return recurse(t, 1, lambda s, so_far: so_far * (1 + eps * v(s, i)), REAL)


@notation("W_{$t}")
@definition(INT, REAL, MATRIX, INT)
def potential(N: Term, eps: Term, v: Term, t: Term) -> Term:
    """The total weight before round t."""
    return total(N, lambda i: weight(eps, v, t, i))


@notation("p_{$t, $i}")
@definition(INT, REAL, MATRIX, INT, INT)
def played(N: Term, eps: Term, v: Term, t: Term, i: Term) -> Term:
    """The probability of following expert i in round t."""
    return weight(eps, v, t, i) / potential(N, eps, v, t)


def round_gain(N: Term, eps: Term, v: Term, t: Term) -> Term:
    return total(N, lambda i: played(N, eps, v, t, i) * v(t, i))


def gain(N: Term, eps: Term, v: Term, T: Term) -> Term:
    """The expected value collected in the first T rounds."""
    return total(T, lambda t: round_gain(N, eps, v, t))


def expert_gain(v: Term, T: Term, j: Term) -> Term:
    return total(T, lambda t: v(t, j))


def game(p: Proof) -> tuple[Term, Term, Term, Term, Known]:
    """Declare N experts, a rate, and values in [0, 1] for T rounds. The last result says so."""
    N, eps, v, T = p.natural("N", least=1), p.real("eps"), p.matrix("v"), p.natural("T")
    p.assume(eps > 0)
    bounded = p.assume(forall(T, lambda t: forall(N, lambda i: (v(t, i) >= 0) & (v(t, i) <= 1))))
    return N, eps, v, T, bounded


@contextmanager
def up_to(p: Proof, T: Term, holds: Callable[[Term], Term], base: Reasons) -> Iterator[Term]:
    """Induction on the rounds t up to T. The body derives ``holds(t + 1)`` for a round t < T."""
    with p.induction("t", lambda t: implies(t <= T, holds(t)), base) as (t, _), p.block():
        p.assume(t < T)
        yield t


@claim("mwu-scalar", SOURCE)
def line_below_exponential(p: Proof) -> None:
    """The exponential lies above its tangent at 0. This is one of the assumed facts."""
    x = p.real("x")
    p.show(1 + x <= exp(x))
    p.use(exp_above_tangent(x))


@claim("mwu-scalar", SOURCE)
def power_below_chord(p: Proof) -> None:
    """Between the exponents 0 and 1, a power lies below its chord."""
    eps, x = p.real("eps"), p.real("x")
    p.assume(eps > 0, x >= 0, x <= 1)
    p.show(real_power(1 + eps, x) <= 1 + eps * x)
    p.calc(
        real_power(1 + eps, x),
        at_most((1 - x) * exp(0) + x * exp(log(1 + eps)), by=exp_is_convex(0, log(1 + eps), x)),
        equals(1 + eps * x, by=[exp_zero, exp_of_log(1 + eps)]),
    )


@claim("mwu-scalar", SOURCE)
def log_above_parabola(p: Proof) -> None:
    """The logarithm falls short of its tangent by at most a square."""
    eps = p.real("eps")
    p.assume(eps > 0)
    p.show(log(1 + eps) >= eps - eps**2)
    p.calc(
        log(1 + eps),
        at_least(1 - 1 / (1 + eps), by=log_above_hyperbola(1 + eps)),
        at_least(eps - eps**2),
    )


@claim("mwu", SOURCE)
def update_rule(p: Proof) -> None:
    """Each weight starts at 1, and each round multiplies it by 1 + ε times the expert's value."""
    eps, v, t, i = p.real("eps"), p.matrix("v"), p.natural("t"), p.integer("i")
    p.show(
        equal(weight(eps, v, 0, i), 1)
        & equal(weight(eps, v, t + 1, i), weight(eps, v, t, i) * (1 + eps * v(t, i)))
    )
    p.hence(by=weight)


@lemma
def weight_above_power(p: Proof) -> None:
    """An expert's weight grows at least exponentially in its gain."""
    N, eps, v, T, bounded = game(p)
    j = p.index("j", N)

    def holds(t: Term) -> Term:
        return real_power(1 + eps, expert_gain(v, t, j)) <= weight(eps, v, t, j)

    p.show(holds(T))
    rate = log(1 + eps)
    with up_to(p, T, holds, base=[weight, exp_zero]) as t:
        p.use(power_below_chord(eps, v(t, j)), by=bounded(t, j))
        p.calc(
            real_power(1 + eps, expert_gain(v, t + 1, j)),
            equals(real_power(1 + eps, expert_gain(v, t, j) + v(t, j))),
            equals(
                real_power(1 + eps, expert_gain(v, t, j)) * real_power(1 + eps, v(t, j)),
                by=exp_of_sum(expert_gain(v, t, j) * rate, v(t, j) * rate),
            ),
            at_most(weight(eps, v, t, j) * (1 + eps * v(t, j)), by=exp_positive),
            equals(weight(eps, v, t + 1, j), by=update_rule(eps, v, t, j)),
        )


@lemma
def weights_are_positive(p: Proof) -> None:
    """Each weight is positive, and at most the total."""
    N, eps, v, T, bounded = game(p)
    W = potential(N, eps, v, T)
    p.show(forall(N, lambda i: (weight(eps, v, T, i) > 0) & (weight(eps, v, T, i) <= W)) & (W > 0))
    positive = p.have(
        forall(N, lambda i: weight(eps, v, T, i) > 0),
        by=[weight_above_power(N, eps, v, T), bounded, exp_positive],
    )
    part = p.use(term_at_most_sum(N, lambda i: weight(eps, v, T, i)), by=positive)
    p.hence(by=[positive, part, part(0), potential])


@claim("mwu", SOURCE)
def plays_a_distribution(p: Proof) -> None:
    """After any number of rounds, the weights divided by their total are probabilities."""
    N, eps, v, T, bounded = game(p)
    p.show(
        forall(N, lambda i: played(N, eps, v, T, i) > 0)
        & equal(total(N, lambda i: played(N, eps, v, T, i)), 1)
    )
    positive = p.use(weights_are_positive, by=bounded)
    p.have(forall(N, lambda i: played(N, eps, v, T, i) > 0), by=[positive, played])
    p.have(
        equal(total(N, lambda i: played(N, eps, v, T, i)), 1),
        by=sums(played, potential, positive[1]),
    )


@lemma
def potential_step(p: Proof) -> None:
    """A round multiplies the total weight by 1 + ε times the round's expected value."""
    N, eps, v, t = p.integer("N"), p.real("eps"), p.matrix("v"), p.natural("t")
    W = potential(N, eps, v, t)
    p.assume(W > 0)
    p.show(equal(potential(N, eps, v, t + 1), W * (1 + eps * round_gain(N, eps, v, t))))
    p.calc(
        potential(N, eps, v, t + 1),
        equals(
            total(N, lambda i: weight(eps, v, t, i) * (1 + eps * v(t, i))),
            by=termwise(potential, update_rule(eps, v, t)),
        ),
        equals(W + eps * total(N, lambda i: weight(eps, v, t, i) * v(t, i)), by=sums(potential)),
        equals(W * (1 + eps * round_gain(N, eps, v, t)), by=sums(played)),
    )


@claim("mwu-potential", SOURCE)
def potential_from_below(p: Proof) -> None:
    """The total weight is at least exponential in any one expert's gain."""
    N, eps, v, T, bounded = game(p)
    j = p.index("j", N)
    p.show(real_power(1 + eps, expert_gain(v, T, j)) <= potential(N, eps, v, T))
    p.calc(
        real_power(1 + eps, expert_gain(v, T, j)),
        at_most(weight(eps, v, T, j), by=[weight_above_power(N, eps, v, T, j), bounded]),
        at_most(potential(N, eps, v, T), by=[weights_are_positive(N, eps, v, T), bounded]),
    )


@claim("mwu-potential", SOURCE)
def potential_from_above(p: Proof) -> None:
    """The total weight is at most exponential in the algorithm's gain."""
    N, eps, v, T, bounded = game(p)

    def holds(t: Term) -> Term:
        return potential(N, eps, v, t) <= N * exp(eps * gain(N, eps, v, t))

    p.show(holds(T))
    p.have(equal(potential(N, eps, v, 0), N), by=termwise(potential, weight))
    with up_to(p, T, holds, base=exp_zero) as t:
        W, so_far, now = potential(N, eps, v, t), gain(N, eps, v, t), round_gain(N, eps, v, t)
        p.have(W > 0, by=[weights_are_positive(N, eps, v, t), bounded])
        p.calc(
            potential(N, eps, v, t + 1),
            equals(W * (1 + eps * now), by=potential_step(N, eps, v, t)),
            at_most(W * exp(eps * now), by=line_below_exponential(eps * now)),
            at_most(N * exp(eps * so_far) * exp(eps * now), by=exp_positive(eps * now)),
            equals(N * exp(eps * (so_far + now)), by=exp_of_sum(eps * so_far, eps * now)),
            equals(N * exp(eps * gain(N, eps, v, t + 1))),
        )


@claim("mwu-regret", SOURCE)
def regret_bound(p: Proof) -> None:
    """The algorithm gains at least 1 - ε times what any expert gains, less ln(N)/ε."""
    N, eps, v, T, bounded = game(p)
    j = p.index("j", N)
    ours, theirs = gain(N, eps, v, T), expert_gain(v, T, j)
    p.show(ours >= (1 - eps) * theirs - log(N) / eps)
    p.have(theirs >= 0, by=termwise(bounded))
    p.calc(
        exp(theirs * log(1 + eps)),
        at_most(potential(N, eps, v, T), by=[potential_from_below(N, eps, v, T, j), bounded]),
        at_most(N * exp(eps * ours), by=[potential_from_above(N, eps, v, T), bounded]),
        equals(exp(log(N) + eps * ours), by=[exp_of_sum(log(N), eps * ours), exp_of_log(N)]),
    )
    p.calc(
        log(N) + eps * ours,
        at_least(
            theirs * log(1 + eps), by=exp_keeps_order(theirs * log(1 + eps), log(N) + eps * ours)
        ),
        at_least(theirs * (eps - eps**2), by=log_above_parabola(eps)),
    )
    p.hence(note="dividing by ε")


THEOREM = Theorem(
    id="mwu-regret",
    title="The regret of multiplicative weights",
    headline="mwu-regret",
    claims=(
        regret_bound,
        update_rule,
        plays_a_distribution,
        line_below_exponential,
        power_below_chord,
        log_above_parabola,
        potential_from_below,
        potential_from_above,
    ),
    remarks=(
        "There are N experts and T rounds, both counted from 0. In round t expert i has the value "
        "v(t, i) and the weight w(t, i). The algorithm follows it with probability p(t, i), its "
        "share of the total weight W(t). The bound holds for every table of values, so it holds "
        "against an adversary who picks each round's values after seeing the probabilities."
    ),
)
