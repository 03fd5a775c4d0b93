"""The clique number and the chromatic number are attained, and are extreme."""

from theorems.foundations.extrema import greatest_is_greatest, least_is_least
from theorems.foundations.submatrices import (
    dot_with_padded,
    injection,
    padded,
    padding_keeps_form,
    padding_keeps_norm,
    pigeonhole,
    submatrix,
)
from theorems.foundations.vectors import norm_squared, quadratic
from theorems.logic.definitions.graphs import (
    chromatic_number,
    clique,
    clique_number,
    colouring,
    complement,
)
from theorems.tactics import (
    MAP,
    VECTOR,
    Proof,
    Term,
    equal,
    exists,
    forall,
    function,
    lemma,
    termwise,
    total,
    witness,
)


@lemma
def largest_clique(p: Proof) -> None:
    """Some clique has the clique number's size, which lies between 1 and n."""
    n, A = p.natural("n", least=1), p.matrix("A")
    loopless = p.assume(forall(n, lambda v: equal(A(v, v), 0)))
    omega = clique_number(n, A)
    has_clique = function(lambda k: exists(MAP, lambda s: clique(n, A, k, s)))
    p.show((omega >= 1) & (omega <= n) & has_clique(omega))
    p.have(has_clique(1), by=witness(lambda a: 0, using=clique))
    with p.block() as bounded:
        k = p.integer("k")
        s, members = p.obtain("s", p.assume(has_clique(k)))
        p.have(k <= n, by=[pigeonhole(k, n, s), members.unfolded(), loopless])
    p.use(greatest_is_greatest(has_clique, 1, n), by=bounded)
    p.hence(by=[clique_number, bounded])


@lemma
def fewest_colours(p: Proof) -> None:
    """If k colours suffice, then the chromatic number is at most k, and that many suffice."""
    n, A, k, colour = p.integer("n"), p.matrix("A"), p.natural("k"), p.map("colour")
    p.assume(colouring(n, A, k, colour))
    chi = chromatic_number(n, A)
    colourable = function(lambda c: exists(MAP, lambda f: colouring(n, A, c, f)))
    p.show((chi >= 0) & (chi <= k) & colourable(chi))
    p.hence(by=[least_is_least(colourable, k), chromatic_number])


@lemma
def best_colouring(p: Proof) -> None:
    """Some colouring uses the chromatic number of colours, which is at most n."""
    G = p.graph()
    chi = G.chromatic_number
    p.show((chi >= 0) & (chi <= G.n) & exists(MAP, lambda f: colouring(G.n, G.A, chi, f)))
    p.use(fewest_colours(G.n, G.A, G.n, lambda v: v), by=[colouring, G.loopless])


@lemma
def largest_independent_set(p: Proof) -> None:
    """The indicator of a largest independent set, with its sum, its norm and its form."""
    G = p.graph()
    n, alpha, ones = G.n, G.independence_number, function(lambda a: 1)

    def indicates(x: Term) -> Term:
        size = equal(total(n, x), alpha) & equal(norm_squared(n, x), alpha)
        return size & equal(quadratic(n, G.A, x), 0)

    p.show((alpha >= 1) & (alpha <= n) & exists(VECTOR, indicates))
    s, members = p.obtain("s", largest_clique(n, complement(n, G.A)), by=G.loopless)
    p.have(injection(alpha, n, s), by=[members, clique, G.loopless])
    p.use(padding_keeps_norm(alpha, n, s, ones))
    p.use(padding_keeps_form(alpha, n, s, ones, G.A))
    p.have(
        equal(quadratic(alpha, submatrix(G.A, s), ones), 0),
        by=termwise(members, clique, G.weights, G.loopless),
    )
    p.have(
        exists(VECTOR, indicates),
        by=witness(padded(alpha, s, ones), using=p.use(dot_with_padded(alpha, n, s, ones))(ones)),
    )
