"""Sorts: the Booleans, the integers, the reals, and functions of those.

The integers are a subset of the reals, and so a function into the integers is a function into
the reals. No term needs a conversion.
"""

from __future__ import annotations

from typing import NamedTuple

from theorems.logic.errors import Refused


class Sort(NamedTuple):
    """A set of values. ``domain`` and ``result`` are set for function sorts alone."""

    name: str
    domain: Sort | None = None
    result: Sort | None = None

    def __repr__(self) -> str:
        return self.name


BOOL = Sort("bool")
INT = Sort("int")
REAL = Sort("real")


def arrow(*sorts: Sort) -> Sort:
    """``arrow(a, b, c)`` is the sort of functions from a to functions from b to c."""
    if len(sorts) == 1:
        return sorts[0]
    domain, result = sorts[0], arrow(*sorts[1:])
    return Sort(f"({domain.name} -> {result.name})", domain, result)


def signature(sort: Sort) -> tuple[Sort, Sort]:
    """The domain and the result of a function sort."""
    if sort.domain is None or sort.result is None:
        raise Refused(f"expected a function, got a value of sort {sort}")
    return sort.domain, sort.result


def fits(small: Sort, large: Sort) -> bool:
    """Whether every value of the first sort is a value of the second."""
    if small.result is not None and large.result is not None:
        return small.domain == large.domain and fits(small.result, large.result)
    return small == large or (small == INT and large == REAL)


def join(first: Sort, second: Sort) -> Sort:
    """The least sort that holds both."""
    if fits(first, second):
        return second
    if fits(second, first):
        return first
    raise Refused(f"expected values of one sort, got {first} and {second}")


VECTOR = arrow(INT, REAL)
MATRIX = arrow(INT, INT, REAL)
MAP = arrow(INT, INT)
INT_MATRIX = arrow(INT, INT, INT)
SUBSET = arrow(INT, BOOL)
RELATION = arrow(INT, INT, BOOL)
