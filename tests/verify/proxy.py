"""A server on loopback that answers with a function, and faults to plant in front of any such function.

A function takes a Call and returns a Response. `forward` is one for a real server.
"""

import contextlib
import itertools
import json
import re
import threading
import time
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

KEY = r"(?<=secret code is )\d{6}"


@dataclass
class Call:
    path: str
    body: dict | None
    headers: dict

    @property
    def text(self):
        """The prompt of a chat request, and otherwise empty."""
        return self.body["messages"][0]["content"] if self.path == "/v1/chat/completions" else ""

    @property
    def key(self):
        return next(iter(re.findall(KEY, self.text)), None)

    def saying(self, text):
        return replace(self, body={**self.body, "messages": [{"role": "user", "content": text}]})


@dataclass
class Response:
    chunks: object  # of bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


def as_json(document, status=200, **headers):
    return Response([json.dumps(document).encode()], status, headers)


class _Server(ThreadingHTTPServer):
    request_queue_size = 512
    block_on_close = False

    def handle_error(self, request, address):
        with contextlib.suppress(ConnectionError):  # a planted death, or a client that hung up
            raise


@contextlib.contextmanager
def listening(answer):
    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            response = answer(Call(self.path, json.loads(data) if data else None, dict(self.headers)))
            self.send_response(response.status)
            for name, value in response.headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in response.chunks:
                self.wfile.write(chunk)

        do_GET = do_POST = respond

        def log_message(self, *args):
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def forward(url):
    """Without the salt, the real server takes the prompts of a repeated seed from its cache."""
    client = httpx.Client(base_url=url, timeout=900, trust_env=False, headers={"Connection": "close"})

    def answer(call):
        body = call.body and {name: value for name, value in call.body.items() if name != "cache_salt"}
        request = client.build_request("POST" if body else "GET", call.path, json=body)
        response = client.send(request, stream=True)
        return Response(response.iter_bytes(), response.status_code)

    return answer


def only_v1(answer):
    return lambda call: (
        answer(call) if call.path.startswith("/v1/") else as_json({"detail": "Not Found"}, 404)
    )


def drops_the_middle(answer, words):
    """Of a prompt with more words than that, only the first and the last quarter get through."""

    def faulty(call):
        parts = call.text.split(" ")
        quarter = len(parts) // 4
        return answer(
            call.saying(" ".join(parts[:quarter] + parts[-quarter:])) if len(parts) > words else call
        )

    return faulty


def mixes_up_replies(answer, above=1, gather_s=0.1):
    """With more than so many requests at once, each gets the reply to its neighbour's."""
    running = []

    def faulty(call):
        if not call.key or "min_tokens" not in call.body:
            return answer(call)
        running.append(call)
        time.sleep(gather_s)
        batch = list(running)
        time.sleep(gather_s / 2)
        running.remove(call)
        return answer(batch[batch.index(call) - 1] if len(batch) > above else call)

    return faulty


def corrupts_cache_hits(answer):
    """A prompt whose opening has been seen before is answered as if its cached part held another key."""
    seen = set()

    def faulty(call):
        opening = call.text[:100]
        hit = opening in seen
        seen.add(opening)
        return answer(call.saying(re.sub(KEY, "900009", call.text)) if hit and call.key else call)

    return faulty


def dies(answer, words):
    """From the first prompt with more words than that, every connection is closed without a reply."""
    dead = threading.Event()

    def faulty(call):
        if len(call.text.split()) > words:
            dead.set()
        if dead.is_set():
            raise ConnectionAbortedError
        return answer(call)

    return faulty


def loses_keys(answer, when):
    return lambda call: answer(
        call.saying(re.sub(KEY, "900009", call.text)) if call.key and when(call) else call
    )


def loses_keys_after(answer, prompts):
    """As when the far end of the cache pool cannot be addressed."""
    count = itertools.count(1)
    return loses_keys(answer, lambda call: next(count) > prompts)


def decodes_wrongly(answer):
    """Plain completions are sampled almost blindly, though the request asks for the likeliest tokens."""

    def faulty(call):
        decoding = call.path == "/v1/completions" and not call.body.get("echo")
        return answer(replace(call, body={**call.body, "temperature": 2, "top_k": 30}) if decoding else call)

    return faulty
