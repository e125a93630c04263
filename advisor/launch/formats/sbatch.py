"""Slurm batch scripts: a script whose #SBATCH lines give its nodes and GPUs.

`--container-image` and the type in `--gres` are read too, and `SLURM_NNODES` and `SLURM_GPUS_ON_NODE` are
set.
"""

import re

from advisor.catalog.gpus import gpu_mentioned
from advisor.launch.formats import script
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Container, Setup, Variable
from advisor.launch.text.text import Text, whole_number

NAME = "a Slurm batch script"
WRITABLE = True
_SHORT = {"-N": "--nodes", "-G": "--gpus", "-C": "--constraint"}
_OPTION = r"""(--[\w-]+)(?:=|[ \t]+(?!-))["']?([^\s"']+)|(?<!\S)(-[NGC])[ \t]*["']?([^\s"']+)"""


def matches(content: Content) -> bool:
    return not content.named_yaml and bool(_options(content.text))


def read(search: ReadContext, content: Content) -> None:
    options = _options(content.text)
    nodes = whole_number(options.get("--nodes"))
    product, gpus = _gpus(options, nodes)
    given = {"SLURM_GPUS_ON_NODE": gpus}
    given |= dict.fromkeys(("SLURM_NNODES", "SLURM_JOB_NUM_NODES"), options["--nodes"] if nodes else None)
    # The edited text must not be the directive, so the values keep no place.
    env = {name: Variable(Text.of(value.text)) for name, value in given.items() if value}
    image = options.get("--container-image")
    container = Container(image.sub("#", lambda _: "/")) if image else None
    search.outside = search.outside._replace(env={**env, **search.outside.env}, container=container)
    names = (text for text in (product, options.get("--constraint")) if text and "|" not in text.text)
    known = ((gpu_mentioned(search.db, text.text), text) for text in names)
    gpu = next((Text.of(gpu.name).written_as(text) for gpu, text in known if gpu), None)
    with search.within(Setup(gpu=gpu, gpus=gpus)):
        script.read(search, content)


def _options(text: Text) -> dict[str, Text]:
    """Slurm reads the directives up to the script's first command."""
    head = re.match(r"(?:[ \t]*(?:#.*)?\n)*", text.text)
    options = {}
    for line in re.finditer(r"(?m)^#SBATCH\b((?:[^#\n]|(?<!\s)#)*)", head[0] if head else ""):
        for match in re.compile(_OPTION).finditer(text.text, *line.span(1)):
            options[match[1] or _SHORT[match[3]]] = text[slice(*match.span(match.lastindex or 0))]
    return options


def _gpus(options: dict[str, Text], nodes: int | None) -> tuple[Text | None, Text | None]:
    """The type of GPU that is asked for, and how many on each node."""
    forms = {"--gres": r"(?:.*,)?gpu:", "--gpus-per-node": "", "--gpus": ""}
    for name, lead in forms.items():
        value = options.get(name, Text())
        if match := re.match(rf"{lead}(?:([\w.-]+):)?(\d+)(?:,|$)", value.text):
            count = value[slice(*match.span(2))] if name != "--gpus" or nodes == 1 else None
            return value[slice(*match.span(1))] if match[1] else None, count
    return None, None
