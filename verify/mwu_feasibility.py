"""Evidence for ``theorems.mwu_feasibility``."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st
from scipy.optimize import linprog

from theorems.foundations.vectors import image
from theorems.logic.notation import forall
from theorems.logic.sorts import INT, REAL, VECTOR
from theorems.logic.terms import FLOOR, LOG, Variable
from theorems.mwu_feasibility import (
    failure_refutes_the_system,
    linear_form_of_the_bound,
    mean,
    mean_is_nearly_feasible,
    mean_stays_in_the_set,
)
from verify.algorithms.feasibility import Infeasible, Solution, solve_feasibility
from verify.evidence import Verifier, generated, instead, listed, without

V = VERIFIER = Verifier()
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def on_simplex(A: Any) -> Callable[[Any], Any]:
    """An unhelpful oracle for the probability vectors: the first corner that it may give."""

    def oracle(p: Any) -> Any:
        allowed = np.flatnonzero(p @ A <= 1)
        return np.eye(A.shape[1], dtype=int)[allowed[0]] if len(allowed) else None

    return oracle


def recorded(A: Any, oracle: Callable[[Any], Any], rho: Any, eps: Fraction) -> dict[str, Any]:
    """An exact run of the solver, as values for the statement's variables."""
    answers = []

    def listening(p: Any) -> Any:
        answers.append(oracle(p))
        return answers[-1]

    solve_feasibility(A, listening, rho, eps)
    x = np.array(answers, object)
    run = {"T": len(x), "x": x, "v": x @ A.T / Fraction(rho)}
    return {"N": len(A), "d": A.shape[1], "A": A, "rho": rho, "eps": eps} | run


@st.composite
def systems(draw: st.DrawFn) -> Any:
    """Rows with mean 1, so that the centre of the simplex meets each with equality."""
    d = draw(st.integers(2, 3))
    row = st.lists(st.integers(0, 4), min_size=d, max_size=d).filter(any)
    rows = draw(st.lists(row, min_size=1, max_size=4))
    return np.array([[Fraction(d * entry, sum(row)) for entry in row] for row in rows])


def lopsided() -> Iterator[dict[str, Any]]:
    """The oracle puts all that it may on the first coordinate."""
    yield recorded(np.eye(2, dtype=int), lambda p: [1 / p[0], 0], 2, THIRD)


def one_round() -> Iterator[dict[str, Any]]:
    yield next(lopsided()) | {"T": 1, "x": [[2, 0]], "v": [[1, 0]], "eps": Fraction(1, 10)}


def refuted(rows: Any) -> dict[str, Any]:
    """With the rows of 2 d I added, every point has a load of 2: above what ε = 1/4 allows."""
    d = rows.shape[1]
    A = np.vstack([rows, 2 * d * np.eye(d, dtype=int)])
    found: Any = solve_feasibility(A, on_simplex(A), 2 * d, Fraction(1, 4))
    return {"N": len(A), "d": d, "A": A, "p": found.weights, "Q": simplex(d)}


def simplex(d: int) -> Callable[[Any], bool]:
    return lambda x: all(x(j) >= 0 for j in range(d)) and sum(map(x, range(d))) == 1


def points(d: int) -> dict[Any, Any]:
    corners = np.eye(d, dtype=int)
    return {VECTOR: [*corners, [Fraction(1, d)] * d, [0] * d], REAL: [0, THIRD, HALF, 1]}


runs = st.builds(
    lambda A, eps: recorded(A, on_simplex(A), A.max(), eps),
    systems(),
    st.sampled_from([HALF, THIRD, 2 * THIRD]),
)
square = listed("A = I, Q = [0, 2]² and an oracle that favours one coordinate", lopsided)

V.test(
    (mean_is_nearly_feasible, linear_form_of_the_bound),
    square,
    generated("exact runs of the solver on the simplex", runs).scaled(0.5),
)
V.test(
    mean_stays_in_the_set,
    generated(
        "the solver's answers on the simplex", runs.map(lambda run: run | {"Q": simplex(run["d"])})
    ).scaled(0.3),
    samples=points,
)
V.test(
    failure_refutes_the_system,
    generated("the solver's weights on infeasible systems", systems().map(refuted)).scaled(0.5),
    samples=points,
)

V.refute(
    mean_is_nearly_feasible,
    "The mean has A x at most 1 + ε",
    instead(lambda N, d, A, T, x, eps: forall(N, lambda i: image(d, A, mean(T, x))(i) <= 1 + eps)),
    square,
)
V.refute(
    mean_is_nearly_feasible,
    "Any number of rounds will do",
    without("log"),
    listed("one round", one_round),
)
V.refute(
    mean_stays_in_the_set,
    "The set need not be convex",
    without("convex"),
    listed("the corners of a segment", T=[2], x=[[[0], [1]]], Q=[lambda x: x(0) in (0, 1)]),
)


rounds = Variable("rho", REAL) * LOG(Variable("N", INT)) / Variable("eps", REAL) ** 2
sizes = listed("one or two rows", N=[1, 2], rho=[2], eps=[THIRD])
V.refute("mwu-feasibility", "ρ ln N / ε² is at least one round", rounds >= 1, sizes)
V.refute("mwu-feasibility", "ρ ln N / ε² is a whole number", rounds <= FLOOR(rounds), sizes)


exact = np.vectorize(Fraction, [object])


def least_load(A: Any) -> float:
    """The least max(A x) on the simplex, by SciPy's linear programming."""
    rows, d = A.shape
    bounded = np.column_stack([A, -np.ones(rows)])
    return linprog([0] * d + [1], bounded, np.zeros(rows), [[1] * d + [0]], [1]).fun


@V.check("mwu-feasibility", "The solver agrees with SciPy's linear programming, at ε = 1/10")
def against_linear_programming(rng: np.random.Generator) -> Iterator[Any]:
    for rows, d in (5, 3), (20, 10), (10, 40), (200, 50):
        A = rng.random((rows, d))
        A /= least_load(A)
        loose, tight = (
            solve_feasibility(B, on_simplex(B), B.max(), 0.1) for B in (0.99 * A, 1.25 * A)
        )
        yield (
            f"{rows} rows, {d} unknowns, optimum 0.99: a point within 11/9",
            isinstance(loose, Solution) and 1 + loose.violation <= Fraction(11, 9),
        )
        yield (
            f"{rows} rows, {d} unknowns, optimum 1.25: weights that every corner fails",
            isinstance(tight, Infeasible) and (exact(tight.weights) @ exact(1.25 * A) > 1).all(),
        )


@V.figure("The greatest load of the mean, for A = I and an oracle that favours one coordinate")
def load_against_epsilon(axes: Any) -> None:
    rates = np.arange(4, 21) / 40
    found: list[Any] = [solve_feasibility(np.eye(2), lambda p: [1 / p[0], 0], 2, e) for e in rates]
    axes.plot(rates, (1 + rates) / (1 - rates), label="the bound, (1 + ε)/(1 - ε)")
    axes.plot(
        rates, [round(float(1 + each.violation), 3) for each in found], "o", label="the solver"
    )
    axes.plot(rates, 1 + rates, "--", label="1 + ε")
    axes.set(xlabel="ε", ylabel="max A x")
    axes.legend()
