"""Evidence for ``theorems.handshake``."""

from theorems.handshake import handshake
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
)
from verify.graphs import strategies

V = VERIFIER = Verifier()
V.test(handshake, all_graphs(9), generated("graphs", A=strategies.graphs(max_order=16)))
V.refute(handshake, "Each edge counts once", "sum(degree(v) for v in V) == m")
V.refute(handshake, "Evenly many degrees are even", "sum(1 - degree(v) % 2 for v in V) % 2 == 0")
