"""The connectives' truth tables as clauses, and unit propagation over them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from theorems.logic.sorts import BOOL
from theorems.logic.terms import AND, EQ, IF, IMPLIES, NOT, OR, Call, Term

Literal: TypeAlias = tuple[Term, bool]
Clause: TypeAlias = tuple[Literal, ...]


def literal(formula: Term, value: bool = True) -> Literal:
    """The claim that the formula has this value, with its leading negations taken off."""
    while isinstance(formula, Call) and formula.operator is NOT:
        formula, value = formula.args[0], not value
    return formula, value


@cache
def truth_table(formula: Term) -> tuple[Clause, ...]:
    """Valid clauses that tie a connective to its arguments; none for any other formula."""
    if not isinstance(formula, Call) or any(arg.sort != BOOL for arg in formula.args):
        return ()
    operator, true, false = formula.operator, (formula, True), (formula, False)
    yes = [literal(arg, True) for arg in formula.args]
    no = [literal(arg, False) for arg in formula.args]
    if operator is AND:
        return (true, *no), *((false, each) for each in yes)
    if operator is OR:
        return (false, *yes), *((true, each) for each in no)
    if operator is IMPLIES:
        return (false, no[0], yes[1]), (true, yes[0]), (true, no[1])
    if operator is EQ:
        return (false, no[0], yes[1]), (false, yes[0], no[1]), (true, *yes), (true, *no)
    if operator is IF:
        then = (false, no[0], yes[1]), (true, no[0], no[1])
        return *then, (false, yes[0], yes[2]), (true, yes[0], no[2])
    return ()


def contradictory(literals: Iterable[Literal]) -> bool:
    """Whether unit propagation through the connectives finds these literals inconsistent."""
    pending: list[Clause] = [(each,) for each in literals]
    mentions: dict[Term, list[Clause]] = {}
    for clause in pending:
        for formula, _ in clause:
            if formula not in mentions:
                mentions[formula] = []
                pending.extend(truth_table(formula))
            mentions[formula].append(clause)
    values: dict[Term, bool] = {}
    for clause in pending:
        possible = {each for each in clause if values.get(each[0], each[1]) == each[1]}
        if not possible:
            return True
        formula, value = possible.pop()
        if not possible and formula not in values:
            values[formula] = value
            pending.extend(mentions[formula])
    return False
