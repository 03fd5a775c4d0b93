"""What verifiers are written with: families of instances, checks and misstatements."""

from verify.evidence.families import all_graphs, generated, graphs, listed, standard_graphs
from verify.evidence.variations import instead, strict, without
from verify.evidence.verifier import Verifier

__all__ = [
    "Verifier",
    "all_graphs",
    "generated",
    "graphs",
    "instead",
    "listed",
    "standard_graphs",
    "strict",
    "without",
]
