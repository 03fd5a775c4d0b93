"""Immutable, sorted terms with nameless binders.

Terms are interned and kept in beta-eta normal form, so two terms mean the same by construction
exactly when they are one object. Every constructor checks sorts.
"""

from __future__ import annotations

import numbers
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, singledispatch
from typing import Any, NoReturn, TypeAlias, TypeVar
from zlib import crc32

from theorems.logic.errors import Refused
from theorems.logic.sorts import BOOL, INT, REAL, VECTOR, Sort, arrow, fits, join, signature

Operand: TypeAlias = "Term | int | Fraction | Callable[..., Any]"
_Node = TypeVar("_Node", bound="_Interned")
_NOTHING: frozenset[Any] = frozenset()
_interned: dict[tuple[Any, ...], Any] = {}


class _Interned:
    """One object for each combination of the fields in ``__match_args__``."""

    __slots__ = ()
    __match_args__: Any = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Refused("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field) for field in self.__match_args__)


def _intern(kind: type[_Node], fields: tuple[Any, ...], **derived: object) -> _Node:
    node = object.__new__(kind)
    for name, value in (*zip(kind.__match_args__, fields, strict=True), *derived.items()):
        object.__setattr__(node, name, value)
    return _interned.setdefault((kind, *fields), node)


def _infix(name: str, reflected: bool = False) -> Callable[[Term, Operand], Term]:
    def method(self: Term, other: Operand) -> Term:
        return BUILT_IN[name](other, self) if reflected else BUILT_IN[name](self, other)

    return method


class Term(_Interned):
    """A formula, a number or a function. Python's operators build terms and evaluate nothing."""

    __slots__ = ("free", "key", "loose", "sort")
    sort: Sort
    free: frozenset[Variable]
    loose: frozenset[Bound]
    key: int  # A structural hash that is the same in every process; it orders, never identifies.

    __add__, __radd__ = _infix("+"), _infix("+", reflected=True)
    __sub__, __rsub__ = _infix("-"), _infix("-", reflected=True)
    __mul__, __rmul__ = _infix("*"), _infix("*", reflected=True)
    __truediv__, __rtruediv__ = _infix("/"), _infix("/", reflected=True)
    __le__, __lt__, __ge__, __gt__ = _infix("<="), _infix("<"), _infix(">="), _infix(">")
    __and__, __or__ = _infix("and"), _infix("or")

    def __pow__(self, exponent: Operand) -> Term:
        if isinstance(exponent, int) and exponent < 0:
            return 1 / POWER(self, -exponent)
        return POWER(self, exponent)

    def __rpow__(self, base: Operand) -> Term:
        return POWER(base, self)

    def __neg__(self) -> Term:
        return NEG(self)

    def __invert__(self) -> Term:
        return NOT(self)

    def __call__(self, *arguments: Operand) -> Term:
        result = self
        for argument in arguments:
            result = Apply(result, term(argument))
        return result

    def __bool__(self) -> NoReturn:
        raise Refused("a term has no truth value: write & | ~ for and, or, not; split a < b < c")

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.__reduce__()[1]}"


class Variable(Term):
    """A free variable. Its name and its sort together identify it."""

    __slots__ = ("name",)
    __match_args__ = ("name", "sort")
    name: str

    def __new__(cls, name: str, sort: Sort) -> Variable:
        if (node := _interned.get((cls, name, sort))) is None:
            node = _intern(cls, (name, sort), loose=_NOTHING, key=crc32(f"{name}{sort}".encode()))
            object.__setattr__(node, "free", frozenset([node]))
        return node


class Bound(Term):
    """The variable of the binder that lies ``index`` binders further out."""

    __slots__ = ("index",)
    __match_args__ = ("index", "sort")
    index: int

    def __new__(cls, index: int, sort: Sort) -> Bound:
        if type(index) is not int or index < 0:
            raise Refused(f"a bound variable's index is a natural number, got {index!r}")
        if (node := _interned.get((cls, index, sort))) is None:
            node = _intern(cls, (index, sort), free=_NOTHING, key=hash((1, index)))
            object.__setattr__(node, "loose", frozenset([node]))
        return node


class Number(Term):
    """An exact rational."""

    __slots__ = ("value",)
    __match_args__ = ("value",)
    value: int | Fraction

    def __new__(cls, value: int | Fraction) -> Number:
        if type(value) is not int:
            if isinstance(value, bool):
                raise Refused("got a Python bool: write equal(a, b) for a == b")
            if not isinstance(value, numbers.Rational):
                raise Refused(f"expected an integer or a Fraction, got {value!r}")
            value = Fraction(int(value.numerator), int(value.denominator))
            value = value.numerator if value.denominator == 1 else value
        if (node := _interned.get((cls, value))) is None:
            sort, key = INT if type(value) is int else REAL, hash((2, value, value < 0))
            node = _intern(cls, (value,), sort=sort, free=_NOTHING, loose=_NOTHING, key=key)
        return node


class Lambda(Term):
    """A function. Building ``x -> f(x)`` gives ``f`` itself."""

    __slots__ = ("body", "domain")
    __match_args__ = ("domain", "body")
    domain: Sort
    body: Term

    def __new__(cls, domain: Sort, body: Term) -> Any:
        if (node := _interned.get((cls, domain, body))) is not None:
            return node
        own = Bound(0, domain)
        if any(bound.index == 0 and bound is not own for bound in body.loose):
            raise Refused(f"a binder of sort {domain} binds a variable of another sort")
        if isinstance(body, Apply) and body.argument is own:
            inner = body.function
            if own not in inner.loose and inner.sort.domain == domain:
                return _shift(inner, -1, 0)
        loose = frozenset(Bound(b.index - 1, b.sort) for b in body.loose if b is not own)
        sort, key = arrow(domain, body.sort), hash((3, body.key))
        return _intern(cls, (domain, body), sort=sort, free=body.free, loose=loose, key=key)


class Apply(Term):
    """A function's value. Applying a ``Lambda`` substitutes at once."""

    __slots__ = ("argument", "function")
    __match_args__ = ("function", "argument")
    function: Term
    argument: Term

    def __new__(cls, function: Term, argument: Term) -> Any:
        if (node := _interned.get((cls, function, argument))) is not None:
            return node
        domain, result = signature(function.sort)
        _expect("a function", [argument.sort], [domain])
        if isinstance(function, Lambda):
            return _open(function.body, argument, 0)
        return _compound(cls, (function, argument), (function, argument), result, 4)


class Call(Term):
    """An operator with all its arguments."""

    __slots__ = ("args", "operator")
    __match_args__ = ("operator", "args")
    operator: Operator
    args: tuple[Term, ...]

    def __new__(cls, operator: Operator, args: tuple[Term, ...]) -> Call:
        if (node := _interned.get((cls, operator, args))) is not None:
            return node
        sort = _result_sort(operator, tuple([arg.sort for arg in args]))
        return _compound(cls, (operator, args), args, sort, operator.key)


def _compound(
    kind: type[_Node], fields: tuple[Any, ...], parts: Sequence[Term], sort: Sort, tag: int
) -> _Node:
    free = loose = _NOTHING
    for part in parts:
        free = free if part.free <= free else part.free | free if free else part.free
        loose = loose if part.loose <= loose else part.loose | loose
    key = hash((tag, *[part.key for part in parts]))
    return _intern(kind, fields, sort=sort, free=free, loose=loose, key=key)


@singledispatch
def foreign(value: Any) -> Term:
    """Build a term from another kind of value. The SymPy bridge registers its reader here."""
    return Number(value)


def term(value: Operand) -> Term:
    """The value as a term. Floats are refused."""
    return value if isinstance(value, Term) else foreign(value)


# Operators ---------------------------------------------------------------------------------------


class Operator(_Interned):
    """A built-in symbol, a definition, or an opaque constant.

    A definition carries its closed ``body``, so none can be circular or be given a second meaning:
    another body makes another operator. An opaque constant has a ``result`` sort instead.
    """

    __slots__ = ("body", "key", "name", "parameters", "result")
    __match_args__ = ("name", "parameters", "body", "result")
    name: str
    parameters: tuple[Variable, ...]
    body: Term | None
    result: Sort | None
    key: int

    def __new__(
        cls,
        name: str,
        parameters: tuple[Variable, ...] = (),
        body: Term | None = None,
        result: Sort | None = None,
    ) -> Operator:
        if not all(isinstance(parameter, Variable) for parameter in parameters):
            raise Refused(f"{name}: parameters must be variables")
        if len(set(parameters)) < len(parameters):
            raise Refused(f"{name}: a parameter is repeated")
        if body is not None and (body.loose or not body.free <= set(parameters)):
            raise Refused(f"{name}: a definition may mention no variable but its parameters")
        if body is not None and result is not None:
            raise Refused(f"{name}: a definition takes its sort from its body")
        return _intern(cls, (name, parameters, body, result), key=crc32(name.encode()))

    def __call__(self, *args: Operand) -> Call:
        return Call(self, tuple([term(arg) for arg in args]))

    def __repr__(self) -> str:
        return self.name


BUILT_IN: dict[str, Operator] = {}


def _built_in(*names: str) -> list[Operator]:
    return [BUILT_IN.setdefault(name, Operator(name)) for name in names]


NOT, AND, OR, IMPLIES = _built_in("not", "and", "or", "=>")
EQ, LE, LT, GE, GT = _built_in("==", "<=", "<", ">=", ">")
ADD, SUB, NEG, MUL, DIV = _built_in("+", "-", "neg", "*", "/")
FLOOR, SQRT, EXP, LOG = _built_in("floor", "sqrt", "exp", "log")
FORALL, EXISTS, CHOOSE, IF = _built_in("forall", "exists", "choose", "if")
# SUM(n, f) adds f(0) .. f(n - 1). POWER(a, k) multiplies k copies of a. RECURSE(n, start, step)
# applies step(0, .) .. step(n - 1, .) to start. Each counts a negative n or k as zero.
SUM, POWER, RECURSE = _built_in("sum", "power", "recurse")


def _expect(name: str, given: Sequence[Sort], wanted: Sequence[Sort]) -> None:
    if len(given) != len(wanted) or not all(map(fits, given, wanted)):
        raise Refused(f"{name} takes {list(wanted)}, got {list(given)}")


@cache
def _result_sort(operator: Operator, sorts: tuple[Sort, ...]) -> Sort:
    name = operator.name
    if operator is BUILT_IN.get(name):
        wanted, result = _built_in_signature(name, sorts)
        _expect(name, sorts, wanted)
        return result
    _expect(name, sorts, [parameter.sort for parameter in operator.parameters])
    if operator.body is not None:
        # A definition's value on integers is an integer whenever its body's is.
        pairs = zip(operator.parameters, sorts, strict=True)
        return substitute(operator.body, {p: Variable(p.name, sort) for p, sort in pairs}).sort
    if operator.result is None:
        raise Refused(f"{name} is not a built-in operator")
    return operator.result


def _built_in_signature(name: str, sorts: tuple[Sort, ...]) -> tuple[list[Sort], Sort]:
    numeric = INT if all(sort == INT for sort in sorts) else REAL
    match name, sorts:
        case ("and" | "or", _) | ("not", [_]) | ("=>", [_, _]):
            return [BOOL] * len(sorts), BOOL
        case "==", [left, right]:
            return [join(left, right)] * 2, BOOL
        case "<=" | "<" | ">=" | ">", _:
            return [REAL, REAL], BOOL
        case ("+" | "*", _) | ("neg", [_]) | ("-", [_, _]):
            return [REAL] * len(sorts), numeric
        case "/", _:
            return [REAL, REAL], REAL
        case "floor" | "sqrt" | "exp" | "log", _:
            return [REAL], INT if name == "floor" else REAL
        case "forall" | "exists" | "choose", [predicate]:
            domain = signature(predicate)[0]
            return [arrow(domain, BOOL)], domain if name == "choose" else BOOL
        case "if", [_, then, otherwise]:
            return [BOOL, then, otherwise], join(then, otherwise)
        case "sum", [_, summand]:
            return [INT, VECTOR], signature(summand)[1]
        case "power", _:
            return [REAL, INT], numeric
        case "recurse", [_, _, step]:
            state = signature(signature(step)[1])[0]
            return [INT, state, arrow(INT, state, state)], state
    raise Refused(f"{name} cannot take {len(sorts)} arguments")


TRUE: Term = AND()
FALSE: Term = OR()


# Substitution ------------------------------------------------------------------------------------


def rebuild(node: Term, change: Callable[[Term, int], Term], depth: int = 0) -> Term:
    """The node with ``change(part, binders above the part)`` in place of each direct part."""
    if isinstance(node, Call):
        return Call(node.operator, tuple([change(arg, depth) for arg in node.args]))
    if isinstance(node, Apply):
        return Apply(change(node.function, depth), change(node.argument, depth))
    if isinstance(node, Lambda):
        return Lambda(node.domain, change(node.body, depth + 1))
    return node


def parts(node: Term) -> tuple[Term, ...]:
    """The direct subterms. A ``Lambda``'s body has a loose ``Bound``."""
    if isinstance(node, Call):
        return node.args
    if isinstance(node, Apply):
        return node.function, node.argument
    return (node.body,) if isinstance(node, Lambda) else ()


@cache
def _shift(node: Term, by: int, depth: int) -> Term:
    if all(bound.index < depth for bound in node.loose):
        return node
    if isinstance(node, Bound):
        return Bound(node.index + by, node.sort)
    return rebuild(node, lambda part, inner: _shift(part, by, inner), depth)


@cache
def _open(node: Term, value: Term, depth: int) -> Term:
    if all(bound.index < depth for bound in node.loose):
        return node
    if isinstance(node, Bound):
        return _shift(value, depth, 0) if node.index == depth else Bound(node.index - 1, node.sort)
    return rebuild(node, lambda part, inner: _open(part, value, inner), depth)


def substitute(node: Term, values: Mapping[Variable, Term]) -> Term:
    """Replace free variables, all at once. Nameless binders cannot capture anything."""
    for variable, value in values.items():
        if not isinstance(variable, Variable):
            raise Refused(f"only a variable can be replaced, got {variable!r}")
        _expect(variable.name, [value.sort], [variable.sort])
    done: dict[tuple[Term, int], Term] = {}

    def visit(part: Term, depth: int) -> Term:
        if part.free.isdisjoint(values):
            return part
        if isinstance(part, Variable):
            return _shift(values[part], depth, 0)
        if (result := done.get((part, depth))) is None:
            result = done[part, depth] = rebuild(part, visit, depth)
        return result

    return visit(node, 0)


def abstract(variable: Variable, body: Term) -> Term:
    """The function that sends the variable to the body."""
    return Lambda(
        variable.sort, substitute(_shift(body, 1, 0), {variable: Bound(0, variable.sort)})
    )


def unfolding(call: Call) -> Term:
    """What a call of a definition stands for."""
    operator = call.operator
    if operator.body is None:
        raise Refused(f"{operator.name} is not a definition")
    return substitute(operator.body, dict(zip(operator.parameters, call.args, strict=True)))
