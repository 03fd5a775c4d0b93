"""Hypothesis, driven so that a seed fixes every example."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture import providers

_Example = TypeVar("_Example")


@contextmanager
def _no_borrowed_constants() -> Iterator[None]:
    """Hypothesis mixes in constants from whichever modules are loaded, and has no switch for it."""
    from unittest.mock import patch

    nothing: dict[str, Any] = {
        "_get_local_constants": lambda: providers.Constants(),
        "CONSTANTS_CACHE": {},
    }
    with patch.multiple(providers, create=True, **nothing):
        yield


def smallest(
    build: Callable[[Callable[[Any], Any]], _Example],
    breaks: Callable[[_Example], bool],
    examples: int,
    seed: int,
) -> _Example | None:
    """The first example that ``breaks``, shrunk, or None. ``build`` makes one by drawing."""
    options = settings(
        settings.get_profile("default"),
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    strategy = st.composite(lambda draw: build(draw))()
    with _no_borrowed_constants():
        try:
            return find(strategy, breaks, settings=options, random=Random(seed))
        except (NoSuchExample, Unsatisfiable):
            return None
