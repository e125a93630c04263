"""KServe's services, whose command comes from a preset or from a serving runtime."""

from collections.abc import Collection, Mapping

from advisor.catalog.recipes import RecipeTool
from advisor.errors import InputError
from advisor.launch.kubernetes.containers import Maps, containers, follow, follow_all, process_of
from advisor.launch.model import Role
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import implied, model_of, tool_flags
from advisor.launch.text.process import Setup
from advisor.launch.text.words import split_words


def refuse_misspelt(search: ReadContext, resource: YamlNode, runtimes: Collection[str]) -> None:
    """A service, or one of the `runtimes` that services name, would be lost under another kind."""
    kind, spec = resource["kind"].string, resource["spec"]
    if spec["predictor"]["model"]["runtime"]:
        what, kinds = "a service with a predictor", ["InferenceService"]
    elif spec["containers"] and resource["metadata"]["name"].string in runtimes and kind != "Pod":
        what, kinds = "the runtime that a service names", ["ServingRuntime", "ClusterServingRuntime"]
    else:
        return
    if kind not in kinds:
        raise InputError(
            f"{search.name} gives {what} the kind {kind[:40]!r}, which KServe does not have."
            f" Write {' or '.join(kinds)}."
        )


def read_llm_service(search: ReadContext, resource: YamlNode, maps: Maps) -> None:
    spec = resource["spec"]
    names = (model_of(spec["model"]["uri"].text), spec["model"]["name"].text)
    roles: dict[Role, YamlNode] = (
        {"prefill": spec["prefill"], "decode": spec} if spec["prefill"] else {"serve": spec}
    )
    for role, workload in roles.items():
        sizes = workload["parallelism"]
        data, local = sizes["data"].number or 1, sizes["dataLocal"].number
        nodes = (
            (-(-data // (local or 1)) if data > 1 else sizes["pipeline"].number) if workload["worker"] else 1
        )
        pods = [pod for pod in (workload["template"], workload["worker"]) if pod["containers"]] or [workload]
        for index, pod in enumerate(pods):
            with search.within(Setup(role, nodes=nodes, model_names=names, follower=index > 0)):
                _follow_preset(search, pod, sizes, nodes or 1, maps)


def _follow_preset(search: ReadContext, pod: YamlNode, sizes: YamlNode, nodes: int, maps: Maps) -> None:
    main = next(
        (each for each in pod["containers"].items if each["name"].string == "main"), pod["containers"]
    )
    process = process_of(search, main, maps)
    if main["command"].items:
        follow(search, main, process)
        return
    search.writable = False
    tool = search.db.index(RecipeTool)["kserve"]
    command = implied(main.label or pod.label, *tool.words["start"].split()) + tool_flags(tool, sizes)
    if nodes > 1 and not sizes["data"]:
        command += implied(sizes.label, tool.words["nodes"], str(nodes))
    env = dict(process.env)
    if (more := env.pop("VLLM_ADDITIONAL_ARGS", None)) and more.value:  # the preset reads it, not vLLM
        command += split_words(more.value)
    follow(search, main, process._replace(env=env), command)


def read_service(
    search: ReadContext, resource: YamlNode, runtimes: Mapping[str, YamlNode], maps: Maps
) -> None:
    """An InferenceService, whose arguments and variables are added to those of its runtime."""
    predictor = resource["spec"]["predictor"]
    model = predictor["model"]
    stored = [
        item["value"]
        for each in containers(predictor)
        for item in each["env"].items
        if item["name"].string == "STORAGE_URI"
    ]
    names = tuple(model_of(node.text) for node in (model["storageUri"], *stored))
    runtime = next(containers(runtimes.get(model["runtime"].string, model["runtime"])), None)
    with search.within(Setup(model_names=names)):
        if model["command"].items or not model:
            follow_all(search, predictor, maps)
        elif runtime is not None:
            search.writable = False
            joined = {
                key: runtime[key].having(items=runtime[key].items + model[key].items)
                for key in ("args", "env")
            }
            container = model.having(pairs=runtime.pairs | model.pairs | joined)
            follow(search, container, process_of(search, container, maps))
        elif "vllm" in (model["runtime"].string + model["modelFormat"]["name"].string).lower():
            search.writable = False
            search.note("input-not-read", model["runtime"].text or model.label, what="The serving runtime")
            process = process_of(search, model, maps)._replace(env_complete=False)
            start = search.db.index(RecipeTool)["kserve"].words["start"]
            follow(search, model, process, implied(model.label, *start.split()))
        elif model["args"].items and model["runtime"]:
            search.note("input-not-read", model["runtime"].text, what="The serving runtime")
