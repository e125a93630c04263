"""Stands in for an engine's server: it prints a log, and then answers as the OpenAI API does.

The variable STAND_IN names a JSON file with the scenario, beside which it records what it was given.
"""

import http.server
import json
import mmap
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HOME = Path(os.environ["STAND_IN"])
SCENARIO = json.loads(HOME.read_text())
ARGS = sys.argv[1:]


def record(**event):
    with HOME.with_name("events.jsonl").open("a") as file:
        print(json.dumps(event), file=file)


def after(flag):
    return ARGS[ARGS.index(flag) + 1] if flag in ARGS else None


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompts, tokens = body["prompt"], body["max_tokens"]
        record(requests=len(prompts), tokens=len(prompts[0]))
        if len(prompts[0]) > SCENARIO.get("dies_past", 1 << 30):
            print(SCENARIO["last_words"], flush=True)
            os._exit(1)
        self.send_response(SCENARIO.get("status", 200))
        self.end_headers()
        if not body.get("stream"):
            usage = {"completion_tokens": len(prompts) * tokens - SCENARIO.get("missing_tokens", 0)}
            self.wfile.write(json.dumps({"usage": usage}).encode())
            return
        for _ in range(tokens // 12):
            time.sleep(SCENARIO["step_s"].get(after("--attention-backend") or "default"))
            self.wfile.write(b'data: {"choices": []}\n\n')
        self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass


def main():
    # As the engines do, it leaves a worker in a session of its own, a temporary file and shared memory.
    worker = subprocess.Popen(["sleep", "600"], start_new_session=True)
    temporary = tempfile.mkstemp()[1]
    descriptor, shared = tempfile.mkstemp(dir="/dev/shm")
    os.ftruncate(descriptor, 1)
    with mmap.mmap(descriptor, 1):
        model = Path(after("serve") or after("--model-path"))
        record(
            args=ARGS,
            env=dict(os.environ),
            config=json.loads((model / "config.json").read_text()),
            pids=[os.getpid(), worker.pid],
            files=[temporary, shared, str(model.absolute())],
        )
        time.sleep(0.3)
        server = http.server.ThreadingHTTPServer((after("--host"), int(after("--port"))), Handler)
        print(SCENARIO["log"], flush=True)
        if "exit" in SCENARIO:
            os._exit(SCENARIO["exit"])
        server.serve_forever()


main()
