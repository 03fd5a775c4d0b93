"""Belief propagation, or the replica-symmetric cavity method, on factors that multiply spins."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument
from verify.algorithms.factor_graphs import FactorGraph
from verify.algorithms.messages import bethe_terms, sweep
from verify.graphs.parameters import as_weights, between, whole

_SAFE_LOG_ODDS = 340  # A product of two such odds is still a normal float.


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Where belief propagation stopped.

    Attributes
    ----------
    fields
        The field h_i on each spin: its estimated odds of -1 against +1 are exp(-2 h_i).
    biases
        The field that each factor sends each of its spins, in the order of ``graph.members``.
    converged
        Whether no message was due to move by more than the tolerance in the last sweep, whatever
        the damping. On a graph with cycles even a fixed point is only an approximation.
    residual
        The largest such move, relative to the message's odds.
    """

    graph: FactorGraph
    couplings: NDArray[np.float64]
    beta: float
    fields: NDArray[np.float64]
    biases: NDArray[np.float64]
    converged: bool
    sweeps: int
    residual: float

    @property
    def magnetisations(self) -> NDArray[np.float64]:
        """The estimate of each spin's mean."""
        return np.tanh(self.fields)

    @property
    def marginals(self) -> NDArray[np.float64]:
        """The estimate of each spin's probability of being +1."""
        return np.exp(-np.logaddexp(0, -2 * self.fields))

    @cached_property
    def log_partition(self) -> float:
        """Bethe's estimate of ln Z."""
        strengths = self.beta * self.couplings
        odds = -2 * strengths, -2 * self.biases, -2 * self.fields
        terms = bethe_terms(self.graph.starts, self.graph.members, *odds, True)
        return float(strengths.sum() + terms.sum())

    @property
    def free_energy(self) -> float:
        """Bethe's free energy, -ln Z / beta."""
        return -self.log_partition / self.beta if self.beta else -inf


@dataclass(frozen=True)
class ExactBeliefs:
    """A fixed point in Fractions. ``cavities`` are the m_(i->a), in the order of ``members``."""

    magnetisations: list[Fraction]
    cavities: list[Fraction]
    partition_function: Fraction


def belief_propagation(
    graph: FactorGraph,
    couplings: Any,
    beta: float = 1.0,
    *,
    start: Any = None,
    damping: float = 0.0,
    tolerance: float = 1e-10,
    max_sweeps: int = 1000,
) -> Beliefs:
    """Estimate the marginals and the free energy of exp(-beta H) / Z. Exact on a forest.

    A sweep takes time linear in the sum of the arities.

    Parameters
    ----------
    graph, couplings
        The factors, from `verify.algorithms.factor_graphs.factor_graph`, and the J_a of each.
    beta
        The inverse temperature: any finite number.
    start
        A guess in [-1, 1] for each spin, to which the first messages lean. By default they are
        zero, and then stay zero unless some factor has arity 1.
    damping
        The share, in [0, 1), of its old field that a message keeps.
    tolerance
        The relative change in a message's odds that counts as none.

    Examples
    --------
    >>> from verify.algorithms.factor_graphs import factor_graph
    >>> beliefs = belief_propagation(factor_graph(2, [(0,), (0, 1)]), [1, -2], beta=1000)
    >>> beliefs.converged, beliefs.magnetisations.tolist(), round(beliefs.free_energy, 9)
    (True, [1.0, -1.0], -3.0)
    """
    _require_graph(graph)
    couplings = as_weights(couplings, len(graph), "couplings").astype(np.float64)
    between("beta", beta, -1e100, 1e100)
    between("the largest coupling", np.abs(couplings).max(initial=0), 0, 1e100)
    between("damping", damping, 0, np.nextafter(1, 0), "in [0, 1)")
    between("tolerance", tolerance, 0, 1)
    whole("max_sweeps", max_sweeps, 1)
    odds = -2 * float(beta) * couplings
    # No message is stronger than its factor, so these bounds hold in every sweep.
    strongest = np.repeat(np.abs(odds), graph.arities)
    logs = bool(np.bincount(graph.members, strongest).max(initial=0) > _SAFE_LOG_ODDS)
    messages = np.zeros_like(strongest)
    if start is not None:
        guess = as_weights(start, graph.spins, "guesses").astype(np.float64)
        between("the largest guess", np.abs(guess).max(), 0, 1)
        messages -= strongest * guess[graph.members]
    beliefs = np.bincount(graph.members, messages, graph.spins).astype(np.float64)
    if not logs:
        odds, messages, beliefs = np.exp(odds), np.exp(messages), np.exp(beliefs)
    state = graph.starts, graph.members, odds, messages, beliefs
    scratch = np.empty((2, graph.arities.max(initial=1)))
    residual, sweeps = inf, 0
    while residual > tolerance and sweeps < max_sweeps:
        residual = sweep(*state, scratch, float(damping), logs)
        sweeps += 1
    biases = (messages if logs else np.log(messages)) / -2
    fields = np.bincount(graph.members, biases, graph.spins).astype(np.float64)
    converged = bool(residual <= tolerance)
    return Beliefs(graph, couplings, float(beta), fields, biases, converged, sweeps, residual)


def exact_belief_propagation(graph: FactorGraph, weights: Any) -> ExactBeliefs:
    """The same equations in rational arithmetic, to their fixed point.

    Parameters
    ----------
    graph
        A forest; or a graph with no factor of arity 1, where zero messages are a fixed point.
        Elsewhere the fixed point is in general irrational.
    weights
        exp(beta J_a) for each factor, as a positive integer or Fraction.

    Examples
    --------
    >>> from verify.algorithms.factor_graphs import factor_graph
    >>> graph = factor_graph(4, [(0, 1, 2), (0,), (1,), (3,), (2, 3)])
    >>> exact_belief_propagation(graph, [3, 3, 3, 3, Fraction(1, 3)]).partition_function
    Fraction(33616, 243)
    """
    _require_graph(graph)
    given = as_weights(weights, len(graph))
    if given.dtype.kind == "f" or (given <= 0).any():
        raise InvalidArgument("exact weights exp(beta J) are positive integers or Fractions")
    if 1 in graph.arities and not graph.is_forest():
        raise InvalidArgument("exact messages need a forest, or no factor of arity 1")
    odds = np.array([Fraction(1, weight**2) for weight in given.tolist()], object)
    messages, beliefs = np.full(len(graph.members), Fraction(1)), np.full(graph.spins, Fraction(1))
    state = graph.starts, graph.members, odds, messages, beliefs
    scratch = np.empty((2, graph.arities.max(initial=1)), object)
    while sweep.py_func(*state, scratch, 0, False):
        pass
    cavities = beliefs[graph.members] / messages
    return ExactBeliefs(
        ((1 - beliefs) / (1 + beliefs)).tolist(),
        ((1 - cavities) / (1 + cavities)).tolist(),
        prod([*bethe_terms.py_func(*state, False), *given.tolist()], start=Fraction(1)),
    )


def _require_graph(graph: object) -> None:
    if not isinstance(graph, FactorGraph):
        raise InvalidArgument(f"expected factor_graph(spins, factors), got {type(graph).__name__}")
