"""AMD's AIM profiles.

A profile is one launch, in which `null` gives the bare flag.
"""

from advisor.launch.formats.content import Content
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.options import Dialect, flag, flags, implied, variables
from advisor.launch.text.process import Setup

NAME = "an AIM profile"
WRITABLE = False
_DIALECT = Dialect(null_is_flag=True, dashes=False)


def matches(content: Content) -> bool:
    return "engine_args" in content.root.pairs and bool(content.root["metadata"]["engine"])


def read(search: ReadContext, content: Content) -> None:
    root = content.root
    about = root["metadata"]
    if about["engine"].string.lower() != "vllm":
        search.not_covered(about["engine"].string, about["engine"].text)
        return
    args = implied(root["engine_args"].label, "python", "-m", "vllm.entrypoints.openai.api_server")
    args += flag("--model", root["model_id"]) + flags(root["engine_args"].pairs, _DIALECT)
    setup = Setup(
        gpu=(about["accelerator_model"] or about["gpu"]).text,
        gpus=(about["accelerator_count"] or about["gpu_count"]).text,
    )
    follow_recipe(search, args, variables(root["env_vars"]), setup)
