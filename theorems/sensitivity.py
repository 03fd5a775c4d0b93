"""Block sensitivity is at most a polynomial in sensitivity, by Huang's theorem.

Huang, Induced subgraphs of hypercubes and a proof of the Sensitivity Conjecture, Annals of
Mathematics 190 (2019).
"""

from theorems.foundations.extrema import greatest_is_greatest, least_is_least
from theorems.foundations.hypercube import digit, hamming, power_of_two
from theorems.foundations.multilinear import (
    monomial,
    monomials_are_triangular,
    represents,
    triangular_solution_is_unique,
    triangular_system_is_solvable,
)
from theorems.huang import induced_degree, large_subsets_have_high_degree
from theorems.language.symbols import notation
from theorems.logic.definitions.numbers import greatest, least
from theorems.tactics import (
    INT,
    MAP,
    SUBSET,
    VECTOR,
    Proof,
    Stated,
    Term,
    Theorem,
    at_most,
    claim,
    count_of,
    definition,
    equal,
    exists,
    forall,
    function,
    implies,
    lemma,
    sqrt,
    termwise,
    total,
    when,
    witness,
)

SOURCE = "Huang 2019"
NISAN_SZEGEDY, GOTSMAN_LINIAL = "Nisan and Szegedy 1994", "Gotsman and Linial 1992"
SINGLE_BITS = function(lambda i: i)


@definition(INT, MAP, INT, MAP)
def sensitive_blocks(d: Term, f: Term, x: Term, block: Term) -> Term:
    """With bit i put in the block numbered block(i): how many blocks change f when flipped in x."""

    def flipped(j: Term) -> Term:
        return total(d, lambda i: 2**i * when(equal(block(i), j), 1 - digit(x, i), digit(x, i)))

    return count_of(d, lambda j: ~equal(f(flipped(j)), f(x)))


def _reached_by_bits(d: Term, f: Term) -> Term:
    return function(
        lambda k: exists(2**d, lambda x: equal(sensitive_blocks(d, f, x, SINGLE_BITS), k))
    )


def _reached_by_blocks(d: Term, f: Term) -> Term:
    def reached(k: Term, block: Term) -> Term:
        return exists(2**d, lambda x: equal(sensitive_blocks(d, f, x, block), k))

    return function(lambda k: exists(MAP, lambda block: reached(k, block)))


def _degree_at_most(d: Term, f: Term) -> Term:
    def low(k: Term, c: Term) -> Term:
        return forall(2**d, lambda S: implies(hamming(d, S, 0) > k, equal(c(S), 0)))

    return function(lambda k: exists(VECTOR, lambda c: represents(d, c, f) & low(k, c)))


@notation("s($f)")
@definition(INT, MAP)
def sensitivity(d: Term, f: Term) -> Term:
    """The most single bits whose flip changes f, at any one input."""
    return greatest(_reached_by_bits(d, f))


@notation(r"\mathrm{bs}($f)")
@definition(INT, MAP)
def block_sensitivity(d: Term, f: Term) -> Term:
    """The most disjoint blocks whose flips each change f, at any one input."""
    return greatest(_reached_by_blocks(d, f))


@notation(r"\deg($f)")
@definition(INT, MAP)
def polynomial_degree(d: Term, f: Term) -> Term:
    """The least degree of a multilinear polynomial that agrees with f."""
    return least(_degree_at_most(d, f))


def _high_degree_if_unequal(e: Term, S: Term) -> Term:
    def high(side: Term) -> Term:
        return exists(2**e, lambda v: side(v) & (induced_degree(e, side, v) >= sqrt(e)))

    unequal = ~equal(2 * count_of(2**e, S), 2**e)
    return implies(unequal, high(S) | high(function(lambda v: ~S(v))))


@notation(r"\mathrm{Split}($e)")
@definition(INT)
def splits_have_high_degree(e: Term) -> Term:
    """Each unequal split of the e-cube has a side that induces a degree of at least √e."""
    return forall(SUBSET, lambda S: _high_degree_if_unequal(e, S))


def _boolean_function(p: Proof) -> tuple[Term, Term]:
    d, f = p.natural("d"), p.map("f")
    p.assume(forall(2**d, lambda x: equal(f(x), 0) | equal(f(x), 1)))
    return d, f


def _assume_gotsman_linial(p: Proof, d: Term, f: Term) -> None:
    """One direction of their equivalence, at h = sqrt."""
    splits = forall(INT, lambda e: implies(e >= 1, splits_have_high_degree(e)))
    bound = sensitivity(d, f) >= sqrt(polynomial_degree(d, f))
    p.assume(implies(splits, bound), citing=GOTSMAN_LINIAL)


@claim("multilinear")
def polynomial_exists(p: Proof) -> None:
    """Every function of d bits is a multilinear polynomial in them."""
    d, f = p.natural("d"), p.vector("f")
    p.show(exists(VECTOR, lambda c: represents(d, c, f)))
    p.use(power_of_two(d))
    p.use(monomials_are_triangular(d))
    p.use(triangular_system_is_solvable(2**d, lambda S, x: monomial(d, S, x), f))


@claim("multilinear")
def polynomial_is_unique(p: Proof) -> None:
    """Two multilinear polynomials that agree on the cube have the same coefficients."""
    d, f, b, c = p.natural("d"), p.vector("f"), p.vector("b"), p.vector("c")
    p.assume(represents(d, b, f), represents(d, c, f))
    p.show(forall(2**d, lambda S: equal(b(S), c(S))))
    p.use(power_of_two(d))
    p.use(monomials_are_triangular(d))
    p.use(triangular_solution_is_unique(2**d, lambda S, x: monomial(d, S, x), f, b, c))


@lemma
def degree_is_natural(p: Proof) -> None:
    """The degree lies between 0 and the number of bits."""
    d, f = p.natural("d"), p.map("f")
    p.show((0 <= polynomial_degree(d, f)) & (polynomial_degree(d, f) <= d))
    c, agrees = p.obtain("c", polynomial_exists(d, f))
    short = p.have(forall(2**d, lambda S: hamming(d, S, 0) <= d), by=termwise(hamming))
    p.have(_degree_at_most(d, f)(d), by=witness(c, using=[agrees, short]))
    p.use(least_is_least(_degree_at_most(d, f), d))
    p.hence(by=polynomial_degree)


@lemma
def at_most_d_blocks(p: Proof) -> None:
    """There are only d blocks."""
    d, f, x, block = p.natural("d"), p.map("f"), p.integer("x"), p.map("block")
    p.show(sensitive_blocks(d, f, x, block) <= d)
    p.hence(by=termwise(sensitive_blocks))


@claim("sensitivity")
def bits_are_blocks(p: Proof) -> None:
    """Single bits are disjoint blocks, so the sensitivity is at most the block sensitivity."""
    d, f = p.natural("d"), p.map("f")
    s, bits, blocks = sensitivity(d, f), _reached_by_bits(d, f), _reached_by_blocks(d, f)
    p.show(s <= block_sensitivity(d, f))
    p.use(power_of_two(d))
    at_zero = sensitive_blocks(d, f, 0, SINGLE_BITS)
    p.have(
        bits(s), by=[sensitivity, greatest_is_greatest(bits, at_zero, d), at_most_d_blocks(d, f)]
    )
    p.have(blocks(s), by=witness(SINGLE_BITS))
    p.use(greatest_is_greatest(blocks, s, d), by=at_most_d_blocks(d, f))
    p.hence(by=block_sensitivity)


@lemma
def the_larger_side_has_high_degree(p: Proof) -> None:
    """Huang's theorem applies to the larger side of an unequal split."""
    e = p.natural("e", least=1)
    p.show(splits_have_high_degree(e))
    p.use(power_of_two(e - 1))
    with p.block():
        S = p.subset("S")
        rest = function(lambda v: ~S(v))
        p.show(_high_degree_if_unequal(e, S))
        p.have(equal(count_of(2**e, S) + count_of(2**e, rest), 2**e), by=termwise)
        p.hence(by=[large_subsets_have_high_degree(e, S), large_subsets_have_high_degree(e, rest)])
    p.hence(by=splits_have_high_degree)


@claim("sensitivity", SOURCE)
def degree_at_most_square(p: Proof) -> None:
    """The degree of a Boolean function is at most the square of its sensitivity."""
    d, f = _boolean_function(p)
    _assume_gotsman_linial(p, d, f)
    p.show(polynomial_degree(d, f) <= sensitivity(d, f) ** 2)
    p.have(sensitivity(d, f) >= sqrt(polynomial_degree(d, f)), by=the_larger_side_has_high_degree)
    p.use(degree_is_natural)


@claim("sensitivity", SOURCE)
def sensitivity_theorem(p: Proof) -> None:
    """A Boolean function's block sensitivity is at most twice its sensitivity to the fourth."""
    d, f = _boolean_function(p)
    s, degree = sensitivity(d, f), polynomial_degree(d, f)
    _assume_gotsman_linial(p, d, f)
    quadratic = p.assume(block_sensitivity(d, f) <= 2 * degree**2, citing=NISAN_SZEGEDY)
    p.show(block_sensitivity(d, f) <= 2 * s**4)
    p.calc(
        block_sensitivity(d, f),
        at_most(2 * degree**2, by=quadratic),
        at_most(2 * s**4, by=[p.use(degree_at_most_square), degree_is_natural]),
    )


THEOREM = Theorem(
    id="sensitivity",
    title="The sensitivity theorem",
    headline="sensitivity",
    claims=(
        sensitivity_theorem,
        degree_at_most_square,
        bits_are_blocks,
        polynomial_exists,
        polynomial_is_unique,
        Stated(
            "nisan-szegedy",
            "A Boolean function's block sensitivity is at most twice the square of its degree.",
            NISAN_SZEGEDY,
            cited=True,
        ),
        Stated(
            "gotsman-linial",
            "For monotone h, every Boolean function has sensitivity at least h(degree) exactly "
            "when each unequal split of each cube of dimension d has a side that induces a degree "
            "of at least h(d).",
            GOTSMAN_LINIAL,
            cited=True,
        ),
    ),
    remarks=(
        "A function of d bits takes the numbers 0 to 2^d - 1, read in binary. Its sensitivity s is "
        "the most single bits, and its block sensitivity bs the most disjoint sets of bits, whose "
        "flips each change its value at one input. Its degree is that of its multilinear "
        "polynomial, whose monomial numbered S multiplies the bits that are 1 in S. A constant has "
        "s = bs = deg = 0."
    ),
)
