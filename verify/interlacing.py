"""Evidence for ``theorems.interlacing``."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from theorems.foundations.submatrices import submatrix
from theorems.foundations.vectors import norm_squared, quadratic
from theorems.interlacing import (
    cauchy_interlacing,
    clique_bounds_eigenvalue,
    clique_needs_colours,
    rayleigh_quotient_is_attained,
    rayleigh_quotient_is_bounded,
    trace,
)
from theorems.logic.definitions.spectra import spectrum
from theorems.logic.notation import forall
from theorems.logic.sorts import VECTOR
from verify.arithmetic.eigenvalues import eigenvalues
from verify.arithmetic.reals import sqrt
from verify.evidence import (
    Verifier,
    all_graphs,
    generated,
    instead,
    listed,
    standard_graphs,
    strict,
    without,
)
from verify.graphs import catalogue, families
from verify.graphs.erdos_renyi import gnp
from verify.graphs.strategies import rationals, symmetric_matrices

V = VERIFIER = Verifier()


def vectors(n: int) -> st.SearchStrategy[list[Fraction]]:
    return st.lists(rationals(), min_size=n, max_size=n)


def deletions(matrices: Any) -> Iterator[dict[str, Any]]:
    """Each graph with each vertex deleted in turn."""
    for M in matrices:
        n = len(M)
        for gone in range(n if n > 1 else 0):
            kept = [v for v in range(n) if v != gone]
            yield {"n": n, "m": n - 1, "M": M, "s": kept}


def small_graphs() -> Iterator[Any]:
    for order in range(1, 8):
        yield from catalogue.graphs(order).matrices()


def sampled_graphs() -> Iterator[Any]:
    for order in range(8, 17):
        yield gnp(order, 0.5, seed=order).batch().matrices()[0]


def with_subsets(label: str, repeated: bool) -> Any:
    return generated(
        label,
        M=symmetric_matrices(max_order=6, repeated=repeated),
        m=lambda n: st.integers(1, n),
        s=lambda n, m: st.permutations(range(n)).map(lambda order: order[:m]),
    )


# interlacing -------------------------------------------------------------------------------------

free = with_subsets("symmetric matrices and principal submatrices", repeated=False)
V.test(
    cauchy_interlacing,
    listed("every one-vertex deletion of each graph to order 7", lambda: deletions(small_graphs())),
    listed("those of random graphs of order 8 to 16", lambda: deletions(sampled_graphs())),
    free,
    with_subsets("matrices with a repeated eigenvalue", repeated=True),
)
V.refute(cauchy_interlacing, "The interlacing is strict", strict)
V.refute(
    cauchy_interlacing,
    "Each eigenvalue of any submatrix lies between two consecutive ones",
    instead(
        lambda n, m, M, s: forall(
            m - 1, lambda k: spectrum(m, submatrix(M, s))(k) >= spectrum(n, M)(k + 1)
        )
    ),
    free,
)
V.refute(
    cauchy_interlacing,
    "A row may be chosen twice",
    without("=>"),
    generated(
        "repeated indices",
        M=symmetric_matrices(2, 4),
        m=lambda n: st.integers(1, n),
        s=lambda n, m: st.lists(st.integers(0, n - 1), min_size=m, max_size=m),
    ),
)


@V.figure("The spectra of the Frucht graph and of its subgraphs on the first m vertices")
def nested_spectra(axes: Any) -> None:
    matrix = families.frucht().matrices()[0].astype(float)
    for m in range(1, len(matrix) + 1):
        axes.plot(np.linalg.eigvalsh(matrix[:m, :m]).round(3) + 0.0, [m] * m, "o", color="C0", ms=4)
    axes.set(xlabel="eigenvalue", ylabel="m")


# rayleigh ----------------------------------------------------------------------------------------

matrices = generated("symmetric matrices and vectors", M=symmetric_matrices(), x=vectors)


def top_unit_eigenvector(M: Any) -> list[Any]:
    """Exactly: the product of M - l I over the other eigenvalues l projects onto the top space."""
    rows = [[Fraction(entry) for entry in row] for row in M]
    top, *others = eigenvalues(rows)
    for start in range(len(rows)):
        x: list[Any] = [Fraction(i == start) for i in range(len(rows))]
        for other in (value for value in others if value != top):
            x = [
                sum(a * b for a, b in zip(row, x, strict=True)) - other * x[i]
                for i, row in enumerate(rows)
            ]
        if (norm := sum(entry * entry for entry in x)) != 0:
            return [entry / sqrt(norm) for entry in x]
    return []


V.test(rayleigh_quotient_is_bounded, matrices)
V.test(
    rayleigh_quotient_is_attained,
    generated("matrices with rational spectra", M=symmetric_matrices(repeated=True)).scaled(0.5),
    generated("matrices of order 2", M=symmetric_matrices(2, 2, repeated=False)).scaled(0.3),
    witnesses=lambda M: {VECTOR: [top_unit_eigenvector(M)]},
)
V.refute(
    rayleigh_quotient_is_bounded,
    "The largest eigenvalue also bounds the negated quotient",
    instead(lambda n, M, x: -quadratic(n, M, x) <= spectrum(n, M)(0) * norm_squared(n, x)),
)
V.test(trace, generated("symmetric matrices", M=symmetric_matrices(max_order=4)))

# clique-bounds -----------------------------------------------------------------------------------

V.test((clique_needs_colours, clique_bounds_eigenvalue), all_graphs(9), standard_graphs(20))
V.refute("clique-bounds", "A largest clique fixes the colours", "clique_number == chromatic_number")
V.refute("clique-bounds", "The 1 can be dropped", "m >= 1 => clique_number <= lambda1")
