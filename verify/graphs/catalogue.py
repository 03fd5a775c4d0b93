"""Every graph of order 1 to 9, once up to isomorphism, in the order that nauty's geng writes.

To rebuild the data, in this folder::

    for n in $(seq 9); do nauty-geng -q $n; done | xz -9e > catalogue.g6.xz
"""

from __future__ import annotations

import lzma
from collections import Counter
from functools import cache
from pathlib import Path

from theorems.logic.errors import InvalidArgument
from verify.graphs.batch import Batch
from verify.graphs.graph6 import decode_lines

MAX_ORDER = 9
COUNTS = {1: 1, 2: 2, 3: 4, 4: 11, 5: 34, 6: 156, 7: 1044, 8: 12346, 9: 274668}


def _bytes(order: int) -> int:
    return COUNTS[order] * (2 + (order * (order - 1) // 2 + 5) // 6)


@cache
def lines(order: int) -> bytes:
    """The graph6 lines of all graphs of this order."""
    if order not in COUNTS:
        raise InvalidArgument(f"the catalogue holds the orders 1 to {MAX_ORDER}, not {order!r}")
    with lzma.open(Path(__file__).with_name("catalogue.g6.xz")) as file:
        file.seek(sum(map(_bytes, range(1, order))))
        return file.read(_bytes(order))


def graphs(order: int) -> Batch:
    """All graphs of this order.

    Examples
    --------
    >>> [len(graphs(order)) for order in range(1, 6)]
    [1, 2, 4, 11, 34]
    """
    found = decode_lines(lines(order), Counter())
    return Batch.concatenate([batch for batch in found if isinstance(batch, Batch)])
