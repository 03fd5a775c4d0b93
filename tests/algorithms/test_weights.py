import math
from collections import Counter
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import csr_array

from theorems.logic.errors import InvalidArgument
from verify.algorithms.feasibility import Infeasible, Solution, solve_feasibility
from verify.algorithms.flow import unit_flow
from verify.algorithms.weights import Learner, multiplicative_weights


def test_a_run_worked_out_on_paper():
    play = multiplicative_weights([[1, 0], [Fraction(1, 2), 1]], 1)
    assert play.weights.tolist() == [[1, 1], [2, 1], [3, 2]]
    assert play.gain == Fraction(1, 2) + Fraction(2, 3)
    assert multiplicative_weights(np.empty((0, 3)), Fraction(1, 2)).gain == 0


def test_floats_follow_the_exact_run():
    values = np.random.default_rng(1).integers(2, size=(200, 5))
    exact, floating = (multiplicative_weights(values, e) for e in (Fraction(1, 4), 0.25))
    assert floating.distributions == pytest.approx(exact.distributions.astype(float))


def test_an_expert_far_behind_catches_up():
    play = multiplicative_weights([[1, 0]] * 2000 + [[0, 1]] * 2001, 1.0)
    assert play.distributions[-1] == pytest.approx([0.5, 0.5])


def simplex_oracle(A):
    def oracle(p):
        costs = p @ A
        return np.eye(A.shape[1])[costs.argmin()] if costs.min() <= 1 else None

    return oracle


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("form", [np.array, csr_array])
def test_feasibility_against_linear_programming(seed, form):
    A = np.random.default_rng(seed).random((12, 7))
    # The least t with A x <= t on the simplex.
    least = linprog([0] * 7 + [1], np.c_[A, -np.ones(12)], np.zeros(12), [[1] * 7 + [0]], [1]).fun
    loose, tight = A / least * 0.999, A / least * 1.25
    found = solve_feasibility(form(loose), simplex_oracle(loose), loose.max(), 0.1)
    assert isinstance(found, Solution) and 1 + found.violation <= Fraction(11, 9)
    exact = np.vectorize(Fraction)
    assert found.violation == (exact(loose) @ exact(found.point)).max() - 1
    refuted = solve_feasibility(form(tight), simplex_oracle(tight), tight.max(), 0.1)
    assert isinstance(refuted, Infeasible) and (refuted.weights @ tight).min() > 1


def test_one_plus_epsilon_is_not_reached():
    found = solve_feasibility(np.eye(2), lambda p: [1 / p[0], 0], 2, Fraction(1, 3))
    assert found.rounds == 13 and round(found.violation, 4) == Fraction("0.3486")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Learner(0, 0.1), "experts"),
        (lambda: Learner(2, 0), "epsilon"),
        (lambda: multiplicative_weights([[2, 0]], 0.1), r"\[0, 1\]"),
        (lambda: multiplicative_weights([[math.nan, 0]], 1), "finite"),
        (lambda: solve_feasibility(np.eye(2), lambda p: [0, 0], 1, 1), "epsilon"),
        (lambda: solve_feasibility(np.eye(2), lambda p: [0, 0], 1, 1e-9), "rounds"),
        (lambda: solve_feasibility(np.eye(2), lambda p: [0], 1, 0.1), "shape"),
        (lambda: solve_feasibility(np.eye(2), lambda p: [2, 0], 1, 0.1), "width"),
        (lambda: solve_feasibility(np.eye(2), lambda p: [2, 2], 2, 0.1), "return None"),
        (lambda: unit_flow(nx.path_graph(3), 1, 1), "must differ"),
        (lambda: unit_flow(nx.path_graph(3), 0, 5), "not a vertex"),
    ],
)
def test_impossible_parameters(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call()


def assert_good_flow(graph, s, t, epsilon):
    capacity = Counter(list(graph.to_directed().edges()))
    network = nx.empty_graph(graph, nx.DiGraph)
    network.add_edges_from((u, v, {"capacity": c}) for (u, v), c in capacity.items())
    flow, surplus = unit_flow(graph, s, t, epsilon), Counter()
    for (u, v), amount in flow.amounts.items():
        assert 0 < amount <= capacity[u, v]
        surplus[u] -= amount
        surplus[v] += amount
    assert surplus == Counter({s: -flow.value, t: flow.value})
    assert flow.value <= nx.maximum_flow_value(network, s, t) <= flow.upper_bound
    assert flow.value >= flow.upper_bound * (1 - epsilon) / (1 + epsilon)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("epsilon", [Fraction(9, 10), Fraction(1, 3), Fraction(1, 20)])
def test_flow_against_exact_maximum_flow(directed, epsilon):
    for seed in range(25):
        graph = nx.gnp_random_graph(16, 0.05 + seed / 30, seed=seed, directed=directed)
        assert_good_flow(graph, 0, 1, epsilon)


def test_flow_through_bottlenecks_parallel_edges_and_labels():
    assert_good_flow(nx.barbell_graph(12, 3), 0, 26, Fraction(1, 10))
    assert_good_flow(nx.grid_2d_graph(9, 9), (2, 2), (6, 5), Fraction(1, 500))
    assert_good_flow(nx.MultiGraph(["ab", "ab", "ba", "bc", "bc", "bb"]), "a", "c", Fraction(1, 9))
    assert_good_flow(nx.empty_graph(2), 0, 1, Fraction(1, 10))


def test_a_matrix_keeps_its_directions():
    arc = np.array([[0, 1], [0, 0]])
    assert (unit_flow(arc, 0, 1).value, unit_flow(csr_array(arc), 1, 0).upper_bound) == (1, 0)
