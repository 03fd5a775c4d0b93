"""The exponential and the logarithm, from the three assumed facts about exp."""

from theorems.tactics import Proof, Term, assumed, at_least, equal, equals, exp, implies, lemma, log

exp_of_sum = assumed("exp-of-sum")
exp_above_tangent = assumed("exp-above-tangent")
exp_of_log = assumed("exp-of-log")


@lemma
def exp_zero(p: Proof) -> None:
    """The exponential of 0 is 1."""
    p.show(equal(exp(0), 1))
    p.hence(by=[exp_of_sum(0, 0), exp_above_tangent(0)])


@lemma
def exp_positive(p: Proof) -> None:
    """The exponential is positive."""
    x = p.real("x")
    p.show(exp(x) > 0)
    p.have(exp(x) >= 0, by=exp_of_sum(x / 2, x / 2), note="it is a square")
    p.have(equal(exp(x) * exp(-x), 1), by=[exp_of_sum(x, -x), exp_zero])


@lemma
def exp_above_tangents(p: Proof) -> None:
    """The exponential lies above its tangent at any point."""
    a, x = p.real("a"), p.real("x")
    p.show(exp(x) >= exp(a) * (1 + x - a))
    p.calc(
        exp(x),
        equals(exp(a) * exp(x - a), by=exp_of_sum(a, x - a)),
        at_least(exp(a) * (1 + x - a), by=[exp_above_tangent(x - a), exp_positive(a)]),
    )


@lemma
def exp_keeps_order(p: Proof) -> None:
    """The exponential is strictly increasing."""
    x, y = p.real("x"), p.real("y")
    p.show(equal(exp(x) <= exp(y), x <= y) & equal(exp(x) < exp(y), x < y))
    p.have(implies(x < y, exp(x) < exp(y)), by=[exp_above_tangents(x, y), exp_positive(x)])
    p.have(implies(y < x, exp(y) < exp(x)), by=[exp_above_tangents(y, x), exp_positive(y)])


@lemma
def exp_is_convex(p: Proof) -> None:
    """The exponential lies below its chords."""
    x, y, t = p.real("x"), p.real("y"), p.real("t")
    p.assume(t >= 0, t <= 1)
    between = (1 - t) * x + t * y
    p.show(exp(between) <= (1 - t) * exp(x) + t * exp(y))
    a = p.let("a", between)
    p.calc(
        (1 - t) * exp(x) + t * exp(y),
        at_least((1 - t) * exp(a) * (1 + x - a) + t * exp(y), by=exp_above_tangents(a, x)),
        at_least(
            (1 - t) * exp(a) * (1 + x - a) + t * exp(a) * (1 + y - a), by=exp_above_tangents(a, y)
        ),
        equals(exp(between), by=a),
    )


@lemma
def log_of_exp(p: Proof) -> None:
    """The logarithm undoes the exponential."""
    x = p.real("x")
    p.show(equal(log(exp(x)), x))
    p.use(exp_of_log(exp(x)), by=exp_positive(x))
    p.use(exp_keeps_order(log(exp(x)), x))


@lemma
def log_one(p: Proof) -> None:
    """The logarithm of 1 is 0."""
    p.show(equal(log(1), 0))
    p.hence(by=[log_of_exp(0), exp_zero])


@lemma
def log_keeps_order(p: Proof) -> None:
    """The logarithm is strictly increasing."""
    x, y = p.real("x"), p.real("y")
    p.assume(x > 0, y > 0)
    p.show(equal(log(x) <= log(y), x <= y) & equal(log(x) < log(y), x < y))
    p.hence(by=[exp_keeps_order(log(x), log(y)), exp_of_log(x), exp_of_log(y)])


@lemma
def log_of_product(p: Proof) -> None:
    """The logarithm of a product is the sum of the logarithms."""
    x, y = p.real("x"), p.real("y")
    p.assume(x > 0, y > 0)
    p.show(equal(log(x * y), log(x) + log(y)))
    both = log(x) + log(y)
    p.have(equal(exp(both), x * y), by=[exp_of_sum(log(x), log(y)), exp_of_log(x), exp_of_log(y)])
    p.use(log_of_exp(both))


@lemma
def log_of_quotient(p: Proof) -> None:
    """The logarithm of a quotient is the difference of the logarithms."""
    x, y = p.real("x"), p.real("y")
    p.assume(x > 0, y > 0)
    p.show(equal(log(x / y), log(x) - log(y)))
    p.have(equal(x / y * y, x))
    p.use(log_of_product(x / y, y))


@lemma
def log_of_power(p: Proof) -> None:
    """A power of a positive number is positive, and its logarithm is a multiple."""
    x, k = p.real("x"), p.natural("k")
    p.assume(x > 0)

    def holds(i: Term) -> Term:
        return (x**i > 0) & equal(log(x**i), i * log(x))

    p.show(holds(k))
    with p.induction("i", holds, base=log_one) as (i, _):
        p.have(equal(x ** (i + 1), x**i * x))
        p.use(log_of_product(x**i, x))


@lemma
def log_below_tangent(p: Proof) -> None:
    """The logarithm lies below its tangent at 1."""
    x = p.real("x")
    p.assume(x > 0)
    p.show(log(x) <= x - 1)
    p.hence(by=[exp_above_tangent(log(x)), exp_of_log(x)])


@lemma
def log_above_hyperbola(p: Proof) -> None:
    """The tangent bound at 1/x bounds the logarithm from below."""
    x = p.real("x")
    p.assume(x > 0)
    p.show(log(x) >= 1 - 1 / x)
    p.hence(by=[log_below_tangent(1 / x), log_of_quotient(1, x), log_one])


@lemma
def log_is_concave(p: Proof) -> None:
    """The logarithm lies above its chords."""
    x, y, t = p.real("x"), p.real("y"), p.real("t")
    p.assume(x > 0, y > 0, t >= 0, t <= 1)
    chord, between = (1 - t) * log(x) + t * log(y), (1 - t) * x + t * y
    p.show(chord <= log(between))
    p.have(
        exp(chord) <= between, by=[exp_is_convex(log(x), log(y), t), exp_of_log(x), exp_of_log(y)]
    )
    p.use(exp_positive(chord))
    p.hence(by=[log_keeps_order(exp(chord), between), log_of_exp(chord)])
