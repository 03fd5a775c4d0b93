from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theorems.logic.errors import InvalidArgument
from verify.graphs import catalogue, families
from verify.graphs.batch import SparseGraph
from verify.graphs.convert import as_graph, to_networkx
from verify.graphs.graph6 import LOOPS, decode, decode_lines, encode, encode_lines


@pytest.mark.parametrize("order", [1, 2, 3, 4, 8, 15, 16, 17, 32, 62, 63, 64, 65, 130])
def test_both_formats_agree_with_networkx(order):
    for seed, density in enumerate([0, 0.05, 0.5, 1]):
        graph = nx.gnp_random_graph(order, density, seed=seed)
        edges = sorted(map(list, graph.edges))
        for text in (nx.to_graph6_bytes(graph), nx.to_sparse6_bytes(graph)):
            assert (decode(text).order, decode(text).edges().tolist()) == (order, edges)
        assert encode_lines(as_graph(graph)) == nx.to_graph6_bytes(graph, header=False)
        sparse6 = encode(SparseGraph.from_edges(order, edges))[0]
        assert nx.utils.graphs_equal(nx.from_sparse6_bytes(sparse6.encode()), graph)


@pytest.mark.parametrize("order", [2, 4, 8, 16])
def test_sparse6_padding_adds_no_loop(order):
    for u in range(order - 2):
        for extra in ([], [(0, 1)], [(0, 1), (0, 2), (1, 2)]):
            graph, changes = SparseGraph.from_edges(order, [(u, order - 2), *extra]), Counter()
            assert decode(encode(graph)[0], changes).edges().tolist() == graph.edges().tolist()
            assert not changes


@pytest.mark.parametrize("order", [5000, 300_000])
def test_a_large_graph_goes_there_and_back(order):
    cycle = families.cycle(order)
    again = decode(encode(cycle)[0])
    assert isinstance(again, SparseGraph)
    assert np.array_equal(again.edges(), cycle.edges())


def test_the_edge_cases_of_the_formats():
    changes = Counter()
    assert decode("?").order == 0
    assert decode("@").order == 1
    assert encode(decode(":CcJ")) == ["Cw"]
    assert decode(":CcN", changes).order == 4
    assert changes == {LOOPS: 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("C", "length 2"),
        ("Bw?", "length 3"),
        ("~", "ends before"),
        ("B!", "'!'"),
        ("B w", "' '"),
        ("Bé", "'é'"),
        ("Bx", "bits past"),
        (":", "ends before"),
        (";Cc", "incremental sparse6"),
        ("&BP_", "digraph6"),
        (":~~~~~~~~", "limit"),
        ("Bw\nBw", "got 2"),
        ("", "got 0"),
    ],
)
def test_a_malformed_string_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidArgument, match=cause):
        decode(text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*b"?@ABC~:_w\n\r >!\xff", *b">>graph6<<"]), max_size=12))
def test_any_bytes_give_simple_graphs_or_a_clear_error(values):
    try:
        found = list(decode_lines(bytes(values), Counter()))
    except InvalidArgument as error:
        assert str(error).startswith("line ")
        return
    for graphs in found:
        assert graphs.edges().max(initial=-1) < max(graphs.order, 0) or not graphs.order


def test_the_catalogue_has_the_published_counts_and_no_repeats():
    counts = [len(set(encode(catalogue.graphs(order)))) for order in range(1, 10)]
    assert counts == [1, 2, 4, 11, 34, 156, 1044, 12346, 274668]


def test_the_catalogue_is_the_atlas():
    def key(graph):
        spectrum = np.linalg.eigvalsh(nx.to_numpy_array(graph)).round(6) + 0.0
        return tuple(spectrum), tuple(sorted(degree for _, degree in graph.degree))

    batches = [catalogue.graphs(order) for order in range(1, 8)]
    ours = [to_networkx(batch, index) for batch in batches for index in range(len(batch))]
    assert Counter(map(key, ours)) == Counter(map(key, nx.graph_atlas_g()[1:]))
