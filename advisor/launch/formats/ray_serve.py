"""Ray Serve's LLM applications, in a config file or in KubeRay's RayService.

Each entry of `llm_configs` is a launch, and `accelerator_type` gives its GPU. `false` turns a default off.
An entry that names another file is not followed.
"""

from advisor.launch.formats.content import Content
from advisor.launch.kubernetes.surroundings import one_gpu
from advisor.launch.model import Role
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import Dialect, flags, implied, model_of, variables
from advisor.launch.text.process import Arg, Setup
from advisor.support.documents import compose_yaml

NAME = "a Ray Serve config"
WRITABLE = False
_DIALECT = Dialect(false_negates=True)
_ROLES: dict[str, Role] = {
    "llm_configs": "serve",
    "llm_config": "serve",
    "prefill_config": "prefill",
    "decode_config": "decode",
}


def matches(content: Content) -> bool:
    applications = content.root["applications"].items
    return bool(content.root["model_loading_config"]) or any(each["import_path"] for each in applications)


def read(search: ReadContext, content: Content) -> None:
    _read_applications(search, content.root)
    _read_model(search, content.root, content.root, "serve")


def read_embedded(search: ReadContext, config: YamlNode) -> None:
    search.writable = False
    for document in compose_yaml(config.string, f"serveConfigV2 in {search.name}"):
        _read_applications(search, YamlNode(config.text, document))


def _read_applications(search: ReadContext, root: YamlNode) -> None:
    for application in root["applications"].items:
        for key, role in _ROLES.items():
            for config in application["args"][key].items or [application["args"][key]]:
                if config.string:
                    search.note("input-not-read", config.text, what=f"The model's own file, {config.string},")
                _read_model(search, application, config, role)


def _read_model(search: ReadContext, application: YamlNode, config: YamlNode, role: Role) -> None:
    loading = config["model_loading_config"]
    if not loading:
        return
    if config["llm_engine"].string.lower() not in ("", "vllm"):
        search.not_covered(f"{config['llm_engine'].string} under Ray Serve", config["llm_engine"].text)
        return
    source = loading["model_source"]["bucket_uri"].text or loading["model_source"].text
    args = [*implied(loading.label, "vllm", "serve"), Arg(model_of(source) or loading["model_id"].text)]
    args += implied(loading.label, "--distributed-executor-backend", "ray")
    args += flags(config["engine_kwargs"].pairs, _DIALECT)
    env = variables(application["runtime_env"]["env_vars"], config["runtime_env"]["env_vars"])
    gpu = one_gpu(search.db, [config["accelerator_type"]]) or config["accelerator_type"].text
    follow_recipe(search, args, env, Setup(role, gpu=gpu, model_names=(loading["model_id"].text,)))
