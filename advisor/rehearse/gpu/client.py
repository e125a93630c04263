"""Requests to the miniature's server. Prompts are random token ids, and answers are only counted."""

import contextlib
import http.client
import itertools
import json
import random
import time
from collections.abc import Iterator
from typing import Any

Prompt = list[int]
SPECIAL_IDS = 2000  # so many at each end of the vocabulary may mean an image or the end of a text
LISTEN_S = 10  # a server says that it is ready just before it listens


class RequestError(Exception):
    """`status` is the HTTP status, or None if no whole answer came."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class Client:
    def __init__(self, port: int, model: str, vocabulary: int, timeout_s: float) -> None:
        self.port, self.model, self.timeout_s = port, model, timeout_s
        self._ids = range(SPECIAL_IDS, vocabulary - SPECIAL_IDS)
        self._random = random.Random(0)

    def prompts(self, count: int, tokens: int) -> list[Prompt]:
        return [self._random.choices(self._ids, k=tokens) for _ in range(count)]

    def complete(self, prompts: list[Prompt], tokens: int) -> None:
        """Have so many tokens generated for each prompt. The engine schedules the prompts together."""
        with self._sent(prompts, tokens) as connection:
            generated = json.load(_answer(connection))["usage"]["completion_tokens"]
        if generated != tokens * len(prompts):
            raise RequestError(f"The server generated {generated} of {tokens * len(prompts)} tokens.", 200)

    def step_seconds(self, prompts: list[Prompt], tokens: int) -> list[float]:
        """The times between the first prompt's decode steps, while the other prompts decode beside it."""
        self.complete(prompts, 1)  # with the prompts in the prefix cache, no long prefill delays a step
        with contextlib.ExitStack() as stack:
            if prompts[1:]:  # closing their connection cancels them
                stack.enter_context(self._sent(prompts[1:], 4 * tokens))
            answer = _answer(stack.enter_context(self._sent(prompts[:1], tokens, stream=True)))
            events = [(time.perf_counter(), line) for line in answer if line.startswith(b"data: ")]
        if not events or b"[DONE]" not in events[-1][1] or any(b'"error"' in line for _, line in events):
            raise RequestError("The server broke off a streamed answer.")
        return [after[0] - before[0] for before, after in itertools.pairwise(events[:-1])]

    @contextlib.contextmanager
    def _sent(self, prompts: list[Prompt], tokens: int, **more: Any) -> Iterator[http.client.HTTPConnection]:
        body = {"model": self.model, "prompt": prompts, "max_tokens": tokens, "temperature": 0, **more}
        try:
            with contextlib.closing(self._connect()) as connection:
                text = json.dumps(body | {"ignore_eos": True})
                connection.request("POST", "/v1/completions", text, {"Content-Type": "application/json"})
                yield connection
        except TimeoutError as error:
            raise RequestError(f"The server gave no answer in {self.timeout_s:g} s.") from error
        except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError) as error:
            raise RequestError(f"The server gave no whole answer: {error!r}.") from error

    def _connect(self) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, self.timeout_s)
        deadline = time.monotonic() + LISTEN_S
        while time.monotonic() < deadline:
            with contextlib.suppress(ConnectionRefusedError):
                connection.connect()
                break
            time.sleep(0.1)
        return connection


def _answer(connection: http.client.HTTPConnection) -> http.client.HTTPResponse:
    answer = connection.getresponse()
    if answer.status != 200:
        text = answer.read(300).decode(errors="replace")
        raise RequestError(f"The server answered with HTTP {answer.status}: {text}", answer.status)
    return answer
