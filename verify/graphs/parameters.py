"""Checks on the numbers that models and algorithms take."""

from __future__ import annotations

from numbers import Integral, Real
from typing import SupportsFloat, TypeAlias

import numpy as np

from theorems.logic.errors import InvalidArgument

Seed: TypeAlias = "int | np.random.Generator | None"


def whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """The value as an int, if it is one in range."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise InvalidArgument(f"{name} must be an integer {span}, not {value!r}")


def probability(name: str, value: SupportsFloat) -> float:
    """The value as a float, if it lies in [0, 1]."""
    if not isinstance(value, Real) or value < 0 or not value <= 1:
        raise InvalidArgument(f"{name} must be a probability from 0 to 1, not {value!r}")
    return float(value)


def generator(seed: Seed) -> np.random.Generator:
    """A source of randomness. A generator is used as it is, and None draws a fresh seed."""
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(None if seed is None else whole("seed", seed, 0))
