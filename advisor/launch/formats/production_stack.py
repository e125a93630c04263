"""Helm values for vLLM's production-stack chart.

Each `modelSpec` is a launch. A `vllmConfig` without `enablePrefixCaching` turns prefix caching off.
"""

from advisor.catalog.recipes import RecipeTool
from advisor.launch.formats.content import Content
from advisor.launch.kubernetes.containers import follow, process_of
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import flag, implied, listed, tool_flags
from advisor.launch.text.process import UNNAMED_IMAGE, Arg, Container, Setup
from advisor.launch.text.text import Text

NAME = "a values file of production-stack"
WRITABLE = False


def matches(content: Content) -> bool:
    return bool(content.root["servingEngineSpec"])


def read(search: ReadContext, content: Content) -> None:
    common = content.root["servingEngineSpec"]
    for model in common["modelSpec"].items:
        if model["enabled"].truth is False:
            continue
        env = model["env"].having(items=common["env"].items + model["env"].items)
        container = model.having(pairs=model.pairs | {"env": env})
        image = (
            Text.join([model["repository"].text, model["tag"].text], ":")
            if model["repository"]
            else UNNAMED_IMAGE
        )
        process = process_of(search, container, {})._replace(container=Container(image))
        ray = model["raySpec"]["enabled"].truth
        with search.within(Setup(gpus=model["requestGPU"].text, nodes=None if ray else 1)):
            follow(
                search, container, process, _command(search.db.index(RecipeTool)["production-stack"], model)
            )


def _command(tool: RecipeTool, model: YamlNode) -> list[Arg]:
    def words(case: str, site: YamlNode) -> list[Arg]:
        return implied(site.label, *tool.words[case].split())

    config = model["vllmConfig"]
    args = [*words("start", model["modelURL"]), Arg(model["modelURL"].text), *tool_flags(tool, model)]
    if model["raySpec"]["enabled"].truth:
        args += flag(tool.words["stages"], config["pipelineParallelSize"])
    if (chunked := config["enableChunkedPrefill"]).truth is False:
        args += words("whole-prompts", chunked)
    if config and not (caching := config["enablePrefixCaching"]).truth:
        args += words("no-caching", caching or config)
    lmcache = model["lmcacheConfig"]["enabled"]
    return args + listed(config["extraArgs"]) + (words("lmcache", lmcache) if lmcache.truth else [])
