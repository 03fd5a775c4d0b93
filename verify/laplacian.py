"""Evidence for ``theorems.laplacian``."""

from fractions import Fraction
from itertools import product
from typing import Any

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from theorems.foundations.vectors import quadratic
from theorems.laplacian import (
    connected_iff_second_eigenvalue_positive,
    laplacian_is_psd,
    nullity_counts_components,
    rows_sum_to_zero,
)
from theorems.logic.definitions.graphs import laplacian
from theorems.logic.definitions.spectra import spectrum
from theorems.logic.notation import forall, function, total
from theorems.logic.sorts import INT, MATRIX
from theorems.logic.terms import Variable
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    graphs,
    instead,
    listed,
    standard_graphs,
    strict,
    without,
)
from verify.graphs import catalogue
from verify.graphs.strategies import weighted_graphs

V = VERIFIER = Verifier()

pieces = st.lists(weighted_graphs(max_order=3), min_size=2, max_size=3)
weighted = generated("weighted graphs", A=weighted_graphs(max_order=6))
disconnected = generated("disconnected weighted graphs", A=pieces.map(nx.disjoint_union_all))
signed = generated(
    "signed weights",
    A=weighted_graphs(max_order=4, weights=st.sampled_from([1, -1, 2]).map(Fraction)),
)

# laplacian-form ----------------------------------------------------------------------------------

V.test(
    laplacian_is_psd,
    all_graphs(9, x=function(lambda v: v * v), label="with the squares 0, 1, 4, ... as x"),
    all_graphs(4, x=lambda n: product((1, -1), repeat=n), label="with every vector of signs"),
    weighted,
)
V.test(rows_sum_to_zero, all_graphs(9), weighted.scaled(0.5))

V.refute(laplacian_is_psd, "The form is positive", strict)
V.refute(laplacian_is_psd, "The weights may be negative", without(">= 0"), signed)
V.refute(
    laplacian_is_psd,
    "The form is at least the sum over ordered pairs",
    instead(
        lambda n, A, x: (
            quadratic(n, laplacian(n, A), x) >= total(n, lambda i, j: A(i, j) * (x(i) - x(j)) ** 2)
        )
    ),
)

# laplacian-kernel --------------------------------------------------------------------------------

V.test(
    (nullity_counts_components, connected_iff_second_eigenvalue_positive),
    all_graphs(9),
    standard_graphs(20),
    weighted,
    disconnected,
)

V.refute(
    nullity_counts_components, "Negative weights leave the kernel alone", without(">= 0"), signed
)
V.refute(
    "laplacian-kernel",
    "In a connected graph the second least eigenvalue is at least 1",
    "connected and n >= 2 => algebraic_connectivity >= 1",
)

# laplacian-examples ------------------------------------------------------------------------------

for name, graph6, values in (
    ("two disjoint edges", "C`", (2, 2, 0, 0)),
    ("K4", "C~", (4, 4, 4, 0)),
):
    eigenvalues = " and ".join(f"laplacian_eig({k}) == {mu}" for k, mu in enumerate(values, 1))
    V.test("laplacian-examples", graphs(name, [graph6]), statement=eigenvalues)

n, M = Variable("n", INT), Variable("M", MATRIX)
V.refute(
    "laplacian-examples",
    "The Laplacian of two disjoint edges, misprinted with a last entry 0, is still semidefinite",
    forall(n, lambda k: spectrum(n, M)(k) >= 0),
    listed("the misprint", M=[[[1, -1, 0, 0], [-1, 1, 0, 0], [0, 0, 1, -1], [0, 0, -1, 0]]]),
)


@V.figure("The second least Laplacian eigenvalue of each graph of order 6, by its number of edges")
def second_least_eigenvalues(axes: Any) -> None:
    matrices = catalogue.graphs(6).matrices().astype(float)
    degrees = matrices.sum(axis=2)
    second = np.linalg.eigvalsh(degrees[:, :, None] * np.eye(6) - matrices)[:, 1].round(3) + 0.0
    connected = np.array([nx.is_connected(nx.from_numpy_array(matrix)) for matrix in matrices])
    for chosen, label, marker in ((connected, "connected", "o"), (~connected, "disconnected", "x")):
        points = np.unique(np.column_stack([degrees.sum(axis=1) / 2, second])[chosen], axis=0)
        axes.plot(*points.T, marker, markersize=4, label=label)
    axes.set(xlabel="edges", ylabel="eigenvalue", xticks=range(0, 16, 3))
    axes.legend()
