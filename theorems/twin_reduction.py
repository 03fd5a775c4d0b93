"""Merging vertices with equal neighbourhoods changes no homomorphism count.

NT and Maehara, Graph Homomorphism Convolution, ICML 2020.
"""

from theorems.foundations.counting_maps import any_pattern, hom_of_quotient, merged, weighted_hom
from theorems.logic.definitions.spectra import symmetric
from theorems.tactics import (
    Known,
    Proof,
    Stated,
    Term,
    Theorem,
    claim,
    equal,
    equals,
    forall,
    implies,
    maps_into,
)

SOURCE = "NT and Maehara 2020"


def twins(n: Term, A: Term, u: Term, v: Term) -> Term:
    """The vertices u and v have equal neighbourhoods."""
    return forall(n, lambda z: equal(A(u, z), A(v, z)))


def _reduction(p: Proof) -> tuple[Term, Term, Term, Term, Term, Term, Known, Known]:
    """A host A, and the graph B on its r classes: v lies in class c(v), a twin of its member R."""
    n = p.integer("n")
    A, r, B = p.symmetric_matrix("A", n), p.integer("r"), p.matrix("B")
    c, R = p.map("c"), p.map("R")
    p.assume(maps_into(n, r, c), maps_into(r, n, R))
    alike = p.assume(forall(n, lambda v: twins(n, A, v, R(c(v)))))
    induced = p.assume(forall(r, lambda a, b: equal(B(a, b), A(R(a), R(b)))))
    return n, A, r, B, c, R, alike, induced


@claim("twin-reduction", SOURCE)
def merging_twins_preserves_counts(p: Proof) -> None:
    """For every pattern and every host, merging twins and adding their weights keeps the count."""
    F = any_pattern(p)
    n, A, r, B, c, R, alike, induced = _reduction(p)
    w, W = p.vector("w"), p.vector("W")
    added = p.assume(forall(r, lambda a: equal(W(a), merged(n, c, w)(a))))
    p.show(equal(weighted_hom(*F, n, A, w), weighted_hom(*F, r, B, W)))
    with p.block(note="Adjacency depends only on the classes.") as by_class:
        u, v = p.index("u", n), p.index("v", n)
        inside = [maps_into(n, r, c), maps_into(r, n, R)]
        p.calc(
            A(u, v),
            equals(A(R(c(u)), v), by=alike(u, v)),
            equals(A(v, R(c(u))), by=[symmetric(n, A), inside]),
            equals(A(R(c(v)), R(c(u))), by=[alike(v, R(c(u))), inside]),
            equals(A(R(c(u)), R(c(v))), by=[symmetric(n, A), inside]),
            equals(B(c(u), c(v)), by=[induced(c(u), c(v)), inside]),
        )
    p.use(hom_of_quotient(*F, n, A, w, r, B, W, c), by=[by_class, added])


@claim("twin-reduction", SOURCE)
def reduction_is_idempotent(p: Proof) -> None:
    """If all twins were merged, the reduced graph has none, so reducing it again does nothing."""
    n, A, r, B, c, R, alike, induced = _reduction(p)
    all_merged = p.assume(forall(r, lambda a, b: implies(twins(n, A, R(a), R(b)), equal(a, b))))
    p.show(forall(r, lambda a, b: implies(twins(r, B, a, b), equal(a, b))))
    inside = [maps_into(n, r, c), maps_into(r, n, R)]
    with p.block() as seen_in_class:
        a, z = p.index("a", r), p.index("z", n)
        p.calc(
            A(R(a), z),
            equals(A(z, R(a)), by=[symmetric(n, A), inside]),
            equals(A(R(c(z)), R(a)), by=[alike(z, R(a)), inside]),
            equals(A(R(a), R(c(z))), by=[symmetric(n, A), inside]),
            equals(B(a, c(z)), by=[induced(a, c(z)), inside]),
        )
    with p.block():
        a, b = p.index("a", r), p.index("b", r)
        in_reduced = p.assume(twins(r, B, a, b))
        p.have(twins(n, A, R(a), R(b)), by=[seen_in_class(a), seen_in_class(b), in_reduced, inside])
        p.have(equal(a, b), by=all_merged(a, b))


THEOREM = Theorem(
    "twin-reduction",
    "Twin reduction",
    "twin-reduction",
    (
        merging_twins_preserves_counts,
        reduction_is_idempotent,
        Stated(
            "weighted-lovasz",
            "Two twin-free graphs with non-zero vertex weights are isomorphic, weights included, "
            "exactly when all their weighted counts agree.",
            f"{SOURCE}, Theorem 13",
        ),
        Stated(
            "featured-lovasz",
            "Two graphs with vertex features are isomorphic, features included, exactly when their "
            "convolutions agree for every pattern and every continuous encoder into [0, 1].",
            f"{SOURCE}, Theorem 14 and Lemma 19",
        ),
        Stated(
            "featured-quotient",
            "Call graphs with features equivalent if their convolutions agree for some given "
            "patterns and encoders. A class is determined by the classes of the weighted graphs "
            "that the encoders give, one for each. Not every combination of those occurs.",
            SOURCE,
        ),
    ),
    "A pattern F has the vertices 0 to k - 1 and e edges, of which edge j joins s(j) and t(j). "
    "The host's vertices fall into r classes: v lies in class c(v), and R(a) is a member of class "
    "a. The reduced graph B is the host restricted to those members, and W adds the weights w.",
)
