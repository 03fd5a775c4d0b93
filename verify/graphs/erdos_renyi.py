"""The random graphs G(n, p) and G(n, m), in time linear in the number of edges.

The pairs u < v are ranked by v (v - 1) / 2 + u. The gaps between the ranks of successive edges of
G(n, p) are geometric, so only the edges cost anything (Batagelj and Brandes 2005).
"""

from __future__ import annotations

import math
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.generated import MAX_VERTICES, Generated, require_room
from verify.graphs.parameters import Seed, generator, probability, whole

__all__ = ["gnm", "gnp"]

_BLOCK = 2**14  # The temporaries of one block stay in the cache.


def gnp(n: int, p: SupportsFloat, *, seed: Seed = None) -> Generated:
    """Sample G(n, p): each pair of vertices is an edge with probability p, independently.

    Parameters
    ----------
    n : int
        The number of vertices, from 1 to 2^31.
    p : float or Fraction
        The probability of each edge.
    seed : int or numpy.random.Generator, optional

    Examples
    --------
    >>> gnp(3, 1).edges.tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    n, p = whole("n", n, 1, MAX_VERTICES), probability("p", p)
    pairs = math.comb(n, 2)
    require_room(p * pairs)
    return Generated(n, _successes(pairs, p, generator(seed)))


def gnm(n: int, m: int, *, seed: Seed = None) -> Generated:
    """Sample G(n, m): every graph with n labelled vertices and m edges is equally likely.

    Parameters
    ----------
    n : int
        The number of vertices, from 1 to 2^31.
    m : int
        The number of edges, at most n (n - 1) / 2.
    seed : int or numpy.random.Generator, optional

    Examples
    --------
    >>> len(gnm(1000, 2500, seed=1).edges)
    2500
    """
    n, m = whole("n", n, 1, MAX_VERTICES), whole("m", m, 0)
    pairs = math.comb(n, 2)
    if m > pairs:
        raise InvalidArgument(f"m = {m:,} edges do not fit: {n:,} vertices have {pairs:,} pairs")
    require_room(m)
    rng = generator(seed)
    # Given its size, G(n, p) is uniform, and it stays so when a uniform surplus is removed.
    p = min(1.0, (m + 4 * math.sqrt(m)) / max(pairs, 1))
    while len(edges := _successes(pairs, p, rng)) < m:
        continue
    kept = np.ones(len(edges), np.bool_)
    kept[rng.choice(len(edges), len(edges) - m, replace=False)] = False
    return Generated(n, edges.view(np.int64)[:, 0][kept].view(np.int32).reshape(m, 2))


def _successes(pairs: int, p: float, rng: np.random.Generator) -> NDArray[np.int32]:
    """The pairs whose coins come up heads, in order of rank."""
    blocks = [np.empty((0, 2), np.int32)]
    rate = math.inf if p == 1 else -math.log1p(-p)
    size = min(_BLOCK, int(1.25 * p * pairs) + 16)
    last = -1
    while p > 0 and last < pairs:
        # Capped gaps keep the first rank past the end within 64 bits; later ones are discarded.
        waits = np.minimum(rng.standard_exponential(size), rate * 2 * (pairs + 1)) / rate
        ranks = waits.astype(np.int64) + 1
        ranks[0] += last
        np.cumsum(ranks, out=ranks)
        end = int(np.argmax(ranks >= pairs))
        if ranks[end] >= pairs:
            last, ranks = pairs, ranks[:end]
        else:
            last = int(ranks[-1])
        blocks.append(_unrank(ranks))
    return np.concatenate(blocks)


def _unrank(ranks: NDArray[np.int64]) -> NDArray[np.int32]:
    # sqrt(2 rank) lies in [v - 1, v + 1/2), so a margin of 1/4 makes its floor v - 1 or v.
    v = (np.sqrt(2.0 * ranks) + 0.25).astype(np.int64)
    v += (v * (v + 1) >> 1) <= ranks
    edges = np.empty((len(ranks), 2), np.int32)
    edges[:, 0] = ranks - (v * (v - 1) >> 1)
    edges[:, 1] = v
    return edges
