"""Evidence for ``theorems.kronecker_edges``."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator
from numpy.typing import NDArray

from theorems.foundations.kronecker import kronecker_power
from theorems.foundations.random_graphs import over_cells, over_graphs
from theorems.kronecker_edges import (
    above_diagonal,
    cells_are_probabilities,
    entries,
    expected_arcs,
    expected_arcs_without_loops,
    expected_simple_edges,
    expected_undirected_edges,
    variance_of_arcs,
)
from theorems.logic.notation import equal
from theorems.logic.sorts import INT, MATRIX
from theorems.logic.terms import Term, Variable
from verify.algorithms.significance import compare_means
from verify.engine.reference import evaluate
from verify.evidence import Verifier, generated, instead, listed, without
from verify.evidence.outcomes import ENUMERATION, HALF, SMALL, THIRD, Sampler, initiators, power_of
from verify.graphs.kronecker import sample_kronecker

V = VERIFIER = Verifier(implementations=ENUMERATION)


# Every outcome -----------------------------------------------------------------------------------

grid = listed(
    "the initiators of order 2 with entries 0, 1/3 and 1, at power 1",
    r=[2],
    m=[1],
    Theta=[[[a, b], [c, d]] for a, b, c, d in product((0, THIRD, 1), repeat=4)],
)
deeper = listed(
    "chosen initiators, up to 8 vertices",
    [
        {"r": 2, "m": 2, "Theta": SMALL},
        {"r": 2, "m": 3, "Theta": [[1, 0], [0, THIRD]]},
        {"r": 2, "m": 2, "Theta": [[THIRD, HALF], [0, 1]]},
        {"r": 3, "m": 1, "Theta": [[HALF, THIRD, 1], [THIRD, 0, HALF], [1, HALF, THIRD]]},
        {"r": 1, "m": 9, "Theta": [[HALF]]},
    ],
)
directed = generated(
    "initiators of order 1 or 2, at power 0 or 1",
    r=st.integers(1, 2),
    m=st.integers(0, 1),
    Theta=initiators,
)
mirrored = generated(
    "symmetric initiators of order 2, to power 2",
    r=2,
    m=st.integers(0, 2),
    Theta=initiators(2, symmetric=True),
)

V.test(
    (expected_arcs, expected_arcs_without_loops, expected_undirected_edges, variance_of_arcs),
    deeper,
    grid,
    directed.scaled(0.5),
)
V.test(expected_simple_edges, deeper, grid, mirrored.scaled(0.5))
V.test(
    cells_are_probabilities,
    generated(
        "initiators of order 1 to 3, to power 2",
        r=st.integers(1, 3),
        m=st.integers(0, 2),
        Theta=initiators,
    ).scaled(0.5),
)


@V.check(
    "kronecker-edges",
    "The enumeration behind these tests agrees with the logic's own sum over all coins",
    generated("matrices of order 1 to 3", n=st.integers(1, 3), P=lambda n: initiators(n)).scaled(
        0.1
    ),
)
def _(**values: Any) -> bool:
    n, P = Variable("n", INT), Variable("P", MATRIX)
    means = (
        over(n, P, lambda X: (entries(n, X) + X(0, n - 1)) ** 2)
        for over in (over_cells, over_graphs)
    )
    return all(
        evaluate(mean, values) == evaluate(mean, values, implementations=ENUMERATION)
        for mean in means
    )


def simple_edges(r: Term, Theta: Term, m: Term) -> Term:
    return over_graphs(r**m, kronecker_power(r, Theta, m), lambda A: above_diagonal(r**m, A))


def variance(r: Term, Theta: Term, m: Term) -> Term:
    mean = entries(r, Theta) ** m
    return over_cells(r**m, kronecker_power(r, Theta, m), lambda X: (entries(r**m, X) - mean) ** 2)


V.refute(
    expected_simple_edges,
    "The power of the initiator's sum counts the edges of the simple graph",
    instead(lambda r, Theta, m: equal(simple_edges(r, Theta, m), entries(r, Theta) ** m)),
)
V.refute(
    expected_simple_edges,
    "Half of that power counts them",
    instead(lambda r, Theta, m: equal(simple_edges(r, Theta, m), entries(r, Theta) ** m / 2)),
)
V.refute(
    expected_undirected_edges, "The initiator need not be symmetric", without("symmetric"), grid
)
V.refute(
    variance_of_arcs,
    "The variance equals the mean, as for a Poisson count",
    instead(lambda r, Theta, m: equal(variance(r, Theta, m), entries(r, Theta) ** m)),
)

# Samples -----------------------------------------------------------------------------------------

SAMPLES = 1500
SKEWED = np.array([[0.9, 0.6], [0.4, 0.2]])
LARGE: list[tuple[Any, int]] = [
    (SKEWED, 16),
    ([[0.9, 0.5], [0.5, 0.1]], 17),
    ([[0.9, 0.5, 0.1], [0.5, 0.6, 0.3], [0.1, 0.3, 0.2]], 10),
]


def moments(initiator: Any, power: int) -> tuple[float, float]:
    """The proved mean and variance of the number of arcs."""
    mean = np.sum(initiator) ** power
    return mean, mean - np.square(initiator).sum() ** power


def arc_counts(sampler: Sampler) -> NDArray[np.int64]:
    return np.array([len(sampler().edges) for _ in range(SAMPLES)])


def against_the_moments(counts: NDArray[np.int64], power: int) -> Iterator[Any]:
    """Compare counts of arcs with those of the model of SKEWED."""
    cells, (mean, spread) = power_of(SKEWED, power).ravel(), moments(SKEWED, power)
    yield (
        "the mean number of arcs",
        compare_means(counts.sum(), SAMPLES * len(cells), mean / len(cells)),
    )
    # The test needs bounded variables, so a deviation counts up to three standard deviations.
    capped = np.minimum((np.arange(len(cells) + 1) - mean) ** 2 / (9 * spread), 1)
    law = reduce(np.convolve, np.column_stack([1 - cells, cells]))
    yield (
        "the variance of the number of arcs",
        compare_means(capped[counts].sum(), SAMPLES, law @ capped),
    )
    yield (
        f"In {SAMPLES:,} graphs of order {2**power}, the arcs had mean {counts.mean():.2f} and "
        f"variance {counts.var():.2f}. The exact values are {mean:.2f} and {spread:.2f}. "
        f"Deviations are capped at three standard deviations for the test, which makes the exact "
        f"variance {9 * spread * law @ capped:.2f}."
    )


@V.check("kronecker-edges", "Sampled graphs have the exact mean and variance")
def _(rng: Generator) -> Iterator[Any]:
    counts = arc_counts(partial(sample_kronecker, SKEWED, 4, directed=True, seed=rng))
    yield from against_the_moments(counts, 4)


@V.check("kronecker-edges", "Graphs of 59,049 to 131,072 vertices have the expected counts")
def _(rng: Generator) -> Iterator[Any]:
    for initiator, power in LARGE:
        n, arcs, loops = (
            len(initiator) ** power,
            np.sum(initiator) ** power,
            np.trace(initiator) ** power,
        )
        sample = sample_kronecker(initiator, power, directed=True, seed=rng).edges
        yield f"arcs at order {n:,}", compare_means(len(sample), n * n, arcs / (n * n))
        yield f"loops at order {n:,}", compare_means(np.equal(*sample.T).sum(), n, loops / n)
        if np.array_equal(initiator, np.transpose(initiator)):
            edges, pairs = len(sample_kronecker(initiator, power, seed=rng).edges), n * (n - 1) // 2
            yield (
                f"simple edges at order {n:,}",
                compare_means(edges, pairs, (arcs - loops) / 2 / pairs),
            )


@V.refutation("kronecker-edges", "A sampler whose initiator is 2% too large passes the same test")
def _(rng: Generator) -> Iterator[Any]:
    wrong = partial(sample_kronecker, 1.02 * SKEWED, 4, directed=True, seed=rng)
    yield from against_the_moments(arc_counts(wrong), 4)


@V.refutation("kronecker-edges", "A sampler that uses one random number for each row passes")
def _(rng: Generator) -> Iterator[Any]:
    shared = rng.random((SAMPLES, 16, 1))
    yield from against_the_moments((shared < power_of(SKEWED, 4)).sum(axis=(1, 2)), 4)


@V.figure(
    "The arcs of one sample at each power, for the initiator with rows (0.9, 0.6), (0.4, 0.2)"
)
def arcs_by_power(axes: Any, rng: Generator) -> None:
    powers = range(2, 17)
    arcs = [len(sample_kronecker(SKEWED, power, directed=True, seed=rng).edges) for power in powers]
    axes.plot(powers, [moments(SKEWED, power)[0] for power in powers], label="expected")
    axes.plot(powers, arcs, "o", markersize=4, label="sampled")
    axes.set(xlabel="power m", ylabel="arcs", yscale="log")
    axes.legend()
