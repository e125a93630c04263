"""HTTP to one server, with a bound on every wait, retry and reply, and with no redirect or proxy.

Only the given URL is called. No redirect is followed, proxy variables are ignored, and `SSL_CERT_FILE`
names a private authority. A request is repeated only after HTTP 429, or 503 with `Retry-After`.
"""

import asyncio
import contextlib
import json
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import httpx

from advisor.errors import InputError
from advisor.support.secrets import MASK, redact

MAX_REPLY_BYTES = 16 << 20
PAGE_TIMEOUT_S = 20.0
TRIES_WHEN_BUSY = 6
LONGEST_WAIT_S = 60.0


class RequestError(Exception):
    """A request got no usable answer. The message is a sentence without secrets."""


class Refused(RequestError):
    """The server understood the request and declined it, with a status below 500."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Busy(RequestError):
    """The server kept asking us to wait."""


class TimedOut(RequestError):
    pass


class Broken(RequestError):
    """A status of 500 or more, or a reply that broke off."""


class Unreachable(Broken):
    """The request never arrived."""


class Line(NamedTuple):
    seconds: float  # since the request was sent
    text: str


def base_url(given: str) -> str:
    """The part before /v1, from any of the ways in which people write a server's address."""
    text = given.strip()
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
    except (httpx.InvalidURL, UnicodeError):
        url = httpx.URL()
    if url.userinfo or url.query:
        raise InputError("the URL takes no password and no query. Put the API key in OPENAI_API_KEY.")
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 1 << 16:
        raise InputError("that is not the URL of a server. Give one such as http://localhost:8000.")
    path = re.sub(r"/v1(/models|/completions|/chat/completions)?$", "", url.path.rstrip("/"))
    return str(url.copy_with(path=path, fragment=None)).rstrip("/")


class Connection:
    def __init__(self, url: str, key: str, timeout_s: float, tell: Callable[[str], None]) -> None:
        if not re.fullmatch("[!-~]*", key):
            raise InputError("the API key holds a space or a character that HTTP does not allow")
        self.url, self.timeout_s, self._tell = base_url(url), timeout_s, tell
        self.secrets = {key}
        headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {key}"} if key else {})
        # With a transport of its own, httpx ignores the proxy variables and still honours SSL_CERT_FILE.
        # A connection that the server closed while it was idle would look like a crash, so none is kept.
        limits = httpx.Limits(max_keepalive_connections=0)
        transport = httpx.AsyncHTTPTransport(verify=self.url.startswith("https:"), limits=limits)
        timeout = httpx.Timeout(None, connect=PAGE_TIMEOUT_S)
        self.http = httpx.AsyncClient(headers=headers, transport=transport, timeout=timeout)

    def mask(self, text: str) -> str:
        for secret in sorted(self.secrets, key=len, reverse=True):
            if len(secret) >= 6:  # a shorter one is masked only where it stands as a key
                text = text.replace(secret, MASK).replace(json.dumps(secret)[1:-1], MASK)
        return redact(text, self.secrets)

    def quote(self, text: str, most: int = 160) -> str:
        """The server's own words, on one line and without secrets."""
        line = " ".join(self.mask(text[:20_000]).split())
        return line if len(line) <= most else f"{line[:most]}..."

    async def page(self, path: str, body: Mapping[str, Any] | None = None) -> str:
        lines = await self.send(path, body, timeout_s=min(self.timeout_s, PAGE_TIMEOUT_S))
        return "\n".join(line.text for line in lines)

    async def send(
        self,
        path: str,
        body: Mapping[str, Any] | None,
        headers: Mapping[str, str] | None = None,
        timeout_s: float | None = None,
    ) -> list[Line]:
        """A POST, or without a body a GET. Only a request that the server asked us to repeat is repeated."""
        limit = timeout_s or self.timeout_s
        for attempt in range(1, TRIES_WHEN_BUSY + 1):
            try:
                response, lines = await asyncio.wait_for(self._exchange(path, body, headers), limit)
            except asyncio.TimeoutError:
                raise TimedOut(f"{path} gave no whole answer in {limit:g} s.") from None
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                cause = self.quote(str(error)) or "it does not answer"
                raise Unreachable(f"No connection to {self.url} could be made: {cause}.") from None
            except (httpx.HTTPError, httpx.InvalidURL, OSError):
                raise Broken(f"The reply from {path} broke off.") from None
            wait = response.headers.get("retry-after", "")
            if response.status_code != 429 and not (response.status_code == 503 and wait):
                self._require_success(path, response, lines)
                return lines
            seconds = float(wait) if re.fullmatch(r"\d{1,9}(\.\d+)?", wait, re.ASCII) else 2.0**attempt
            if seconds > LONGEST_WAIT_S or attempt == TRIES_WHEN_BUSY:
                break
            self._tell(f"The server is busy. Waiting {seconds:g} s, as it asks.")
            await asyncio.sleep(seconds)
        raise Busy(f"The server is too busy: {path} answers with HTTP {response.status_code}.")

    async def _exchange(
        self, path: str, body: Mapping[str, Any] | None, headers: Mapping[str, str] | None
    ) -> tuple[httpx.Response, list[Line]]:
        start, size, unread = time.perf_counter(), 0, bytearray()
        lines: list[Line] = []
        method = "GET" if body is None else "POST"
        async with self.http.stream(method, self.url + path, json=body, headers=headers) as response:
            async for chunk in response.aiter_raw():
                if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                    raise RequestError(
                        f"The reply from {path} is over the limit of {MAX_REPLY_BYTES >> 20} MiB."
                    )
                whole, newline, rest = chunk.rpartition(b"\n")
                if newline:
                    now, texts = time.perf_counter() - start, (unread + whole).decode(errors="replace")
                    lines += [Line(now, text) for text in texts.split("\n") if text.strip()]
                    unread.clear()
                unread += rest
        return response, [*lines, Line(time.perf_counter() - start, unread.decode(errors="replace"))]

    def _require_success(self, path: str, response: httpx.Response, lines: list[Line]) -> None:
        status, text = response.status_code, "".join(line.text for line in lines[:200]).strip()
        if 300 <= status < 400:
            place = self.quote(response.headers.get("location", "another address").partition("?")[0])
            raise Refused(f"{path} redirects to {place}, and advisor follows no redirect.", status)
        if status < 300 and text.startswith("<"):
            raise Refused(f"{path} answers with a web page, so this is not the server's API.", status)
        if status >= 300:
            said = "" if text.startswith("<") else self.quote(error_text(text)).rstrip(".")
            message = f"{path} answers with HTTP {status}{': ' * bool(said)}{said}."
            raise Broken(message) if status >= 500 else Refused(message, status)


def error_text(text: str) -> str:
    with contextlib.suppress(ValueError, AttributeError, RecursionError):
        document = json.loads(text)
        error = document.get("error") or document.get("detail") or document
        return str(error.get("message", text) if isinstance(error, dict) else error)
    return text
