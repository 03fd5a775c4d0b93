import math
from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from theorems.logic.errors import InvalidArgument
from verify.algorithms.significance import compare_means
from verify.graphs import kronecker
from verify.graphs.erdos_renyi import _unrank, gnm, gnp
from verify.graphs.kronecker import kronecker_power, quadrant_descent, sample_kronecker
from verify.graphs.small_world import ring_lattice, small_world

SKEWED = [[0.9, 0.5], [0.5, 0.1]]
NOTES = [[1, 0.5], [0.5, 0]]


def edge_set(graph):
    return frozenset(map(tuple, graph.edges.tolist()))


def dense_power(initiator, power):
    return reduce(np.kron, [np.array(initiator, float)] * power, np.ones((1, 1)))


def cell_counts(sampler, trials):
    rng = np.random.default_rng(5)
    graphs = [sampler(rng) for _ in range(trials)]
    counts = np.zeros((graphs[0].order,) * 2)
    np.add.at(counts, tuple(np.concatenate([graph.edges for graph in graphs]).T), 1)
    return counts


def follows(law, sampler, trials=6000):
    """Whether whole graphs, not just single edges, come with these probabilities."""
    rng = np.random.default_rng(3)
    seen = Counter(edge_set(sampler(rng)) for _ in range(trials))
    totals = [seen[graph] for graph in law]
    return sum(totals) == trials and compare_means(totals, trials, list(law.values())).consistent


def independent_law(chances):
    return {
        frozenset(chosen): math.prod(p if e in chosen else 1 - p for e, p in chances.items())
        for size in range(len(chances) + 1)
        for chosen in combinations(chances, size)
    }


@pytest.mark.parametrize(
    "graph",
    [
        gnp(700, 0.2, seed=1),
        gnp(2**31, 1e-15, seed=1),
        gnm(2**31, 500, seed=1),
        gnm(30, 430, seed=1),
        small_world(9, 1, 3, seed=1),
        small_world(500, 0.5, 4, seed=1),
        sample_kronecker(SKEWED, 13, seed=1),
        sample_kronecker([[0.3, 0.4], [0.4, 0.2]], 31, seed=1),
        quadrant_descent(SKEWED, 9, seed=1),
    ],
)
def test_samples_are_simple(graph):
    u, v = graph.edges.T
    assert len(edge_set(graph)) == len(u) > 0
    assert 0 <= u.min() and (u < v).all() and int(v.max()) < graph.order


def test_unranking_is_exact_at_the_ends_of_rows():
    pairs = [(u, v) for v in (1, 2, 3, 94906267, 2**31 - 1) for u in (0, v - 1)]
    ranks = np.array([v * (v - 1) // 2 + u for u, v in pairs])
    assert list(map(tuple, _unrank(ranks).tolist())) == pairs


def test_extreme_parameters():
    assert edge_set(gnp(300, 1)) == edge_set(gnm(300, 44850)) == set(combinations(range(300), 2))
    for empty in gnp(9, 0), gnp(1, 1), gnp(2**31, 5e-324), gnm(1, 0), gnm(9, 0):
        assert empty.edges.shape == (0, 2)
    assert len(sample_kronecker(np.zeros((2, 2)), 20).edges) == 0
    assert sample_kronecker(SKEWED, 0, directed=True).edges.tolist() == [[0, 0]]
    assert len(small_world(5, 1).edges) == 10


def test_a_seed_fixes_the_sample():
    for model in gnp, small_world:
        assert edge_set(model(50, 0.3, seed=1)) == edge_set(model(50, 0.3, seed=1))
        assert edge_set(model(50, 0.3, seed=1)) != edge_set(model(50, 0.3, seed=2))


def test_gnp_has_independent_edges():
    law = independent_law(dict.fromkeys(combinations(range(4), 2), 0.3))
    assert follows(law, lambda rng: gnp(4, Fraction(3, 10), seed=rng))
    assert not follows(law, lambda rng: gnp(4, 0.4, seed=rng))


def test_gnp_across_blocks():
    assert compare_means(len(gnp(3000, 0.1, seed=2).edges), math.comb(3000, 2), 0.1).consistent


def test_gnm_is_uniform():
    graphs = combinations(combinations(range(8), 2), 1)
    assert follows(dict.fromkeys(map(frozenset, graphs), 1 / 28), lambda rng: gnm(8, 1, seed=rng))
    graphs = combinations(combinations(range(4), 2), 3)
    assert follows(dict.fromkeys(map(frozenset, graphs), 1 / 20), lambda rng: gnm(4, 3, seed=rng))


def test_ring_lattice_is_the_circulant():
    assert nx.utils.graphs_equal(ring_lattice(11, 3).networkx(), nx.circulant_graph(11, [1, 2, 3]))
    assert edge_set(small_world(11, 0, 3)) == edge_set(ring_lattice(11, 3))


def test_rewiring_has_the_law_of_watts_and_strogatz():
    def law(edges, u):
        if u == 4:
            return Counter({frozenset(edges): 1.0})
        free = [e for w in range(4) if w != u and (e := (min(u, w), max(u, w))) not in edges]
        own = tuple(sorted((u, (u + 1) % 4)))
        moves = [(edges - {own} | {e}, 0.6 / len(free)) for e in free]
        total = Counter()
        for after, chance in [*moves, (edges, 0.4 if free else 1)]:
            total.update({graph: chance * p for graph, p in law(after, u + 1).items()})
        return total

    ring = set(edge_set(ring_lattice(4, 1)))
    assert follows(law(ring, 0), lambda rng: small_world(4, 0.6, 1, seed=rng))


@pytest.mark.parametrize("power", range(6))
def test_deterministic_powers(power, monkeypatch):
    monkeypatch.setattr(kronecker, "_BLOCK", 100)
    path = [[1, 1, 0], [1, 1, 1], [0, 1, 0]]
    cells = dense_power(path, power)
    assert kronecker_power(path, power, directed=True).edges.tolist() == np.argwhere(cells).tolist()
    assert kronecker_power(path, power).edges.tolist() == np.argwhere(np.triu(cells, 1)).tolist()


@pytest.mark.parametrize(
    ("initiator", "power", "directed"),
    [
        (SKEWED, 6, False),
        (NOTES, 5, True),  # Many cells sit exactly on the line between light and heavy.
        ([[0.99, 0.7], [0.2, 0.4]], 5, True),
        ([[0.8, 0.1, 0.6], [0.1, 0.0, 0.5], [0.6, 0.5, 1.0]], 3, False),
    ],
)
def test_exact_sampler_gives_each_cell_its_probability(initiator, power, directed):
    cells = dense_power(initiator, power)
    cells = cells if directed else np.triu(cells, 1)
    counts = cell_counts(
        lambda rng: sample_kronecker(initiator, power, directed=directed, seed=rng), 2000
    )
    assert compare_means(counts, 2000, cells).consistent
    # Pooled, the light cells would show a missing correction of a few per cent.
    light = (0.05 < cells) & (cells <= 1 / 8)
    assert compare_means(counts[light].sum(), 2000 * light.sum(), cells[light].mean()).consistent


def test_only_the_exact_sampler_has_independent_cells():
    initiator = np.array([[0.12, 0.6], [0.1, 0.9]])
    law = independent_law(dict(np.ndenumerate(initiator)))
    assert follows(law, lambda rng: sample_kronecker(initiator, 1, directed=True, seed=rng))
    assert not follows(law, lambda rng: quadrant_descent(initiator, 1, directed=True, seed=rng))


def test_exact_sampler_at_size():
    graph = sample_kronecker([[0.9, 0.6], [0.6, 0.22]], 17, seed=4)
    pairs = math.comb(graph.order, 2)
    assert compare_means(len(graph.edges), pairs, (2.32**17 - 1.12**17) / 2 / pairs).consistent


def test_descent_has_its_own_marginals():
    counts = cell_counts(lambda rng: quadrant_descent(NOTES, 1, directed=True, seed=rng), 4000)
    assert compare_means(counts, 4000, [[5 / 6, 7 / 12], [7 / 12, 0]]).consistent
    assert len(quadrant_descent(np.ones((2, 2)), 6, directed=True, seed=0).edges) == 4096


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gnp(5, 1.5), "probability"),
        (lambda: gnp(5, math.nan), "probability"),
        (lambda: gnp(5, "0.5"), "probability"),
        (lambda: gnp(0, 0.5), "n must be"),
        (lambda: gnp(2.5, 0.5), "n must be"),
        (lambda: gnp(5, 0.5, seed=-1), "seed"),
        (lambda: gnp(10**9, 0.5), "too large"),
        (lambda: gnm(4, 7), "do not fit"),
        (lambda: gnm(10**9, 10**12), "too large"),
        (lambda: ring_lattice(4, 2), "over 4 vertices"),
        (lambda: small_world(10**9, 0.1), "too large"),
        (lambda: sample_kronecker([[1.1, 0], [0, 1]], 2), "not a probability"),
        (lambda: sample_kronecker([[1, 0], [0]], 2), "square"),
        (lambda: sample_kronecker([[1, 0.5], [0, 1]], 2), "not symmetric"),
        (lambda: sample_kronecker(np.ones((2, 2)), 25), "too large"),
        (lambda: sample_kronecker(np.eye(3) / 3, 25), "too many"),
        (lambda: kronecker_power(SKEWED, 2), "zeros and ones"),
        (lambda: sample_kronecker(SKEWED, 2, directed=True).sparse(), "undirected"),
    ],
)
def test_impossible_parameters(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call()
