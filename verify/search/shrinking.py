"""A smaller counterexample from a larger one, for a counted amount of work."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from theorems.language.parser import Statement
from verify.graphs.batch import Batch
from verify.search import moves
from verify.search.goals import goals
from verify.search.portfolio import Portfolio
from verify.search.scoring import Scorer, Stop

_SEARCH_WORK = 400_000
_SEARCHES = 4
_PRUNING_WORK = 500_000
_REPAIRS = 6


def shrunk(statement: Statement, graph: Batch, seed: int, deadline: float) -> Iterator[Batch]:
    """Ever smaller graphs, each proved to break the statement, until ``deadline`` at the latest.

    Vertices are pruned, and the search runs again below the order reached, since a smaller
    counterexample may look quite different. Edges go last.

    Examples
    --------
    >>> from theorems.language.parser import parse
    >>> from verify.graphs.families import wheel
    >>> *_, last = shrunk(parse("m <= n"), wheel(12), 0, time.monotonic() + 600)
    >>> last.order, len(last.edges())
    (4, 5)
    """
    scorer, rng = Scorer(statement), np.random.default_rng(seed)
    scorer.deadline = deadline
    with suppress(Stop):
        for attempt in range(_SEARCHES + 1):
            for graph in _fewer_vertices(scorer, graph, rng):  # noqa: B020
                yield graph
            if attempt == _SEARCHES:
                break
            search = Portfolio(Scorer(statement, graph.order - 1), seed + attempt)
            found = search.run(deadline - time.monotonic(), work=_SEARCH_WORK).scorer.tally.witness
            if found is None:
                break
            yield (graph := found.graph)
        yield from _fewer_edges(scorer, graph, rng)


def _broken(scorer: Scorer, graph: Batch) -> Statement:
    """A goal that the graph breaks, whose margin can guide where the statement's may be flat."""
    broken = (goal for goal in goals(scorer.statement) if scorer.margins(goal, graph)[0] < 0)
    return next(broken, scorer.statement)


def _fewer_vertices(scorer: Scorer, graph: Batch, rng: np.random.Generator) -> Iterator[Batch]:
    goal = _broken(scorer, graph)
    jump, end, mover = max(1, graph.order // 4), scorer.work + _PRUNING_WORK, moves.Moves(rng)
    while 0 < jump < graph.order and scorer.work < end:
        order, parents = graph.order - jump, graph
        for _ in range(_REPAIRS if jump == 1 else 1):
            picks = rng.integers(len(parents), size=scorer.count(order, 1000))
            children = mover.vary(parents.take(picks), order)
            margins = scorer.margins(goal, children)
            if (index := scorer.violator(goal, children, margins)) is not None:
                yield (graph := children.take([index]))
                jump = min(jump, max(1, graph.order // 4))
                break
            parents = children.take(np.argsort(margins, kind="stable")[:4])
        else:
            jump //= 2


def _fewer_edges(scorer: Scorer, graph: Batch, rng: np.random.Generator) -> Iterator[Batch]:
    goal, end = _broken(scorer, graph), scorer.work + _PRUNING_WORK / 2
    while scorer.work < end and len(edges := graph.edges()):
        u, v = rng.permutation(edges)[: scorer.count(graph.order, 4000)].T
        matrices, each = graph.matrices().repeat(len(u), axis=0), np.arange(len(u))
        matrices[each, u, v] = matrices[each, v, u] = 0
        children = Batch.from_matrices(matrices)
        margins = scorer.margins(goal, children)
        if (index := scorer.violator(goal, children, margins)) is None:
            return
        yield (graph := children.take([index]))
