"""A made-up recommendation, and a stand-in program that records how it was started."""

import json
import os
import subprocess
import sys
from dataclasses import replace

from advisor.deployment.model import Deployment, Layout, Member
from advisor.recommend.advice import Advice, PlannedTarget

# Each would run, expand or split if it were not kept as text.
AWKWARD = [
    "two words",
    'it\'s "quoted", a: b # c',
    "$HOME ${HOME} $(touch ran) `touch ran` $$ $(HF_TOKEN) !! * ~",
    "line\ntouch ran\nINJECTED=1\r",
    "modèle \x1b[2J \N{LINE SEPARATOR} \\",
]

TARGET = PlannedTarget(
    engine="vllm",
    engine_version="0.35.0",
    release="0.35.0",
    vendor="amd",
    arch="gfx950",
    gpu="MI355X",
    gpus=8,
    model="deepseek-ai/DeepSeek-V4.1-Flash",
    model_name="deepseek-v4.1-flash",
    family="deepseek-v4.1",
    tp=4,
    context=131072,
    concurrency=8,
    draft_tokens=5,
)
ENV = {"VLLM_ROCM_USE_AITER": "1", "VLLM_ROCM_USE_AITER_TRITON_SPARSE_MLA": "1"}
ARGS = (
    *("--tensor-parallel-size", "4", "--block-size", "128", "--monokernel"),
    *("--attention-config", '{"indexer_kv_dtype":"mxfp4","indexer_sparse_logits":true}'),
    *("--gpu-memory-utilization", "0.9", "--no-enable-prefix-caching"),
)
NVIDIA = {"vendor": "nvidia", "arch": "sm90", "gpu": "H200"}
SGLANG = {"engine": "sglang", "engine_version": "1.0.1", "release": "1.0.1"}


def advice(env=ENV, args=ARGS, findings=(), **changes):
    target = replace(TARGET, **changes)
    launch = {"env": env, "entry": (target.engine, "serve"), "model": target.model, "args": args}
    layout, port = Layout(target.tp, dp=target.data_parallel), 8000 if target.engine == "vllm" else 30000
    members = (Member(layout, layout.gpus, port=port, **launch),)
    return Advice(target, {}, Deployment(members, members), {}, findings)


def record(program, script, folder, *args, **environ):
    """Run `script` in bash with `program` stood in for; the arguments and variables that it was given."""
    stand_in = folder / "bin" / program
    stand_in.parent.mkdir(exist_ok=True)
    stand_in.write_text(
        f"#!{sys.executable} -IS\nimport json, os, sys\nprint(json.dumps([sys.argv[1:], dict(os.environ)]))\n"
    )
    stand_in.chmod(0o755)
    (folder / "script").write_text(script, encoding="utf-8")
    environ = {"PATH": f"{stand_in.parent}:{os.defpath}", "HOME": "/home/some one", **environ}
    done = subprocess.run(["bash", "script", *args], cwd=folder, env=environ, capture_output=True, check=True)
    assert not done.stderr
    assert not (folder / "ran").exists()
    return json.loads(done.stdout)
