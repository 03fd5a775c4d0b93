"""What a verifier file declares. Nothing is evaluated until the theorem is run."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, TypeVar

from theorems.tactics.claims import Lemma, Stated
from verify.evidence.families import Family
from verify.evidence.variations import Claimed

Target: TypeAlias = Lemma | Stated | str
Hints: TypeAlias = Mapping[Any, Any] | Callable[..., Mapping[Any, Any]]
_Function = TypeVar("_Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Trial:
    """A statement to evaluate on families: the target's own, another, or a Python ``check``."""

    target: Target
    families: tuple[Family, ...]
    description: str = ""
    statement: Claimed | None = None
    check: Callable[..., Any] | None = None
    misstatement: bool = False
    tight: bool = False
    witnesses: Hints | None = None
    samples: Hints | None = None


@dataclass(frozen=True)
class Exhibit:
    """A figure, or a table if it has a ``header``."""

    caption: str
    make: Callable[..., Any]
    header: Sequence[str] = ()
    size: tuple[float, float] = (5.6, 3.2)


@dataclass
class Verifier:
    """The numeric evidence for one theorem. A verifier file holds one, named ``VERIFIER``.

    A *target* is a lemma, a stated claim, or a claim's id.

    Attributes
    ----------
    implementations
        Faster ways to evaluate the theorem's own definitions, by operator or by name.

    Examples
    --------
    >>> from verify.evidence import all_graphs
    >>> VERIFIER = Verifier()
    >>> VERIFIER.test("handshake", all_graphs(9))
    >>> VERIFIER.refute("handshake", "Each edge counts once", "sum(degree(v) for v in V) == m")
    """

    implementations: Mapping[Any, Callable[..., Any]] = field(default_factory=dict)
    trials: list[Trial] = field(default_factory=list, init=False)
    exhibits: list[Exhibit] = field(default_factory=list, init=False)

    def test(
        self,
        target: Target | tuple[Target, ...],
        *families: Family,
        statement: Claimed | None = None,
        tight: bool = False,
        witnesses: Hints | None = None,
        samples: Hints | None = None,
    ) -> None:
        """Evaluate the target's own statement on these families. An id means all its lemmas.

        Parameters
        ----------
        statement
            Evaluate this instead, as further evidence: text, a term or a variation.
        tight
            Every instance that meets the hypotheses must be an exact tie.
        witnesses, samples
            Candidates for unbounded existential, and universal, quantifiers, by sort or by subterm.
            Either may be a function of the instance's values, by name.
        """
        for each in target if isinstance(target, tuple) else (target,):
            trial = Trial(each, families, "", statement, None, False, tight, witnesses, samples)
            self.trials.append(trial)

    def refute(
        self,
        target: Target,
        description: str,
        statement: Claimed,
        *families: Family,
        witnesses: Hints | None = None,
        samples: Hints | None = None,
    ) -> None:
        """A misstatement, which some instance must violate.

        With no families, a variation is tried on those of the target's tests, and then any
        statement on automatic ones.
        """
        trial = Trial(
            target, families, description, statement, None, True, False, witnesses, samples
        )
        self.trials.append(trial)

    def check(
        self, target: Target, description: str, *families: Family
    ) -> Callable[[_Function], _Function]:
        """Decorate a Python check of an algorithm, a finite fact or a distribution.

        With families, the function takes an instance's values by name and says whether all is well.
        With none, it may take ``rng`` and ``examples``, and yields its findings: a truth value, an
        array of them or a statistical ``Comparison``, each with or without a label before it; or a
        remark for the certificate.
        """
        return self._checking(Trial(target, families, description))

    def refutation(
        self, target: Target, description: str, *families: Family
    ) -> Callable[[_Function], _Function]:
        """Decorate a Python check of a misstatement: as `check`, but some finding must be false."""
        return self._checking(Trial(target, families, description, misstatement=True))

    def _checking(self, trial: Trial) -> Callable[[_Function], _Function]:
        def register(check: _Function) -> _Function:
            self.trials.append(replace(trial, check=check))
            return check

        return register

    def figure(
        self, caption: str, size: tuple[float, float] = Exhibit.size
    ) -> Callable[[_Function], _Function]:
        """Decorate a function that draws on Matplotlib ``axes``. It may take ``rng`` too."""
        return self._exhibiting(caption, size=size)

    def table(self, caption: str, header: Sequence[str]) -> Callable[[_Function], _Function]:
        """Decorate a function that returns rows. A heading that ends in ":" aligns right."""
        return self._exhibiting(caption, header=header)

    def _exhibiting(self, caption: str, **form: Any) -> Callable[[_Function], _Function]:
        def register(make: _Function) -> _Function:
            self.exhibits.append(Exhibit(caption, make, **form))
            return make

        return register
