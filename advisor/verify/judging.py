"""What `check`'s rules make of the part of a launch that a server reveals."""

import contextlib
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import say
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.catalog.versions import parse_version
from advisor.check.any_gpu import GpuTrials, possible_gpus
from advisor.checkpoints.identify import identify
from advisor.errors import AdvisorError, InputError
from advisor.findings import Finding, by_seriousness
from advisor.launch import sources
from advisor.launch.model import Word
from advisor.rules.arithmetic import count
from advisor.rules.certainty import mark_uncertain
from advisor.support.records import record
from advisor.target.request import Request
from advisor.verify.identity import Identity

_ABOUT_ANSWERS = ("crashes", "wrong-output", "lossy")


@record
class Judgement:
    checkpoint: Checkpoint | None
    facts: Facts  # of the model, the engine and the GPU, as far as they are known
    findings: tuple[Finding, ...] = ()
    mono_limits: tuple[int, ...] = ()  # in requests; one for each GPU that the server may have


def judge(db: Catalog, identity: Identity, request: Request) -> Judgement:
    """If neither `request` nor the server names the GPU, each covered architecture is tried."""
    server = identity.server
    checkpoint = _checkpoint(db, [request.model, server.checkpoint, server.model])
    known: dict[str, Value] = {"engine": server.engine} if server.engine else {}
    known |= {"family": checkpoint.model.family} if checkpoint else {}
    release = server.release if parse_version(server.release) else None
    request = replace(
        request, model=checkpoint.id if checkpoint else None, engine=server.engine, engine_version=release
    )
    request = replace(request, gpu=request.gpu or server.gpu)
    source = None
    with contextlib.suppress(AdvisorError):
        source = (
            sources.from_command(db, identity.words, identity.variables or {}) if identity.words else None
        )
    if source is None:
        return Judgement(checkpoint, known)
    unseen = () if identity.all_flags else (Word(say(db, "server-hides-flags"), known=False, splits=True),)
    trials, limits = GpuTrials(db, request, source, lambda finding: _bears(db, finding), unseen), set()
    for gpu in possible_gpus(db, request):
        with contextlib.suppress(AdvisorError):
            examined = trials.try_on(gpu).examine(source.launches[0]).check
            facts = examined.facts
            if examined.certain_facts.get("runs.mono_decode") is not False:
                limits.add(count(facts, "mono.kernel_requests"))
            known |= {name: facts[name] for name in ("vendor", "arch") if request.gpu and name in facts}
    found = [
        each if release else mark_uncertain(db, each, "server-hides-release", ["the engine's release"])
        for each in trials.on_all()
    ]
    found += (each for each in trials.on_some() if each.impact in _ABOUT_ANSWERS)
    findings = by_seriousness(replace(each, file=None, line=None, repair={}) for each in found)
    return Judgement(checkpoint, known, findings, tuple(sorted(filter(None, limits))))


def _checkpoint(db: Catalog, names: list[str | None]) -> Checkpoint | None:
    for name in filter(None, names):
        with contextlib.suppress(InputError, ValueError, OSError):
            return identify(db, name)
    return None


def _bears(db: Catalog, finding: Finding) -> bool:
    """The server runs, so it did start. A doubtful finding is kept only if it is about the answers."""
    if finding.code not in db.index(Rule) or finding.impact in ("fails", "no-fit", "note"):
        return False
    return not finding.unknowns or finding.impact in _ABOUT_ANSWERS
