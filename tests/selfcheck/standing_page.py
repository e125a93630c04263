"""docs/adapters.md: how far each of the selfcheck's adapters has been tried."""

from collections import Counter

from advisor.catalog.checks import KernelAdapter, KernelGap
from advisor.catalog.engines import Engine
from advisor.catalog.inventory import releases
from advisor.catalog.standing import LEVELS, AdapterTrial
from tests.selfcheck.targets import AMD, amd_jobs

MEANINGS = {
    "ran": "It matched the reference on a GPU",
    "interpreted": "Its kernels were compiled, and matched the reference in Triton's interpreter",
    "compiled": "The engine launched Triton or Gluon kernels with our arguments, and they were compiled",
    "driven": "The engine's Python took our arguments as far as a HIP, assembly or FlyDSL kernel",
    "read": "It was written from the source, and its arguments fit the signatures there",
}


def best(trials, adapter, archs=None):
    levels = (each.level for each in trials if each.adapter == adapter and (not archs or each.arch in archs))
    return max(levels, key=LEVELS.index, default="read")


def cell(trials, adapter, arch):
    level = best(trials, adapter, [arch])
    builds = [
        each.build for each in trials if (each.adapter, each.arch, each.level) == (adapter, arch, level)
    ]
    return f"{level}: {'; '.join(builds)}" if builds else ""


def adapters_page(db, table, notice):
    builds = [(each.name, release) for each in db.all(Engine) for release in releases(db, each.name)]
    for_amd = {job.kernels[0].name for build in builds for arch in AMD for job in amd_jobs(db, *build, arch)}
    trials = db.all(AdapterTrial)
    names = [each.name for each in db.all(KernelAdapter) if each.source == "engine"]
    amd = Counter(best(trials, name, AMD) for name in names if name in for_amd)
    nvidia = Counter(best(trials, name) for name in names if name not in for_amd)
    counts = [[level, MEANINGS[level], str(amd[level]), str(nvidia[level])] for level in reversed(LEVELS)]
    archs = ["sm90", *AMD]
    rows = [[f"`{name}`", *(cell(trials, name, arch) for arch in archs)] for name in sorted(names)]
    gaps = [
        [
            ", ".join(f"`{role}`" for role in gap.roles),
            where(gap.when),
            "not run" if gap.instead else "runs",
            gap.text,
        ]
        for gap in db.all(KernelGap)
    ]
    on_hopper = sum(best(trials, name) == "ran" for name in names if name in for_amd)
    parts = [
        f"{notice}\n# Kernel adapters",
        f"The [selfcheck](selfcheck.md) calls the engines' kernels through {len(names)} adapters. "
        "Each is counted once,\nunder the most that it has done. "
        f"Of those for AMD, {on_hopper} have also passed on Hopper, which proves our\n"
        "call and our reference and is not counted here.",
        table(["Standing", "Meaning", "For AMD", "For NVIDIA only"], counts),
        "## Each adapter",
        "An empty cell means that nothing was tried there, or that the adapter is not for that GPU.",
        table(["Adapter", *archs], rows),
        "## What the checks leave out",
        "A check's reason repeats the text that applies to it.",
        table(["Checks", "Where", "The check", "What is left out"], gaps),
    ]
    return "\n\n".join(parts) + "\n"


def where(condition):
    def values(test):
        if isinstance(test, tuple):
            return " or ".join(str(value).lower() for value in test)
        return " ".join(f"{name} {value}" for name, value in test.model_dump(exclude_defaults=True).items())

    return (
        "; ".join(f"{name.removeprefix('runs.')} {values(test)}" for name, test in condition.items())
        or "everywhere"
    )
