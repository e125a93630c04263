"""A synthetic interpreter for selfcheck: the real child, with a script in place of torch and the kernels.

STAND_IN_SCRIPT is a JSON list of rules. The first whose `when` fits a job says what it does; other jobs pass.
"""

import ctypes
import fcntl
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from advisor.selfcheck.child import main
from advisor.selfcheck.protocol import Ceiling, Outcome
from tests.support.processes import running, until


def interpreter(folder, *rules):
    """The path of a `python` that follows these rules, and notes its processes in `folder`."""
    python, path = shlex.quote(sys.executable), folder / "python"
    path.write_text(
        f'#!/bin/sh\ncase "$1" in *bootstrap.py) ;; *) exec {python} "$@" ;; esac\n'
        f"export PYTHONPATH={shlex.quote(str(Path(__file__).parents[2]))}\n"
        f"export STAND_IN_SCRIPT={shlex.quote(json.dumps(rules))}\n"
        f"export STAND_IN_FOLDER={shlex.quote(str(folder))}\n"
        f'exec {python} {shlex.quote(__file__)} "$3"\n'
    )
    path.chmod(0o755)
    return str(path)


def rule(do="pass", time_us=100.0, noise_us=1.0, **when):
    return {"when": when, "do": do, "time_us": time_us, "noise_us": noise_us}


def living(folder, kind="*"):
    """The noted processes that have not ended."""
    return [int(path.stem) for path in folder.glob(f"*.{kind}-pid") if running(path.stem)]


def _note(name):
    Path(os.environ["STAND_IN_FOLDER"], name).touch()


def _first_time():
    new = not Path(os.environ["STAND_IN_FOLDER"], "tried").exists()
    _note("tried")
    return new


def _build_lock(lock):
    """As in SGLang, one process builds while the others wait."""
    fcntl.flock(lock, fcntl.LOCK_EX)


def _act(**facts):
    rules = json.loads(os.environ["STAND_IN_SCRIPT"])
    found = next((each for each in rules if each["when"].items() <= facts.items()), rule())
    if found["do"] == "segfault":
        ctypes.string_at(0)
    elif found["do"] == "exit":
        sys.exit("driver says \x1b[31mno with HF_TOKEN=hf_abcdefghijklmnopqrstuvwxyz012345")
    elif found["do"] == "hang":
        _note(f"{subprocess.Popen(['sleep', '600']).pid}.compiler-pid")
        time.sleep(600)
    elif found["do"] == "build" or (found["do"] == "slow-once" and _first_time()):
        with Path(os.environ["STAND_IN_FOLDER"], "lock").open("w") as lock:
            _build_lock(lock)
            subprocess.run(["ninja"], check=True)
    elif found["do"] == "wait":  # for a build that never ends
        with Path(os.environ["STAND_IN_FOLDER"], "held").open("w") as held, Path(held.name).open() as lock:
            fcntl.flock(held, fcntl.LOCK_EX)
            _build_lock(lock)
    elif found["do"] == "raise":
        raise RuntimeError(os.environ["STAND_IN_ERROR"])
    elif found["do"] == "chatter":
        print("{not an event}\n" * 100_000, flush=True)
    elif found["do"] == "meet":  # passes only beside another lane's
        _note(f"{facts['device']}.here")
        until(lambda: len(list(Path(os.environ["STAND_IN_FOLDER"]).glob("*.here"))) > 1, 600)
    return found


class Bench:
    ceiling = Ceiling(gb_per_s=3000.0, tflops=800.0)
    reaches_farthest = True

    def __init__(self, device, arch, seed):
        self.device, self.seed, self.sound = device, seed, True
        _act(opening=device)

    def reseed(self):
        pass

    def recover(self):
        return self.sound


def scripted(job, bench, **arguments):
    kernel = job.kernels[0].name if job.kernels else None
    found = _act(job=job.name, source=job.source, device=bench and bench.device, kernel=kernel)
    if bench and (found["do"] == "spoil" or not bench.sound):
        bench.sound = False
        return Outcome("fail", "The context is spoilt.", job.function)
    if found["do"] in ("fail", "not-run"):
        return Outcome(found["do"], "As scripted.", job.function)
    reason = f"Seed {bench and bench.seed}, timeout {os.environ.get('VLLM_ENGINE_READY_TIMEOUT_S')}."
    if not bench:
        return Outcome("pass", reason)
    return Outcome("pass", reason, job.function, 0.002, 0.01, found["time_us"], found["noise_us"], 1e9, 3e7)


if __name__ == "__main__":
    _note(f"{os.getpid()}.child-pid")
    sys.modules["advisor.selfcheck.child.bench"] = SimpleNamespace(Bench=Bench)
    sys.modules["advisor.selfcheck.child.script"] = SimpleNamespace(scripted=scripted)
    main.ROUTINES = dict.fromkeys(main.ROUTINES, "script:scripted")
    main.main(int(sys.argv[1]))
