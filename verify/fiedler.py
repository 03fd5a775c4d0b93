"""Evidence for ``theorems.fiedler``."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise, product
from typing import Any

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from theorems.fiedler import (
    balance_needs_even_order,
    bisection_is_bounded,
    every_cut_is_bounded,
    form_counts_the_cut,
    form_on_balanced_vectors,
    minimum_is_attained,
)
from theorems.foundations.cuts import cut
from theorems.foundations.vectors import quadratic
from theorems.logic.definitions.graphs import algebraic_connectivity, laplacian
from theorems.logic.notation import equal
from theorems.logic.sorts import INT, VECTOR
from verify.algorithms.expansion import edge_expansion
from verify.algorithms.fiedler import fiedler_vector
from verify.algorithms.partition import spectral_bisection, sweep_cut
from verify.arithmetic import reals
from verify.arithmetic.eigenvalues import eigenvalues
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    graphs,
    instead,
    listed,
    strict,
    without,
)
from verify.graphs import families
from verify.graphs.batch import Graphs, SparseGraph
from verify.graphs.convert import to_networkx
from verify.graphs.erdos_renyi import gnm
from verify.graphs.strategies import rationals, weighted_graphs

V = VERIFIER = Verifier()


def signs(n: int) -> Iterator[tuple[int, ...]]:
    return product((1, -1), repeat=n)


def members(n: int, side: Any) -> list[bool]:
    return [v in side for v in range(n)]


def halves(n: int) -> list[list[bool]]:
    return [members(n, side) for side in combinations(range(n), n // 2)]


def spectral_half(graph: Graphs) -> list[list[bool]]:
    return [members(graph.order, spectral_bisection(graph).side)] if graph.order > 1 else []


def centred(x: list[Fraction]) -> list[Fraction]:
    return [entry - sum(x) / Fraction(len(x)) for entry in x]


def exact_fiedler_vector(n: int, A: Any) -> dict[Any, Any]:
    """Multiplying by L - μ for each greater eigenvalue μ leaves a Fiedler vector, or zero."""
    L = np.diag(A.sum(axis=1)) - A
    spectrum = list(map(reals.simplify, eigenvalues(L)))
    greater = [mu for mu, below in pairwise(spectrum[:-1]) if mu > below]
    for v in range(1, n):
        x = np.array([(u == 0) - (u == v) for u in range(n)], object)
        for mu in greater:
            x = L.astype(object) @ x - x * mu
        if (norm := x @ x) > 0:
            return {VECTOR: [x * reals.sqrt(reals.divide(n, norm))]}
    return {VECTOR: []}


# fiedler -----------------------------------------------------------------------------------------

weighted = weighted_graphs(min_order=2, max_order=6)
V.test(
    form_on_balanced_vectors,
    all_graphs(4, x=signs, label="with every vector of signs"),
    generated(
        "weighted graphs and vectors that sum to zero",
        A=weighted,
        x=lambda n: st.lists(rationals(), min_size=n, max_size=n).map(centred),
    ),
)
V.test(
    minimum_is_attained,
    all_graphs(4),
    graphs("C5, the 3-cube and the Petersen graph", ["Dhc", "Gr`HOk", "IheA@GUAo"]),
    witnesses=exact_fiedler_vector,
)
V.test(
    every_cut_is_bounded,
    all_graphs(4, S=lambda n: product((False, True), repeat=n), label="with every set"),
    all_graphs(6, S=spectral_half, label="with the spectral bisection"),
    generated("weighted graphs", A=weighted).scaled(0.5),
)
V.test(bisection_is_bounded, all_graphs(4, S=halves, label="with every bisection"))
V.test(
    bisection_is_bounded,
    graphs("complete graphs", [families.complete(n) for n in (2, 6, 10)], S=spectral_half),
    graphs("cubes, halved along an axis", map(families.hypercube, (2, 3, 4)), S=[lambda v: v % 2]),
    tight=True,
)

V.refute(form_on_balanced_vectors, "The vector need not sum to zero", without("== 0"))
V.refute(bisection_is_bounded, "No bisection attains the bound", strict)
V.refute(
    bisection_is_bounded,
    "The bound holds with n/2 in place of n/4",
    instead(lambda n, A, S: cut(n, A, S) >= n * algebraic_connectivity(n, A) / 2),
)


def small_graphs(order: int) -> list[nx.Graph]:
    return [graph for graph in nx.graph_atlas_g() if 2 <= len(graph) <= order]


def least_bisection(graph: nx.Graph) -> int:
    inside = np.array(halves(len(graph)), int)
    return int(((inside @ nx.to_numpy_array(graph)) * (1 - inside)).sum(axis=1).min())


@V.check("fiedler", "The algorithms' bounds enclose the best cut, on all graphs of order 2 to 6")
def against_brute_force() -> Iterator[Any]:
    for graph in small_graphs(6):
        half, sweep = spectral_bisection(graph), sweep_cut(graph)
        yield half.certified and half.lower_bound <= least_bisection(graph) <= half.size
        yield sweep.expansion_bound <= edge_expansion(graph).value <= sweep.expansion


@V.refutation("fiedler", "The spectral bisection is a least bisection")
def spectral_is_optimal() -> Iterator[Any]:
    # Guattery and Miller's cockroach: a ladder that has lost the first half of its rungs.
    roach = nx.ladder_graph(8)
    roach.remove_edges_from((v, v + 8) for v in range(4))
    found, best = spectral_bisection(roach).size, least_bisection(roach)
    label = f"a ladder of 8 rungs without its first 4: it cuts {found} edges, and the best {best}"
    yield label, found == best


def planted(half: int, inner: int, across: int, rng: np.random.Generator) -> SparseGraph:
    """Two random graphs on ``half`` vertices each, with random edges between them."""
    sides = [gnm(half, inner, seed=rng).edges + shift for shift in (0, half)]
    bridges = rng.integers(half, size=(across, 2)) + np.array([0, half])
    return SparseGraph.from_edges(2 * half, np.concatenate([*sides, bridges]))


@V.check(
    "fiedler", "In two samples, spectral bisection puts 99% of the vertices in their planted half"
)
def planted_halves(rng: np.random.Generator) -> Iterator[Any]:
    for half, inner, across in (100, 1000, 100), (50_000, 480_000, 40_000):
        graph = planted(half, inner, across, rng)
        side = spectral_bisection(graph).side
        label = f"{2 * half:,} vertices and {len(graph.neighbours) // 2:,} edges"
        first = len(side & set(range(half)))
        yield label, 100 * max(first, half - first) >= 99 * half


def meets_the_request(graph: nx.Graph, value: int) -> bool:
    """Whether, in exact arithmetic, |L x - value x| is at most the 10⁻⁶ value |x| asked for."""
    found = fiedler_vector(graph, tolerance=1e-6)
    x = dict(zip(graph, map(Fraction, found.vector.tolist()), strict=True))
    scale = max(entry.denominator for entry in x.values())
    y = {v: int(entry * scale) for v, entry in x.items()}
    residual = sum((sum(y[v] - y[u] for u in graph[v]) - value * y[v]) ** 2 for v in graph)
    signs_vary = min(y.values()) < 0 < max(y.values())
    squared_norm = sum(entry**2 for entry in y.values())
    return found.converged and signs_vary and 10**12 * residual <= value**2 * squared_norm


@V.check(
    "fiedler",
    "On repeated eigenvalues and disconnected graphs the solver ends, and its vector's exact "
    "residual at the true eigenvalue is as small as was asked",
)
def awkward_spectra() -> Iterator[Any]:
    for name, graph, value in (
        ("the 10-cube, where 2 is repeated 10 times", to_networkx(families.hypercube(10)), 2),
        ("K200, where 200 is repeated 199 times", nx.complete_graph(200), 200),
        ("a star on 5,000 vertices, where 1 is repeated 4,998 times", nx.star_graph(4999), 1),
        (
            "two cycles of 500, with the value 0",
            nx.disjoint_union_all([nx.cycle_graph(500)] * 2),
            0,
        ),
    ):
        yield name, meets_the_request(graph, value)


# bisection ---------------------------------------------------------------------------------------

V.test(
    form_counts_the_cut,
    all_graphs(4, x=signs, label="with every vector of signs"),
    generated("weighted graphs", A=weighted, x=lambda n: st.sampled_from([*signs(n)])).scaled(0.5),
)
V.test(
    balance_needs_even_order,
    listed("every vector of up to 8 signs", n=range(9), x=signs),
    witnesses=lambda n: {INT: range(n + 1)},
)

V.refute(
    form_counts_the_cut,
    "The form is twice the cut",
    instead(
        lambda n, A, x: equal(
            quadratic(n, laplacian(n, A), x), 2 * cut(n, A, lambda v: equal(x(v), 1))
        )
    ),
)


@V.refutation("bisection", "Every graph on two or more vertices has a bisection")
def bisections_exist() -> Iterator[Any]:
    for n in range(2, 6):
        yield f"no {n} signs sum to zero", 0 in map(sum, signs(n))


@V.figure("The sorted Fiedler vector of a graph with two planted halves of 100 vertices")
def sorted_entries(axes: Any, rng: np.random.Generator) -> None:
    x = fiedler_vector(planted(100, 1000, 300, rng)).vector
    order = np.argsort(x)
    for first, label, marker in (True, "first half", "o"), (False, "second half", "x"):
        ranks = np.flatnonzero((order < 100) == first)
        axes.plot(ranks, x[order[ranks]].round(3), marker, markersize=3, label=label)
    axes.set(xlabel="rank", ylabel="entry")
    axes.legend()
