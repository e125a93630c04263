"""srt-slurm's recipes, in its first schema and in `schema: 2`.

Each role of each override and each point of a sweep is a launch. `false` gives no flag, a mapping does not
become JSON, and `gpus_per_node` is 4 unless given. Behind Dynamo, vLLM gets the NIXL connector unless
`connector` is null.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple

from advisor.catalog.recipes import RecipeTool
from advisor.launch.formats.content import Content
from advisor.launch.formats.srt_jobs import jobs
from advisor.launch.model import Role
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import Dialect, flags, implied, listed, model_of, variables
from advisor.launch.text.process import Arg, Setup
from advisor.launch.text.text import Text

NAME = "a srt-slurm recipe"
WRITABLE = False
GPUS_PER_NODE = 4  # unless the recipe gives a number
_DIALECT = Dialect(mapping=str)  # so a mapping becomes Python's text for it, which is not JSON
# Each role's name in sizes and in schema 2, and in the first schema's flags and variables.
_ROLES: dict[Role, tuple[str, str]] = {
    "prefill": ("prefill", "prefill"),
    "decode": ("decode", "decode"),
    "serve": ("agg", "aggregated"),
}
_OWN_KEYS = ("connector", "model-path")  # srt-slurm takes these out of the flags


class _Worker(NamedTuple):
    role: Role
    options: YamlNode
    extra: YamlNode
    env: YamlNode
    nodes: YamlNode  # shared by all the role's workers
    workers: YamlNode
    gpus: YamlNode


def matches(content: Content) -> bool:
    recipe = content.root["base"] or content.root
    return not content.root["kind"] and bool(
        recipe["roles"].pairs
        or (recipe["backend"].pairs and (recipe["resources"].pairs or recipe["model"].pairs))
    )


def read(search: ReadContext, content: Content) -> None:
    for variant, job in jobs(content.root, search.name):
        named = job["engine"]["type"] or job["engine"] or job["backend"]["type"]
        engine = named.string.lower() or "sglang"
        if engine not in _words(search):
            search.not_covered(named.string, named.text)
            continue
        for worker in _workers(job, engine):
            _read_worker(search, variant, job, engine, worker)


def _words(search: ReadContext) -> dict[str, str]:
    """Each engine's command up to the model, also behind Dynamo's frontend, and the connectors' classes."""
    return search.db.index(RecipeTool)["srt-slurm"].words


def _workers(job: YamlNode, engine: str) -> Iterator[_Worker]:
    sizes, backend = job["resources"], job["backend"]
    for role, (short, long) in _ROLES.items():
        if block := job["roles"][short]:
            worker = _Worker(
                role, *(block[key] for key in ("args", "extra_args", "env", "nodes", "workers", "gpus"))
            )
        else:
            counts = (sizes[key] for key in (f"{short}_nodes", f"{short}_workers", f"gpus_per_{short}"))
            worker = _Worker(
                role, backend[f"{engine}_config"][long], block, backend[f"{long}_environment"], *counts
            )
        # A role that has flags but no nodes or workers does not run, unless the recipe gives no sizes at all.
        sized = any(key.endswith(("_nodes", "_workers")) for key in sizes.pairs)
        if worker.workers.string != "0" and (
            block or worker.nodes or worker.workers or (worker.options and not sized)
        ):
            yield worker


def _read_worker(search: ReadContext, variant: str, job: YamlNode, engine: str, worker: _Worker) -> None:
    size = job["resources"]["gpus_per_node"]
    per_node = size.number or GPUS_PER_NODE
    # `decode_nodes: 0` shares the prefill nodes, and then only a stated number of GPUs is known.
    gpus = worker.gpus.number or (worker.nodes.number or 0) * per_node // (worker.workers.number or 1)
    nodes = -(-gpus // per_node) or 1
    own = (
        worker.gpus.text or worker.nodes.text if 0 < gpus < per_node else size.text or job["resources"].label
    )
    for key, node in worker.options.pairs.items():
        if node.truth is None and node.string == "False":
            search.note("switch-given-as-text", node.label, setting=f"--{key}")
    identity, path = job["identity"], job["model"]["path"]
    image = job["model"]["container"]
    setup = Setup(
        worker.role,
        variant,
        nodes,
        gpu=job["resources"]["gpu_type"].text,
        gpus=Text.of(str(min(gpus or per_node, per_node))).written_as(own),
        release=identity["frameworks"][engine].text,
        model_names=(identity["model"]["repo"].text, model_of(path.text)),
    )
    is_alias = "/" not in image.string or image.string.endswith(".sqsh")
    image = (is_alias and identity["container"]["image"]) or image
    args = _command(_words(search), job, engine, worker, nodes, min(gpus, per_node))
    follow_recipe(
        search, args, variables(worker.env, job["environment"]), setup, image.text.sub("#", lambda _: "/")
    )


def _command(
    words: dict[str, str], job: YamlNode, engine: str, worker: _Worker, nodes: int, local_gpus: int
) -> list[Arg]:
    site = worker.options.label or worker.nodes.label or worker.workers.label
    options = {key.replace("_", "-"): node for key, node in worker.options.pairs.items()}
    dynamo = job["frontend"]["type"].string in ("", "dynamo")
    path = job["model"]["path"].text
    args = implied(site, *words[engine + "-dynamo" * dynamo].split())
    args += [Arg(model_of(path))] if path.text.startswith("hf:") else implied(path or site, "/model")
    if worker.role != "serve" and (dynamo or engine == "sglang"):
        args += implied(site, "--disaggregation-mode", worker.role)
    if engine == "vllm" and dynamo:
        args += _connector(
            words, worker.options["connector"], job["engine"] if job["engine"].pairs else job["backend"], site
        )
    replica = (_size(options, "tensor") or 1) * (_size(options, "pipeline") or 1)
    ranks = _size(options, "data") or 1
    if engine == "vllm" and dynamo and ranks > 1 and replica <= local_gpus:
        # srt-slurm tells each process which ranks it holds, also on one node.
        if nodes > 1 or "data-parallel-hybrid-lb" in options:
            args += implied(site, "--data-parallel-size-local", str(min(ranks, local_gpus // replica)))
        args += implied(site, "--data-parallel-hybrid-lb") if nodes > 1 else []
    elif nodes > 1:
        args += implied(site, "--nnodes", str(nodes), "--node-rank", "0")
    own = {key: node for key, node in options.items() if key not in _OWN_KEYS}
    return args + flags(own, _DIALECT) + listed(worker.extra)


def _size(options: dict[str, YamlNode], kind: str) -> int | None:
    node = options.get(f"{kind}-parallel-size")
    return node.number if node else None


def _connector(words: dict[str, str], own: YamlNode, engine: YamlNode, site: Text) -> list[Arg]:
    """Behind Dynamo, vLLM gets the NIXL connector unless the recipe says otherwise."""
    stated = own or engine["connector"]
    name = stated.string if own or "connector" in engine.pairs else "nixl"
    if name.lower() in ("", "null", "none"):
        return []
    if connector := words.get(f"connector-{name.lower()}"):
        name = json.dumps({"kv_connector": connector, "kv_role": "kv_both"})
    return implied(stated.text or site, "--kv-transfer-config", name)
