"""A synthetic server that always finds the key. Its pages follow the engines' source."""

import functools
import json
import re
import threading
import time
import zlib

from tests.verify.proxy import Response, as_json

V41 = "deepseek-ai/DeepSeek-V4.1-Flash"


@functools.lru_cache(maxsize=2)
def tokens(text):
    return re.findall(r" ?\d| ?[A-Za-z]+|\s+|.", text)


class StandIn:
    def __init__(self, engine="sglang", model=V41, context=8192, flags="--tp-size 4", info=(), drafts=None):
        self.engine, self.model, self.context, self.flags, self.info = (
            engine,
            model,
            context,
            flags,
            dict(info),
        )
        self.drafts = drafts  # tokens a step when copying, and when inventing
        self.calls, self.seen = [], set()
        self.tokens = self.generated = self.steps = 0
        self.pause_s = 0.03
        self.barriers = []

    def expecting(self, *batches, pause_s=0.3):
        """No request of these batches ends before all have begun, however slow this machine is."""
        self.barriers = [barrier for size in batches for barrier in [threading.Barrier(size)] * size]
        self.pause_s = pause_s
        return self

    def __call__(self, call):
        self.calls.append(call)
        if call.path == "/v1/chat/completions":
            return Response(self.chat(call))
        if call.path == "/v1/completions":
            return as_json(self.complete(call.body))
        if call.path == "/tokenize":
            return as_json(
                {
                    "tokens": [0] * 10
                    + [zlib.crc32(t.encode()) for t in tokens(call.body["messages"][0]["content"])]
                }
            )
        if call.path == "/metrics":
            return Response([self.metrics().encode()])
        page = self.pages().get(call.path.partition("?")[0])
        return as_json(page) if page else as_json({"detail": "Not Found"}, 404)

    def pages(self):
        card = {"id": self.model, "root": self.model, "owned_by": self.engine, "max_model_len": self.context}
        pages = {"/v1/models": {"object": "list", "data": [{**card, "parent": None}]}}
        if self.engine == "vllm":
            return pages | {"/version": {"version": "0.35.0"}, "/server_info": self.info}
        info = {
            "version": "1.0.1",
            "launch_command": f"sglang serve --model-path {self.model} {self.flags}",
            "chunked_prefill_size": 2048,
            "page_size": 256,
            "max_total_num_tokens": 4_000_000,
            "disable_radix_cache": False,
            "internal_states": [{}],
        }
        return pages | {"/server_info": info | self.info}

    def metrics(self):
        steps = {"vllm": "spec_decode_num_drafts", "sglang": "spec_verify_calls"}.get(self.engine)
        lines = [f"{self.engine}:generation_tokens_total {self.generated}"]
        lines += [f"{self.engine}:{steps}_total {self.steps + 1}"] if self.drafts else []
        if self.engine == "vllm":
            labels = 'block_size="64",cache_dtype="auto",enable_prefix_caching="True"'
            labels += ',kv_cache_size_tokens="4000000"'
            lines += [f"vllm:cache_config_info{{{labels}}} 1.0"]
            name = "vllm:spec_decode_num_accepted_tokens_per_pos_total"
            lines += [f'{name}{{position="{n}"}} 0' for n in range(5 if self.drafts else 0)]
        return "\n".join(lines) + "\n"

    def say(self, call):
        """The message's fields."""
        if door := call.body.get("tools") and re.search(r"Open the (\w+) door", call.text):
            arguments = json.dumps({"door": door[1], "code": call.key})
            return {"tool_calls": [{"index": 0, "function": {"name": "open_door", "arguments": arguments}}]}
        if call.text.startswith("A shop"):
            boxes, each, broken, bought, price = map(int, re.findall(r"\d+", call.text))
            return {"content": f"It takes in ${(boxes * each - broken + bought) * price:,}."}
        if call.text.startswith(("Repeat", "Write")):
            return {"content": " ".join(f"{zlib.crc32(bytes([n])):08x}" for n in range(30))}
        return {"content": f"The secret code is {call.key}." if call.key else "I do not know."}

    def chat(self, call):
        message, prompt = self.say(call), len(tokens(call.text)) + 10
        generated = min(
            max(len(tokens(message.get("content", ""))), call.body.get("min_tokens", 1)),
            call.body["max_tokens"],
        )
        opening = call.body.get("cache_salt"), call.text[:100]
        cached = prompt - 20 if opening in self.seen and call.key else 0
        self.seen.add(opening)
        self.tokens += prompt + generated
        self.generated += generated
        self.steps += (generated - 1) / self.drafts[call.text.startswith("Write")] if self.drafts else 0
        usage = {
            "prompt_tokens": prompt,
            "completion_tokens": generated,
            "prompt_tokens_details": {"cached_tokens": cached},
        }
        fingerprint = "vllm-0.35.0-tp4-0a1b2c3d" if self.engine == "vllm" else None
        finish = message.pop("finish_reason", "stop")
        yield event(choices=[{"delta": {"role": "assistant", "content": ""}}])
        yield event(choices=[{"delta": message, "finish_reason": None}])
        if "min_tokens" in call.body:
            if self.barriers:
                self.barriers.pop(0).wait(20)
            time.sleep(self.pause_s)
        yield event(choices=[{"delta": {}, "finish_reason": finish}])
        yield event(choices=[], usage=usage, system_fingerprint=fingerprint)
        yield b"data: [DONE]\n\n"

    def logprob(self, token):
        return -9.0 if token == " wrong" else -0.1

    def complete(self, body):
        prompt = body["prompt"]
        prompt = tokens(prompt) if isinstance(prompt, str) else [self.words[each] for each in prompt]
        new = [
            " wrong" if body["temperature"] else (" word", " more")[n % 2] for n in range(body["max_tokens"])
        ]
        shown = prompt + new if body.get("echo") else new
        self.tokens += len(prompt) + len(new)
        logprobs = {
            "tokens": shown,
            "token_logprobs": [self.logprob(each) for each in shown],
            "top_logprobs": [{" word": self.logprob(" word")} for _ in shown],
        }
        usage = {"prompt_tokens": len(prompt), "completion_tokens": len(new)}
        choice = {"text": "".join(shown), "logprobs": logprobs, "finish_reason": "length"}
        if body.get("return_token_ids"):
            self.words = prompt + new
            ids = list(range(len(self.words)))
            choice |= {"prompt_token_ids": ids[: len(prompt)], "token_ids": ids[len(prompt) :]}
        return {"choices": [choice], "usage": usage}


def event(**fields):
    return f"data: {json.dumps(fields)}\r\n\r\n".encode()
