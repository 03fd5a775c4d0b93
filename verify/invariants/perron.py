"""A sound enclosure of the largest adjacency eigenvalue of a large sparse graph.

Iteration only proposes vectors. The lower bound is a Rayleigh quotient, and the upper bound is the
Collatz-Wielandt ratio of a positive vector: docs/large-graphs.md derives their rounding errors.
"""

from __future__ import annotations

import math
from contextlib import suppress
from itertools import count

import numpy as np
from scipy.sparse.linalg import ArpackError, LinearOperator, cg, eigsh

from verify.arithmetic.enclosures import ROUNDOFF, Floats
from verify.arithmetic.partial import seconds_left
from verify.invariants.bits import Ints
from verify.invariants.exact_counts import component_labels
from verify.invariants.graph import Graph


class _Spent(Exception):
    """The allowance of products is used up."""


def _edge_products(graph: Graph) -> Ints:
    u, v = graph.edges.T
    return graph.degrees[u] * graph.degrees[v]


def attained_square(graph: Graph) -> int | None:
    """lambda1 squared, if a regular or semiregular component attains the bound max d(u) d(v)."""
    if not graph.size:
        return 0
    products = _edge_products(graph)
    labels = component_labels(graph)[graph.edges[:, 0]]
    lesser = np.bincount(labels[products < products.max()], minlength=labels.max() + 1)
    return None if lesser[labels].all() else int(products.max())


def enclose_spectral_radius(graph: Graph, products: int = 150) -> tuple[float, float]:
    """Two floats around lambda1 of a graph with an edge.

    Each iteration multiplies the matrix by at most ``products`` vectors.

    >>> low, high = enclose_spectral_radius(Graph("E?~w"))
    >>> low < (1 + 33**0.5) / 2 < high < low + 1e-8
    True
    """
    matrix, reserve = graph.sparse, seconds_left() / 5
    slack = 1 + 4 * (int(graph.degrees.max()) + 8) * ROUNDOFF
    vector, residual = _leading_vector(graph, _limited(graph, 0, products, seconds_left() * 0.6))
    # Entries are 0 or at least 2^-200, so nothing underflows; fsum rounds once.
    vector = np.where(vector > 2.0**-200, vector, 0)
    low = math.fsum((matrix @ vector * vector).tolist()) / math.fsum((vector**2).tolist()) / slack
    high = math.sqrt(_edge_products(graph).max()) * slack
    shifts = {
        min(low * (1 + excess) + residual, (low + high) / 2) for excess in (1e-10, 1e-6, 1e-2)
    }
    for shift in sorted(shifts):
        # Where the shift exceeds lambda1, (shift - A) x = 1 has a positive solution: A x < shift x.
        with suppress(_Spent), np.errstate(all="ignore"):
            shifted = _limited(graph, shift, products, reserve)
            x = cg(-shifted, np.ones(graph.order), rtol=0, atol=0.5)[0]
            if 2.0**-200 < x.min() and x.max() < 2.0**200:
                high = min(high, float((matrix @ x / x).max()) * slack)
        if high <= shift * slack:
            break
    return max(low, math.sqrt(graph.degrees.max()) / slack), high


def _limited(graph: Graph, shift: float, products: int, reserve: float) -> LinearOperator:
    """A - shift, which stops the iteration after so many products, or when time runs short."""
    made = count(1)

    def multiply(x: Floats) -> Floats:
        if next(made) > products or seconds_left() < reserve:
            raise _Spent
        return graph.sparse @ x - shift * x if shift else graph.sparse @ x

    return LinearOperator(graph.sparse.shape, multiply, dtype=float)


def _leading_vector(graph: Graph, operator: LinearOperator) -> tuple[Floats, float]:
    """An approximate Perron vector of unit length, and the size of its residual."""
    vector = np.sqrt(graph.degrees / (2 * graph.size))
    with suppress(_Spent, ArpackError):
        for tolerance in (1e-2, 1e-4, 1e-7, 1e-12):
            found = eigsh(
                operator, 1, which="LA", v0=vector, ncv=min(12, graph.order), tol=tolerance
            )
            vector = np.abs(found[1][:, 0])
    image = graph.sparse @ vector
    return vector, float(np.linalg.norm(image - (vector @ image) * vector))
