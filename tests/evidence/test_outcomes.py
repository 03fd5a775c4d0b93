from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest

from theorems.foundations.random_graphs import over_cells, over_graphs
from theorems.kronecker_edges import (
    expected_arcs,
    expected_arcs_without_loops,
    expected_simple_edges,
    expected_undirected_edges,
)
from theorems.kronecker_sampling import triangles, wedges
from theorems.logic.notation import indicator, total
from theorems.logic.sorts import INT, MATRIX
from theorems.logic.terms import Variable
from verify.engine.reference import evaluate
from verify.evidence.outcomes import ENUMERATION, compare_outcomes, independent, stacked
from verify.graphs.erdos_renyi import gnp

n, P = Variable("n", INT), Variable("P", MATRIX)
HALF = Fraction(1, 2)


@pytest.mark.parametrize("over", [over_cells, over_graphs])
def test_the_enumeration_is_the_sum_over_all_coins(over):
    chances = [[0, HALF, Fraction(1, 3)], [Fraction(1, 5), 1, Fraction(2, 7)], [HALF, 1, HALF]]
    mean = over(n, P, lambda X: indicator(total(n, lambda u, v: (u + 2 * v) * X(u, v)) >= 9))
    values = {"n": 3, "P": chances}
    assert 0 < evaluate(mean, values) == evaluate(mean, values, implementations=ENUMERATION) < 1


@pytest.mark.parametrize(
    ("count", "known"),
    [
        (expected_arcs, 4),
        (expected_arcs_without_loops, 3),
        (expected_undirected_edges, Fraction(5, 2)),
        (expected_simple_edges, Fraction(3, 2)),
    ],
)
def test_the_four_counts_of_a_small_kronecker_graph(count, known):
    mean = count.derivation.statement.conclusion.args[0]
    values = {"r": 2, "m": 2, "Theta": [[1, HALF], [HALF, 0]]}
    assert evaluate(mean, values, implementations=ENUMERATION) == known


def test_wedges_and_triangles_are_counted_as_networkx_does():
    graph = nx.gnp_random_graph(9, 0.5, seed=1)
    values = {"n": 9, "P": nx.to_numpy_array(graph, dtype=int)}
    assert evaluate(triangles(n, P), values) == sum(nx.triangles(graph).values()) // 3 > 0
    assert evaluate(wedges(n, P), values) == sum(k * (k - 1) // 2 for _, k in graph.degree)


def test_frequencies_tell_two_edge_probabilities_apart():
    stack = stacked(partial(gnp, 3, 0.3, seed=np.random.default_rng(0)), 2000)
    cells = stack[:, *np.triu_indices(3, 1)]
    assert np.array_equal(stack, stack.transpose(0, 2, 1))
    assert compare_outcomes(cells, partial(independent, 0.3)).consistent
    assert not compare_outcomes(cells, partial(independent, 0.4)).consistent
