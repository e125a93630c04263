"""Try the adapters for AMD GPUs without one.

    python -m tests.kernels.amd [--slice] [--only TEXT...] [--releases vllm-0.35.0...] [--record]

The engine's own Python gets our arguments, on an imitated gfx942 and gfx950. Each Triton or Gluon kernel that
it launches is compiled to a code object. Where Triton's interpreter can run them all, the check itself then
runs at a small size. ADVISOR_AITER names a checkout of AITER; what needs one is otherwise not run.
TileLang's adapters are left out. Exit 1 on a failure.
"""

import argparse
import json
import os
import pickle
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from advisor.catalog.engines import Engine
from advisor.catalog.gpus import Architecture
from advisor.catalog.inventory import releases
from advisor.catalog.rehearsals import Imitation
from advisor.catalog.standing import LEVELS, AdapterTrial
from advisor.catalog.store import Catalog
from advisor.support.processes import Child
from tests.conformance.environments import CACHE, interpreter, release_folder
from tests.selfcheck import standing_file
from tests.selfcheck.targets import AMD, amd_jobs, shrunk

ROOT = Path(__file__).parents[3]
VARIABLES = {"VLLM_ROCM_USE_AITER": "1", "SGLANG_USE_AITER": "1"}  # as in every recommendation
AITER = os.environ.get("ADVISOR_AITER")
# What each must reach. They need no AITER.
SLICE = {
    ("vllm-rocm-fp8-decode-v4", "gfx942"): "interpreted",
    ("planted-ocp-keys", "gfx942"): "FAIL",
    ("sglang-unified-decode", "gfx950"): "interpreted",
}
RECORDING = threading.Lock()


def name(job):
    return job.kernels[0].name


def planted(job):
    kernel = replace(job.kernels[0], name="planted-ocp-keys", adapter="tests.kernels.amd.planted:OcpKeys")
    return replace(job, kernels=(kernel,))


def for_compiling(job):
    """The real rows, heads and picks. Only the context is shorter, to save filling a cache."""
    if job.routine == "top-k" or job.kernels[0].candidates:
        return job
    return replace(job, shape=replace(job.shape, context=4096, prefill_context=4096))


def for_interpreting(job):
    """One page size, and a context that needs two such pages where they are small."""
    small = shrunk(job)
    context = 128 if job.shape.block == 1 else 384
    kernels = tuple(replace(kernel, pages=(min(kernel.pages),)) for kernel in small.kernels)
    return replace(
        small, kernels=kernels, shape=replace(small.shape, context=context, prefill_context=context)
    )


def results(db, engine, release, arch, jobs):
    imitation, architecture = db.index(Imitation)[engine], db.index(Architecture)[arch]
    gpu = {
        "name": {"gfx942": "AMD Instinct MI300X", "gfx950": "AMD Instinct MI355X"}[arch],
        "vendor": "amd",
        "arch": arch,
        "capability": [int(number) for number in architecture.capability.split(".")],
        "compute_units": architecture.compute_units,
        "memory_mib": 192 << 10,
        "host_memory_mib": 1 << 20,
        "count": 8,
    }
    modules = [*imitation.stand_ins, *imitation.vendor_stand_ins["amd"]]
    distributions = [name for name in imitation.left_out if name not in ("torch", "triton")]
    setup = {
        "source": str(release_folder(engine, release)),
        "arch": arch,
        "triton": sysconfig.get_path("purelib"),
        "imitation": (engine, gpu, modules, distributions, AITER),
        "jobs": [(for_compiling(job), for_interpreting(job)) for job in jobs],
    }
    env = {
        "TRITON_CACHE_DIR": str(CACHE / "triton"),
        **os.environ,
        **imitation.variables,
        **VARIABLES,
        "PYTHONPATH": str(ROOT),
        "TRITON_INTERPRET": "0",
        "OMP_NUM_THREADS": "1",  # the worker forks
        "HF_HUB_OFFLINE": "1",
    }
    command = [interpreter(engine), "-m", "tests.kernels.amd.worker"]
    with Child(command, env=env, stdin=pickle.dumps(setup), channel=True) as child:
        yield from zip(jobs, map(json.loads, child.lines()), strict=False)
        if child.status:
            raise SystemExit(f"{engine} {release} could not be imitated on {arch}:\n{child.output()[-4000:]}")


def verdict(result):
    """The standing that the result earns, or `not run` or `FAIL`, and the reason."""
    if "problem" in result:
        return "not run" if result.get("unavailable") else "FAIL", result["problem"]
    kernels, others = result["kernels"], ", ".join(sorted(set(result["all_functions"])))
    # Small kernels that prepare a library's call do not make it a Triton kernel.
    if result["functions"] and not any(kernel["multiplies"] for kernel in kernels):
        return "driven", f"It reaches {others}."
    if not kernels:
        return "FAIL", "No kernel was launched."
    names = ", ".join(dict.fromkeys(kernel["name"] for kernel in kernels))
    numbers = result.get("interpreted")
    if numbers is None:
        return "compiled", f"{names}. It also calls {others}." if others else f"{names}."
    if "error" in numbers:
        if missed := {kernel["name"] for kernel in kernels if kernel["multiplies"]} - {*numbers["kernels"]}:
            return "compiled", f"{names}. At a small size the engine does not take {', '.join(missed)}."
        limit = f" THE KERNEL FAILS PAST 4 GiB: {numbers['past_4_gib']}" if "past_4_gib" in numbers else ""
        return "interpreted", f"{names}. The error is {numbers['error']:.1e}.{limit}"
    return "compiled" if numbers.get("unavailable") else "FAIL", f"{names}. {numbers['problem']}"


def aiter_build(changes):
    def git(*words):
        return subprocess.check_output(["git", "-C", AITER, *words], text=True).strip()

    commit = git("rev-parse", "--short=8", "HEAD")
    return f"AITER {commit} with {changes}" if git("status", "--porcelain") else f"AITER {commit}"


def record(db, adapter, engine, release, arch, found, changes):
    """An adapter stands as high as the lowest of its jobs. What could not be run keeps its record."""
    words = {verdict(result)[0] for result in found}
    if "not run" in words:
        return
    title, trials = f"{db.index(Engine)[engine].title} {release}", []
    if "FAIL" not in words:
        packages = {kernel["package"] for result in found for kernel in result["all_kernels"]}
        from_aiter = "aiter" in packages or any(result["calls_aiter"] for result in found)
        build = f"{title} and {aiter_build(changes)}" if from_aiter else title
        trials = [AdapterTrial(adapter=adapter, level=min(words, key=LEVELS.index), arch=arch, build=build)]
    with RECORDING:
        standing_file.record(
            trials,
            lambda old: (
                (old.adapter, old.arch) == (adapter, arch) and old.level != "ran" and title in old.build
            ),
        )


def try_all(db, options, engine, release, arch):
    """Whether any job failed."""
    jobs = [
        job for job in amd_jobs(db, engine, release, arch) if any(text in name(job) for text in options.only)
    ]
    jobs = [job for job in jobs if "tilelang" not in name(job)]  # its host code needs its kernels' results
    if options.slice:
        jobs += [planted(job) for job in jobs if name(job) == "vllm-rocm-fp8-decode-v4"]
        jobs = [job for job in jobs if (name(job), arch) in SLICE]
    failed, found = False, []
    for job, result in results(db, engine, release, arch, jobs) if jobs else ():
        word, why = verdict(result)
        seconds = "+".join(
            f"{each['seconds']:.0f}" for each in (result, result.get("interpreted", {})) if "seconds" in each
        )
        what = f"{release} {arch} {name(job)} {job.name} {job.kernels[0].dtype}"
        wrong = word != SLICE[name(job), arch] if options.slice else word == "FAIL"
        if options.slice and not wrong and word == "FAIL":
            word, wrong = "caught", "times the right size" not in why
        print(f"{word:12}{what}, {seconds} s: {why}", flush=True)
        if wrong or options.verbose:
            print(result.get("interpreted", result).get("traceback") or "", end="", flush=True)
        failed |= wrong
        found.append(result)
        if len(found) == sum(name(each) == name(job) for each in jobs):
            if options.record:
                record(db, name(job), engine, release, arch, found, options.aiter_changes)
            found = []
    return failed


def main():
    db = Catalog()
    newest = [f"{engine}-{releases(db, engine)[-1]}" for engine in db.index(Engine)]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--slice", action="store_true", help="the few that CI runs")
    parser.add_argument("--only", nargs="+", default=[""], help="adapters with this in their name")
    parser.add_argument("--releases", nargs="+", default=newest)
    parser.add_argument("--archs", nargs="+", default=AMD, choices=AMD)
    parser.add_argument("--at-once", type=int, default=2)
    either.add_argument("--record", action="store_true", help="write what was shown into capability_db")
    parser.add_argument(
        "--aiter-changes",
        default="local changes",
        help="for the record: how the checkout differs from its commit",
    )
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    builds = [(*each.split("-"), arch) for each in options.releases for arch in options.archs]
    with ThreadPoolExecutor(options.at_once) as pool:
        return any(list(pool.map(lambda build: try_all(db, options, *build), builds)))


if __name__ == "__main__":
    sys.exit(main())
