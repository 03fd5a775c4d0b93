"""Terms to SymPy expressions and back.

SymPy sees the polynomial structure of a term. Every other part (a sum, an indicator, a reciprocal,
a root) is an inert symbol to it, so it cannot cancel x / x or move an index out of its sum. What
comes back is read through a whitelist, and is believed only as a new statement to be proved.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import sympy
from sympy.core.sympify import converter

from theorems.language.plain import plain
from theorems.logic import terms
from theorems.logic.definitions.numbers import absolute, general_power
from theorems.logic.errors import Refused
from theorems.logic.notation import equal
from theorems.logic.polynomials import polynomial
from theorems.logic.sorts import INT, REAL
from theorems.logic.terms import Number, Term, Variable

_ATOMS: dict[sympy.Dummy, Term] = {}
_HEADS: dict[type, Callable[..., Term]] = {
    sympy.Add: terms.ADD,
    sympy.Mul: terms.MUL,
    sympy.exp: terms.EXP,
    sympy.log: terms.LOG,
    sympy.floor: terms.FLOOR,
    sympy.Abs: absolute,
    sympy.Eq: terms.EQ,
    sympy.Ne: lambda left, right: ~equal(left, right),
    sympy.Le: terms.LE,
    sympy.Lt: terms.LT,
    sympy.Ge: terms.GE,
    sympy.Gt: terms.GT,
    sympy.And: terms.AND,
    sympy.Or: terms.OR,
    sympy.Not: terms.NOT,
    sympy.Implies: terms.IMPLIES,
}


@cache
def _symbol(atom: Term) -> sympy.Dummy:
    symbol = sympy.Dummy(plain(atom))
    _ATOMS[symbol] = atom
    return symbol


def to_sympy(node: Term) -> sympy.Expr:
    """A numeric term as a SymPy polynomial in inert symbols. ``sympy.sympify`` does the same.

    >>> x = Variable("x", REAL)
    >>> plain(from_sympy(sympy.factor(x**2 + 2 * x + 1)))
    '(1 + x)^2'
    """
    summands = polynomial(node).items()
    return sympy.Add(*[sympy.Mul(sympy.Rational(c), *map(_symbol, atoms)) for atoms, c in summands])


def from_sympy(expression: Any) -> Term:
    """The term for a SymPy expression. Anything outside the whitelist is refused."""
    if isinstance(expression, sympy.Rational):
        return Number(Fraction(expression.p, expression.q))
    if isinstance(expression, sympy.Symbol):
        return _ATOMS[expression] if expression in _ATOMS else _variable(expression)
    if expression is sympy.E:
        return terms.EXP(1)
    if isinstance(expression, sympy.Pow):
        base = from_sympy(expression.base)
        if expression.exp is sympy.S.Half:
            return terms.SQRT(base)
        if expression.exp.is_Integer:
            return base ** int(expression.exp)
        return general_power(base, from_sympy(expression.exp))
    if type(expression) in _HEADS:
        return _HEADS[type(expression)](*map(from_sympy, expression.args))
    raise Refused(
        f"SymPy's {type(expression).__name__} ({expression}) is not accepted: "
        "write it with the kit's total, when, indicator or a Fraction"
    )


def _variable(symbol: sympy.Symbol) -> Variable:
    # SymPy acts on assumptions such as positive while an expression is still being written.
    if symbol == sympy.Symbol(symbol.name, integer=True):
        return Variable(symbol.name, INT)
    if symbol == sympy.Symbol(symbol.name, real=True):
        return Variable(symbol.name, REAL)
    raise Refused(f"the symbol {symbol} must be real=True or integer=True, and nothing more")


converter[Term] = to_sympy
terms.foreign.register(sympy.Basic, from_sympy)
