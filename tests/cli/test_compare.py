import networkx as nx
import pytest
from click.testing import CliRunner

from verify.algorithms.comparison import compare_with_models
from verify.cli.main import main
from verify.graphs.kronecker import sample_kronecker
from verify.graphs.small_world import small_world


def test_the_table_starts_with_the_networks_own_figures(tmp_path):
    nx.write_edgelist(nx.petersen_graph(), tmp_path / "g.edges", data=False)
    lines = CliRunner().invoke(main, ["compare", str(tmp_path / "g.edges")]).stdout.splitlines()
    assert [line[18:32].strip() for line in lines[1:8]] == ["10", "15", "3", "0", "10", "2", "1.67"]


def test_each_model_recovers_its_own_parameters():
    ring = compare_with_models(small_world(5000, 0.2, 4, seed=1), sources=0)[2].parameters
    assert ring == {"n": 5000, "p": pytest.approx(0.2, abs=0.02), "reach": 4}
    graph = sample_kronecker([[0.99, 0.55], [0.55, 0.25]], 13, seed=1)
    top, bottom = compare_with_models(graph, sources=0)[3].parameters["initiator"]
    assert [*top, bottom[1]] == pytest.approx([0.99, 0.55, 0.25], abs=0.05)


@pytest.mark.parametrize(("graph", "status"), [("A_", 2), ("B?", 0), ("Bw", 0), ("D~{", 0)])
def test_tiny_empty_and_complete_graphs(graph, status):
    assert CliRunner().invoke(main, ["compare", graph]).exit_code == status
