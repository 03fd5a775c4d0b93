"""What plain text and LaTeX share: precedence, binders, names and line breaks."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from fractions import Fraction
from itertools import chain, count, pairwise, starmap
from typing import NamedTuple

from theorems.language.structure import arity, bounded, operands, spine, subterms
from theorems.logic import terms
from theorems.logic.definitions import DEFINITIONS
from theorems.logic.notation import equal
from theorems.logic.sorts import BOOL, INT, MAP, REAL, SUBSET, VECTOR, Sort, arrow, signature
from theorems.logic.terms import Bound, Call, Lambda, Number, Operator, Term, Variable


class Level(IntEnum):
    """How tightly a printed term holds together. A SERIES, such as a sum, is open to its right."""

    QUANTIFIER, IMPLICATION, CONNECTIVE, NEGATION, RELATION = range(5)
    EXTREMUM, SUM, SIGNED, SERIES, PRODUCT, POWER, ATOM = range(5, 12)


class Text(NamedTuple):
    text: str
    level: int = Level.ATOM


class Range(NamedTuple):
    """What a binder runs over: below ``bound``, the edges, or else the whole of a sort."""

    variables: list[Variable]
    bound: Term | None = None
    condition: Term | None = None
    edges: bool = False


COMPARISONS = terms.EQ, terms.LE, terms.LT, terms.GE, terms.GT
POWERS = terms.POWER, DEFINITIONS["real_power"], DEFINITIONS["general_power"]
_GENERATORS = {
    DEFINITIONS[f"{kind}_over{suffix}"]: kind
    for kind in ("sum", "max", "min", "all", "any")
    for suffix in ("", "_edges")
}
_SERIES = {terms.SUM: "sum", DEFINITIONS["product"]: "product"}
_EXTREMA = {DEFINITIONS["least"]: "least", DEFINITIONS["greatest"]: "greatest"}
_QUANTIFIERS = {terms.FORALL: "all", terms.EXISTS: "any", terms.CHOOSE: "some"}
_LETTERS = {INT: "ijklrstuvw", REAL: "xyzt", BOOL: "PQR", VECTOR: "xyzw", MAP: "fgh", SUBSET: "ST"}

# A line may break at a mark. Marks are private-use characters; the lowest is the best place.
_FIRST_MARK = 0xE000
_MARK = re.compile("[\ue000-\uf8ff]")


def mark(level: int) -> str:
    return chr(_FIRST_MARK + level)


def unbroken(text: str) -> str:
    """The text without its marks."""
    return _MARK.sub("", text)


def nested(text: str) -> str:
    """The text inside brackets, where a break is worse than any outside."""
    return _MARK.sub(lambda found: chr(min(ord(found[0]) + len(Level), 0xF8FF)), text)


def broken(text: str, width: int, measure: Callable[[str], int]) -> list[tuple[int, str]]:
    """Lines of about this width, each with its depth of indentation."""
    marks = _MARK.findall(text)
    if not marks or measure(unbroken(text)) <= width:
        return [(0, unbroken(text).strip())]
    first, *rest = text.split(min(marks))
    pieces = [first]
    for piece in rest:
        if measure(unbroken(pieces[-1] + piece)) <= width:
            pieces[-1] += piece
        else:
            pieces.append(piece)
    lines = [broken(piece, width - 2, measure) for piece in pieces]
    return [(depth + bool(at), line) for own in lines for at, (depth, line) in enumerate(own)]


def _flattened(operator: Operator, args: Sequence[Term]) -> list[Term]:
    return [leaf for arg in args for leaf in _flattened(operator, operands(arg, operator)) or [arg]]


def _leading_into(first: Term, second: Term) -> Term:
    """Before x <= b, the comparison x >= a turned round, so that the two form a chain."""
    lower, upper = operands(first, terms.GE, terms.GT), operands(second, terms.LE, terms.LT)
    if not lower or lower[:1] != upper[:1]:
        return first
    return (terms.LE if operands(first, terms.GE) else terms.LT)(*lower[::-1])


class Printer(ABC):
    """Prints terms in which the free variables of ``scope`` keep their names.

    Bound variables take the names of the ``preferred`` ones where they can.
    """

    signs: dict[str, str]

    def __init__(self, scope: Iterable[Term], preferred: Sequence[Variable] = ()) -> None:
        self.preferred = preferred
        self.names: dict[Term, str] = {}
        variables = [node for node in subterms(scope) if isinstance(node, Variable)]
        for variable in sorted(variables, key=lambda each: "#" in each.name):
            # What follows a # is a serial number, which differs from run to run.
            name = variable.name.partition("#")[0] or self._unused(variable.sort)
            while self.symbol(name) in map(self.symbol, self.names.values()):
                name += "'"
            self.names[variable] = name

    # Names ---------------------------------------------------------------------------------------

    def _unused(self, sort: Sort) -> str:
        letters = _LETTERS.get(sort, "UVWXY" if arity(sort) == 2 else "FH")
        names = (letter + "'" * primes for primes in count() for letter in letters)
        wished = (variable.name for variable in self.preferred if variable.sort == sort)
        return next(name for name in chain(wished, names) if name not in self.names.values())

    def bind(self, sort: Sort) -> Variable:
        """A new variable, whose name stays taken until the enclosing ``scope`` ends."""
        variable = Variable(f"#printed {len(self.names)}", sort)
        self.names[variable] = self._unused(sort)
        return variable

    def _name_after(self, variable: Variable, bound: Term | None) -> None:
        """An index below T is called t, where that is free."""
        name = "" if bound is None else self.names.get(bound, "")
        wished = self.names[variable] in [each.name for each in self.preferred]
        if name in set("JKLRST") and name.lower() not in self.names.values() and not wished:
            self.names[variable] = name.lower()

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = dict(self.names)
        yield
        self.names = outer

    def is_named(self, node: Term, name: str) -> bool:
        return self.names.get(node) == name

    def about_own_graph(self, call: Call) -> bool:
        """Whether this is a word on the graph (n, A)."""
        pairs = list(zip(call.operator.parameters, call.args, strict=False))[:2]
        return [p.name for p, arg in pairs if self.is_named(arg, p.name)] == ["n", "A"]

    # Terms ---------------------------------------------------------------------------------------

    def at(self, node: Term | Text, level: int) -> str:
        """The term, in brackets unless it holds together at this level."""
        shown = node if isinstance(node, Text) else self.show(node)
        return shown.text if shown.level >= level else self.bracket(nested(shown.text))

    def inner(self, node: Term) -> str:
        """The term, for a place that is delimited already."""
        return unbroken(self.show(node).text)

    def listed(self, nodes: Iterable[Term]) -> str:
        return ", ".join(unbroken(self.at(node, Level.IMPLICATION)) for node in nodes)

    def show(self, node: Term) -> Text:
        node, given = spine(node)
        arguments = list(given)
        if isinstance(node, Number):
            return self._number(Fraction(node.value))
        if isinstance(node, Variable | Bound):
            name = f"#{node.index}" if isinstance(node, Bound) else self.names[node]
            return self.applied(Text(self.symbol(name)), node.sort, arguments)
        with self.scope():
            if isinstance(node, Lambda):
                variables: list[Variable] = []
                while node.sort.domain is not None:
                    variables.append(self.bind(node.sort.domain))
                    node = node(variables[-1])
                return self.function(variables, node)
            if not isinstance(node, Call):
                raise TypeError(f"expected a term, got {node!r}")
            if node.operator is terms.RECURSE:
                return self._recursion(node, arguments)
            if (shown := self._binder(node) or self._built_in(node)) is None:
                return self.word(node, arguments)
        return self.applied(shown, node.sort, arguments)

    def _number(self, value: Fraction) -> Text:
        if value < 0:
            return Text("-" + self._number(-value).text, Level.SIGNED)
        if value.denominator > 1:
            return self.quotient(Number(value.numerator), Number(value.denominator))
        return Text(str(value))

    def infix(self, sign: str, level: int, *pieces: str) -> Text:
        return Text(f"{mark(level)} {self.signs[sign]} ".join(pieces), level)

    def _built_in(self, call: Call) -> Text | None:
        operator, args = call.operator, call.args
        if operator in (terms.AND, terms.OR):
            return self._connective(operator, _flattened(operator, args) if args else [])
        if operator is terms.IMPLIES:
            right = self.show(args[1])
            last = (
                nested(right.text)
                if right.level == Level.QUANTIFIER
                else self.at(right, Level.CONNECTIVE)
            )
            return self.infix("=>", Level.IMPLICATION, self.at(args[0], Level.CONNECTIVE), last)
        if operator is terms.NOT:
            return self.negation(args[0])
        if operator in COMPARISONS:
            return self._comparison(operator, *args)
        if operator in (terms.ADD, terms.SUB):
            return self._sum(operator, args)
        if operator is terms.NEG:
            return Text("-" + self.at(args[0], Level.SERIES), Level.SIGNED)
        if operator is terms.MUL:
            return self._product(_flattened(operator, args))
        if operator is terms.IF:
            return self.conditional(*args)
        if operator is terms.DIV:
            return self.quotient(*args)
        return None

    def _connective(self, operator: Operator, args: list[Term]) -> Text:
        if len(args) < 2:
            return self.show(args[0]) if args else Text(self.signs[f"empty {operator.name}"])
        if operator is terms.AND:
            args = [*starmap(_leading_into, pairwise(args)), args[-1]]
        shown = [self.at(args[0], Level.NEGATION)]
        for before, arg in pairwise(args):
            left, right = operands(before, terms.LE, terms.LT), operands(arg, terms.LE, terms.LT)
            chained = left and right and left[1] is right[0] and not isinstance(left[1], Number)
            if operator is terms.AND and chained:
                shown[-1] += f" {self.link(arg)}"
            else:
                shown.append(self.at(arg, Level.NEGATION))
        if len(shown) == 1:
            return Text(shown[0], Level.RELATION)
        return self.infix(operator.name, Level.CONNECTIVE, *shown)

    def link(self, comparison: Term) -> str:
        """A comparison without its left side, to continue a chain."""
        if not isinstance(comparison, Call):
            raise TypeError(f"expected a comparison, got {comparison!r}")
        name, right = comparison.operator.name, comparison.args[1]
        sign = "iff" if right.sort == BOOL and name == "==" else name
        level = Level.CONNECTIVE if right.sort == BOOL else Level.EXTREMUM
        return f"{self.signs[sign]} {self.at(right, level)}"

    def _comparison(self, operator: Operator, left: Term, right: Term) -> Text:
        if isinstance(right, Lambda) or operands(right, terms.RECURSE):
            variables = []
            while right.sort.domain is not None:
                variables.append(self.bind(right.sort.domain))
                left, right = left(variables[-1]), right(variables[-1])
            if variables:
                names = ", ".join(map(self.inner, variables))
                text = f"{self.show(equal(left, right)).text}{self.signs['for all']}{names}"
                return Text(text, Level.QUANTIFIER)
        if left.sort == BOOL:
            sides = self.at(left, Level.CONNECTIVE), self.at(right, Level.CONNECTIVE)
            return self.infix("iff", Level.IMPLICATION, *sides)
        return self.relation(operator.name, left, right)

    def relation(self, sign: str, left: Term, right: Term) -> Text:
        sides = self.at(left, Level.EXTREMUM), self.at(right, Level.EXTREMUM)
        return self.infix(sign, Level.RELATION, *sides)

    def negation(self, formula: Term) -> Text:
        if (sides := operands(formula, terms.EQ)) and sides[0].sort != BOOL:
            return self.relation("!=", *sides)
        return Text(self.signs["not"] + self.at(formula, Level.ATOM), Level.NEGATION)

    def _sum(self, operator: Operator, args: Sequence[Term]) -> Text:
        if len(args) < 2:
            return self.show(args[0]) if args else Text("0")
        text = self.at(args[0], Level.SUM)
        for arg in args[1:]:
            if operator is terms.SUB:
                text += f"{mark(Level.SUM)} - {self.at(arg, Level.SERIES)}"
            elif (shown := self.show(arg)).level == Level.SIGNED:
                text += f"{mark(Level.SUM)} - {shown.text[1:]}"
            else:
                text += f"{mark(Level.SUM)} + {self.at(shown, Level.SERIES)}"
        return Text(text, Level.SUM)

    def _product(self, factors: list[Term]) -> Text:
        if len(factors) < 2:
            return self.show(factors[0]) if factors else Text("1")
        first, *rest = factors
        if positive := operands(first, terms.NEG):
            return self.show(-terms.MUL(*positive, *rest))
        if isinstance(first, Number) and first.value < 0:
            return self.show(-terms.MUL(*[-first.value][: first.value != -1], *rest))
        last = self.show(factors[-1])
        shown = [self.at(factor, Level.PRODUCT) for factor in factors[:-1]]
        level = Level.SERIES if last.level == Level.SERIES else Level.PRODUCT
        return Text(self.times([*shown, self.at(last, Level.SERIES)]), level)

    # Binders -------------------------------------------------------------------------------------

    def _binder(self, call: Call) -> Text | None:
        operator, args = call.operator, call.args
        if operator in _QUANTIFIERS:
            return self._quantifier(operator, args[0])
        if operator in _EXTREMA:
            variable = self.bind(INT)
            return self.binder(_EXTREMA[operator], Range([variable]), args[0](variable))
        if operator in _SERIES:
            over = Range([self.bind(INT)], args[0])
            self._name_after(over.variables[0], over.bound)
            body = args[1](over.variables[0])
            while operands(body, operator)[:1] == args[:1]:
                over.variables.append(self.bind(INT))
                body = operands(body, operator)[1](over.variables[-1])
            if operator is terms.SUM and (cases := operands(body, terms.IF))[2:] == (Number(0),):
                if cases[1] is not Number(1):
                    over, body = over._replace(condition=cases[0]), cases[1]
                elif not any(side in over.variables for side in operands(cases[0], terms.EQ)):
                    return self.binder("count", over, cases[0])
            return self.binder(_SERIES[operator], over, body)
        if operator in _GENERATORS:
            return self._generator(_GENERATORS[operator], call)
        return None

    def _quantifier(self, operator: Operator, predicate: Term) -> Text:
        guard = terms.IMPLIES if operator is terms.FORALL else terms.AND
        sort = signature(predicate.sort)[0]
        variable = self.bind(sort)
        bound, body = bounded(variable, guard, predicate(variable))
        self._name_after(variable, bound)
        over = Range([variable], bound)
        while operator is not terms.CHOOSE and (inner := operands(body, operator)):
            if inner[0].sort.domain != sort:
                break
            variable = self.bind(sort)
            same, rest = bounded(variable, guard, inner[0](variable))
            if same is not bound:
                del self.names[variable]
                break
            over.variables.append(variable)
            body = rest
        return self.binder(_QUANTIFIERS[operator], over, body)

    def _generator(self, kind: str, call: Call) -> Text:
        n, *matrix, keep, body = call.args
        variables = [self.bind(INT) for _ in range(1 + len(matrix))]
        conditions = [] if keep(*variables) is terms.TRUE else [keep(*variables)]
        edges = bool(matrix) and self.about_own_graph(call)
        if matrix and not edges:
            conditions[:0] = terms.LT(*variables), DEFINITIONS["adjacent"](n, *matrix, *variables)
        over, body = Range(variables, n, edges=edges), body(*variables)
        if conditions and kind == "all":
            body = terms.IMPLIES(terms.AND(*conditions), body)
        elif conditions and kind == "any":
            body = terms.AND(*conditions, body)
        elif conditions:
            over = over._replace(condition=terms.AND(*conditions))
        return self.binder(kind, over, body)

    def _recursion(self, call: Call, arguments: list[Term]) -> Text:
        n, start, step = call.args
        x, k = self.bind(arrow(INT, call.sort)), self.bind(INT)
        equations = equal(x(0), start), equal(x(k + 1), step(k, x(k)))
        first, then = (self.at(each, Level.IMPLICATION) for each in equations)
        value = self.show(x(n, *arguments)).text
        rules = self.infix("and", Level.CONNECTIVE, first, then).text
        return self.infix("where", Level.QUANTIFIER, value, rules)

    # What each notation supplies -----------------------------------------------------------------

    @abstractmethod
    def symbol(self, name: str) -> str: ...
    @abstractmethod
    def bracket(self, text: str) -> str: ...
    @abstractmethod
    def times(self, factors: list[str]) -> str: ...
    @abstractmethod
    def quotient(self, top: Term, bottom: Term) -> Text: ...
    @abstractmethod
    def conditional(self, condition: Term, then: Term, otherwise: Term) -> Text: ...
    @abstractmethod
    def applied(self, head: Text, sort: Sort, arguments: list[Term]) -> Text: ...
    @abstractmethod
    def word(self, call: Call, arguments: list[Term]) -> Text: ...
    @abstractmethod
    def function(self, variables: list[Variable], body: Term) -> Text: ...
    @abstractmethod
    def binder(self, kind: str, over: Range, body: Term) -> Text: ...


def sort_name(sort: Sort) -> str:
    """What a mathematician calls a value of this sort."""
    return _SORT_NAMES.get(sort, "function")


_SORT_NAMES = {
    BOOL: "proposition",
    INT: "integer",
    REAL: "real",
    VECTOR: "vector",
    MAP: "integer sequence",
    SUBSET: "set",
    arrow(INT, VECTOR): "matrix",
    arrow(INT, MAP): "integer matrix",
    arrow(INT, SUBSET): "relation",
}


def defining_equation(operator: Operator) -> Term:
    """A defined operator on its own parameters, set equal to its body."""
    call = operator(*operator.parameters)
    return equal(call, terms.unfolding(call))
