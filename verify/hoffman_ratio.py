"""Evidence for ``theorems.hoffman_ratio``."""

from theorems.hoffman_ratio import ratio_bound
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    graphs,
    standard_graphs,
    strict,
    without,
)
from verify.graphs import families, strategies

V = VERIFIER = Verifier()
V.test(
    ratio_bound,
    all_graphs(9),
    standard_graphs(20),
    generated("regular graphs", A=strategies.regular_graphs()),
)
V.test(ratio_bound, graphs("the Petersen graph", lambda: [families.petersen()]), tight=True)
V.refute(ratio_bound, "The graph need not be regular", without("regular"))
V.refute(ratio_bound, "The bound is strict", strict)
