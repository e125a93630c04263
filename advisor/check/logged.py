"""Judges the launch that a log's start-up line shows."""

from dataclasses import replace

from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.check.any_gpu import GpuTrials, possible_gpus
from advisor.diagnose import Diagnosis
from advisor.errors import AdvisorError
from advisor.findings import SERIOUS, Finding, by_seriousness
from advisor.launch import sources
from advisor.rules.certainty import mark_uncertain
from advisor.target.request import Request


def with_launch_judged(db: Catalog, diagnosis: Diagnosis, request: Request) -> Diagnosis:
    """A log may come from any machine. Without a GPU in `request`, each covered architecture is tried."""
    if diagnosis.startup is None:
        return diagnosis
    launch, shown = diagnosis.startup.launch, diagnosis.confirmed
    version = str(shown["engine_version"].value) if "engine_version" in shown else None
    request = replace(request, engine=launch.engine, engine_version=request.engine_version or version)
    vendor = shown["vendor"].value if "vendor" in shown else None
    source = sources.from_command(db, launch.words(db), {})
    trials = GpuTrials(db, request, source, lambda finding: _bears(db, finding, diagnosis))
    try:
        for gpu in possible_gpus(db, request, vendor):
            trials.try_on(gpu)
    except AdvisorError:
        if request.gpu or request.model:
            raise
        return diagnosis
    judged = []
    for finding in trials.on_all():
        assumed = request.engine_version is None and finding.effect not in ("wrong-output", "lossy")
        unknowns = ["the engine's release"]
        judged.append(mark_uncertain(db, finding, "log-lacks-release", unknowns) if assumed else finding)
    if diagnosis.failed and not diagnosis.explained:
        judged += (each for each in trials.on_some() if each.impact in SERIOUS)
    placed = (replace(each, file=diagnosis.startup.file, line=diagnosis.startup.line) for each in judged)
    return replace(diagnosis, judged=by_seriousness(placed))


def _bears(db: Catalog, finding: Finding, diagnosis: Diagnosis) -> bool:
    """A rule's finding that can explain a failure or a wrong answer, and that the log does not contradict."""
    if finding.code not in db.index(Rule) or any(
        each.finding.code == finding.code for each in diagnosis.matches
    ):
        return False
    if finding.effect in ("fails", "no-fit"):
        return not diagnosis.served
    return finding.serious or finding.effect == "lossy"
