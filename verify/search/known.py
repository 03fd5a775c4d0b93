"""Well-known graphs, the members of the standard families, and graphs derived from both."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from verify.graphs.batch import Batch
from verify.graphs.families import FAMILIES, NAMED
from verify.search.arena import Arena

_MEMBERS = 12  # Of one family and order.
_DERIVED_ORDER = 16
_BUILD_WORK = 100


class Known:
    """First the named graphs, then the families order by order, each with its complement."""

    name, share = "well-known graphs", 1.0

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        orders = [0, *sorted({*range(5, 65), *arena.orders})]  # 0 stands for the named graphs.
        self.queue = arena.dealt(orders)

    def step(self) -> bool:
        if not self.queue:
            return False
        order, scorer = self.queue.pop(), self.arena.scorer
        graphs = list(self._members(order)) if order else [build() for build in NAMED.values()]
        by_order = defaultdict(list)
        for graph in graphs:
            scorer.charge(_BUILD_WORK)
            a = graph.matrices()[0]
            # Only a regular graph's blow-ups are likely to lie off the blow-up search's way.
            derive = not order or (order <= _DERIVED_ORDER and np.ptp(a.sum(axis=0)) == 0)
            for b in (a, 1 - a - np.eye(len(a), dtype=np.uint8)):
                for c in [b, *_derived(b)] if derive else [b]:
                    by_order[len(c)].append(c)
        for n in sorted(filter(scorer.allows, by_order)):
            self.arena.score(Batch.from_matrices(np.array(by_order[n])))
        return True

    def _members(self, order: int) -> Iterator[Batch]:
        if order > _DERIVED_ORDER and not self.arena.scorer.allows(order):
            return
        for family in FAMILIES.values():
            choices = list(family.of_order(order))
            for index in self.arena.rng.permutation(len(choices))[:_MEMBERS]:
                if isinstance(graph := family.build(*choices[index]), Batch):
                    yield graph


def _derived(a: NDArray[np.uint8]) -> Iterator[NDArray[np.uint8]]:
    """The cone, corona, bipartite double, subdivision, line graph and uniform blow-ups."""
    n, ends = len(a), np.argwhere(np.triu(a))
    same = np.eye(n, dtype=np.uint8)
    yield np.pad(a, (0, 1), constant_values=1) - np.diag(np.arange(n + 1) == n)
    yield np.block([[a, same], [same, 0 * a]])
    yield np.block([[0 * a, a], [a, 0 * a]])
    if 0 < len(ends) <= 64:
        incidence = same[ends[:, 0]] + same[ends[:, 1]]
        shared = incidence @ incidence.T
        yield (shared == 1).astype(np.uint8)
        yield np.block([[0 * a, incidence.T], [incidence, 0 * shared]])
    for times in range(2, min(8, 100 // n) + 1):
        block = np.ones((times, times), np.uint8)
        yield np.kron(a, block)
        yield np.kron(a + same, block) - np.eye(n * times, dtype=np.uint8)
