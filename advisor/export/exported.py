"""What every format shares: the result, and the comment at the top of the file."""

import textwrap

from advisor import __version__
from advisor.recommend.advice import Advice
from advisor.support.records import record

SHEBANG = "#!/usr/bin/env bash\n"
WIDTH = 100


@record
class Exported:
    text: str
    executable: bool = False
    messages: tuple[str, ...] = ()  # what the user must know and the file cannot enforce


def header(advice: Advice, *notes: str) -> str:
    """For what the file was made, what is known to be wrong with it, and then `notes`, a line each."""
    target = advice.target
    gpu = f"{target.gpu} ({target.arch})" if target.gpu else target.arch
    workload = [
        f"TP {target.tp}",
        *([f"DP {target.data_parallel}"] if target.data_parallel > 1 else []),
        f"context {target.context or 'not given'}",
        f"concurrency {target.concurrency or 'not given'}",
        f"draft tokens {target.draft_tokens}",
    ]
    lines = [
        f"Made by advisor {__version__}. Export again for another GPU, release or workload.",
        f"GPU:      {target.gpus} x {gpu}",
        f"Engine:   {target.engine} {target.engine_version}",
        f"Model:    {target.model}",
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
