"""Finding out what a request is about: the node, the engine's build and the checkpoint."""

from dataclasses import replace

from advisor.catalog.builds import Build, Install, resolve_build
from advisor.catalog.conditions import Value
from advisor.catalog.engines import Engine, engine_named
from advisor.catalog.models import Checkpoint
from advisor.catalog.store import Catalog
from advisor.checkpoints.identify import identify
from advisor.engines.installed import find_engines
from advisor.errors import NOT_COVERED, InputError, NotCovered, Unsupported, refusal
from advisor.probe.node import Node
from advisor.probe.sources import live_node, named_node, node_from_file
from advisor.rules.context import RuleContext
from advisor.rules.coverage import engine_refusals, require_covered
from advisor.support.records import record
from advisor.target.request import Request


@record
class ResolvedTarget:
    node: Node
    build: Build
    checkpoint: Checkpoint
    install: Install | None


def resolve_target(db: Catalog, request: Request, node: Node | None = None) -> ResolvedTarget:
    if request.model is None:
        raise InputError("Name the model with --model. `advisor list models` shows the names.")
    try:
        checkpoint = identify(db, request.model)
    except NotCovered as error:
        raise _model_refusal(db, request, node or find_node(db, request), error) from None
    node = node or find_node(db, request)
    install, build = find_build(db, request, node)
    try:
        require_covered(RuleContext(db, build, checkpoint, node_facts(db, request, node)))
    except NotCovered as error:
        raise _model_refusal(db, request, node, error) from None
    if node.hardware(db) is None:
        raise refusal(node.findings)
    return ResolvedTarget(node, build, checkpoint, install)


def _model_refusal(db: Catalog, request: Request, node: Node, error: NotCovered) -> Unsupported:
    """A model that is not covered may still be known to fail on this release or this GPU."""
    context = RuleContext(db, find_build(db, request, node)[1], None, node_facts(db, request, node))
    gpu = [finding for finding in node.findings if finding.code in NOT_COVERED]
    return refusal([*engine_refusals(context, error), *error.findings, *gpu])


def find_node(db: Catalog, request: Request) -> Node:
    """The node, with the engines that count for it: a saved node's own, unless the request names others."""
    if sum(source is not None for source in (request.gpu, request.node, request.sysroot)) > 1:
        raise InputError("Give only one of --gpu, --node and --sysroot, since each describes the node.")
    if request.node is not None:
        node = node_from_file(db, request.node)
        if not (request.python or request.engine_path):
            return node
    elif request.gpu is not None:
        node = named_node(db, request.gpu, request.gpus)
    else:
        node = live_node(db, request.sysroot)
    return replace(node, engines=find_engines(db, request.python, request.engine_path))


def find_build(db: Catalog, request: Request, node: Node) -> tuple[Install | None, Build]:
    if request.engine:
        engine = engine_named(db, request.engine)
    else:
        names = sorted((each.name for each in node.engines), key=lambda name: name not in db.index(Engine))
        engine = engine_named(db, names[0]) if names else db.all(Engine)[0]
    install = next((install for install in node.engines if install.name == engine.name), None)
    if install is None and request.engine_path:
        raise InputError(
            f"{request.engine_path} holds no {engine.name} package. Check --engine and --engine-path."
        )
    return install, resolve_build(db, engine.name, request.engine_version, install)


def node_facts(db: Catalog, request: Request, node: Node) -> dict[str, Value]:
    """What is known of the hardware. `--gpus` may ask for a larger node of the kind, with another host."""
    hardware = node.hardware(db)
    if hardware is None:
        return {}
    gpus = request.gpus or hardware.count
    facts: dict[str, Value] = {
        "vendor": hardware.vendor,
        "arch": hardware.arch,
        "product": hardware.product,
        "compute_units": hardware.compute_units,
        "memory_mib": hardware.memory_mib,
        "gpus": gpus,
        "host_memory_mib": node.usable_host_memory_mib if gpus <= hardware.count else None,
    }
    return {name: value for name, value in facts.items() if value is not None}


def workload_facts(request: Request, drafts: int = 0) -> dict[str, Value]:
    return {
        **({"concurrency": request.concurrency} if request.concurrency else {}),
        "recommending": True,
        "load_known": request.concurrency is not None,
        "allow_lossy": request.allow_lossy,
        "wanted.draft_tokens": drafts,
        "wanted.step_tokens": drafts + 1,
        "wanted.expert_parallel": request.expert_parallel,
        "wanted.kv_connector": request.kv_connector,
    }


def gpus_counted(request: Request, node: Node) -> bool:
    """Whether the number of GPUs is known, rather than assumed."""
    return request.gpus is not None or (request.gpu is None and node.physical_gpus is not None)
