"""Evidence for ``theorems.laplacian_largest``."""

from theorems.laplacian_largest import largest_at_most_order
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    standard_graphs,
    strict,
)
from verify.graphs import strategies

V = VERIFIER = Verifier()
V.test(
    largest_at_most_order,
    all_graphs(9),
    standard_graphs(20),
    generated("graphs", A=strategies.graphs(max_order=14)),
)
V.refute(largest_at_most_order, "The bound is strict", strict)
V.refute(largest_at_most_order, "The signless Laplacian obeys it too", "signless_eig(1) <= n")
