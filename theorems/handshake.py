"""The handshake lemma."""

from theorems.tactics import Proof, Theorem, claim, equals, function, sums, termwise, total, when


@claim("handshake", "Euler 1736")
def handshake(p: Proof) -> None:
    """The degrees add up to twice the number of edges."""
    G = p.state("sum(degree(v) for v in V) == 2*m")
    n, upper = G.n, function(lambda u, v: when(u < v, G.A(u, v), 0))
    both_ways = total(n, lambda u, v: upper(u, v) + upper(v, u))
    p.calc(
        total(n, G.degree),
        equals(both_ways, by=termwise(G.symmetric, G.loopless)),
        equals(2 * G.m, by=sums),
    )


THEOREM = Theorem("handshake", "The handshake lemma", "handshake", (handshake,))
