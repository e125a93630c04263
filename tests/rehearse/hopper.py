"""Runs `advisor rehearse --on gpu` on launches whose outcome is known.

It needs one idle Hopper GPU, and vLLM or, for the cases that are named after it, SGLang.
Each answer is kept, so a run that ends early goes on where it stopped.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
V41 = "-- vllm serve deepseek-ai/DeepSeek-V4.1-Flash -tp 4 --max-num-seqs 256"
V32 = "-- vllm serve deepseek-ai/DeepSeek-V3.2 -tp 8 --max-num-seqs 256"
COLD, WARM = "v4.1-cold", "v4.1-warm"
# Where the engines keep what they compile. The run has its own folders, so that it can start with none.
CACHES = """
    VLLM_CACHE_ROOT TRITON_CACHE_DIR TORCHINDUCTOR_CACHE_DIR DG_JIT_CACHE_DIR TILELANG_CACHE_DIR
    FLASHINFER_WORKSPACE_BASE TRTLLM_DG_CACHE_DIR CUTE_DSL_CACHE_DIR QUACK_CACHE_DIR HUMMING_CACHE_DIR
    CUDA_CACHE_PATH SGLANG_CACHE_DIR SGLANG_JIT_CACHE_DIR
"""


@dataclass(frozen=True)
class Case:
    words: str  # for `advisor rehearse`
    cause: str = ""  # words of the engine's refusal; without them the launch must start
    most_s: int | None = None
    module: str = "advisor"
    engine: str = "vllm"


CASES = {
    COLD: Case("--model deepseek-v4.1-flash", most_s=300),
    WARM: Case("--model deepseek-v4.1-flash", most_s=90),
    "verify": Case("--model deepseek-v4.1-flash", module="tests.rehearse.with_verify"),
    "v4.1-mtp": Case(f"{V41} --spec-method mtp --spec-tokens 5", "no classic-MTP draft"),
    "v4.1-block-32": Case(f"{V41} --block-size 32", "No common block size"),
    "v4.1-block-128": Case(f"{V41} --block-size 128", "KV cache is needed"),
    "v3.2-block-32": Case(f"{V32} --block-size 32", "No valid attention backend"),
    "v3.2-dspark": Case(f"{V32} --spec-method dspark --spec-tokens 3", "mask_token_id"),
    **{
        model.rpartition("/")[2].lower(): Case(f"--model {model}")
        for model in (
            *("deepseek-v4-flash", "deepseek-v3.2", "glm-5.2", "glm-5.3-flash", "minimax-m3"),
            *("hy4-preview", "qwen3.8-flash-next", "mistralai/Mistral-Large-4-1T-A52B-NVFP4"),
        )
    },
    **{
        f"sglang-{model}": Case(f"--model {model}", engine="sglang")
        for model in ("deepseek-v4.1-flash", "deepseek-v4-flash", "deepseek-v3.2", "glm-5.2", "glm-5.3-flash")
    },
}


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.rehearse.hopper", description=__doc__)
    parser.add_argument("--case", nargs="+", choices=CASES, default=list(CASES), help="only these")
    parser.add_argument("--minutes", type=float, default=60, help="the limit of the whole run")
    parser.add_argument(
        "--python", type=Path, help="the interpreter that has the engine, if it is not this one"
    )
    parser.add_argument("--again", action="store_true", help="also run the cases that have an answer")
    parser.add_argument("--answers", type=Path, default=ROOT / ".cache/hopper", metavar="FOLDER")
    options = parser.parse_args(argv)
    folder, deadline = options.answers.absolute(), time.monotonic() + 60 * options.minutes
    folder.mkdir(parents=True, exist_ok=True)

    names = [name for name in CASES if name in options.case]
    for name in names:
        wanted = options.again or _kept(folder, name)["verdict"] not in ("starts", "refused")
        if name == WARM and _kept(folder, COLD)["verdict"] != "starts":
            print(f"{WARM} waits until {COLD} has started.", file=sys.stderr)
        elif wanted and (left_s := deadline - time.monotonic()) > 0:
            print(f"Running {name}, with {left_s:.0f} s left.", file=sys.stderr)
            answer = _rehearse(name, folder, options.python, left_s)
            (folder / f"{name}.json").write_text(json.dumps(answer, indent=1))

    rows = [_row(name, _kept(folder, name)) for name in names]
    for row in (("Case", "Result", "Verdict", "Seconds", "Detail"), ["---"] * 5, *rows):
        print(f"| {' | '.join(row)} |")
    results = {row[1] for row in rows}
    return 1 if "fail" in results else 3 if "not run" in results else 0


def _kept(folder, name):
    file = folder / f"{name}.json"
    return json.loads(file.read_text()) if file.is_file() else _unanswered("")


def _unanswered(reason):
    return {"verdict": "none", "stages": [{"status": "not-run", "needed": True, "reason": reason}]}


def _rehearse(name, folder, python, left_s):
    if name == COLD:
        shutil.rmtree(folder / "compiled", ignore_errors=True)
    case = CASES[name]
    command = [sys.executable, "-m", case.module, "rehearse", "--on", "gpu", "--gpu", "h200", "--json"]
    command += ["--engine", case.engine, "--no-blame", *(["--python", python.absolute()] if python else [])]
    env = os.environ | {each: str(folder / "compiled" / each.lower()) for each in CACHES.split()}
    errors = folder / f"{name}.stderr"
    try:
        with errors.open("w") as file:  # if it is killed, advisor still takes its server with it
            done = subprocess.run(
                [*command, *shlex.split(case.words)],
                cwd=ROOT,
                env=env,
                stdout=subprocess.PIPE,
                stderr=file,
                timeout=left_s,
                check=False,
            )
        return json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        return _unanswered(f"The time was up after {left_s:.0f} s.")
    except json.JSONDecodeError:
        return _unanswered(f"advisor gave no answer; see {errors}")


def _row(name, answer):
    case, verdict = CASES[name], answer["verdict"]
    stops = [each for each in answer["stages"] if each["needed"] and each["status"] != "pass"]
    detail = next((each["reason"] for each in stops if each["status"] == "fail"), None)
    detail = detail or next((each["reason"] for each in stops), "")
    if verdict not in ("starts", "refused"):
        result = "not run"
    elif verdict != ("refused" if case.cause else "starts") or case.cause not in detail:
        result = "fail"
    elif case.most_s and answer["seconds"] > case.most_s:
        result, detail = "fail", f"It took longer than {case.most_s} s."
    else:
        result = "pass"
    return name, result, verdict, str(answer.get("seconds", "")), detail[:200].replace("|", "/")


if __name__ == "__main__":
    sys.exit(main())
