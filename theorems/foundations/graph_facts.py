"""Small facts that relate the words of the statement language, for automatic proofs."""

from theorems.foundations.spectra import (
    rayleigh_bounds,
    spectrum_descends,
    trace_is_sum_of_eigenvalues,
)
from theorems.logic.definitions.spectra import spectrum
from theorems.tactics import Proof, delta, equal, equals, lemma, sums, termwise, total


@lemma
def complement_degrees(p: Proof) -> None:
    """Each pair of vertices is an edge of the graph or of its complement."""
    G = p.state("average_degree + complement(average_degree) == n - 1")
    p.have(
        equal(total(G.n, G.degree) + G("sum(complement(degree(v)) for v in V)"), G.n * (G.n - 1)),
        by=sums,
    )


@lemma
def extreme_eigenvalues(p: Proof) -> None:
    """The eigenvalues add up to zero, so the mean lies between the extremes."""
    G = p.state("lambda1 + (n - 1)*adjacency_eig(n) <= 0 and adjacency_eig(n) <= 0")
    n, lam = G.n, spectrum(G.n, G.A)
    descending = p.use(spectrum_descends(n, G.A))
    p.calc(
        total(n, lam),
        equals(total(n, lambda v: G.A(v, v)), by=trace_is_sum_of_eigenvalues(n, G.A)),
        equals(0, by=termwise(G.loopless)),
    )
    lowest = total(n, lambda k: lam(n - 1) + delta(k, 0) * (lam(0) - lam(n - 1)))
    p.have(lowest <= total(n, lam), by=termwise(descending))
    p.have(n * lam(n - 1) <= 0, by=descending(0, n - 1))


@lemma
def least_laplacian_eigenvalue(p: Proof) -> None:
    """The all-ones vector shows that the least Laplacian eigenvalue is not positive."""
    G = p.state("laplacian_eig(n) <= 0")
    p.use(rayleigh_bounds(G.n, G.L, lambda v: 1), by=G.symmetric)
