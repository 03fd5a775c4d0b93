"""Looking inside terms: their heads, their parts and their shapes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TypeGuard

from theorems.logic import terms
from theorems.logic.sorts import Sort
from theorems.logic.terms import Apply, Call, Number, Operator, Term, Variable, parts


def is_call(node: Term, *operators: Operator) -> TypeGuard[Call]:
    """Whether the term is a call of one of these operators."""
    return isinstance(node, Call) and node.operator in operators


def operands(node: Term, *operators: Operator) -> tuple[Term, ...]:
    """The arguments if the term is a call of one of these operators, else nothing."""
    return node.args if is_call(node, *operators) else ()


def spine(node: Term) -> tuple[Term, tuple[Term, ...]]:
    """f(a, b) as f and (a, b)."""
    args: tuple[Term, ...] = ()
    while isinstance(node, Apply):
        args, node = (node.argument, *args), node.function
    return node, args


def subterms(nodes: Iterable[Term]) -> list[Term]:
    """Each subterm once, in an order that is the same in every process."""
    found = list(dict.fromkeys(nodes))
    seen = set(found)
    for node in found:
        found += [part for part in dict.fromkeys(parts(node)) if part not in seen]
        seen.update(parts(node))
    return found


@cache
def closed_subterms(node: Term) -> tuple[Term, ...]:
    """Each subterm with no loose bound variable once, inner ones first."""
    inner = dict.fromkeys(each for part in parts(node) for each in closed_subterms(part))
    return tuple(inner) if node.loose else (*inner, node)


@cache
def operators_in(node: Term) -> frozenset[Operator]:
    """The operators that occur in the term."""
    own = [node.operator] if isinstance(node, Call) else []
    return frozenset(own).union(*map(operators_in, parts(node)))


def bounded(variable: Variable, guard: Operator, body: Term) -> tuple[Term | None, Term]:
    """For "0 <= variable < n and rest" (or "=> rest"): n and the rest."""
    if len(both := operands(body, guard)) == 2 and len(ends := operands(both[0], terms.AND)) == 2:
        upper = operands(ends[1], terms.LT)
        below = operands(ends[0], terms.LE) == (Number(0), variable) and upper[:1] == (variable,)
        if below and variable not in upper[1].free:
            return upper[1], both[1]
    return None, body


def arity(sort: Sort) -> int:
    """How many arguments a value of this sort takes."""
    return 0 if sort.result is None else 1 + arity(sort.result)
