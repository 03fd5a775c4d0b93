"""The hypercube on the numbers 0 .. 2^d - 1, and how it splits into two of one dimension less."""

from theorems.language.symbols import notation
from theorems.logic.definitions.graphs import simple_graph
from theorems.logic.definitions.numbers import modulo
from theorems.logic.terms import AND, Operand
from theorems.tactics import (
    INT,
    RELATION,
    Proof,
    Term,
    count_of,
    definition,
    delta,
    equal,
    equals,
    floor,
    forall,
    function,
    indicator,
    lemma,
    termwise,
)


@notation(r"\mathrm{bit}_{$i}($u)")
@definition(INT, INT)
def digit(u: Term, i: Term) -> Term:
    """The binary digit of u that is worth 2^i."""
    return modulo(floor(u / 2**i), 2)


@notation(r"\mathrm{ham}_{$d}($u, $v)")
@definition(INT, INT, INT)
def hamming(d: Term, u: Term, v: Term) -> Term:
    """In how many of their last d binary digits u and v differ."""
    return count_of(d, lambda i: ~equal(digit(u, i), digit(v, i)))


@notation("Q^{($d)}")
@definition(INT)
def cube(d: Term) -> Term:
    """The adjacency matrix of the hypercube: neighbours differ in exactly one digit."""
    return function(lambda u, v: delta(hamming(d, u, v), 1))


def quarters(h: Term, x: Term, y: Term) -> list[tuple[Term, Term]]:
    """The place (x, y) in each quarter of a matrix of order 2 h, in reading order."""
    return [(x, y), (x, h + y), (h + x, y), (h + x, h + y)]


def in_each_quarter(h: Term, P: Term, x: Term, y: Term) -> Term:
    return AND(*[P(*at) for at in quarters(h, x, y)])


def has_blocks(h: Term, M: Term, x: Term, y: Term, *entries: Operand) -> Term:
    """At the place (x, y), the four quarters of M have these entries."""
    return AND(
        *[equal(M(*at), entry) for at, entry in zip(quarters(h, x, y), entries, strict=True)]
    )


@lemma
def power_of_two(p: Proof) -> None:
    """A power of two is at least 1, and the next one is twice as large."""
    k = p.natural("k")
    p.show((2**k >= 1) & equal(2 ** (k + 1), 2 * 2**k))
    with p.induction("i", lambda i: 2**i >= 1) as (_, positive):
        p.hence()
    p.hence(by=positive(k))


@lemma
def exponents_add(p: Proof) -> None:
    """Powers of two multiply by adding their exponents."""
    i, j = p.natural("i"), p.natural("j")
    p.show(equal(2 ** (i + j), 2**i * 2**j))
    with p.induction("k", lambda k: equal(2 ** (i + k), 2**i * 2**k)) as (_, law):
        p.hence()
    p.hence(by=law(j))


@lemma
def by_quarters(p: Proof) -> None:
    """What holds in each quarter of a matrix of order 2^(k + 1) holds throughout."""
    k, P = p.natural("k"), p.variable("P", RELATION)
    h = 2**k
    each = p.assume(forall(h, lambda x, y: in_each_quarter(h, P, x, y)))
    p.show(forall(2 ** (k + 1), lambda u, v: P(u, v)))
    with p.block():
        u, v = p.index("u", 2 ** (k + 1)), p.index("v", 2 ** (k + 1))
        p.have(P(u, v), by=[each(u, v), each(u, v - h), each(u - h, v), each(u - h, v - h)])


@lemma
def leading_digit(p: Proof) -> None:
    """The digit worth 2^k tells the two halves of 0 .. 2^(k + 1) - 1 apart."""
    k = p.natural("k")
    x = p.index("x", 2**k)
    p.show(equal(digit(x, k), 0) & equal(digit(2**k + x, k), 1))
    p.have((x / 2**k >= 0) & (x / 2**k < 1))
    p.have(equal((2**k + x) / 2**k, 1 + x / 2**k))
    p.hence(by=digit)


@lemma
def lower_digits(p: Proof) -> None:
    """Adding 2^k changes no digit that is worth less."""
    k, x = p.natural("k"), p.integer("x")
    i = p.index("i", k)
    p.show(equal(digit(2**k + x, i), digit(x, i)))
    even = 2 * 2 ** (k - i - 1)
    p.have(equal(2**k, 2**i * even), by=exponents_add(i, k - i))
    p.have(equal((2**k + x) / 2**i, even + x / 2**i), by=power_of_two(i))
    p.have(equal(floor((2**k + x) / 2**i), even + floor(x / 2**i)))
    p.have(equal(floor(floor((2**k + x) / 2**i) / 2), even / 2 + floor(floor(x / 2**i) / 2)))
    p.hence(by=digit)


@lemma
def hamming_in_blocks(p: Proof) -> None:
    """The leading digit adds 1 to the Hamming distance between the two halves."""
    k = p.natural("k")
    h = 2**k
    x, y = p.index("x", h), p.index("y", h)
    apart, longer = hamming(k, x, y), function(lambda u, v: hamming(k + 1, u, v))
    p.show(has_blocks(h, longer, x, y, apart, apart + 1, apart + 1, apart))
    for (u, v), crossing in zip(quarters(h, x, y), (0, 1, 1, 0), strict=True):
        same = p.have(
            equal(hamming(k, u, v), apart),
            by=termwise(hamming, lower_digits(k, x), lower_digits(k, y)),
        )
        p.calc(
            longer(u, v),
            equals(hamming(k, u, v) + indicator(~equal(digit(u, k), digit(v, k))), by=hamming),
            equals(apart + crossing, by=[same, leading_digit(k, x), leading_digit(k, y)]),
        )


@lemma
def digits_determine_number(p: Proof) -> None:
    """Numbers below 2^d have Hamming distance 0 exactly when they are equal."""
    d = p.natural("d")

    def separates(k: Term) -> Term:
        return function(
            lambda u, v: (hamming(k, u, v) >= 0) & equal(equal(hamming(k, u, v), 0), equal(u, v))
        )

    p.show(forall(2**d, lambda u, v: separates(d)(u, v)))
    with p.induction(
        "k", lambda k: forall(2**k, lambda u, v: separates(k)(u, v)), base=hamming
    ) as (k, smaller):
        p.use(by_quarters(k, separates(k + 1)), by=[smaller, hamming_in_blocks(k)])
    p.hence(by=smaller(d))


@lemma
def cube_in_blocks(p: Proof) -> None:
    """The next cube is two copies of this one, joined by a perfect matching."""
    k = p.natural("k")
    x, y = p.index("x", 2**k), p.index("y", 2**k)
    inside, across = cube(k)(x, y), delta(x, y)
    p.show(has_blocks(2**k, cube(k + 1), x, y, inside, across, across, inside))
    p.hence(by=[cube, hamming_in_blocks(k, x, y), p.use(digits_determine_number(k))(x, y)])


@lemma
def cube_is_a_graph(p: Proof) -> None:
    """The cube is a simple graph."""
    d = p.natural("d")
    p.show(simple_graph(2**d, cube(d)))
    mirrored = p.have(
        forall(2**d, lambda u, v: equal(hamming(d, u, v), hamming(d, v, u))), by=termwise(hamming)
    )
    p.hence(by=[cube, mirrored, digits_determine_number(d), power_of_two(d)])
