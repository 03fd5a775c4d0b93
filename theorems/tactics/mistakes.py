"""Python habits that mean something else on terms. Each is refused with what to write instead.

Python answers ``i == v`` by identity, so ``1 if i == v else 0`` would silently be 0 and change the
statement. The kit's own containers need that identity, so only an author's code is refused it.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from functools import cache
from types import FrameType
from typing import NoReturn

from theorems.logic.definitions.numbers import absolute
from theorems.logic.errors import Refused
from theorems.logic.terms import Term

# The functions that run an author's code: a derivation, the body of a binder, a definition.
_CALLERS = {"derive", "announced", "_bind", "recurse", "define"}
_MACHINERY = re.compile(r"theorems\.(logic|language|tactics|automation)\b|verify\.\w+\.")
_ADVICE = {
    "__xor__": "write a ** b for a power",
    "__rxor__": "write a ** b for a power",
    "__rand__": "put each comparison in brackets: (x >= 0) & (y >= 0)",
    "__ror__": "put each comparison in brackets: (x >= 0) | (y >= 0)",
    "__getitem__": "write A(i, j) and x(i) for entries",
    "__index__": "a term is no Python integer: write total(n, ...) or forall(n, ...) for a loop",
}


class Misused(Refused, TypeError):
    """A Python operation that terms do not have."""


@cache
def _is_machinery(module: str) -> bool:
    return bool(_MACHINERY.match(module))


def _identical(self: Term, other: object) -> bool:
    caller: FrameType | None = sys._getframe(1)
    foreign = False
    while caller is not None and not _is_machinery(caller.f_globals.get("__name__", "")):
        caller, foreign = caller.f_back, True
    if foreign and caller is not None and caller.f_code.co_name in _CALLERS:
        raise Misused(
            "== and != compare Python objects: write equal(a, b) or ~equal(a, b), "
            "and when(condition, x, y) in place of if"
        )
    return self is other


def _refusal(advice: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise Misused(advice)

    return refuse


def guard_terms() -> None:
    methods = {name: _refusal(advice) for name, advice in _ADVICE.items()}
    for name, method in {**methods, "__eq__": _identical, "__abs__": lambda x: absolute(x)}.items():
        setattr(Term, name, method)
    Term.__iter__ = None  # type: ignore[attr-defined]  # Else __getitem__ makes a term look iterable.
