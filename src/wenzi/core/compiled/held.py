"""For short calls, in which handing a model's arrays to a kernel would take longer than the work itself."""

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
