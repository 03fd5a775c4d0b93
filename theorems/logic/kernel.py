"""The inference rules of classical higher-order logic with arithmetic.

A ``Fact`` is a sequent, hypotheses ⊢ conclusion, true for all values of its free variables. Each
remembers the rule and the arguments that made it. Python cannot stop a forged one, so only a
replay of that record (see ``record``) counts as a proof.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NoReturn, ParamSpec, TypeAlias

from theorems.logic.assumed import ASSUMED
from theorems.logic.errors import Refused
from theorems.logic.notation import equal, implies
from theorems.logic.polynomials import combination, constraint, difference, polynomial, times
from theorems.logic.propositions import contradictory, literal
from theorems.logic.sorts import BOOL, INT, SUBSET
from theorems.logic.terms import (
    CHOOSE,
    EQ,
    EXISTS,
    FORALL,
    IF,
    IMPLIES,
    OR,
    POWER,
    RECURSE,
    SUM,
    Apply,
    Bound,
    Call,
    Lambda,
    Number,
    Operator,
    Term,
    Variable,
    abstract,
    parts,
    substitute,
    unfolding,
)


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Fact:
    hypotheses: frozenset[Term]
    conclusion: Term
    rule: str
    arguments: tuple[Any, ...]

    def __bool__(self) -> NoReturn:
        raise Refused("a fact has no truth value")


_Sequent: TypeAlias = tuple[Iterable[Term], Term]
_Arguments = ParamSpec("_Arguments")
RULES: dict[str, Callable[..., Fact]] = {}


def _rule(check: Callable[_Arguments, _Sequent]) -> Callable[_Arguments, Fact]:
    def rule(*arguments: Any) -> Fact:
        hypotheses, conclusion = check(*arguments)  # type: ignore[call-arg]
        hypotheses = frozenset(hypotheses)
        for formula in (conclusion, *hypotheses):
            if formula.sort != BOOL or formula.loose:
                raise Refused(f"{check.__name__}: expected a formula with no loose bound variable")
        return Fact(hypotheses, conclusion, check.__name__, arguments)

    rule.__doc__ = check.__doc__
    RULES[check.__name__] = rule
    return rule  # type: ignore[return-value]


def arguments_of(operator: Operator, node: Term) -> tuple[Term, ...]:
    """The arguments of a call of this operator; any other term is refused."""
    if not isinstance(node, Call) or node.operator is not operator:
        raise Refused(f"expected a term of the form {operator.name}(...)")
    return node.args


def _hypotheses(*facts: Fact) -> frozenset[Term]:
    return frozenset().union(*[fact.hypotheses for fact in facts])


def _arbitrary(variable: Variable, fact: Fact) -> None:
    if any(variable in hypothesis.free for hypothesis in fact.hypotheses):
        raise Refused(f"{variable.name} is not arbitrary: a hypothesis mentions it")


# Connectives -------------------------------------------------------------------------------------


@_rule
def assume(formula: Term) -> _Sequent:
    """p ⊢ p."""
    return [formula], formula


@_rule
def discharge(formula: Term, fact: Fact) -> _Sequent:
    """From Γ, p ⊢ q to Γ ⊢ p => q."""
    return fact.hypotheses - {formula}, implies(formula, fact.conclusion)


@_rule
def modus_ponens(implication: Fact, premise: Fact) -> _Sequent:
    """From p => q and p to q."""
    antecedent, consequent = arguments_of(IMPLIES, implication.conclusion)
    if antecedent is not premise.conclusion:
        raise Refused("modus_ponens: the premise is not the implication's antecedent")
    return _hypotheses(implication, premise), consequent


@_rule
def propositional(conclusion: Term, premises: tuple[Fact, ...]) -> _Sequent:
    """From the premises to q, if with not q they clash under unit propagation.

    Each introduction and elimination of not, and, or, iff is a case of this.
    """
    literals = [literal(premise.conclusion) for premise in premises]
    if not contradictory([*literals, literal(conclusion, False)]):
        raise Refused("propositional: the conclusion does not follow by unit propagation")
    return _hypotheses(*premises), conclusion


# Equality ----------------------------------------------------------------------------------------


@_rule
def reflexivity(node: Term) -> _Sequent:
    """⊢ t = t."""
    return [], equal(node, node)


@_rule
def rewrite(fact: Fact, conclusion: Term, equations: tuple[Fact, ...]) -> _Sequent:
    """From p to q, if they differ only where one has a side of an equation and one the other."""
    known = {arguments_of(EQ, equation.conclusion) for equation in equations}

    def same(left: Term, right: Term) -> bool:
        if left is right or (left, right) in known or (right, left) in known:
            return True
        if _head(left) != _head(right) or not all(map(same, parts(left), parts(right))):
            return False
        # Pairs below a binder may be remembered too: they hold whatever the bound value.
        known.add((left, right))
        return True

    if not same(fact.conclusion, conclusion):
        raise Refused("rewrite: the formulas differ by more than the equations")
    return _hypotheses(fact, *equations), conclusion


def _head(node: Term) -> object:
    if isinstance(node, Call):
        return node.operator, len(node.args)
    if isinstance(node, Lambda):
        return node.domain
    return Apply if isinstance(node, Apply) else node


@_rule
def extensionality(variable: Variable, equation: Fact) -> _Sequent:
    """From a = b to (x -> a) = (x -> b), if no hypothesis mentions x."""
    left, right = arguments_of(EQ, equation.conclusion)
    _arbitrary(variable, equation)
    return equation.hypotheses, equal(abstract(variable, left), abstract(variable, right))


@_rule
def conditional(node: Term) -> _Sequent:
    """For t = (a if c else b): ⊢ (c => t = a) and (not c => t = b)."""
    condition, then, otherwise = arguments_of(IF, node)
    return [], implies(condition, equal(node, then)) & implies(~condition, equal(node, otherwise))


# Variables and quantifiers -----------------------------------------------------------------------


@_rule
def instantiate(fact: Fact, variables: tuple[Variable, ...], values: tuple[Term, ...]) -> _Sequent:
    """Replace free variables by terms of their sorts, in the hypotheses too."""
    if len(variables) != len(values):
        raise Refused("instantiate: expected one value for each variable")
    chosen = dict(zip(variables, values, strict=True))
    return [substitute(h, chosen) for h in fact.hypotheses], substitute(fact.conclusion, chosen)


@_rule
def generalize(variable: Variable, fact: Fact) -> _Sequent:
    """From p(x) to forall p, if no hypothesis mentions x."""
    _arbitrary(variable, fact)
    return fact.hypotheses, FORALL(abstract(variable, fact.conclusion))


@_rule
def specialize(universal: Term, value: Term) -> _Sequent:
    """⊢ forall p => p(t)."""
    (predicate,) = arguments_of(FORALL, universal)
    return [], implies(universal, predicate(value))


@_rule
def witness(existential: Term, value: Term) -> _Sequent:
    """⊢ p(t) => exists p."""
    (predicate,) = arguments_of(EXISTS, existential)
    return [], implies(predicate(value), existential)


@_rule
def choice(existential: Term) -> _Sequent:
    """⊢ exists p => p(choose p)."""
    (predicate,) = arguments_of(EXISTS, existential)
    return [], implies(existential, predicate(CHOOSE(predicate)))


# Numbers -----------------------------------------------------------------------------------------


@_rule
def ring(left: Term, right: Term) -> _Sequent:
    """⊢ a = b, if both expand to one polynomial."""
    if difference(left, right):
        raise Refused("ring: the two sides are different polynomials")
    return [], equal(left, right)


@_rule
def arithmetic(certificate: tuple[tuple[Number, Term, tuple[Term, ...]], ...]) -> _Sequent:
    """⊢ not all of the comparisons that the certificate mentions hold.

    Read each comparison as p == 0, p >= 0 or p > 0. An entry (c, t, comparisons) stands for
    c t p1 p2 ... if some p is zero, and otherwise for c t^2 p1 p2 ..., with c > 0. No entry is then
    negative, so their sum must not be a negative constant, nor zero if an entry is positive.
    """
    entries, positive = [], False
    for scale, factor, comparisons in certificate:
        constraints = [constraint(*literal(comparison)) for comparison in comparisons]
        relations = {relation for _, relation in constraints}
        multiplier = polynomial(factor)
        if "==" not in relations:
            if scale.value <= 0:
                raise Refused("arithmetic: an inequality's multiplier must be positive")
            positive = positive or (relations <= {">"} and list(multiplier) == [()])
            multiplier = times(multiplier, multiplier)
        entries.append((scale.value, reduce(times, [p for p, _ in constraints], multiplier)))
    total = combination(entries)
    if not ((list(total) == [()] and total[()] < 0) or (positive and not total)):
        raise Refused("arithmetic: the certificate does not add up to a contradiction")
    return [], OR(*dict.fromkeys(~each for _, _, used in certificate for each in used))


@_rule
def trichotomy(left: Term, right: Term) -> _Sequent:
    """⊢ a = b or a < b or b < a."""
    return [], OR(equal(left, right), left < right, right < left)


@_rule
def division(divisor: Term) -> _Sequent:
    """⊢ b != 0 => b (1 / b) = 1. Nothing is known of 1 / 0."""
    return [], implies(~equal(divisor, 0), equal(divisor * (1 / divisor), 1))


@_rule
def induction(holds: Term) -> _Sequent:
    """⊢ p(0) and (p(k) => p(k + 1) for all k >= 0) => p(k) for all k >= 0."""
    if holds.sort != SUBSET or holds.loose:
        raise Refused("induction: expected a property of integers with no loose bound variable")
    k = Bound(0, INT)  # A named variable, however fresh, could already occur in the property.
    step = FORALL(Lambda(INT, implies((k >= 0) & holds(k), holds(k + 1))))
    return [], implies(holds(0) & step, FORALL(Lambda(INT, implies(k >= 0, holds(k)))))


# Definitions and assumed facts -------------------------------------------------------------------


@_rule
def unfold(call: Call) -> _Sequent:
    """⊢ f(a, ...) = the body of f's definition at a, ...."""
    return [], equal(call, unfolding(call))


@_rule
def recursion(call: Call) -> _Sequent:
    """The empty and the step equation of a sum, a power or a primitive recursion."""
    start: Term
    if call.operator is SUM:
        n, summand = call.args
        start, step = Number(0), SUM(n - 1, summand) + summand(n - 1)
    elif call.operator is POWER:
        base, n = call.args
        start, step = Number(1), POWER(base, n - 1) * base
    else:
        n, start, advance = arguments_of(RECURSE, call)
        step = advance(n - 1, RECURSE(n - 1, start, advance))
    return [], implies(n <= 0, equal(call, start)) & implies(n >= 1, equal(call, step))


@_rule
def assumed(name: str, statement: Term) -> _Sequent:
    """⊢ the assumed fact of this name. The statement is given so that a record holds it."""
    if name not in ASSUMED or ASSUMED[name] is not statement:
        raise Refused(f"assumed: {name!r} is not one of the installed assumed facts")
    return [], statement
