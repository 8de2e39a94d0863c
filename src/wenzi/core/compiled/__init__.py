"""How hot loops are compiled: decorators over Numba, which share their options and their cache."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

from wenzi.core.compiled.cache import keep_on_disk
from wenzi.core.compiled.linking import ForLinking

Array = NDArray[Any]
Record = Any  # one element of a structured array; compiled code reads its fields as attributes
widen = cast(Callable[[Any], int], np.int64)  # in compiled code, `int` leaves a narrow integer as it is
single = cast(Callable[[Any], float], np.float32)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL, and is cached on disk."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    keep_on_disk(dispatcher)
    return cast(Function, dispatcher)


def entry_point[Function: Callable[..., Any]](function: Function, *example: Any) -> Function:
    """A kernel's code for arguments of exactly the types of these. It checks no type when it is called."""
    return cast(Function, cast(Any, function).compile(tuple(map(numba.typeof, example))))


def steady[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel, for one caller whose arguments never change their types.

    Those are looked at in the first call only. Numba would look each time, at a microsecond for each named tuple.
    """
    compiled = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        compiled = compiled or entry_point(function, *arguments)
        return compiled(*arguments)

    return cast(Function, call)


def routine[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    """Compile a function that kernels call, and that allocates."""
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": ForLinking}
    return cast(Function, register_jitable(**options)(function))


def inline[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    """Compile a function into its callers. It may not allocate, which spares it all reference counting."""
    return routine(function, forceinline=True, _nrt=False, **options)


def unordered[Function: Callable[..., Any]](function: Function) -> Function:
    """`inline`, for sums that may be added up in any order, and so several terms at a time."""
    return inline(function, fastmath={"reassoc", "contract", "nsz"})


@inline
def is_less(first: int, second: int) -> int:
    """1 or 0, by arithmetic. A comparison would be compiled into a branch, which a search mispredicts half the time."""
    return widen((np.uint64(first) - np.uint64(second)) >> np.uint64(63))


@routine
def enlarged(array: Array, size: int) -> Array:
    """A longer copy. `np.concatenate` would take a second to compile."""
    larger = np.empty(size, array.dtype)
    for index in range(len(array)):
        larger[index] = array[index]
    return larger


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """Ask the processor to start loading `array[index]`, without waiting for it. Any index is harmless."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # to read, into every cache, as data

    return numba.void(array, numba.intp), generate
