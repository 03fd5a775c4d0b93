"""Evidence for ``theorems.squared_eigenvalues``."""

from theorems.squared_eigenvalues import squares_count_edges
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
)
from verify.graphs import strategies

V = VERIFIER = Verifier()
V.test(squares_count_edges, all_graphs(6), generated("graphs", A=strategies.graphs(max_order=7)))
V.refute(squares_count_edges, "The positive eigenvalues give half of it", "s_plus == m")
V.refute(
    squares_count_edges,
    "The Laplacian obeys the same law",
    "sum(laplacian_eig(k)**2 for k in range(1, n + 1)) == 2*m",
)
