"""Compiles a function that only kernels call no further than they need, which is to code that can be linked.

Numba would optimise it and make machine code of it, and then do both again in each caller, up to the kernel. That is a
third of the wait at a first run. Like the cache, this uses Numba's private names.
"""

from typing import Any

from numba.core import codegen, compiler


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return self if self._finalized else self._codegen

    def set_env(self, name: str, environment: Any) -> None:
        """Numba would write the address of the function's Python objects into its machine code, and there is none."""


class ForLinking(compiler.Compiler):  # type: ignore[misc]
    """This is a `pipeline_class`."""

    def __init__(self, typing_context: Any, target_context: Any, _: Any, *others: Any) -> None:
        library = _Library(target_context.codegen(), "linked")
        super().__init__(typing_context, target_context, library, *others)
