"""A real SGLang server with a small dense model, on this machine's CPU and on loopback only."""

import contextlib
import json
import os
import socket
import subprocess
import time
from pathlib import Path

import httpx

from advisor.support.processes import Child
from tests.conformance.environments import CACHE, interpreter, release_folder

RELEASE = "1.0.1"
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
START_S = 600
# The model's own base is 100,000. With this one it still reads short prompts, and loses long ones.
WRONG_ROPE = {"rope_theta": 10000, "rope_parameters": {"rope_theta": 10000, "rope_type": "default"}}
FLAGS = (
    "--device cpu --attention-backend torch_native --dtype float32 --disable-overlap-schedule "
    "--max-total-tokens 12288 --chunked-prefill-size 512 --enable-metrics --enable-cache-report "
    "--grammar-backend none --skip-server-warmup --sleep-on-idle --host 127.0.0.1"
)
VARIABLES = {
    "SGLANG_HOST_IP": "127.0.0.1",
    "GLOO_SOCKET_IFNAME": "lo",
    "TORCHDYNAMO_DISABLE": "1",
    "HF_HUB_OFFLINE": "1",
    "OMP_WAIT_POLICY": "PASSIVE",  # spinning threads make it very slow on a busy machine
}


def model_folder():
    """ADVISOR_SMALL_MODEL, else a folder in the cache. The model (269 MB) is fetched on first use."""
    folder = Path(os.environ.get("ADVISOR_SMALL_MODEL") or CACHE / "verify" / "model")
    if not (folder / "model.safetensors").exists():
        fetch = (
            "import sys, huggingface_hub as hub; hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], "
            "allow_patterns=['*.json', '*.txt', 'model.safetensors'])"
        )
        subprocess.run([interpreter("sglang"), "-c", fetch, MODEL, folder], check=True)
    return folder


@contextlib.contextmanager
def serving(*flags, wrong_rope=False):
    """The server's URL, once it answers."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [interpreter("sglang"), "-m", "sglang.launch_server", "--model-path", model_folder()]
    command += [*FLAGS.split(), "--served-model-name", MODEL, "--port", str(port), *flags]
    command += ["--json-model-override-args", json.dumps(WRONG_ROPE)] if wrong_rope else []
    path = os.pathsep.join(map(str, [Path(__file__).parent / "site", release_folder("sglang", RELEASE)]))
    url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + START_S
    with Child(command, env={**os.environ, **VARIABLES, "PYTHONPATH": path}) as child:
        while not _answers(url):
            if child.status is not None or time.monotonic() > deadline:
                raise RuntimeError(f"SGLang did not start:\n{child.output()[-4000:]}")
            time.sleep(0.5)
        try:
            yield url
        finally:
            if child.status is not None:
                print(child.output()[-4000:])
            child.stop(5)


def _answers(url):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(f"{url}/v1/models", trust_env=False).status_code == 200
    return False
