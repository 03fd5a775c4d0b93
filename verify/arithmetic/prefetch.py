"""A hint that lets a kernel overlap its scattered reads of an array larger than the cache."""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload


def prefetch(values: Any, index: Any) -> None:
    """Ask for an entry of an array of 8-byte numbers. In plain Python this does nothing."""


@intrinsic
def _prefetch_address(_: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.inttoptr(args[0], pointer), word(1), word(3), word(1)])

    return types.void(types.uintp), generate


@overload(prefetch, strict=False)
def _compiled_prefetch(values: Any, index: Any) -> Any:
    fetch: Any = _prefetch_address
    return lambda values, index: fetch(values.ctypes.data + np.uint64(index * 8))
