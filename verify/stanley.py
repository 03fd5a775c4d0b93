"""Evidence for ``theorems.stanley``."""

from theorems.stanley import stanley_bound, stanley_inequality
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    graphs,
    standard_graphs,
)
from verify.graphs import families, strategies

V = VERIFIER = Verifier()
V.test(
    (stanley_bound, stanley_inequality),
    all_graphs(9),
    standard_graphs(20),
    generated("graphs", A=strategies.graphs(max_order=14)),
)
V.test(
    stanley_bound,
    graphs("complete graphs", lambda: map(families.complete, range(1, 21))),
    tight=True,
)
V.refute(stanley_bound, "The bound is strict", "m >= 1 => lambda1 < (sqrt(8*m + 1) - 1)/2")
V.refute(stanley_bound, "The bound for bipartite graphs always holds", "lambda1 <= sqrt(m)")
