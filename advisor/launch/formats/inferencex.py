"""InferenceX's single-node scripts, which its workflow runs once for each row of a matrix in `configs/`.

Each row is judged at its highest concurrency, with its model, image, GPU and sizes, and `--fix` then
changes nothing. With `--env-file`, or with no row, the file is a plain script.
"""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from advisor.catalog.gpus import gpu_mentioned
from advisor.catalog.recipes import MatrixVariable
from advisor.errors import InputError
from advisor.launch.formats import script
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext
from advisor.launch.text.process import Container, Mount, Setup, Variable
from advisor.launch.text.text import Text

NAME = "a script that InferenceX's matrix runs"
WRITABLE = True  # unless the matrix has rows for it
_PATH = r"(?P<root>.*)/benchmarks/single_node/(?P<scenario>\w+)/(?P<shelf>deprecated/)?(?P<name>[\w.]+)\.sh"
_SCENARIOS = {"fixed_seq_len": "fixed-seq-len", "agentic": "agentic-coding"}
_SHOWN = ("isl", "tp", "ep", "dp-attn", "kv-offload-backend", "conc")  # in a launch's name
_SPARE_TOKENS = 256  # that the workflow adds to a row's input and output to get the context length
_WORKSPACE = Mount(Text.of("."), Text.of("."))  # the repository is mounted, so its own files can be read

Row = dict[str, Text]  # the keys of a matrix's entry, of one of its scenarios, and of one row of that


def matches(content: Content) -> bool:
    return _place(content.name) is not None


def _place(name: str) -> re.Match[str] | None:
    match = re.fullmatch(_PATH, os.path.abspath(name))  # noqa: PTH100 (links stay)
    return match if match and match["scenario"] in _SCENARIOS else None


def read(search: ReadContext, content: Content) -> None:
    """Variables that the user gives take the matrix's place."""
    place, outside = _place(content.name), search.outside
    rows = list(_rows(search, place)) if place and not outside.env else []
    for row in rows:
        search.writable = False
        given = ((each, row.get(each.source or "")) for each in search.db.all(MatrixVariable))
        env = {each.name: Variable(text or Text.of(each.default)) for each, text in given}
        image = Container(row["image"].sub("#", lambda _: "/"), mounts=(_WORKSPACE,))
        search.outside = outside._replace(env=env, container=image)
        sizes = " ".join(f"{key}={row[key].text}" for key in _SHOWN if row.get(key))
        with search.within(Setup(variant=f"{row['name'].text} {sizes}", gpu=row["gpu"])):
            script.read(search, content)
    if not rows:
        script.read(search, content)


def _rows(search: ReadContext, place: re.Match[str]) -> Iterator[Row]:
    """Those for which the runner picks this script, each at its highest concurrency."""
    folder = Path(search.outside.folder)
    configs = os.path.relpath(Path(place["root"], "configs", place["shelf"] or ""), folder)
    for path in sorted((folder / configs).glob("*master.yaml")):
        text = search.read(Text.of(os.path.normpath(path)), ".") or Text()
        # A matrix is long, so only the entries for this model and precision are parsed.
        model, _, rest = place["name"].partition("_")
        prefix = rf"""(?m)^ +model-prefix: *["']?{re.escape(model)}["']? *(#|$)"""
        precision = rf"""precision: *["']?{re.escape(rest.partition("_")[0])}"""
        for entry in re.finditer(r"(?m)^\w.*\n(?:(?:[ #].*)?\n)*", f"{text.text}\n"):
            if model in entry[0] and re.search(prefix, entry[0]) and re.search(precision, entry[0]):
                with contextlib.suppress(InputError):
                    rows = _expand(search, text[slice(*entry.span())], place)
                    yield from (row for row in rows if _script(folder, row) == place["name"])


def _expand(search: ReadContext, text: Text, place: re.Match[str]) -> Iterator[Row]:
    from advisor.launch.text.nodes import YamlNode
    from advisor.support.documents import compose_yaml

    root = YamlNode(text, compose_yaml(text.text, search.name)[0])
    for entry in root.pairs.values():
        gpu = gpu_mentioned(search.db, entry["runner"].string)
        if entry["multinode"].truth or not (gpu and entry["image"].string):
            continue
        if f"_{gpu.name.lower().split()[0]}" not in place["name"]:
            continue
        for block in entry["scenarios"][_SCENARIOS[place["scenario"]]].items:
            for node in block["search-space"].items:
                row = {key: each.text for key, each in (entry.pairs | block.pairs | node.pairs).items()}
                loads = [*node["conc-list"].items, node["conc-end"]]
                row["conc"] = max(loads, key=lambda each: each.number or 0).text
                row["kv-offload-backend"] = node["kv-offload-backend"]["name"].text
                if (isl := block["isl"].number) and (osl := block["osl"].number):
                    row["max-model-len"] = Text.of(str(isl + osl + _SPARE_TOKENS)).written_as(row["isl"])
                yield row | {"name": entry.label, "gpu": Text.of(gpu.name).written_as(row["runner"])}


def _script(folder: Path, row: Row) -> str:
    """The one that is named after the engine if there is one. Else vLLM and SGLang share a name."""
    model, precision, gpu, engine, drafts = (
        row.get(key, Text()).text
        for key in ("model-prefix", "precision", "gpu", "framework", "spec-decoding")
    )
    base, ending = f"{model}_{precision}_{gpu.lower().split()[0]}", "_mtp" * (drafts == "mtp")
    own = f"{base}_{engine}{ending}"
    return own if engine not in ("vllm", "sglang") or (folder / f"{own}.sh").is_file() else base + ending
