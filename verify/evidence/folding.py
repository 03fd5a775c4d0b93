"""A kernel statement about (n, A), folded into the words that the batch engine knows.

Each step replaces a term by one that is equal to it, by definition, on every simple graph.
"""

from __future__ import annotations

from functools import reduce

from theorems.language.definedness import REDUCTIONS
from theorems.language.parser import Statement, conjuncts
from theorems.language.plain import plain
from theorems.language.printer import bounded, is_call
from theorems.language.vocabulary import ADJACENCY, ORDER, WORDS
from theorems.logic import terms
from theorems.logic.definitions import DEFINITIONS, graphs, numbers, spectra
from theorems.logic.notation import fresh, indicator
from theorems.logic.sorts import BOOL, INT, fits
from theorems.logic.terms import Apply, Call, Number, Term, abstract, substitute
from theorems.tactics.outline import Sequent

_GRAPHS = ADJACENCY, graphs.complement(ORDER, ADJACENCY)
_NUMERIC = "absolute ceil smaller larger modulo as_integer general_power"
_POINTWISE = {
    *(terms.BUILT_IN.values()),
    *(DEFINITIONS[name] for name in _NUMERIC.split()),
} - {terms.FORALL, terms.EXISTS, terms.CHOOSE, terms.SUM, terms.RECURSE}
_BOUNDED = {
    terms.FORALL: (terms.IMPLIES, numbers.all_over),
    terms.EXISTS: (terms.AND, numbers.any_over),
}


class _Foreign(Exception):
    """The term lies outside the statement language."""


def folded(statement: Sequent) -> Statement | None:
    """The statement for the engine, if it is about a graph alone and can be said in its words."""
    own = {"n": ORDER, "A": ADJACENCY}
    free = statement.formula.free
    if not all(v.name in own and fits(own[v.name].sort, v.sort) for v in free):
        return None
    values = {variable: own[variable.name] for variable in free}
    try:
        formulas = (*statement.hypotheses, statement.conclusion)
        *premises, conclusion = (_fold(substitute(formula, values)) for formula in formulas)
    except _Foreign:
        return None
    hypotheses = tuple(part for premise in premises for part in conjuncts(premise))
    return Statement(plain(statement.formula), hypotheses, conclusion)


def _fold(node: Term) -> Term:
    if node.sort.result is not None:
        if node in _GRAPHS:
            raise _Foreign
        index = fresh(INT)
        if node.sort.domain != INT:
            raise _Foreign
        return abstract(index, _fold(node(index)))
    if isinstance(node, Apply):
        return _entry(node)
    return _call(node) if isinstance(node, Call) else node


def _entry(node: Term) -> Term:
    indices: list[Term] = []
    while isinstance(node, Apply):
        node, indices = node.function, [node.argument, *indices]
    if node in _GRAPHS:
        return indicator(graphs.adjacent(ORDER, node, *map(_fold, indices)))
    if args := is_call(node, spectra.spectrum):
        for graph in _GRAPHS:
            k = _fold(indices[0])
            rank = Number(k.value + 1) if isinstance(k, Number) else k + 1
            if args == (ORDER, graph):
                return graphs.adjacency_eig(ORDER, graph, rank)
            if args == (ORDER, graphs.laplacian(ORDER, graph)):
                return graphs.laplacian_eig(ORDER, graph, rank)
    elif isinstance(node, Call) and node.operator.body is not None:
        return _fold(terms.unfolding(node)(*indices))
    raise _Foreign


def _call(node: Call) -> Term:
    operator, args, name = node.operator, node.args, node.operator.name
    on_graph = len(args) >= 2 and args[0] is ORDER and args[1] in _GRAPHS
    if on_graph and operator in (graphs.simple_graph, spectra.symmetric):
        return terms.TRUE
    generator = name in REDUCTIONS and operator is DEFINITIONS[name]
    if on_graph and (
        generator or operator.body is None or (name in WORDS and operator is WORDS[name].operator)
    ):
        return operator(*args[:2], *map(_fold, args[2:]))
    if operator is terms.IMPLIES:
        return ~_fold(args[0]) | _fold(args[1])
    if operator is terms.EQ and args[0].sort == BOOL:
        return terms.EQ(*[indicator(_fold(side)) for side in args])
    if operator is terms.POWER and not (isinstance(args[1], Number) and args[1].value >= 0):
        return numbers.general_power(_fold(args[0]), numbers.larger(_fold(args[1]), 0))
    if operator in (terms.ADD, terms.MUL) and args:
        return reduce(operator, map(_fold, args))
    if operator in _POINTWISE or name in ("pi", "cos", "sin") or (generator and len(args) == 3):
        return operator(*map(_fold, args))
    if operator is terms.SUM:
        return numbers.sum_over(_fold(args[0]), graphs.EVERYWHERE, _fold(args[1]))
    if operator in _BOUNDED and args[0].sort.domain == INT:
        (guard, over), index = _BOUNDED[operator], fresh(INT)
        bound, body = bounded(index, guard, args[0](index))
        if bound is not None and bound.sort == INT:
            return over(_fold(bound), graphs.EVERYWHERE, abstract(index, _fold(body)))
    if operator.body is None:
        raise _Foreign
    return _fold(terms.unfolding(node))
