from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, find, given, settings

from theorems.logic.errors import InvalidArgument
from verify.graphs import strategies

ATLAS = nx.graph_atlas_g()
QUICK = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
SHRINKING = settings(QUICK, max_examples=2000, phases=[Phase.generate, Phase.shrink])


def key(graph):
    """Tells apart all the graphs on which it is used here."""
    spectrum = np.linalg.eigvalsh(nx.to_numpy_array(graph, weight=None)).round(6) + 0.0
    return tuple(spectrum), tuple(sorted(degree for _, degree in graph.degree))


@pytest.mark.parametrize(
    ("strategy", "least", "largest", "belongs"),
    [
        (strategies.graphs, 1, 4, lambda graph: True),
        (strategies.graphs, 5, 5, lambda graph: True),
        (strategies.connected_graphs, 1, 4, nx.is_connected),
        (strategies.connected_graphs, 5, 5, nx.is_connected),
        (strategies.trees, 1, 5, nx.is_tree),
        (strategies.trees, 6, 6, nx.is_tree),
        (strategies.bipartite_graphs, 1, 5, nx.is_bipartite),
        (strategies.regular_graphs, 1, 7, nx.is_regular),
        (strategies.weighted_graphs, 1, 3, lambda graph: True),
    ],
)
def test_a_strategy_reaches_all_of_its_class_and_nothing_else(strategy, least, largest, belongs):
    wanted = [graph for graph in ATLAS if least <= len(graph) <= largest and belongs(graph)]
    keys = set(map(key, wanted))
    missing = set(keys)
    assert len(keys) == len(wanted)

    def exhausts(graph):
        assert list(graph) == list(range(len(graph)))
        assert key(graph) in keys
        missing.discard(key(graph))
        return not missing

    search = settings(QUICK, max_examples=20_000, phases=[Phase.generate])
    find(strategy(least, largest), exhausts, settings=search)


@pytest.mark.parametrize(
    ("strategy", "condition", "minimal"),
    [
        (strategies.graphs(), lambda g: any(nx.triangles(g).values()), nx.complete_graph(3)),
        (strategies.graphs(3), lambda g: True, nx.empty_graph(3)),
        (strategies.connected_graphs(), lambda g: nx.diameter(g) >= 3, nx.path_graph(4)),
        (strategies.trees(), lambda g: max(dict(g.degree).values()) >= 4, nx.star_graph(4)),
        (strategies.bipartite_graphs(), lambda g: not nx.is_forest(g), nx.cycle_graph(4)),
        (strategies.regular_graphs(degree=3), nx.is_bipartite, nx.complete_bipartite_graph(3, 3)),
    ],
)
def test_examples_shrink_to_the_minimal_one(strategy, condition, minimal):
    assert nx.is_isomorphic(find(strategy, condition, settings=SHRINKING), minimal)


def test_weights_and_matrices_shrink():
    heavy = find(strategies.weighted_graphs(), lambda g: g.size("weight") > 1, settings=SHRINKING)
    assert list(heavy.edges(data="weight")) == [(0, 1, 2)]
    matrix = find(
        strategies.symmetric_matrices(), lambda a: a[0][-1] != a[0][0], settings=SHRINKING
    )
    assert len(matrix) == 2
    assert {*matrix[0], *matrix[1]} == {0, 1}


@settings(QUICK, max_examples=40)
@given(strategies.symmetric_matrices(2, 5, repeated=True))
def test_an_eigenvalue_is_repeated(matrix):
    assert all(isinstance(entry, Fraction) for row in matrix for entry in row)
    assert matrix == [list(column) for column in zip(*matrix, strict=True)]
    assert np.diff(np.linalg.eigvalsh(np.array(matrix, float))).min() < 1e-9


def test_subsets_reach_all_of_the_sizes_allowed():
    seen = set()

    @settings(QUICK, max_examples=200)
    @given(strategies.subsets(4, 1, 2))
    def note(subset):
        seen.add(tuple(subset))

    note()
    assert seen == {*combinations(range(4), 1), *combinations(range(4), 2)}


def test_impossible_requests_are_refused():
    for request in (
        lambda: strategies.graphs(0),
        lambda: strategies.trees(5, 4),
        lambda: strategies.regular_graphs(5, 5, degree=3),
        lambda: strategies.subsets(3, 4),
    ):
        with pytest.raises(InvalidArgument):
            request()
