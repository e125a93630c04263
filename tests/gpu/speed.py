"""How long `advisor selfcheck` takes, cold and warm: python -m tests.gpu.speed [OPTION...].

Cold means an empty home folder, so no compiled kernels and none of advisor's caches. Warm is set against
a process that opens a CUDA context and imports the modules of the kernels that the report names, and no more.
The options go to selfcheck. Exit 1 on a missed target.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

COLD_S, WARM_RATIO, RUNS = 60, 2, 3
SELFCHECK = ["-m", "advisor", "selfcheck", "--json", *sys.argv[1:]]
CACHES = ("XDG_CACHE_HOME", "TRITON_CACHE_DIR", "VLLM_CACHE_ROOT", "DG_JIT_CACHE_DIR", "CUDA_CACHE_PATH")


def timed(arguments, home):
    environ = {name: value for name, value in os.environ.items() if name not in CACHES} | {"HOME": home}
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=environ)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"not run: exit status {done.returncode} after {seconds:.0f} s\n{done.stdout}{done.stderr}")
    return seconds, done.stdout


def main():
    with tempfile.TemporaryDirectory() as home:
        cold, report = timed(SELFCHECK, home)
        print(f"cold {cold:.1f} s; the target is {COLD_S} s", flush=True)
        print(", ".join(f"{check['name']} {check['status']}" for check in json.loads(report)["checks"]))
        checks = (check for check in json.loads(report)["checks"] if check["time_us"])
        kernels = sorted({name for check in checks for name in check["kernel"].split(" + ")})
        imports = "import pkgutil, torch; torch.zeros(1, device='cuda'); torch.cuda.synchronize()"
        imports += "".join(f"; pkgutil.resolve_name({name!r})" for name in kernels)
        pairs = [(timed(SELFCHECK, home)[0], timed(["-c", imports], home)[0]) for _ in range(RUNS)]
    warm, least = map(statistics.median, zip(*pairs, strict=True))
    print("warm runs, each with its yardstick:", ", ".join(f"{a:.1f} / {b:.1f} s" for a, b in pairs))
    print(f"medians {warm:.1f} / {least:.1f} s = {warm / least:.2f}; the target is {WARM_RATIO}")
    print("imported:", *kernels)
    return cold > COLD_S or warm > WARM_RATIO * least


if __name__ == "__main__":
    sys.exit(main())
