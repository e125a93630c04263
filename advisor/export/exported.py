"""What every format shares: the result, and the comment at the top of the file."""

import math
import textwrap

from advisor import __version__
from advisor.catalog.layouts import figure
from advisor.catalog.store import Catalog
from advisor.deployment.model import Member
from advisor.memory import GIB
from advisor.recommend.advice import Advice
from advisor.render.deployment import servers_in_words
from advisor.support.records import record

SHEBANG = "#!/usr/bin/env bash\n"
WIDTH = 100


@record
class Exported:
    text: str
    executable: bool = False
    messages: tuple[str, ...] = ()  # what the user must know and the file cannot enforce


def resources(db: Catalog, advice: Advice, member: Member) -> tuple[int, int]:
    """The CPUs and the GiB of RAM to ask for: so much for each GPU, and what the launch keeps on the host."""
    kept = advice.memory.host.low / GIB if advice.memory else 0
    memory = kept + member.gpus * figure(db, "host-gib-per-gpu")
    return int(member.gpus * figure(db, "cpus-per-gpu")), math.ceil(memory)


def header(advice: Advice, *notes: str) -> str:
    """For what the file was made, what is known to be wrong with it, and then `notes`, a line each."""
    target = advice.target
    gpu = f"{target.gpu} ({target.arch})" if target.gpu else target.arch
    workload = [
        f"context {target.context or 'not given'}",
        f"concurrency {target.concurrency or 'not given'}",
        f"draft tokens {target.draft_tokens}",
    ]
    lines = [
        f"Made by advisor {__version__}. Export again for another GPU, release or workload.",
        f"GPU:      {max(target.gpus, advice.deployment.gpus_used)} x {gpu}",
        f"Engine:   {target.engine} {target.engine_version}",
        f"Model:    {target.model}",
        f"Layout:   {servers_in_words(advice.deployment)}",
        f"Workload: {', '.join(workload)}",
    ]
    for finding in advice.findings:
        if finding.serious or finding.effect == "lossy":
            warning = f"WARNING, {finding.effect} ({finding.code}): {finding.message} {finding.fix}"
            lines += ["", *textwrap.wrap(warning, WIDTH)]
    return "".join(map(_comment, [*lines, "", *notes] if notes else lines))


def _comment(line: str) -> str:
    text = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
    text = f"# {text}".rstrip()
    # systemd before 254 lets a comment that ends in a backslash swallow the next line.
    return f"{text} #\n" if text.endswith("\\") else f"{text}\n"
