"""A job for a tool such as SkyPilot or dstack: YAML with a script under one of its keys."""

from advisor.launch.formats.content import Content
from advisor.launch.programs.commands import follow_recipe
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.options import implied, variables
from advisor.launch.text.process import Arg, Setup, Variable, split_assignment
from advisor.launch.text.text import Text

NAME = "a job file"
WRITABLE = False


def matches(content: Content) -> bool:
    root = content.root
    return not (root["kind"] or (root["image"] and root["command"].items)) and bool(_lines(root))


def _lines(root: YamlNode) -> list[Text]:
    return [
        each.text for each in (root["run"], root["command"], *root["commands"].items) if " " in each.string
    ]


def read(search: ReadContext, content: Content) -> None:
    root = content.root
    script = Text.join(_lines(root), "\n")
    if root["recipe_version"]:  # a template for Python's format(), whose flags need no backslash before them

        def filled(name: str) -> Text:
            return root["defaults"][name].text or Text.unknown(f"{{{name}}}", splits=False)

        script = script.sub(
            r"\{\{|\}\}|\{(\w+)\}", lambda match: filled(match[1]) if match[1] else match[0][0]
        )
        script = script.sub(r"(?<!\\)\n(?= *--)", lambda _: " ")
    env = variables(root["env"], root["envs"])
    pairs = (split_assignment(item.text) for item in root["env"].items)
    env |= {name: Variable(value) for name, value in pairs if value is not None}
    image = (root["image"] or root["container"] or root["resources"]["image_id"]).text.sub(
        "^docker:", lambda _: ""
    )
    follow_recipe(search, [*implied(root.label, "bash", "-c"), Arg(script)], env, Setup(), image)
