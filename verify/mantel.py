"""Evidence for ``theorems.mantel``."""

from theorems.mantel import mantel_bound
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    graphs,
    strict,
    without,
)
from verify.graphs import families, strategies

V = VERIFIER = Verifier()
V.test(
    mantel_bound,
    all_graphs(9),
    generated("bipartite graphs", A=strategies.bipartite_graphs(max_order=14)),
)
V.test(
    mantel_bound,
    graphs("K1,1 to K10,10", lambda: [families.complete_bipartite(k, k) for k in range(1, 11)]),
    tight=True,
)
V.refute(mantel_bound, "The bound is strict", strict)
V.refute(mantel_bound, "Triangles may stay", without("triangle_free"))
