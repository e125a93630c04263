"""Seeded: damaged inputs never end in a traceback, and any word survives being written into any form.

ADVISOR_FUZZ multiplies the number of examples. `pytest -l` shows the one that failed.
"""

import json
import os
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.catalog.inventory import release_inventory
from advisor.errors import InputError
from advisor.launch.arguments.reading import read_launch
from advisor.launch.model import Launch, ReplaceArgs, SetVariable, Word
from advisor.launch.rewrite.amend import amend
from advisor.launch.rewrite.json_text import with_key
from tests.launch.formats.test_against_bash import SCRIPTS
from tests.support.forms import CONFIG, FORMS, text_of

SCALE = int(os.environ.get("ADVISOR_FUZZ", "1"))
SEEDED = settings(max_examples=25 * SCALE, derandomize=True, database=None, deadline=None)
SHARDS = [
    *"\\'\"`$(){}[]<>|&;#=:,*?!~%@-\n\t\r é\u00a0\u2028\x1b\x85",
    *("$(", "${", "$((", "<<EOF\n", "\nEOF\n", "[[ ", " fi ", " do ", "```\n", "\n---\n", "\n- ", ": ", "²"),
    *(" &a ", " *a ", "<<: ", " !!int ", " !!set ", " ? ", " |\n", " null ", "1e999", "9" * 5000),
]
CHANGES = {
    "--block-size": 64,
    "--api-key": None,
    "--attention-config.indexer_sparse_logits": True,
    "VLLM_ROCM_MONO_DECODE": None,
    "VLLM_ROCM_USE_AITER_MOE": True,
}


def damaged(rng, text):
    parts = re.findall(r"\w+|\s+|.", text)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(parts) + 1), rng.randrange(len(parts) + 1)
        new = rng.choice(
            [[], [rng.choice(SHARDS)], [rng.choice(SHARDS)], parts[other : other + rng.randint(1, 8)]]
        )
        parts[at : at + rng.choice([0, 0, 1, 1, 6])] = new
    return "".join(parts)


def use(db, launch):
    """Read a launch, and make the edits for its findings and some others."""
    inventory = release_inventory(db, launch.engine, "0.35.0" if launch.engine == "vllm" else "1.0.1")
    findings = read_launch(db, launch, inventory).findings
    repairs = {name: value for finding in findings for name, value in finding.repair.items()}
    return amend(db, launch, inventory, CHANGES | repairs)


@pytest.mark.parametrize("form", [*FORMS, "scripts.sh"])
def test_a_damaged_file_is_read_or_refused(db, read, form):
    rng = random.Random(form)
    texts = [text_of(form)] if form in FORMS else list(SCRIPTS.values())
    rounds, readable = (40 if form in FORMS else 400) * SCALE, 0
    for _ in range(rounds):
        text = damaged(rng, rng.choice(texts))
        try:
            source = read(text, form)
        except InputError:
            continue
        readable += 1
        edited = source.edited({index: use(db, launch) for index, launch in enumerate(source.launches)})
        assert len(edited.launches) == len(source.launches)
        edited.mask(edited.data.decode())
    assert readable > rounds / 10


@pytest.mark.parametrize(("engine", "release"), [("vllm", "0.35.0"), ("sglang", "1.0.1")])
def test_any_mixture_of_names_and_values_is_read(db, engine, release):
    rng, inventory = random.Random(engine), release_inventory(db, engine, release)
    flags = [name for name in (*inventory.names, *inventory.options) if name[0] == "-"]
    variables = [name for name in inventory.names if name[0] != "-"]
    values = ["", "1", "1.5k", "nan", "null", "[1]", '{"a":[{}]}', '{"backend":[]}', '{"":1e999}', *SHARDS]
    values += ['{"a":' * depth + "1" + "}" * depth for depth in (30, 900)]
    for _ in range(400 * SCALE):
        words = ["m"]
        for flag in rng.choices([*flags, *["-ac", "--hf-overrides"] * 50], k=3):
            flag = rng.choice([flag, flag, damaged(rng, flag), f"{flag}.a", f"{flag}.a+"])
            words += rng.choice([[flag], [flag, rng.choice(values)], [f"{flag}={rng.choice(values)}"]])
        env = {name: Word(rng.choice(values)) for name in rng.choices(variables, k=3)}
        edits = use(db, Launch(engine, tuple(Word(word, rng.random() < 0.9) for word in words), env))
        spans = [(edit.start, edit.stop) for edit in edits if isinstance(edit, ReplaceArgs)]
        places = [0, *(place for span in spans for place in span), len(words)]
        assert places == sorted(places)


WORDS = st.text(st.sampled_from("ab1 \\'\"`$(){}[]<>|&;#=:,*?!~%@-é"), min_size=1, max_size=8)


@pytest.mark.parametrize("form", sorted({*FORMS} - {CONFIG}))
@SEEDED
@given(word=WORDS)
def test_a_word_is_written_exactly_or_not_at_all(read, seen, form, word):
    source = read(text_of(form), form)
    ((args, env),) = seen(source)
    edits = [ReplaceArgs(len(args), len(args), ("--new", word)), SetVariable("VLLM_NEW", word)]
    ((new_args, new_env),) = seen(source.edited({0: edits}))
    assert new_args in (args, [*args, "--new", word])
    assert new_env in (env, env | {"VLLM_NEW": word})
    if word.isalnum():
        assert (new_args[-1], new_env["VLLM_NEW"]) == (word, word)


KEYS = st.sampled_from(["a", "b", 'c"}', "d,:"])
LEAVES = st.integers() | st.booleans() | WORDS | st.lists(st.integers(), max_size=2)
OBJECTS = st.dictionaries(KEYS, LEAVES | st.dictionaries(KEYS, LEAVES))


@settings(SEEDED, max_examples=150 * SCALE)
@given(old=OBJECTS, key=KEYS, value=LEAVES | st.none(), indent=st.sampled_from([None, 0, 2]))
def test_a_json_edit_changes_one_key_and_keeps_the_order(old, key, value, indent):
    wanted = {name: item for name, item in (old | {key: value}).items() if item is not None}
    new = json.loads(with_key(json.dumps(old, indent=indent), [key], value))
    assert list(new.items()) == list(wanted.items())
