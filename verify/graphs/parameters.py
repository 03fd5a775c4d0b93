"""Checks on the numbers that models and algorithms take."""

from __future__ import annotations

from numbers import Integral, Real
from typing import Any, SupportsFloat, TypeAlias

import numpy as np

from theorems.logic.errors import InvalidArgument

Seed: TypeAlias = "int | np.random.Generator | None"


def whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """The value as an int, if it is one in range."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise InvalidArgument(f"{name} must be an integer {span}, not {value!r}")


def between(name: str, value: Any, low: float, high: float, wanted: str = "") -> float:
    """The value as a float, if it lies in this closed range. ``wanted`` names the range."""
    if isinstance(value, np.generic):
        value = value.item()  # A float32 would round the ends of the range.
    if not isinstance(value, Real) or value < low or not value <= high:
        span = wanted or f"in [{low:g}, {high:g}]"
        raise InvalidArgument(f"{name} must be {span}, not {value!r}")
    return float(value)


def probability(name: str, value: SupportsFloat) -> float:
    """The value as a float, if it lies in [0, 1]."""
    return between(name, value, 0, 1, "a probability from 0 to 1")


def generator(seed: Seed) -> np.random.Generator:
    """A source of randomness. A generator is used as it is, and None draws a fresh seed."""
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(None if seed is None else whole("seed", seed, 0))
