"""The model files of SGLang's older cookbook: configurations by model and GPU.

Its `src/` files are not read, so check what they generate.
"""

from advisor.launch.formats.content import Content
from advisor.launch.model import Role
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import Dialect, flag, flags, implied, listed, variables
from advisor.launch.text.process import Setup

NAME = "an SGLang cookbook file"
WRITABLE = False
_ROLES: dict[str, Role] = {"engine": "serve", "prefill": "prefill", "decode": "decode"}
_SIZES = {"tp": "--tp-size", "dp": "--dp-size", "ep": "--ep-size"}


def matches(content: Content) -> bool:
    return any(model["hardware"].pairs for model in _models(content))


def _models(content: Content) -> list[YamlNode]:
    return [model for family in content.root["families"].items for model in family["models"].items]


def read(search: ReadContext, content: Content) -> None:
    for model in _models(content):
        for hardware in model["hardware"].pairs.values():
            for configuration in hardware["configurations"].items:
                _read_configuration(search, model, hardware, configuration)


def _read_configuration(
    search: ReadContext, model: YamlNode, hardware: YamlNode, configuration: YamlNode
) -> None:
    for key, role in _ROLES.items():
        if not (server := configuration[key]):
            continue
        args = implied(server.label, "python", "-m", "sglang.launch_server")
        args += flag("--model-path", configuration["quantized_model_path"] or model["model_path"])
        args += [word for size, name in _SIZES.items() for word in flag(name, server[size])]
        args += flags({"enable-dp-attention": server["enable_dp_attention"]}, Dialect())
        args += implied(server.label, "--disaggregation-mode", role) if role != "serve" else []
        setup = Setup(role, configuration["name"].string, gpu=hardware.label, offer="listed")
        follow_recipe(search, args + listed(server["extra_args"]), variables(server["env_vars"]), setup)
