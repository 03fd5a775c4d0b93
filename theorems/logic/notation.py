"""Notation for writing terms. A binder takes a Python function: ``total(n, lambda i: x(i))``.

A binder's domain is a sort, or a number n, which stands for the integers 0 .. n - 1.
"""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature
from itertools import count
from types import FunctionType
from typing import Any, TypeAlias

from theorems.logic import terms
from theorems.logic.sorts import INT, Sort
from theorems.logic.terms import Operand, Operator, Term, Variable, abstract, term

Domain: TypeAlias = "Sort | Operand"
Body: TypeAlias = Callable[..., Any]
_serial = count()


def fresh(sort: Sort) -> Variable:
    """A variable that occurs nowhere yet."""
    return Variable(f"#{next(_serial)}", sort)


def equal(left: Operand, right: Operand) -> Term:
    """The formula left = right; between formulas, "if and only if"."""
    return terms.EQ(left, right)


def implies(premise: Term, conclusion: Term) -> Term:
    return terms.IMPLIES(premise, conclusion)


def when(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return terms.IF(condition, then, otherwise)


def indicator(condition: Term) -> Term:
    """1 if the condition holds, else 0."""
    return when(condition, 1, 0)


def delta(i: Operand, j: Operand) -> Term:
    """Kronecker's delta."""
    return indicator(equal(i, j))


def below(i: Operand, n: Operand) -> Term:
    """The formula 0 <= i < n."""
    return terms.LE(0, i) & terms.LT(i, n)


def _bind(domain: Domain, body: Body, close: Callable[[Variable, Term], Term]) -> Term:
    sort = domain if isinstance(domain, Sort) else INT
    arity = 1 if isinstance(body, Term) else len(signature(body).parameters)
    variables = [fresh(sort) for _ in range(arity)]
    result = term(body(*variables))
    for variable in reversed(variables):
        result = close(variable, result)
    return result


def function(body: Body, domain: Sort = INT) -> Term:
    """The function with this body: ``function(lambda i, j: x(i) * x(j))`` is a matrix."""
    return _bind(domain, body, abstract)


# Wherever a term is expected, a Python function stands for that function of indices.
terms.foreign.register(FunctionType, function)


def total(n: Operand, body: Body) -> Term:
    """The sum over 0 .. n - 1, once for each parameter of the body."""
    return _bind(INT, body, lambda i, inner: terms.SUM(n, abstract(i, inner)))


def count_of(n: Operand, body: Body) -> Term:
    """How many i in 0 .. n - 1 satisfy the body."""
    return total(n, lambda i: indicator(body(i)))


def _quantify(quantifier: Operator, guard: Operator, domain: Domain, body: Body) -> Term:
    def close(variable: Variable, inner: Term) -> Term:
        guarded = inner if isinstance(domain, Sort) else guard(below(variable, domain), inner)
        return quantifier(abstract(variable, guarded))

    return _bind(domain, body, close)


def forall(domain: Domain, body: Body) -> Term:
    """The body holds for all values of its parameters."""
    return _quantify(terms.FORALL, terms.IMPLIES, domain, body)


def exists(domain: Domain, body: Body) -> Term:
    """The body holds for some values of its parameters."""
    return _quantify(terms.EXISTS, terms.AND, domain, body)


def choose(domain: Domain, body: Body) -> Term:
    """A value that satisfies the body, if there is one; otherwise an unknown value."""
    return _quantify(terms.CHOOSE, terms.AND, domain, body)


def recurse(n: Operand, start: Operand, step: Body, sort: Sort | None = None) -> Term:
    """The value x_n, where x_0 = start and x_(k+1) = step(k, x_k). ``sort`` is that of each x_k."""
    k, state = fresh(INT), fresh(sort or term(start).sort)
    return terms.RECURSE(n, start, abstract(k, abstract(state, term(step(k, state)))))


def definition(*sorts: Sort) -> Callable[[Body], Operator]:
    """Turn a Python function on terms of these sorts into a defined operator of the same name."""

    def define(body: Body) -> Operator:
        pairs = zip(signature(body).parameters, sorts, strict=True)
        parameters = tuple(Variable(name, sort) for name, sort in pairs)
        return Operator(body.__name__, parameters, term(body(*parameters)))

    return define
