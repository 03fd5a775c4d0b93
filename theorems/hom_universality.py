"""On graphs of bounded order, every invariant that the counts determine is a polynomial in them.

NT and Maehara, Graph Homomorphism Convolution, ICML 2020.
"""

from theorems.foundations.products import product_of, product_of_ones, product_with_zero
from theorems.language.symbols import notation
from theorems.tactics import (
    INT,
    INT_MATRIX,
    MAP,
    MATRIX,
    VECTOR,
    Proof,
    Stated,
    Term,
    Theorem,
    below,
    claim,
    definition,
    delta,
    equal,
    equals,
    exists,
    forall,
    function,
    implies,
    maps_into,
    termwise,
    total,
    when,
)

SOURCE = "NT and Maehara 2020"


def _factor(R: Term, c: Term, h: Term, i: Term, x: Term) -> Term:
    """For each other class j, a linear function of one count that is 1 on class i and 0 on j."""

    def linear(j: Term) -> Term:
        own, other = h(R(i), c(i, j)), h(R(j), c(i, j))
        return when(equal(i, j), 1, (x(c(i, j)) - other) / (own - other))

    return function(linear)


@notation(r"\ell_{$i}($x)")
@definition(INT, MAP, INT_MATRIX, MATRIX, INT, VECTOR)
def lagrange(r: Term, R: Term, c: Term, h: Term, i: Term, x: Term) -> Term:
    return product_of(r, _factor(R, c, h, i, x))


@claim("bounded-universality", f"{SOURCE}, Theorem 7, with the degree corrected")
def invariant_is_a_polynomial(p: Proof) -> None:
    """An invariant that the counts determine is a polynomial in them, of degree below r.

    Here r is the number of classes of graphs with equal counts. Each of Lagrange's terms is a
    product of r - 1 linear functions. A member of each class, and a pattern that tells each two
    classes apart, are taken as given: they exist by what a class is.
    """
    M, P, h, f = p.integer("M"), p.integer("P"), p.matrix("h"), p.vector("f")
    r, R, c = p.integer("r"), p.map("R"), p.variable("c", INT_MATRIX)

    def alike(g: Term, other: Term) -> Term:
        return forall(P, lambda F: equal(h(g, F), h(other, F)))

    def told_apart(i: Term, j: Term) -> Term:
        return below(c(i, j), P) & ~equal(h(R(i), c(i, j)), h(R(j), c(i, j)))

    invariant = p.assume(
        forall(M, lambda g, other: implies(alike(g, other), equal(f(g), f(other))))
    )
    members = p.assume(maps_into(r, M, R))
    covered = p.assume(forall(M, lambda g: exists(r, lambda i: alike(g, R(i)))))
    apart = p.assume(forall(r, lambda i, j: equal(i, j) | told_apart(i, j)))

    def polynomial(x: Term) -> Term:
        return total(r, lambda i: f(R(i)) * lagrange(r, R, c, h, i, x))

    p.show(forall(M, lambda g: equal(f(g), polynomial(h(g)))))
    with p.block():
        g = p.index("g", M)
        p.show(equal(f(g), polynomial(h(g))))
        l, same = p.obtain("l", covered(g))
        with p.block(note="At the counts of class l, every factor for l is 1.") as own:
            with p.block() as ones:
                j = p.index("j", r)
                p.assume(~equal(l, j))
                p.have(told_apart(l, j), by=apart(l, j))
                p.have(equal(h(g, c(l, j)), h(R(l), c(l, j))), by=same)
                p.have(equal(_factor(R, c, h, l, h(g))(j), 1))
            p.use(product_of_ones(r, _factor(R, c, h, l, h(g))), by=ones)
        with p.block(note="Every other class has a factor that is 0 there.") as others:
            i = p.index("i", r)
            p.assume(~equal(i, l))
            p.have(equal(h(g, c(i, l)), h(R(l), c(i, l))), by=[same, apart(i, l)])
            p.have(
                equal(lagrange(r, R, c, h, i, h(g)), 0),
                by=[product_with_zero(r, _factor(R, c, h, i, h(g)), l), lagrange],
            )
        one = p.have(equal(lagrange(r, R, c, h, l, h(g)), 1), by=[own, lagrange])
        p.calc(
            polynomial(h(g)),
            equals(total(r, lambda i: delta(i, l) * f(R(i))), by=termwise(one, others)),
            equals(f(R(l))),
            equals(f(g), by=[invariant(g, R(l)), same, members]),
        )


THEOREM = Theorem(
    "hom-universality",
    "Homomorphism counts are universal",
    "bounded-universality",
    (
        invariant_is_a_polynomial,
        Stated(
            "stone-weierstrass",
            "On a compact space, an algebra of continuous real functions that separates points and "
            "contains the constants is dense among all of them.",
            "Stone 1937",
            cited=True,
        ),
        Stated(
            "featured-universality",
            "On graphs of bounded order with features, the algebra that the convolutions and the "
            "constants generate is dense among the continuous functions that those determine.",
            f"{SOURCE}, Theorem 20",
            cited=True,
        ),
    ),
    "Number the M graphs of order at most N, and P patterns. Then h(g, F) counts pattern F "
    "in graph g, and f(g) is the invariant. R(i) is a member of class i, and the pattern c(i, j) "
    "tells classes i and j apart. Finitely many patterns do so, even from an infinite family. The "
    "derivation uses nothing else about the counts, so it holds for any table h.",
)
