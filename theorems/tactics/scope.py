"""The variables and facts of one block of a derivation, and how they are discharged at its end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from theorems.logic import kernel
from theorems.logic.kernel import Fact
from theorems.logic.terms import Term, Variable
from theorems.tactics.outline import Step
from theorems.tactics.reasons import Known


@dataclass
class Scope:
    """``opening`` holds the arbitrary variables and the assumptions, in their order.

    ``names`` are the variables that ``obtain`` and ``let`` bring in; each of ``closings`` takes
    what is assumed about one of them off a fact.
    """

    opening: list[Term] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    assumptions: list[Term] = field(default_factory=list)
    names: list[Variable] = field(default_factory=list)
    closings: list[Callable[[Fact], Fact]] = field(default_factory=list)
    facts: list[Known] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    latest: Known | None = None
    goal: Term | None = None

    def without_names(self, fact: Fact) -> Fact:
        for close in reversed(self.closings):
            fact = close(fact)
        return fact

    def exported(self, fact: Fact) -> Fact:
        """For all values of the block's variables, its assumptions imply the fact."""
        fact = self.without_names(fact)
        for item in reversed(self.opening):
            if isinstance(item, Variable) and item in self.variables:
                fact = kernel.generalize(item, fact)
            else:
                fact = kernel.discharge(item, fact)
        return fact
