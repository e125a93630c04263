"""What a program or a saved file sees of advisor. Run as a script, it records that in expected.json.

It must also run against version 0.1.0, so it uses only what that version has. README.md gives the command.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import os
import re
import shlex
import sys
import tempfile
import typing
from collections.abc import Mapping
from pathlib import Path
from unittest import mock

import pydantic

from advisor import api, cli
from advisor.catalog.cross_checks import sections
from advisor.catalog.dialects import Dialect
from advisor.catalog.store import Catalog, Record
from tests.selfcheck.stand_in import interpreter, rule
from tests.support.engines import VLLM, record, vllm_with, write
from tests.support.nodes import stand_ins

FILES = Path(__file__).with_name("files")
EXPECTED = Path(__file__).with_name("expected.json")
V41 = "--model deepseek-v4.1-flash"
SELFCHECK = "selfcheck --tp 8 --python {scratch}/python"
SITE = "--site site --engine vllm"
NODE = r"\.(gpus|\w+_gpus|link_group_size|driver|runtime|host\w*|source|engines)\b"
TARGET = r"\.target\.(engine|engine_version|release|vendor|arch|gpu|gpus)$"
FLEET = r"\.(node_count|odd\.node|absent\.(node|status)|groups\.nodes)$"

# Each command line, with a pattern for the keys whose values a saved file settles. Advice may be corrected.
RUNS = {
    **{f"probe --node nodes/{path.name}": NODE for path in sorted(FILES.glob("nodes/*"))},
    "probe --node recording.json": NODE,
    f"recommend {V41} --node nodes/mi355x.json": TARGET,
    f"recommend {V41} --node nodes/h100.json": TARGET,
    f"recommend {V41} --node nodes/no-gpu.json": r"\.findings\.code",
    f"recommend {V41} --gpu mi355x --concurrency 1,512 --context 128k": "",
    f"recommend {V41} --gpu ex500 --tp 4 --concurrency 4 {SITE} --engine-version 0.35.0": (
        rf"{TARGET}|.*\.published_gain"
    ),
    f"recommend {V41} --gpu mi355x --site site-with-release": TARGET,
    f"recommend --model example/Example-Chat-ourtune --gpu h20 --tp 2 {SITE}": r"\.target\.(model|tp_)",
    "check --gpu mi355x --site site unusual.sh sglang.sh": r"\.launches\.(file|line|engine|model|tp)$",
    "check --gpu mi355x --fix renamed.sh": "",
    "check --gpu mi355x --engine-version 0.35.0 --fix renamed.sh": "",  # which 0.1.0 assumed above
    "check --gpu mi355x --fix --site site-with-release renamed.sh": r"\.launches\.engine_version",
    "check --node nodes/mi355x.json renamed.sh": r"\.launches\.(engine_version|arch|gpu)$",
    f"{SELFCHECK} --engine-path {{scratch}}/engine --compare": "",
    f"{SELFCHECK} --engine-path {{scratch}}/engine --compare --context 8k": "",  # blocks of 128 fit here
    f"{SELFCHECK} --kernels builtin {SITE}": "",
    "diagnose server.log --site site": r"\.(confirmed\.(site_tier|block_size)|first_error|served|lines)",
    "explain": "",
    "explain block_size": "",
    "explain site-own-facts --site site": r"\.(code|effect|title)$",
    "list gpus --site site": "",
    "list models --site site": "",
    "list releases --site site-with-release": "",
    "fleet report fleet.jsonl": FLEET,
    "fleet report nodes": FLEET,
    "fleet probe --ray example": FLEET,
    "fleet selfcheck --ray example -o {scratch}/fleet.jsonl": FLEET,
    "add-release vllm 0.99.0 --from {scratch}/next --site {scratch}/site": r"\.(engine|release)$",
}
_OPEN = (".env", ".values", ".changed", ".fingerprints", ".packages")  # their keys are data


def advisor(line, scratch):
    """A command's exit status and output, from this process."""
    words = ["advisor", *shlex.split(line.format(scratch=scratch))]
    with contextlib.ExitStack() as stack:
        stack.callback(os.chdir, Path.cwd())
        os.chdir(FILES)
        stack.enter_context(mock.patch.object(sys, "argv", words))
        stack.enter_context(mock.patch("signal.signal"))
        stack.enter_context(mock.patch("advisor.fleet.ray_cluster._drive", lambda job: _ray(job, scratch)))
        stack.enter_context(mock.patch.dict(os.environ, stand_ins(nvml={"count": 1})))
        out = stack.enter_context(contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())))
        try:
            cli.main()
        except SystemExit as end:
            return end.code, out.buffer.getvalue().decode()


def _ray(job, scratch):
    """Synthetic events of a Ray cluster with two like nodes, an odd one and a silent one."""
    snapshots = [(FILES / f"nodes/{name}.json").read_text() for name in ("h100", "h100", "mi355x")]
    events = [{"id": str(n), "host": f"node-{n}", "head": n == 0} for n in range(4)]
    events += [{"id": str(n), "step": 0, "stdout": text} for n, text in enumerate(snapshots)]
    if len(job["commands"]) > 1:
        checks = advisor(f"{SELFCHECK} --kernels builtin --json", scratch)[1]
        events += [{"id": str(n), "step": 1, "stdout": checks} for n in range(3)]
    return events


def prepare(scratch):
    from advisor.catalog.inventory import release_inventory

    interpreter(scratch, rule("fail", job="top-k"))
    write(scratch / "engine", VLLM | record("vllm", "0.35.0"))
    write(
        scratch / "next", vllm_with(release_inventory(Catalog(), "vllm", "0.35.0")) | record("vllm", "0.99.0")
    )
    (scratch / "site").mkdir()
    return scratch


def walk(value, path=""):
    """Every value in a JSON document, with the keys that lead to it."""
    yield path, value
    if isinstance(value, list):
        for item in value:
            yield from walk(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from walk(item, f"{path}.{key}")


def run(line, scratch):
    """The JSON keys with their types, and the answers that must not change."""
    status, text = advisor(f"{line} --json", scratch)
    assert status != 2, f"`advisor {line}` refused its input"
    keys, answers = set(), {}
    command = re.match(r"(fleet |list )?\S+", line)[0]
    for path, value in walk(json.loads(text)):
        if not any(f"{name}." in path for name in _OPEN):
            kind = "number" if type(value) in (int, float) else type(value).__name__
            keys |= {f"{command}{path}", *([f"{command}{path}: {kind}"] if value is not None else [])}
        if isinstance(value, dict) and "'wiki/" in str(value.get("evidence")):
            said = {key: value[key] for key in ("code", "effect", "value", "values") if key in value}
            answers.setdefault(f"{path} from the site", []).append(json.dumps(said, sort_keys=True))
        elif RUNS[line] and re.match(RUNS[line], path) and not isinstance(value, dict | list):
            answers.setdefault(path, []).append(value)
    if line.startswith(("probe", "diagnose", "explain", "list", "add-release")):
        answers["exit status"] = [status]
    return keys, {path: sorted(said) if path.endswith("site") else said for path, said in answers.items()}


def results():
    """One of each result of the API, by the name of its type."""
    launch = FILES / "renamed.sh"
    return {
        "Node": [api.probe(node=FILES / f"nodes/{name}.json") for name in ("mi355x", "no-gpu")],
        "Advice": [
            api.recommend("deepseek-v4.1-flash", gpu="mi355x", concurrency=load, context=8192)
            for load in (8, [1, 512])
        ],
        "Verdict": [
            api.check(launch, gpu="mi355x", engine_version="0.35.0", fix=fix) for fix in (False, True)
        ],
    }


def parts(value, path):
    """Every object that a result's public attributes lead to, with those attributes."""
    yield path, value
    if isinstance(value, tuple | list | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from parts(item, f"{path}[]")
    elif type(value).__module__.startswith("advisor.") and path.count(".sweep") < 2:
        inherited = dir(pydantic.BaseModel)
        for name in dir(value):
            if name[0] != "_" and name not in inherited:
                yield from parts(getattr(value, name), f"{path}.{name}")


def _signature(name, function):
    """A line for each parameter. What callers may pass by position keeps its position."""
    yield f"{name}()"
    required = []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = f" at {place}" if each.kind is each.POSITIONAL_OR_KEYWORD else ""
        if each.kind is not each.VAR_KEYWORD:
            yield f"{name}({each.name}{position})"
            if each.default is each.empty:
                required.append(each.name)
            else:
                yield f"{name}({each.name}={each.default!r})"
    yield f"{name} requires {required}"


def api_names():
    names = {*api.__all__, *(f"Target[{key}]" for key in api.Target.__optional_keys__)}
    for name in api.__all__:
        exported = getattr(api, name)
        if inspect.isfunction(exported):
            names |= {*_signature(name, exported)}
        elif issubclass(exported, Exception):
            names |= {f"{name} is an {base.__name__}" for base in exported.__mro__[1:-2]}
    for root, examples in results().items():
        for example in examples:
            assert isinstance(example, getattr(api, root))
            for path, value in parts(example, root):
                if inspect.ismethod(value):
                    names |= {*_signature(path, value)}
                elif "[]" not in path[-2:]:
                    kinds = [kind.__name__ for kind in (str, tuple, Mapping) if isinstance(value, kind)]
                    kinds += ["dataclass"] * dataclasses.is_dataclass(value)
                    names |= {path, *(f"{path}: {kind}" for kind in kinds)}
    return {name for name in names if ".sweep[]" not in name and ".changed[]" not in name}


def _fields(kind, path):
    """The fields, at any depth, that a site's entry may have, and the fixed words that they take."""
    if typing.get_origin(kind) is typing.Literal:
        yield from (f"{path}: {word}" for word in typing.get_args(kind))
    elif inspect.isclass(kind) and not typing.get_args(kind) and issubclass(kind, Record):
        required = sorted(name for name, field in kind.model_fields.items() if field.is_required())
        yield from (f"{path} does not require {name}" for name in kind.model_fields.keys() - required)
        for name, field in kind.model_fields.items():
            yield f"{path}.{field.alias or name}"
            if name not in ("when", "any", "needs", "evidence") or path == "rules":
                yield from _fields(field.annotation, f"{path}.{field.alias or name}")
    else:
        for inner in typing.get_args(kind):
            yield from _fields(inner, path)


def site_names(db):
    """What a site's file may refer to: entries by name, facts' values, adapters and our own functions."""
    kinds = sections()
    named = (
        "architectures",
        "decisions",
        "engines",
        "evidence",
        "fingerprints",
        "gpus",
        "models",
        "packages",
    )
    names = {f"{section}: {name}" for section in named for name in db.index(kinds[section])}
    names |= {f"family: {model.family}" for model in db.all(kinds["models"])}
    names |= {f"{fact.name}: {value}" for fact in db.all(kinds["facts"]) for value in fact.values}
    return names | {name for section, kind in kinds.items() for name in _fields(kind, section)}


def spellings(db):
    """The engines' flags and variables that a built-in setting stands for."""
    return {
        f"{dialect.engine} {spelling.name}"
        for dialect in db.all(Dialect)
        for setting in dialect.settings.values()
        for spelling in setting.spellings
    }


def _record(scratch):
    db = Catalog()
    advisor("fleet selfcheck --ray example -o fleet.jsonl", scratch)
    runs = {line: run(line, scratch) for line in RUNS}
    adapters = db.all(sections()["kernel_adapters"])
    functions = {path for each in adapters for paths in each.functions.values() for path in paths}
    return {
        "answers": {line: answers for line, (_, answers) in runs.items()},
        "api": sorted(api_names()),
        "code": sorted(
            {f"advisor.selfcheck.adapters.{each.adapter}" for each in adapters}
            | {path for path in functions if path.startswith("advisor.")}
        ),
        "json": sorted(set().union(*(keys for keys, _ in runs.values()))),
        "site": sorted(site_names(db)),
        "spellings": sorted(spellings(db)),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        EXPECTED.write_text(json.dumps(_record(prepare(Path(folder))), indent=0) + "\n")
