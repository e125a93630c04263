"""In the engine's interpreter: tries each job for one imitated GPU, and reports as it goes."""

import contextlib
import gc
import json
import os
import pickle
import sys
import time
import traceback
from dataclasses import replace

from advisor.selfcheck.child import binding
from advisor.selfcheck.protocol import FAR


def main(channel):
    setup = pickle.load(sys.stdin.buffer)
    prepare(setup)
    for job, small in setup["jobs"]:
        os.write(channel, json.dumps(attempt(job, small, setup["arch"])).encode() + b"\n")


def prepare(setup):
    gc.set_threshold(5_000_000)  # collecting is slow with this many modules
    sys.path.insert(0, setup["source"])
    sys.path.append(setup["triton"])  # the engine's environment has none
    from tests.kernels.amd import node

    node.imitate(*setup["imitation"])


def attempt(job, small, arch):
    for paths in job.kernels[0].functions.values():
        with contextlib.suppress(binding.Unavailable):
            binding.Function(paths)  # imported once, for all the processes below
    result = _apart(_compile, job, arch)
    plain = not any(kernel["gluon"] for kernel in result.get("all_kernels", ()))
    if small and plain and result.get("kernels") and not result["all_functions"]:
        result["interpreted"] = numbers = _apart(_interpret, small, arch)
        if "problem" in numbers and not numbers.get("unavailable") and small.kernels[0].reach > FAR:
            # What is right up to there shows a limit of the engine's kernel, and no fault of our call.
            nearer = replace(small, kernels=(replace(small.kernels[0], reach=FAR),))
            result["interpreted"] = {**_apart(_interpret, nearer, arch), "past_4_gib": numbers["problem"]}
    return result


def _apart(work, *args):
    """In a process of its own: a compiler may abort, and an interpreted kernel may crash."""
    from tests.kernels.amd.node import Tensors

    ours, theirs = os.pipe()
    if not (child := os.fork()):
        try:
            with Tensors():
                result = work(*args)
        except BaseException as error:
            result = {"problem": binding.describe(error), "traceback": traceback.format_exc()}
            result["unavailable"] = isinstance(error, binding.Unavailable) or _is_other_aiter(error)
        with os.fdopen(theirs, "w") as stream:
            json.dump({**result, "seconds": time.process_time()}, stream)
        os._exit(0)
    os.close(theirs)
    with os.fdopen(ours) as stream:
        text = stream.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return json.loads(text) if text else {"problem": f"The process ended with status {status}."}


def _is_other_aiter(error):
    """Whether the engine gave a function an argument that it lacks. Ours are bound before any call."""
    return isinstance(error, TypeError) and "unexpected keyword argument" in str(error)


def _bench(arch):
    from advisor.rehearse.cpu.worker.tensors import GPU
    from advisor.selfcheck.child.bench import Bench

    bench = Bench("cpu", arch, 0)
    bench.device = GPU
    bench.time = lambda call: (0.0, 0.0)
    return bench


def _compile(job, arch):
    from tests.kernels.amd.launches import seen
    from tests.kernels.calls import bound

    called = []
    for _, call in bound(job, _bench(arch)):
        before = len(seen.compiled), len(seen.others)
        call()
        called += [(seen.compiled[before[0] :], seen.others[before[1] :])]
    return {
        "kernels": [kernel for kernels, _ in called for kernel in kernels],
        "functions": [name for _, names in called for name in names],
        "all_kernels": seen.compiled,  # with those that fill the cache and prepare the call
        "all_functions": seen.others,
        "calls_aiter": seen.calls_aiter,
    }


def _interpret(job, arch):
    from advisor.selfcheck.child.main import run
    from tests.kernels.amd import interpreting

    interpreting.begin()
    outcome = run(job, _bench(arch))
    if outcome.status == "pass":
        return {"error": outcome.error, "kernels": sorted(interpreting.launched)}
    cannot = "InterpreterError" in outcome.reason  # it compiled, so what it lacks is in the interpreter
    return {"problem": outcome.reason, "traceback": outcome.traceback, "unavailable": cannot}


if __name__ == "__main__":
    main(int(sys.argv[-1]))
