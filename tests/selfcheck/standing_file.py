"""Writing capability_db/selfcheck/standing.yaml."""

import json

import yaml

from advisor.catalog.standing import LEVELS, AdapterTrial
from advisor.catalog.store import BUILT_IN

PATH = BUILT_IN / "selfcheck" / "standing.yaml"
HEADER = """\
# Generated: how far each adapter has been tried. `python -m tests.gpu.adapters --record` adds what ran on a
# GPU, and `python -m tests.kernels.amd --record` what was compiled or interpreted without one.
adapter_trials:
"""


def record(trials, outdated=lambda trial: False):
    """Add `trials`, after dropping the recorded ones that are `outdated`."""
    entries = yaml.load(PATH.read_text(), yaml.CSafeLoader)[AdapterTrial.section]
    kept = {trial for trial in map(AdapterTrial.model_validate, entries) if not outdated(trial)}
    ordered = sorted({*kept, *trials}, key=lambda t: (t.adapter, -LEVELS.index(t.level), t.arch, t.build))
    lines = (
        f"  - {{adapter: {t.adapter}, level: {t.level}, arch: {t.arch}, build: {json.dumps(t.build)}}}\n"
        for t in ordered
    )
    PATH.write_text(HEADER + "".join(lines))
