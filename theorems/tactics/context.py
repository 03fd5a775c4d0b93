"""What a step may draw on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from theorems.logic import kernel
from theorems.logic.kernel import Fact
from theorems.logic.sorts import Sort
from theorems.logic.terms import EXISTS, FORALL, Term, Variable
from theorems.tactics.derived import conjuncts, converted
from theorems.tactics.laws import Laws
from theorems.tactics.unfolding import Unfolder, operators_in


@cache
def pieces(fact: Fact, unfold: Unfolder) -> tuple[Fact, ...]:
    """The fact unfolded and split at each "and"."""
    return conjuncts(converted(fact, unfold))


def is_quantified(fact: Fact) -> bool:
    return not operators_in(fact.conclusion).isdisjoint((FORALL, EXISTS))


@dataclass(frozen=True, eq=False)
class Context:
    """``cited`` facts are tried first, ``background`` facts after them.

    ``hints`` are terms worth a look. ``defaults`` gives, for a cited lemma's closure, the variable
    in scope that shares the name of each of the lemma's.
    """

    laws: Laws
    unfold: Unfolder
    variables: tuple[Variable, ...]
    cited: tuple[Fact, ...]
    background: tuple[Fact, ...]
    hints: tuple[Term, ...] = ()
    defaults: Mapping[Fact, tuple[Term | None, ...]] = field(default_factory=dict)

    def assuming(self, formula: Term) -> Context:
        return self.given(kernel.assume(formula))

    def given(self, *facts: Fact) -> Context:
        return replace(self, cited=(*self.cited, *facts))

    def without_citations(self) -> Context:
        """The same facts, with the quantified ones left for last."""
        return replace(self, cited=(), background=(*self.background, *self.cited))

    def with_variable(self, sort: Sort) -> tuple[Context, Variable]:
        variable = Variable(f"_{len(self.variables)}", sort)
        return replace(self, variables=(*self.variables, variable)), variable
