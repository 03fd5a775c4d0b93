"""Every function on the cube is one multilinear polynomial in the binary digits of its input."""

from theorems.foundations.hypercube import digit, power_of_two
from theorems.foundations.products import product_empty, product_step
from theorems.language.symbols import notation
from theorems.logic.definitions.numbers import product
from theorems.tactics import (
    INT,
    VECTOR,
    Proof,
    Term,
    at_most,
    definition,
    delta,
    equal,
    equals,
    exists,
    floor,
    forall,
    function,
    implies,
    indicator,
    lemma,
    sums,
    term,
    termwise,
    total,
    when,
    witness,
)


@notation(r"\mathrm{mon}_{$S}($x)")
@definition(INT, INT, INT)
def monomial(d: Term, S: Term, x: Term) -> Term:
    """The product of those digits of x whose places hold a 1 in S."""
    return product(d, lambda i: when(equal(digit(S, i), 1), digit(x, i), 1))


def represents(d: Term, c: Term, f: Term) -> Term:
    """The polynomial with the coefficients c agrees with f on the cube."""
    return forall(2**d, lambda x: equal(total(2**d, lambda S: c(S) * monomial(d, S, x)), f(x)))


def _covers(d: Term, S: Term, x: Term) -> Term:
    return forall(d, lambda i: digit(S, i) <= digit(x, i))


@lemma
def digits_are_binary(p: Proof) -> None:
    """A digit is 0 or 1."""
    x, i = p.integer("x"), p.integer("i")
    p.show(equal(digit(x, i), 0) | equal(digit(x, i), 1))
    p.hence(by=digit)


@lemma
def halving_again(p: Proof) -> None:
    """Dropping k digits and then one more drops k + 1."""
    x, k = p.integer("x"), p.natural("k")
    p.show(equal(floor(x / 2**k), 2 * floor(x / 2 ** (k + 1)) + digit(x, k)))
    p.use(power_of_two(k))
    half, rest = x / 2 ** (k + 1), floor(x / 2**k)
    p.have(equal(x / 2**k, 2 * half))
    p.have(equal(rest, 2 * floor(half)) | equal(rest, 2 * floor(half) + 1))
    p.have(equal(floor(rest / 2), floor(half)))
    p.hence(by=digit)


@lemma
def binary_expansion(p: Proof) -> None:
    """A number below 2^d is the sum of its d digits, each times its worth."""
    d = p.natural("d")
    x = p.index("x", 2**d)

    def low(k: Term) -> Term:
        return total(k, lambda i: 2**i * digit(x, i))

    p.show(equal(x, low(d)))
    with p.induction("k", lambda k: equal(x, low(k) + 2**k * floor(x / 2**k))) as (k, split):
        p.use(halving_again(x, k))
    p.have((x / 2**d >= 0) & (x / 2**d < 1))
    p.have(equal(floor(x / 2**d), 0))
    p.hence(by=split(d))


@lemma
def monomial_is_an_indicator(p: Proof) -> None:
    """A monomial is 1 if x has every digit that S has, and otherwise 0."""
    d, S, x = p.natural("d"), p.integer("S"), p.integer("x")
    factor = function(lambda i: when(equal(digit(S, i), 1), digit(x, i), 1))
    p.show(equal(monomial(d, S, x), indicator(_covers(d, S, x))))
    with p.induction(
        "k",
        lambda k: equal(product(k, factor), indicator(_covers(k, S, x))),
        base=product_empty(0, factor),
    ) as (k, so_far):
        p.use(product_step(k, factor))
        p.have(equal(_covers(k + 1, S, x), _covers(k, S, x) & (digit(S, k) <= digit(x, k))))
        p.hence(by=[so_far, digits_are_binary(S, k), digits_are_binary(x, k)])
    p.hence(by=[so_far(d), monomial])


def _unitriangular(n: Term, M: Term) -> Term:
    return forall(n, lambda i, j: implies(i >= j, equal(M(i, j), delta(i, j))))


@lemma
def monomials_are_triangular(p: Proof) -> None:
    """The monomial of S is 1 at S and 0 at every smaller input."""
    d = p.natural("d")
    p.show(_unitriangular(2**d, function(lambda S, x: monomial(d, S, x))))
    with p.block():
        S, x = p.index("S", 2**d), p.index("x", 2**d)
        p.show(implies(S >= x, equal(monomial(d, S, x), delta(S, x))))
        with p.block() as ordered:
            covered = p.assume(_covers(d, S, x))
            p.calc(
                S,
                equals(total(d, lambda i: 2**i * digit(S, i)), by=binary_expansion(d, S)),
                at_most(total(d, lambda i: 2**i * digit(x, i)), by=termwise(covered, power_of_two)),
                equals(x, by=binary_expansion(d, x)),
            )
        p.hence(by=[ordered, monomial_is_an_indicator(d, S, x)])


def _solves(n: Term, M: Term, c: Term, f: Term) -> Term:
    return forall(n, lambda j: equal(total(n, lambda i: c(i) * M(i, j)), f(j)))


@lemma
def triangular_system_is_solvable(p: Proof) -> None:
    """A triangular system with a unit diagonal is solved one unknown at a time."""
    n, M, f = p.natural("n"), p.matrix("M"), p.vector("f")
    triangular = p.assume(_unitriangular(n, M))

    def solvable(k: Term) -> Term:
        return exists(VECTOR, lambda c: _solves(k, M, c, f))

    p.show(solvable(n))
    p.have(solvable(term(0)), by=witness(f))
    with p.induction("k", lambda k: (k > n) | solvable(k)) as (k, smaller), p.block():
        p.assume(k < n)
        p.show(solvable(k + 1))
        c, solved = p.obtain("c", solvable(k), by=smaller)
        rest = f(k) - total(k, lambda i: c(i) * M(i, k))
        longer = function(lambda i: when(i < k, c(i), rest))
        with p.block() as each:
            j = p.index("j", k + 1)
            p.have(
                equal(total(k, lambda i: longer(i) * M(i, j)), total(k, lambda i: c(i) * M(i, j))),
                by=termwise,
            )
            p.have(
                equal(total(k + 1, lambda i: longer(i) * M(i, j)), f(j)),
                by=[solved(j), triangular(k, j)],
            )
        p.hence(by=witness(longer, using=each))
    p.hence(by=smaller(n))


@lemma
def triangular_solution_is_unique(p: Proof) -> None:
    """Two solutions of a triangular system with a unit diagonal agree."""
    n, M, f = p.natural("n"), p.matrix("M"), p.vector("f")
    b, c = p.vector("b"), p.vector("c")
    triangular = p.assume(_unitriangular(n, M))
    first, second = p.assume(_solves(n, M, b, f), _solves(n, M, c, f))

    def agree(k: Term) -> Term:
        return forall(k, lambda i: equal(b(i), c(i)))

    p.show(agree(n))
    with p.induction("k", lambda k: (k > n) | agree(k)) as (k, earlier), p.block():
        p.assume(k < n)
        p.calc(
            0,
            equals(total(n, lambda i: (b(i) - c(i)) * M(i, k)), by=[first(k), second(k)]),
            equals(
                total(n, lambda i: (b(i) - c(i)) * delta(i, k)), by=termwise(earlier, triangular)
            ),
            equals(b(k) - c(k), by=sums),
        )
    p.hence(by=earlier(n))
