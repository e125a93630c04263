"""The shell's integer arithmetic. None is a number that is not known."""

import operator
import re
from collections.abc import Callable

from advisor.launch.shell.scope import Scope
from advisor.launch.text.text import Text

LIMIT = 1 << 63


def _divide(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


# From the loosest binding to the tightest.
LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"<<": lambda a, b: a << min(b, 64), ">>": operator.rshift},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, "%": lambda a, b: a - b * _divide(a, b)},
    {"**": lambda a, b: int(a ** min(b, 64))},
)
UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "!": operator.not_,
    "~": operator.invert,
}


def evaluate(expression: Text, scope: Scope) -> int | None:
    """An expression's value. A variable that it assigns to is no longer known."""
    assigning = r"\b([A-Za-z_]\w*)\s*(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=(?!=))|(?:\+\+|--)\s*([A-Za-z_]\w*)"
    assigned = re.findall(assigning, expression.text)
    for before, after in assigned:
        scope.forget(before or after)
    if assigned or not expression.known:
        return None
    tokens = re.findall(r"[\w#]+|\*\*|<<|>>|[<>=!]=|&&|\|\||\S", expression.text)[::-1]
    try:
        value = _conditional(tokens, scope) if tokens else 0
    except (ArithmeticError, LookupError, ValueError):
        return None
    return None if tokens else value


def _conditional(tokens: list[str], scope: Scope) -> int:
    value = _binary(tokens, scope, 0)
    if tokens[-1:] != ["?"]:
        return value
    tokens.pop()
    yes = _conditional(tokens, scope)
    tokens.pop()
    no = _conditional(tokens, scope)
    return yes if value else no


def _binary(tokens: list[str], scope: Scope, level: int) -> int:
    if level == len(LEVELS):
        return _operand(tokens, scope)
    value = _binary(tokens, scope, level + 1)
    while tokens and tokens[-1] in LEVELS[level]:
        sign = tokens.pop()
        value = int(LEVELS[level][sign](value, _binary(tokens, scope, level + (sign != "**"))))
        if abs(value) >= LIMIT:
            raise OverflowError
    return value


def _operand(tokens: list[str], scope: Scope) -> int:
    token = tokens.pop()
    if token in UNARY:
        return int(UNARY[token](_operand(tokens, scope)))
    if token == "(":
        inner = _conditional(tokens, scope)
        tokens.pop()
        return inner
    if token.isidentifier():
        value = scope.variables[token].value
        if value is not None and not value.known:
            raise ValueError
        token = value.text if value else "0"
    base, _, digits = token.rpartition("#")
    return int(digits, int(base) if base else 8 if re.fullmatch(r"0\d+", digits) else 0)
