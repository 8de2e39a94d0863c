"""Simple sums, such as 1+2*3. They are worked in decimal, so that 0.1+0.2 is 0.3."""

import ast
import operator
import re
from collections.abc import Callable
from decimal import Context, Decimal, DecimalException, localcontext

_SUM = re.compile(r"[-(]*[0-9][0-9.]*[)%]*(?:[-+*/^][-(]*[0-9][0-9.]*[)%]*)+")
_LEADING_ZEROS = re.compile(r"(?<![0-9.])0+(?=[0-9])")
_PERCENTAGE = re.compile(r"([0-9.]+)%")
_WORKING, _SHOWN = Context(prec=40, Emax=29, Emin=-29), Context(prec=12)
_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def result_of(expression: str) -> str:
    """It is empty if the text is no sum, or has no result. A long fraction is rounded to twelve digits."""
    if not _SUM.fullmatch(expression):
        return ""
    source = _PERCENTAGE.sub(r"(\1/100)", _LEADING_ZEROS.sub("", expression)).replace("^", "**")
    try:
        with localcontext(_WORKING):
            value = _value_of(ast.parse(source, mode="eval").body, source)
            if not value.is_finite():
                return ""
            if value != round(value, 4):
                value = _SHOWN.plus(value)
            return f"{value.normalize() + 0:f}"
    except (SyntaxError, DecimalException):
        return ""


def _value_of(node: ast.expr, source: str) -> Decimal:
    if isinstance(node, ast.BinOp) and type(node.op) in _OPERATIONS:
        return _OPERATIONS[type(node.op)](_value_of(node.left, source), _value_of(node.right, source))
    if isinstance(node, ast.UnaryOp):
        return -_value_of(node.operand, source)
    return Decimal(source[node.col_offset : node.end_col_offset])
