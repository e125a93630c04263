"""Reading the OpenAI API's replies, streamed or whole, and Prometheus's metrics."""

import contextlib
from typing import Any, TypeVar

import pydantic
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.samples import Sample

from advisor.support.records import record
from advisor.verify.connection import Broken, Connection, Line, RequestError, error_text


class _Part(pydantic.BaseModel):
    @pydantic.model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given


class Card(_Part):
    id: str
    owned_by: str = ""
    root: str = ""
    parent: str = ""
    max_model_len: int = 0


class Cards(_Part):
    data: list[Card]


class Tokens(_Part):
    tokens: list[int]


class _Function(_Part):
    name: str = ""
    arguments: str = ""


class _Call(_Part):
    index: int = 0
    function: _Function = _Function()


class _Message(_Part):
    content: str = ""
    reasoning: str = pydantic.Field(
        default="", validation_alias=pydantic.AliasChoices("reasoning", "reasoning_content")
    )
    tool_calls: list[_Call] = []


class Logprobs(_Part):
    tokens: list[str] = []
    token_logprobs: list[float | None] = []
    top_logprobs: list[dict[str, float | None] | None] = []


class _Choice(_Part):
    message: _Message = pydantic.Field(_Message(), validation_alias=pydantic.AliasChoices("delta", "message"))
    text: str = ""
    finish_reason: str = ""
    logprobs: Logprobs = Logprobs()
    prompt_token_ids: list[int] = []
    token_ids: list[int] = []


class _Details(_Part):
    cached_tokens: int = 0


class _Usage(_Part):
    prompt_tokens: pydantic.NonNegativeInt = 0
    completion_tokens: pydantic.NonNegativeInt = 0
    prompt_tokens_details: _Details = _Details()


class _Event(_Part):
    choices: list[_Choice] = []
    usage: _Usage | None = None
    system_fingerprint: str = ""
    error: Any = None


@record
class Reply:
    text: str
    reasoning: str
    calls: tuple[tuple[str, str], ...]  # each tool's name and arguments
    finish: str
    prompt_tokens: int  # 0 if the server does not count them
    generated_tokens: int
    cached_tokens: int
    fingerprint: str
    logprobs: Logprobs
    token_ids: tuple[int, ...]  # of the prompt and then the answer; empty unless the server gave both
    first_token_s: float | None  # both since the request was sent; None unless the reply was streamed
    last_token_s: float | None


P = TypeVar("P", bound=_Part)


def read(kind: type[P], text: str, path: str) -> P:
    try:
        return kind.model_validate_json(text)
    except pydantic.ValidationError as error:
        if "EOF" in error.errors()[0]["msg"]:
            raise Broken(f"The reply from {path} broke off.") from None
        raise RequestError(f"The reply from {path} is not what the OpenAI API prescribes.") from None


def read_reply(connection: Connection, path: str, lines: list[Line]) -> Reply:
    streamed = [Line(at, text[5:].strip()) for at, text in lines if text.startswith("data:")]
    parts = streamed or [Line(0, "\n".join(line.text for line in lines))]
    events = [(at, text, read(_Event, text, path)) for at, text in parts if text != "[DONE]"]
    if failed := next((text for _, text, event in events if event.error), None):
        raise Broken(f"The reply from {path} ends in an error: {connection.quote(error_text(failed))}")
    choices = [(at, event.choices[0]) for at, _, event in events if event.choices]
    finish = next((choice.finish_reason for _, choice in choices if choice.finish_reason), "")
    if finish in ("abort", "error") or (streamed and not finish and streamed[-1].text != "[DONE]"):
        raise Broken(f"The reply from {path} broke off.")
    if not choices:
        raise RequestError(f"The reply from {path} holds no answer.")
    messages = [choice.message for _, choice in choices]
    pieces = [call for message in messages for call in message.tool_calls]
    calls: dict[int, tuple[str, str]] = {}
    for number, piece in enumerate(pieces):
        name, arguments = calls.get(index := piece.index if streamed else number, ("", ""))
        calls[index] = name or piece.function.name, arguments + piece.function.arguments
    usage = next((event.usage for *_, event in reversed(events) if event.usage), _Usage())
    times = [
        at
        for at, choice in choices
        if streamed and (choice.message.model_dump(exclude_defaults=True) or choice.finish_reason)
    ]
    first = choices[0][1]
    return Reply(
        text="".join(choice.text + choice.message.content for _, choice in choices),
        reasoning="".join(message.reasoning for message in messages),
        calls=tuple(calls.values()),
        finish=finish,
        prompt_tokens=usage.prompt_tokens,
        generated_tokens=usage.completion_tokens,
        cached_tokens=usage.prompt_tokens_details.cached_tokens,
        fingerprint=next((event.system_fingerprint for *_, event in events if event.system_fingerprint), ""),
        logprobs=first.logprobs,
        token_ids=(*first.prompt_token_ids, *first.token_ids)
        if first.prompt_token_ids and first.token_ids
        else (),
        first_token_s=min(times, default=None),
        last_token_s=max(times, default=None),
    )


async def read_metrics(connection: Connection) -> list[Sample]:
    """Empty if the server has none."""
    with contextlib.suppress(RequestError, ValueError, IndexError):
        families = text_string_to_metric_families(await connection.page("/metrics"))
        return [sample for family in families for sample in family.samples]
    return []
