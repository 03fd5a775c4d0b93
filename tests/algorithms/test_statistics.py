import math

import networkx as nx
import numpy as np
import pytest
from scipy.stats import binom

from theorems.logic.errors import InvalidArgument
from verify.algorithms.significance import compare_means
from verify.algorithms.statistics import graph_statistics, local_clustering


@pytest.mark.parametrize(
    "graph",
    [
        nx.les_miserables_graph(),
        nx.gnp_random_graph(300, 0.006, seed=1),
        nx.powerlaw_cluster_graph(193, 3, 0.5, seed=1),
        nx.path_graph(129),
        nx.complete_graph(64),
    ],
)
def test_statistics_against_networkx(graph):
    found = graph_statistics(graph)
    giant = graph.subgraph(max(nx.connected_components(graph), key=len)).copy()
    assert found.degree_counts.tolist() == nx.degree_histogram(graph)
    assert found.triangles == sum(nx.triangles(graph).values()) // 3
    assert found.clustering == pytest.approx(nx.average_clustering(graph))
    assert local_clustering(graph) == pytest.approx(list(nx.clustering(graph).values()))
    assert found.components == nx.number_connected_components(graph)
    assert (found.largest_component, found.diameter) == (len(giant), nx.diameter(giant))
    assert found.mean_distance * math.comb(len(giant), 2) == nx.wiener_index(giant)
    assert not found.sampled


def test_no_pairs_means_no_distances():
    assert graph_statistics(nx.empty_graph(3)).diameter is None
    assert graph_statistics(nx.path_graph(3), sources=0).mean_distance is None
    with pytest.raises(InvalidArgument):
        graph_statistics(nx.Graph())


def test_sampled_sources_are_exact_on_a_transitive_graph():
    cycle = nx.cycle_graph(101)
    found = graph_statistics(cycle, sources=5)
    assert found.sampled and (found.diameter, found.mean_distance) == (50, 25.5)


@pytest.mark.parametrize(("trials", "mean"), [(1, 0.01), (30, 0.5), (400, 0.003), (400, 0.9)])
@pytest.mark.parametrize("rate", [0.2, 1e-4])
def test_the_false_alarm_rate_holds_against_the_binomial_law(trials, mean, rate):
    totals = np.arange(trials + 1)
    alarms = [not compare_means(k, trials, mean, false_alarm=rate).consistent for k in totals]
    assert binom.pmf(totals, trials, mean)[alarms].sum() <= rate
    assert any(alarms) or trials == 1


def test_an_impossible_outcome_is_inconsistent():
    assert compare_means([0, 9], 9, [0, 1]).consistent
    outcome = compare_means([0, 8], 9, [0, 1])
    assert not outcome.consistent and outcome.worst == 1


@pytest.mark.parametrize("given", [(3, 2, 0.5), (0, 0, 0.5), (1, 2, 1.5), ([], 2, 0.5)])
def test_a_test_that_could_not_fail_is_refused(given):
    with pytest.raises(InvalidArgument):
        compare_means(*given)
