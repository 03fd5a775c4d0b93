"""Generated graphs as the bytes of an edge list, a sparse6 line or a graph6 line."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import MAX_DENSE_ORDER, MAX_ORDER
from verify.graphs.generated import Generated

_BLOCK = 2**15


def require_format(form: str, order: int, directed: bool) -> None:
    """Refuse a format that cannot hold the graph, before the graph is made."""
    if form == "edges":
        return
    if directed:
        raise InvalidArgument(f"{form} holds undirected graphs only: write an edge list")
    limit, other = (
        (MAX_ORDER, "an edge list") if form == "sparse6" else (MAX_DENSE_ORDER, "sparse6")
    )
    if order > limit:
        raise InvalidArgument(f"{form} takes up to {limit:,} vertices, not {order:,}: use {other}")


def encoded(graph: Generated, form: str) -> Iterator[bytes]:
    """The graph's file, piece by piece. An edge list's header keeps its isolated vertices."""
    if form == "edges":
        kind = "Directed" if graph.directed else "Undirected"
        yield f"# {kind} graph\n# Nodes: {graph.order} Edges: {len(graph.edges)}\n".encode()
        for start in range(0, len(graph.edges), _BLOCK):
            yield _lines(graph.edges[start : start + _BLOCK], len(str(graph.order - 1)))
    else:
        from verify.graphs.graph6 import encode_lines

        yield encode_lines(graph.sparse() if form == "sparse6" else graph.batch())


def _lines(edges: NDArray[np.int32], width: int) -> bytes:
    """Lines "u v", a digit column at a time: several times faster than formatting each number."""
    rest = edges.ravel().astype(np.uint32)
    text = np.empty((len(rest), width + 1), np.uint8)
    text[0::2, width], text[1::2, width] = b" \n"
    for place in reversed(range(width)):
        higher = rest // 10
        digit = (rest - 10 * higher).astype(np.uint8) + ord("0")
        text[:, place] = digit if place == width - 1 else digit * (rest > 0)
        rest = higher
    return text.tobytes().translate(None, b"\0")
