"""Helm values for vLLM's production-stack chart."""

from advisor.launch.formats.content import Content
from advisor.launch.kubernetes.containers import follow, process_of
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import flag, implied, listed
from advisor.launch.text.process import UNNAMED_IMAGE, Arg, Container, Setup
from advisor.launch.text.text import Text

NAME = "a values file of production-stack"
WRITABLE = False
_VALUES = {
    "tensorParallelSize": "--tensor-parallel-size",
    "maxModelLen": "--max-model-len",
    "maxNumSeqs": "--max-num-seqs",
    "dtype": "--dtype",
    "gpuMemoryUtilization": "--gpu-memory-utilization",
}
_SWITCHES = {"enableTool": "--enable-auto-tool-choice", "enableLoRA": "--enable-lora"}
_LMCACHE = '{"kv_connector":"LMCacheConnectorV1","kv_role":"kv_both"}'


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
            follow(search, container, process, _command(model))


def _command(model: YamlNode) -> list[Arg]:
    config, ray = model["vllmConfig"], model["raySpec"]["enabled"]
    args = [*implied(model["modelURL"].label, "vllm", "serve"), Arg(model["modelURL"].text)]
    args += [word for key, name in _VALUES.items() for word in flag(name, config[key])]
    if ray.truth:
        args += implied(ray.label, "--distributed-executor-backend", "ray")
        args += flag("--pipeline-parallel-size", config["pipelineParallelSize"])
    if (chunked := config["enableChunkedPrefill"]).truth is not None:
        args += implied(chunked.label, f"--{'' if chunked.truth else 'no-'}enable-chunked-prefill")
    if config:  # the chart turns prefix caching off unless it is asked for
        caching = config["enablePrefixCaching"]
        args += implied(
            caching.label or config.label, f"--{'' if caching.truth else 'no-'}enable-prefix-caching"
        )
    for key, name in _SWITCHES.items():
        args += implied(model[key].label, name) if model[key].truth else []
    args += flag("--tool-call-parser", model["toolCallParser"]) + listed(config["extraArgs"])
    if (lmcache := model["lmcacheConfig"]["enabled"]).truth:
        args += implied(lmcache.label, "--kv-transfer-config", _LMCACHE)
    return args
