"""The stored inventories, and our reading of words and variables, against each release's own code.

These need the releases and the engines' interpreters, so only `make test-parsers` runs them.
"""

import json
import os
import random
import subprocess

import pytest

from advisor.catalog.engines import Engine
from advisor.catalog.inventory import release_inventory, releases
from advisor.catalog.rehearsals import Imitation
from advisor.catalog.store import Catalog
from advisor.engines.installed import find_engines
from advisor.launch.arguments.reading import read_launch
from advisor.launch.model import Launch, Word
from advisor.rehearse.cpu.asking import setup_of
from tests.conformance.environments import CACHE, HERE, interpreter, release_folder

pytestmark = [pytest.mark.parsers, pytest.mark.timeout(900)]

GPU = {
    "vendor": "nvidia",
    "arch": "sm90",
    "capability": (9, 0),
    "name": "NVIDIA H200",
    "compute_units": 132,
    "memory_mib": 143771,
    "host_memory_mib": 1 << 20,
    "count": 8,
}
TEXTS = [None, "", "0", "1", "2", "1.5", "true", "True", "false", "yes", "on", "off", "x"]
VALUES = ["1", "-1", "0.5", "4k", "4Ki", "x", "", "None", "{}", "{x"]
JSON_VALUES = [1, 0.5, "1", "x", True, None, {}, []]
SOUPS = 1500
MOST_MISSED = 0.03  # checks that span several fields, or that a custom function makes, are not read
REFUSED = "<refused>"


def all_releases():
    db = Catalog()
    return [(engine.name, release) for engine in db.all(Engine) for release in releases(db, engine.name)]


def commands(inventory):
    """Each flag and key with a range of values, then random mixtures of spellings."""
    flags = {
        option: inventory.names[name] for option, name in inventory.options.items() if name != "--config"
    }
    for option, spec in flags.items():
        yield [option]
        yield from ([option, str(value)] for value in (*VALUES, *(spec.choices or ())))
    keys = [name for name in inventory.names if "." in name]
    for name in keys:
        values = (*JSON_VALUES, *(inventory.choices(name) or ()))
        yield from ([name, json.dumps(value)] for value in values)
    rng = random.Random(0)
    for _ in range(SOUPS):
        words = []
        for option in rng.choices([*flags, *keys], k=rng.randint(1, 3)):
            spec = inventory.spec(option)
            value = str(rng.choice(spec.choices or VALUES[:1] * 4 + VALUES))
            written = rng.choice([option] * 4 + [option[:-2], option[:2] + option[2:].replace("-", "_")])
            shapes = [[written, value], [f"{written}={value}"]] * 4 + [[written], [written, value, value]]
            words += [written] if spec.arity == "0" and rng.random() < 0.9 else rng.choice(shapes)
        if not {"-", "--", "--config"} & set(words):
            yield words


@pytest.fixture(scope="module", params=all_releases(), ids="-".join)
def real(request, db, tmp_path_factory):
    engine, release = request.param
    inventory = release_inventory(db, engine, release)
    folder = tmp_path_factory.mktemp("parsers")
    asked = list(commands(inventory))
    imitation = db.index(Imitation)[engine]
    whole = {"setup": setup_of(imitation), "gpu": GPU, "texts": TEXTS, "commands": asked}
    (folder / "questions").write_text(json.dumps(whole))
    environ = {
        "PATH": os.defpath,
        "HOME": str(folder),
        "PYTHONPYCACHEPREFIX": str(CACHE / "bytecode"),
        **imitation.variables,
        "HF_HUB_OFFLINE": "1",
        "DO_NOT_TRACK": "1",
    }
    script = [interpreter(engine, release), HERE / "real_parsers.py", engine, release_folder(engine, release)]
    subprocess.run([*script, "questions", "answers"], cwd=folder, env=environ, check=True)
    return {**json.loads((folder / "answers").read_text()), "commands": asked, "inventory": inventory}


def read(db, inventory, words=(), env=None):
    variables = {name: Word(text) for name, text in (env or {}).items()}
    return read_launch(db, Launch(inventory.engine, tuple(map(Word, ["m", *words])), variables), inventory)


def refusals(reading):
    return [finding for finding in reading.findings if finding.effect == "fails"]


def test_the_stored_inventory_is_what_the_source_shows(db, real):
    inventory = real["inventory"]
    (install,) = find_engines(db, path=release_folder(inventory.engine, inventory.release))
    source = install.source
    assert (source.like, source.changed, source.missing, source.unread) == ((inventory.release,), {}, (), ())
    assert source.fingerprints == inventory.fingerprints


def test_flags_are_those_of_the_parser(real):
    inventory = real["inventory"]
    assert set(inventory.options) == set(real["flags"]) - {"-h", "--help"}
    for option, name in inventory.options.items():
        spec, action = inventory.names[name], real["flags"][option]
        assert spec.arity == {None: "1", 0: "0"}.get(action["nargs"], action["nargs"]), option
        if spec.choices and action["choices"]:
            # Ours may hold one more, which the engine adds only under some variable.
            assert set(action["choices"]) - {"None"} <= set(map(str, spec.choices)), option


def test_every_key_and_variable_is_listed(real):
    names = real["inventory"].names
    assert [name for name in (*real["keys"], *real["variables"]) if name not in names] == []
    assert [
        name
        for name, spec in names.items()
        if spec.listed and spec.status == "live" and name[0] != "-" and name not in real["variables"]
    ] == []


def test_we_refuse_the_commands_that_the_parser_refuses(db, real):
    inventory = real["inventory"]
    registries = {
        name for registry in db.index(Engine)[inventory.engine].registries for name in registry.names
    }
    # These are looked up, or built from their JSON, only after parsing.
    later = registries | {"--speculative-config", "--watermark-config", "--diffusion-config"}
    false, missed = [], []
    for words, accepted in zip(real["commands"], real["accepted"], strict=True):
        found = refusals(read(db, inventory, words))
        if accepted and any((finding.setting or "").partition(".")[0] not in later for finding in found):
            false.append((words, found[0].message))
        elif not accepted and not found:
            missed.append(words)
    total = len(real["commands"])
    print(
        f"{inventory.engine} {inventory.release}: {total} commands, {len(false)} false, {len(missed)} missed"
    )
    assert false == []
    assert len(missed) <= MOST_MISSED * total


def test_variables_read_as_in_the_engine(db, real):
    inventory = real["inventory"]
    wrong = []
    for name, values in real["variables"].items():
        spec = inventory.names[name]
        for text, value in zip(TEXTS, values, strict=True):
            reading = read(db, inventory, env={} if text is None else {name: text})
            ours = (
                REFUSED
                if refusals(reading)
                else reading.given[name].value
                if name in reading.given
                else spec.default
            )
            claimed = ours == REFUSED or (spec.type in ("bool", "int", "float") and ours is not None)
            if claimed and ours != value and spec.status == "live":
                wrong.append((name, text, ours, value))
    assert wrong == []
