"""Tool calls after a long context, against the same calls after a short one."""

import contextlib
import json
import re
from dataclasses import replace

from advisor.verify.asking import Answer
from advisor.verify.connection import Refused
from advisor.verify.contrast import repeat, right, score
from advisor.verify.plan import CONTROL_TOKENS
from advisor.verify.results import ServerCheck
from advisor.verify.session import Session

LONG = 72_000  # malformed calls were reported from 60,000 tokens on
TOOL = {
    "name": "open_door",
    "description": "Open a door with its code.",
    "parameters": {
        "type": "object",
        "properties": {"door": {"type": "string"}, "code": {"type": "string"}},
        "required": ["door", "code"],
    },
}
_TOOL_TOKENS, _CALL_TOKENS = 400, 128
_STRAY_TAG = r"<[/|\uff5c]*(?:\w+:)?(?:tool|function|invoke|parameter|arg_|DSML)"


def _size(session: Session) -> tuple[int, int]:
    """The length of the long context, and how many calls follow it."""
    plan = session.plan
    wanted, calls = (LONG, 20) if plan.thorough else (4 * plan.window, 4)
    return max(session.length(wanted + _TOOL_TOKENS) - _TOOL_TOKENS - _CALL_TOKENS, CONTROL_TOKENS), calls


def cost(session: Session) -> int:
    length, calls = _size(session)
    return calls * (length + _TOOL_TOKENS) + 3 * (CONTROL_TOKENS + _TOOL_TOKENS)


def tool_calls(session: Session) -> ServerCheck:
    length, calls = _size(session)
    try:
        short = [_call(session, CONTROL_TOKENS) for _ in range(3)]
    except Refused as error:
        return ServerCheck("not-run", f"The server takes no tool calls. {error}", needed=False)
    if right(short) < 2:
        wrong = next(each for each in short if not each.right)
        sample = session.asker.connection.quote(wrong.exchange.reply or "", 60)
        told = (
            f"{score(short)} calls were right after a short prompt. One answer was {sample!r}. "
            "The model may be too weak for them, or the server's --tool-call-parser missing or wrong."
        )
        return ServerCheck("not-run", told, needed=False)
    long = [_call(session, length) for _ in range(calls)]
    told = f"{score(long)} calls were well formed and right after {long[0].tokens:,} tokens."
    if right(long) == calls:
        return ServerCheck("pass", told + " Longer contexts need --thorough." * (not session.plan.thorough))
    contrast = repeat(lambda: ([_call(session, CONTROL_TOKENS) for _ in range(3)], [_call(session, length)]))
    fault = "Tool calls go wrong after a long context."
    check = contrast.verdict(f"after {long[0].tokens:,} tokens", "after a short prompt", fault)
    if check.status == "pass" and calls - right(long) > 1:  # a low rate of bad calls is no pass
        return ServerCheck("not-run", f"{told} That is too few bad calls to tell a fault from a weak model.")
    return replace(check, reason=f"{check.reason} At first, {told}")


def _call(session: Session, length: int) -> Answer:
    asker = session.asker
    door = asker.chance.choice(["north", "south", "east", "west"])
    haystack = replace(
        asker.haystack(length, 0.9), question=f"Open the {door} door with the secret code. Use the tool."
    )
    tools = [{"type": "function", "function": TOOL}]
    question = asker.about_key(haystack, tools=tools, tool_choice="auto", max_tokens=_CALL_TOKENS)
    answer = asker.ask(
        replace(question, about=f"a tool call with {question.about}", tokens=question.tokens + _TOOL_TOKENS)
    )
    is_right = False
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        name, text = answer.reply.calls[0]
        arguments = json.loads(text)
        is_right = (
            name == TOOL["name"]
            and str(arguments["code"]) == haystack.key
            and door in str(arguments["door"]).lower()
        )
    return replace(answer, right=is_right and not re.search(_STRAY_TAG, answer.reply.text))
