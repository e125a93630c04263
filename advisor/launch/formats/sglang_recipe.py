"""The recipes that SGLang ships: a list of commands, each for one GPU and one mode."""

from advisor.launch.formats.content import Content
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.options import implied, variables
from advisor.launch.text.process import Arg, Setup

NAME = "an SGLang recipe"
WRITABLE = False


def matches(content: Content) -> bool:
    return any(entry["hw"] and entry["command"].string for entry in content.root.items)


def read(search: ReadContext, content: Content) -> None:
    for entry in content.root.items:
        args = [*implied(entry.label, "sh", "-c"), Arg(entry["command"].text)]
        setup = Setup(
            variant=entry["mode"].string, gpu=entry["hw"].text, gpus=entry["gpus"].text, offer="listed"
        )
        follow_recipe(search, args, variables(entry["env"]), setup)
