"""What `check`'s rules make of the part of a launch that a server reveals."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value
from advisor.catalog.gpus import Architecture
from advisor.catalog.models import Checkpoint
from advisor.catalog.notices import say
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.catalog.versions import parse_version
from advisor.check.checker import LaunchChecker
from advisor.check.run import check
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
    """A server does not name its GPU. Without one in `request`, each covered architecture is tried."""
    server = identity.server
    checkpoint = _checkpoint(db, [request.model, server.checkpoint, server.model])
    known: dict[str, Value] = {"engine": server.engine} if server.engine else {}
    known |= {"family": checkpoint.model.family} if checkpoint else {}
    gpus = [request.gpu] if request.gpu else [each.name for each in db.all(Architecture) if each.supported]
    release = server.release if parse_version(server.release) else None
    request = replace(
        request, model=checkpoint.id if checkpoint else None, engine=server.engine, engine_version=release
    )
    by_gpu: dict[str, dict[str, Finding]] = {}
    limits = set()
    for gpu in gpus if identity.words else ():
        with contextlib.suppress(AdvisorError):
            checker, source = LaunchChecker(db, replace(request, gpu=gpu)), _source(db, identity)
            by_gpu[gpu] = {each.code: each for each in check(checker, source).findings if _bears(db, each)}
            examined = checker.examine(source.launches[0]).check
            facts = examined.facts
            if examined.certain_facts.get("runs.mono_decode") is not False:
                limits.add(count(facts, "mono.kernel_requests"))
            known |= {name: facts[name] for name in ("vendor", "arch") if request.gpu and name in facts}
    findings = by_seriousness(_merged(db, by_gpu, release))
    return Judgement(checkpoint, known, findings, tuple(sorted(filter(None, limits))))


def _checkpoint(db: Catalog, names: list[str | None]) -> Checkpoint | None:
    for name in filter(None, names):
        with contextlib.suppress(InputError, ValueError, OSError):
            return identify(db, name)
    return None


def _source(db: Catalog, identity: Identity) -> sources.Source:
    """What is installed on this machine says nothing of the server, so the launch stands in an image."""
    source = sources.from_command(db, identity.words, identity.variables or {})
    unseen = () if identity.all_flags else (Word(say(db, "server-hides-flags"), known=False, splits=True),)
    source.launches = tuple(
        replace(each, args=(*each.args, *unseen), env_complete=False, image="the image")
        for each in source.launches[:1]
    )
    return source


def _bears(db: Catalog, finding: Finding) -> bool:
    """The server runs, so it did start. A doubtful finding is kept only if it is about the answers."""
    if finding.code not in db.index(Rule) or finding.impact in ("fails", "no-fit", "note"):
        return False
    return not finding.unknowns or finding.impact in _ABOUT_ANSWERS


def _merged(db: Catalog, by_gpu: dict[str, dict[str, Finding]], release: str | None) -> Iterator[Finding]:
    for code, finding in {code: each for found in by_gpu.values() for code, each in found.items()}.items():
        gpus = [gpu for gpu, found in by_gpu.items() if code in found]
        finding = replace(finding, file=None, line=None, repair={})
        if len(gpus) < len(by_gpu):
            if finding.impact in _ABOUT_ANSWERS:
                yield mark_uncertain(db, finding, "log-lacks-gpu", ["the GPU"], gpus=" or ".join(gpus))
        elif release is None:
            yield mark_uncertain(db, finding, "server-hides-release", ["the engine's release"])
        else:
            yield finding
