"""The reference pages that come from capability_db."""

import itertools
import typing
from collections import defaultdict

from advisor import api
from advisor.catalog.cross_checks import sections
from advisor.catalog.dialects import settings_of
from advisor.catalog.engines import Engine
from advisor.catalog.facts import Fact
from advisor.catalog.families import Family
from advisor.catalog.gpus import Architecture, Gpu
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from advisor.catalog.registry import registry
from advisor.catalog.store import BUILT_IN, Record
from advisor.catalog.topics import topics
from advisor.findings import EFFECTS
from tests.docs.markdown import code, docstring, page, remarks, table


def findings_page(db):
    parts = [
        "Codes are permanent. `advisor explain CODE` gives conditions, fix and evidence.\n"
        "A finding is listed under its usual effect, and is a `note` where it rests on something unknown.",
    ]
    for effect in EFFECTS:
        chosen = [topic for topic in topics(db).values() if topic.effect == effect]
        rows = [[f"`{topic.code}`", topic.title.replace("<", "\\<")] for topic in chosen]
        parts += [f"## {effect}", table(["Code", "Meaning"], rows)]
    return page("Findings", *parts)


def support_page(db):
    archs = [arch.name for arch in db.all(Architecture) if arch.supported]
    products = [[arch, ", ".join(gpu.name for gpu in db.all(Gpu) if gpu.arch == arch)] for arch in archs]
    parts = [
        "Each cell has the releases in which the recommendation for the model's first checkpoint, at\n"
        "TP 4, has no serious finding but for memory. Then come the kernel and the indexer dtype in the\n"
        "last of them. This is what the rules say, and [the figures](figures.md) say what has been run.",
    ]
    for engine in db.all(Engine):
        known = releases(db, engine.name)
        rows = [
            [model.title, *(cell(engine.name, known, model, arch) for arch in archs)]
            for model in db.all(Model)
        ]
        parts += [f"## {engine.title} {known[0]} to {known[-1]}", table(["Model", *archs], rows)]
    others = [[f"`{each.name}`", ", ".join(each.titles)] for each in db.all(Family) if not each.covered]
    return page(
        "Support",
        *parts,
        "## GPUs",
        table(["Architecture", "Products"], products),
        "## Not covered",
        "For any other engine, GPU or model, `recommend` gives no advice and the exit status is 3.\n"
        "For another GPU or model, `check` still judges names, values and the general rules. These families\n"
        "are recognised, so a release that is too old for them is reported too.",
        table(["Family", "Checkpoints"], others),
    )


def cell(engine, known, model, arch):
    good = {}
    for release in known:
        advice = api.recommend(model.name, gpu=arch, engine=engine, engine_version=release, tp=4)
        if not any(each.serious and each.effect != "no-fit" for each in advice.findings):
            good[release] = advice.decisions
    if not good:
        return "none"
    runs = [list(run) for works, run in itertools.groupby(known, good.__contains__) if works]
    spans = [
        f"{run[0]} on" if run[-1] == known[-1] else " to ".join(dict.fromkeys([run[0], run[-1]]))
        for run in runs
    ]
    last = good[runs[-1][-1]]
    where = "all" if len(good) == len(known) else ", ".join(spans)
    return f"{where}: {last['sparse_mla_kernel'].value}, {last['indexer_dtype'].value}"


def parts_of(annotation):
    """The kinds of record that a field can hold."""
    if (
        typing.get_origin(annotation) is None
        and isinstance(annotation, type)
        and issubclass(annotation, Record)
    ):
        yield annotation
    for inner in typing.get_args(annotation):
        yield from parts_of(inner)


def record_table(kind):
    said, rows = remarks(kind), []
    for name, field in kind.model_fields.items():
        holds = [f"[{each.__name__}](#{each.__name__.lower()})" for each in parts_of(field.annotation)]
        if typing.get_origin(field.annotation) is typing.Literal:
            holds.append(f"One of {code(typing.get_args(field.annotation))}.")
        rows.append([f"`{field.alias or name}`", "yes" * field.is_required(), " ".join([*holds, said[name]])])
    return table(["Field", "Required", "Remark"], rows)


def database_page(db):
    known, engines = registry(db), db.all(Engine)
    facts = [
        [f"`{name}`", fact.about, code(fact.values) or fact.type] for name, fact in db.index(Fact).items()
    ]
    dialects = [settings_of(db, engine.name) for engine in engines]
    settings = [
        [
            f"`{name}`",
            known[name].type,
            *(code(word.name for word in each[name].spellings) if name in each else "" for each in dialects),
        ]
        for name in sorted(set().union(*dialects))
    ]
    installed = [name for name in known if name.startswith(("source.", "package."))]
    files = defaultdict(set)
    for path, content in db.documents.items():
        for section in content:
            first, *rest = path.relative_to(BUILT_IN).parts
            files[section].add(first + "/" * bool(rest))
    parts, kinds = [], []
    for name, kind in sorted(sections().items()):
        parts += [
            f"### `{name}`",
            docstring(kind),
            f"In {code(sorted(files[name]))}." * bool(files[name]),
            record_table(kind),
        ]
        kinds.append(kind)
    parts.append("## Records within entries")
    for kind in kinds:
        for part in (each for field in kind.model_fields.values() for each in parts_of(field.annotation)):
            if part not in kinds:
                parts += [f"### {part.__name__}", docstring(part), record_table(part)]
                kinds.append(part)
    return page(
        "Facts, settings and sections of the database",
        "[The guide](extending.md) shows how to use them in `capability_db/` or a site folder.",
        "## Facts",
        table(["Fact", "It is", "Values"], facts),
        f"From the installed engine and the packages beside it: {code(installed)}.",
        "## Settings",
        "Each is a fact too, and `given.SETTING` says whether the launch names it.",
        table(["Setting", "Type", *(engine.title for engine in engines)], settings),
        "## Sections",
        *parts,
    )
