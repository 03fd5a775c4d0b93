"""A statistical test whose false-alarm rate is a theorem, with no normal approximation.

If a total is the sum of N independent variables in [0, 1] whose means average q, then it lies as
far as N x from N q, on a given side, with probability at most exp(-N D(x || q)), where D is the
relative entropy (Hoeffding 1963, theorem 1). If the variables are functions of independent coins,
each read by at most k of them, the exponent is divided by k (Gavinsky, Lovett, Saks and Srinivasan
2015). A union bound covers both sides and all the totals, however these depend on each other.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theorems.logic.errors import InvalidArgument
from verify.graphs.parameters import whole

__all__ = ["Comparison", "compare_means"]


@dataclass(frozen=True)
class Comparison:
    """The outcome of a test.

    Under the claimed means, ``surprise`` passes ``threshold`` with probability at most
    ``false_alarm``. ``worst`` is the flat index of the most surprising total.
    """

    surprise: float
    threshold: float
    false_alarm: float
    worst: int

    @property
    def consistent(self) -> bool:
        return self.surprise <= self.threshold


def compare_means(
    totals: ArrayLike,
    trials: ArrayLike,
    means: ArrayLike,
    *,
    overlap: int = 1,
    false_alarm: float = 1e-9,
) -> Comparison:
    """Test observed totals against the means that a model claims.

    Parameters
    ----------
    totals, trials, means : numbers or arrays, broadcast together
        Each total sums ``trials`` variables in [0, 1], whose claimed means average ``means``.
    overlap : int
        The most variables of one total that read the same coin: 1 when they are independent, 2 for
        indicators of the degrees in one random graph.
    false_alarm : float
        The most probability with which true means may be called inconsistent.

    Examples
    --------
    >>> compare_means(5050, 10_000, 0.5).consistent
    True
    >>> compare_means(5500, 10_000, 0.5).consistent
    False
    """
    total, count, mean = (
        np.ravel(column).astype(np.float64) for column in np.broadcast_arrays(totals, trials, means)
    )
    if not 0 < false_alarm < 1:
        raise InvalidArgument(f"false_alarm must lie between 0 and 1, not {false_alarm!r}")
    if not count.any() or not np.all((0 <= total) & (total <= count) & (0 <= mean) & (mean <= 1)):
        raise InvalidArgument("a test needs trials, totals from 0 to trials, and means in [0, 1]")
    observed, expected = np.array([total, count - total]), np.array([mean, 1 - mean]) * count
    with np.errstate(divide="ignore", invalid="ignore"):
        terms = np.where(observed > 0, observed * np.log(observed / expected), 0)
    surprise = terms.sum(axis=0) / whole("overlap", overlap, 1)
    threshold = math.log(2 * len(surprise) / false_alarm)
    return Comparison(float(surprise.max()), threshold, false_alarm, int(surprise.argmax()))
