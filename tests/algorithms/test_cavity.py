from fractions import Fraction
from itertools import product
from math import log, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logsumexp

from theorems.logic.errors import InvalidArgument
from verify.algorithms import sourlas
from verify.algorithms.cavity import belief_propagation, exact_belief_propagation
from verify.algorithms.factor_graphs import factor_graph

TRIANGLE = factor_graph(3, [(0, 1), (1, 2), (2, 0)])
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def forests(draw):
    spins, factors = draw(st.integers(1, 2)), []
    for new in draw(st.lists(st.integers(0, 3), max_size=8)):
        new = min(new, 7 - spins)
        factors.append((draw(st.integers(0, spins - 1)), *range(spins, spins + new)))
        spins += new
    couplings = [draw(st.integers(-2, 2)) for _ in factors]
    return factor_graph(spins, draw(st.permutations(factors))), couplings


def energies(graph, couplings):
    states = list(product((1, -1), repeat=graph.spins))
    terms = list(zip(couplings, graph.factors(), strict=True))
    return np.array(states), [-sum(J * prod(s[i] for i in a) for J, a in terms) for s in states]


@quick
@given(forests())
def test_rational_messages_are_exact_on_forests(forest):
    graph, couplings = forest
    states, energy = energies(graph, couplings)
    weights = np.array([Fraction(3, 2) ** -H for H in energy])
    beliefs = exact_belief_propagation(graph, [Fraction(3, 2) ** J for J in couplings])
    assert beliefs.partition_function == weights.sum()
    assert beliefs.magnetisations == (weights @ states / weights.sum()).tolist()


@quick
@given(forests(), st.sampled_from([0, 0.7, -2, 30, 1e4]), st.sampled_from([0, 0.5]))
def test_float_messages_are_right_on_forests_at_any_temperature(forest, beta, damping):
    graph, couplings = forest
    states, energy = energies(graph, couplings)
    exponents = -beta * np.array(energy)
    beliefs = belief_propagation(graph, couplings, beta, damping=damping)
    assert beliefs.converged
    assert beliefs.log_partition == pytest.approx(logsumexp(exponents), abs=1e-7)
    chances = np.exp(exponents - logsumexp(exponents))
    assert beliefs.marginals == pytest.approx(chances @ (states == 1), abs=1e-7)


def test_bethe_is_not_exact_on_a_triangle():
    assert exact_belief_propagation(TRIANGLE, [3, 3, 3]).partition_function == Fraction(1000, 27)
    assert belief_propagation(TRIANGLE, [1] * 3, log(3)).log_partition == pytest.approx(
        log(1000 / 27)
    )


def test_a_spin_glass_is_not_called_converged_however_heavily_damped():
    graph = sourlas.random_code(300, 2, 5, seed=0)
    couplings = np.random.default_rng(0).normal(size=len(graph))
    for damping in 0, 1 - 1e-13:
        beliefs = belief_propagation(graph, couplings, 5, damping=damping, max_sweeps=50)
        assert (beliefs.converged, beliefs.sweeps) == (False, 50)


@pytest.mark.parametrize(
    ("bits", "arity", "degree"), [(3, 3, 4), (5, 4, 7), (100, 3, 6), (7, 1, 2)]
)
def test_random_codes_have_their_degrees(bits, arity, degree):
    code = sourlas.random_code(bits, arity, degree, direct=0, seed=1)
    assert all(len(set(check)) == arity for check in code.factors())
    assert (degree - np.bincount(code.members)).sum() == bits * degree % arity


@pytest.mark.parametrize("noise", [0, 0.1, 0.9])
def test_decoding_from_no_knowledge(noise):
    code, rng = sourlas.random_code(5000, seed=0), np.random.default_rng(1)
    message = rng.choice([1, -1], 5000)
    received = sourlas.transmit(sourlas.encode(code, message), noise, seed=rng)
    assert (sourlas.decode(code, received, noise).message != message).mean() <= min(noise, 0.02)


def test_without_direct_bits_only_a_guess_starts_the_decoder():
    code = sourlas.random_code(300, direct=0, seed=0)
    received = np.ones(len(code))
    assert not sourlas.decode(code, received, 0.05).message.any()
    assert (sourlas.decode(code, received, 0.05, start=np.full(300, 0.5)).message == 1).all()


@pytest.mark.parametrize(("noise", "overlap"), [(0.05, 0.997), (0.12, 0.954), (0.145, 0)])
def test_population_dynamics_matches_the_known_overlaps(noise, overlap):
    found = sourlas.population_dynamics(noise, size=20_000, sweeps=60, seed=0)
    assert found == pytest.approx(overlap, abs=0.004)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: factor_graph(3, [(0, 1), (1, 3)]), "factor 1 names spin 3"),
        (lambda: factor_graph(3, [(0, -1)]), "names spin -1"),
        (lambda: factor_graph(3, [(0, 2**32)]), "names spin 4294967296"),
        (lambda: factor_graph(3, [(1, 1)]), "spin 1 twice"),
        (lambda: factor_graph(3, [()]), "no spin"),
        (lambda: factor_graph(3, [(0, 1.5)]), "integers"),
        (lambda: factor_graph(3, [0, 1]), "list of spin numbers"),
        (lambda: belief_propagation(TRIANGLE, [1, 1, float("nan")]), "finite"),
        (lambda: belief_propagation(TRIANGLE, [1, 1]), "expected 3 couplings"),
        (lambda: belief_propagation(TRIANGLE, [1] * 3, float("nan")), "beta"),
        (lambda: belief_propagation(TRIANGLE, [1] * 3, damping=1), "damping"),
        (lambda: exact_belief_propagation(TRIANGLE, [1.5] * 3), "Fractions"),
        (
            lambda: exact_belief_propagation(factor_graph(2, [(0,), (0, 1), (0, 1)]), [2] * 3),
            "forest",
        ),
        (lambda: sourlas.encode(TRIANGLE, [0, 1, 1]), "1 or -1"),
        (lambda: sourlas.transmit([1], 1.5), "noise"),
        (lambda: sourlas.random_code(2), "bits"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call()
