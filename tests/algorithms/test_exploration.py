from itertools import combinations, compress, product

import networkx as nx
import numpy as np
import pytest

from theorems.logic.errors import InvalidArgument
from verify.algorithms.exploration import exploration


@pytest.mark.parametrize("p", [0, 0.3, 1])
def test_the_laws_are_those_of_all_graphs_on_five_vertices(p):
    pairs, component, distance = list(combinations(range(5), 2)), np.zeros(6), np.zeros(6)
    for present in product((0, 1), repeat=len(pairs)):
        graph = nx.empty_graph(5)
        graph.add_edges_from(compress(pairs, present))
        chance = p ** sum(present) * (1 - p) ** present.count(0)
        lengths = nx.single_source_shortest_path_length(graph, 0)
        component[len(lengths)] += chance
        if 1 in lengths:
            distance[lengths[1]] += chance
    found = exploration(5, p)
    assert found.component == pytest.approx(component)
    assert found.distance == pytest.approx(distance)


@pytest.mark.parametrize(("n", "p"), [(1, 0.5), (201, 0.5), (5, 1.5)])
def test_impossible_parameters_are_refused(n, p):
    with pytest.raises(InvalidArgument):
        exploration(n, p)
