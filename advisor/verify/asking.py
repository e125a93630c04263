"""Putting questions to the server: their size, their cost, and what happens when no answer comes."""

import asyncio
import contextlib
import random
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from anyio.from_thread import BlockingPortal

from advisor.catalog.serving import Metric, ServerInterface
from advisor.support.records import record
from advisor.verify.connection import (
    PAGE_TIMEOUT_S,
    Broken,
    Busy,
    Connection,
    Refused,
    RequestError,
    Unreachable,
)
from advisor.verify.prompts import Haystack, new_haystack, numbers_in
from advisor.verify.replies import Reply, Tokens, read, read_metrics, read_reply
from advisor.verify.results import Exchange

CHAT, COMPLETIONS = "/v1/chat/completions", "/v1/completions"
ANSWER_TOKENS = 24
REASONING_TOKENS = 1024
SECOND_TRY_S = 2.0  # after this pause, a server that seems dead is asked once more
STILL_REASONING = "The model was still reasoning when its tokens ran out. Turn thinking off on the server."
T = TypeVar("T")


class OverBudget(RequestError):
    pass


class Died(Exception):
    """The server answered before these requests, and answers nothing after them."""

    def __init__(self, cause: RequestError, requests: Sequence[Exchange]) -> None:
        super().__init__(str(cause))
        self.requests = tuple(requests)


@record
class Question:
    about: str
    body: Mapping[str, Any]
    tokens: int  # our estimate of the prompt
    expected: str = ""
    path: str = CHAT


@record
class Answer:
    exchange: Exchange
    reply: Reply
    tokens: int  # of the prompt: the server's count, or else our estimate
    right: bool
    sent_at: float


class Asker:
    def __init__(
        self, portal: BlockingPortal, connection: Connection, model: str, tell: Callable[[str], None]
    ) -> None:
        self.portal, self.connection, self.model, self.tell = portal, connection, model, tell
        self.chance = random.Random()
        self.interface: ServerInterface | None = None
        self.ranks = 1
        self._last: Sequence[Exchange] = ()
        self.budget: int | None = None
        self.context = 1 << 40
        self.sent_tokens = self.sent_requests = 0
        self.extra_tokens = 0  # what a model needs before it answers, if its reasoning cannot be turned off
        self.must_finish = False  # then an answer that runs out of tokens is neither right nor wrong
        self.overhead, self.tokens_per_word = 60.0, 1.0
        # Fields beyond the OpenAI API. The salt keeps a repeated seed out of the prefix cache.
        self.extras: dict[str, Any] = {
            "chat_template_kwargs": {"thinking": False, "enable_thinking": False},
            "cache_salt": secrets.token_hex(16),
        }

    def wait(self, work: Callable[..., Awaitable[T]], *args: Any) -> T:
        """The requests run in the portal's thread, so Ctrl-C reaches this one at once."""
        return self.portal.call(work, *args)

    def greet(self) -> Reply:
        """The first completion, of one token. A strict gateway refuses the extra fields."""
        try:
            return self.wait(self._greet)
        except Refused as error:
            if error.status not in (400, 422):
                raise
        self.extras = {}
        return self.wait(self._greet)

    async def _greet(self, timeout_s: float | None = None) -> Reply:
        body = self._body(self.chat("", "Hello", 0, max_tokens=1), pinned=False)
        reply = read_reply(self.connection, CHAT, await self.connection.send(CHAT, body, timeout_s=timeout_s))
        self.sent_tokens += (reply.prompt_tokens or int(self.overhead)) + reply.generated_tokens
        return reply

    def haystack(self, tokens: int, depth: float = 0.5) -> Haystack:
        if self.extra_tokens:
            tokens = min(tokens, max(int(self.context * 0.97) - self.extra_tokens, self.context // 2))
        return new_haystack(
            self.chance, max(round((tokens - self.overhead) / self.tokens_per_word), 0), depth
        )

    def estimate(self, words: int) -> int:
        return round(self.overhead + words * self.tokens_per_word)

    def calibrate(self, short: tuple[int, int], long: tuple[int, int]) -> None:
        """From two prompts, each as its words and the server's count of its tokens."""
        slope = (long[1] - short[1]) / (long[0] - short[0])
        if 0.5 < slope < 6:
            self.tokens_per_word, self.overhead = slope, max(short[1] - slope * short[0], 0)

    def chat(self, about: str, text: str, tokens: int, expected: str = "", **fields: Any) -> Question:
        body = {"messages": [{"role": "user", "content": text}], "max_tokens": ANSWER_TOKENS, **fields}
        if self.extra_tokens:
            room = int(self.context - tokens * 1.02)
            body["max_tokens"] = max(min(body["max_tokens"] + self.extra_tokens, room), body["max_tokens"])
        return Question(about, body, tokens, expected)

    def about_key(self, haystack: Haystack, **fields: Any) -> Question:
        words = haystack.before + haystack.after
        about = f"a key at {haystack.before / max(words, 1):.0%} of {self.estimate(words):,} tokens"
        return self.chat(about, haystack.text, self.estimate(words), haystack.key, **fields)

    def recall(self, tokens: int, depth: float = 0.5, pinned: bool = False) -> Answer:
        return self.ask(self.about_key(self.haystack(tokens, depth)), pinned)

    def ask(self, question: Question, pinned: bool = False) -> Answer:
        return self.ask_together([question], pinned)[0]

    def ask_together(self, questions: Sequence[Question], pinned: bool = False) -> list[Answer]:
        """With `pinned` they go to one data-parallel rank. A request that fails is never resent."""
        costs = [int(each.tokens * 1.1) + each.body["max_tokens"] for each in questions]
        if self.budget and self.sent_tokens + sum(costs) > self.budget - 1000:
            raise OverBudget(f"The run reached its limit of {self.budget:,} tokens; --thorough has none.")
        exchanges = [
            Exchange(number, each.about, each.path, self._body(each, pinned), each.expected)
            for number, each in enumerate(questions, self.sent_requests + 1)
        ]
        several = f" and {len(questions) - 1} more at once" if questions[1:] else ""
        self.tell(f"request {exchanges[0].number}{several}: {questions[0].about}")
        self.sent_requests += len(questions)
        self.sent_tokens += sum(costs)
        try:
            replies = self.wait(self._send_all, exchanges, pinned)
        except Broken as error:
            if not self._is_alive():
                dead_before = isinstance(error, Unreachable) and not exchanges[1:] and self._last
                raise Died(error, self._last if dead_before else exchanges) from None
            raise RequestError(
                f"Request {exchanges[0].number}{several} failed, and the server lives. {error}"
            ) from None
        answers, self._last = [], exchanges
        for question, exchange, cost, (at, reply) in zip(questions, exchanges, costs, replies, strict=True):
            counted = reply.prompt_tokens >= question.tokens / 2  # a proxy may have shortened the prompt
            self.sent_tokens += reply.prompt_tokens + reply.generated_tokens - cost if counted else 0
            shown = (
                f"{reply.reasoning}{reply.text}{''.join(f' {name}({text})' for name, text in reply.calls)}"
            )
            right = question.expected in numbers_in(f"{reply.reasoning} {reply.text}")
            if self.must_finish and question.expected and reply.finish == "length" and not right:
                raise RequestError(f"Request {exchange.number} asked for {question.about}. {STILL_REASONING}")
            exchange = replace(exchange, reply=self.connection.mask(shown[:20_000]))
            answers.append(
                Answer(exchange, reply, reply.prompt_tokens if counted else question.tokens, right, at)
            )
        return answers

    def _body(self, question: Question, pinned: bool) -> dict[str, Any]:
        body = {"model": self.model, "temperature": 0, **question.body}
        if question.path == CHAT:
            body |= {"stream": True, "stream_options": {"include_usage": True}, **self.extras}
        if self.extras:
            body["cache_salt"] = self.extras["cache_salt"]
        else:
            body = {
                name: value for name, value in body.items() if name not in ("min_tokens", "return_token_ids")
            }
        return body | (self.interface.rank_fields if pinned and self.interface and self.ranks > 1 else {})

    async def _send_all(self, exchanges: Sequence[Exchange], pinned: bool) -> list[tuple[float, Reply]]:
        headers = self.interface.rank_headers if pinned and self.interface and self.ranks > 1 else None

        async def send(exchange: Exchange) -> tuple[float, Reply]:
            lines = await self.connection.send(exchange.path, exchange.body, headers)
            return time.perf_counter() - lines[-1].seconds, read_reply(self.connection, exchange.path, lines)

        tasks = [asyncio.ensure_future(send(each)) for each in exchanges]
        try:
            return await asyncio.gather(*tasks)
        finally:  # closing a connection ends its request on the server
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _is_alive(self) -> bool:
        """A server that is only slow may be alive, so a timeout is passed on."""
        for pause_s in (0, SECOND_TRY_S):
            time.sleep(pause_s)
            try:
                self.wait(self._greet, min(self.connection.timeout_s, PAGE_TIMEOUT_S))
            except (Refused, Busy):
                return True
            except Broken:
                continue
            return True
        return False

    def token_ids(self, text: str) -> list[int] | None:
        """The prompt as the model gets it, if the server has /tokenize."""
        body = {"model": self.model, "messages": [{"role": "user", "content": text}]}
        body |= {name: value for name, value in self.extras.items() if name != "cache_salt"}
        with contextlib.suppress(RequestError):
            if self.interface:
                return read(Tokens, self.wait(self.connection.page, "/tokenize", body), "/tokenize").tokens
        return None

    def counters(self) -> dict[Metric, float]:
        """The totals of those metrics that the server has."""
        if self.interface is None:
            return {}
        samples = self.wait(read_metrics, self.connection)
        found = {
            name: [each.value for each in samples if each.name == sample]
            for name, sample in self.interface.metrics.items()
        }
        return {name: sum(values) for name, values in found.items() if values}
