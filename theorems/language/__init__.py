"""The statement language, and how terms are read and printed."""

from theorems.logic.terms import Term


def _typeset(term: Term) -> str:
    from theorems.language.latex import display

    return rf"$\displaystyle {display(term)}$"


Term._repr_latex_ = _typeset  # type: ignore[attr-defined]  # Jupyter asks for this method.
