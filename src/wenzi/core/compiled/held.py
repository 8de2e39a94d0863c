"""For short calls, in which handing a model's arrays to a kernel would take longer than the work itself."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core import types
from numba.experimental import structref

from wenzi.core.compiled import kernel


@structref.register
class _HeldType(types.StructRef):  # type: ignore[misc, name-defined]
    pass


class Held[Value](structref.StructRefProxy):  # type: ignore[misc]
    """A value that stays in its compiled form, and so is passed as one pointer. Only compiled code can read it."""

    value: Value


structref.define_proxy(Held, _HeldType, ["value"])


@kernel
def hold[Value](value: Value) -> Held[Value]:
    return Held(value)


def entry_point[Function: Callable[..., Any]](function: Function, *example: Any) -> Function:
    """A kernel's code for arguments of exactly the types of these. It checks no type when it is called."""
    return cast(Function, cast(Any, function).compile(tuple(map(numba.typeof, example))))
