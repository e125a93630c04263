"""`--write` does no harm: generated scripts run in real bash before and after, under each of their switches.

ADVISOR_SCRIPTS sets how many scripts are generated, and ADVISOR_SEED the first seed.
"""

import itertools
import os
import random
import re

import pytest

from advisor.check.checker import LaunchChecker
from advisor.check.fixing import fix
from advisor.launch.sources import from_text
from advisor.target.request import Request

MODEL = "deepseek-ai/DeepSeek-V4.1-Flash"
MONO, AITER = "VLLM_ROCM_MONO_DECODE", "VLLM_ROCM_USE_AITER"
SWITCHES = {"ON": ("0", "1"), "SIZE": ("64",), "OTHER": ("1",), "WITH": ("0", "1")}
# Ways to give a removed variable, a block size that is refused, and a variable that is needed.
MONO_LINES = [
    "",
    f"export {MONO}=1",
    f"export {MONO}=${{ON:-1}}",
    f': "${{ON:=1}}"\nexport {MONO}=$ON',
    f'[ "${{ON:-1}}" = 1 ] && export {MONO}=1',
    f'[ "${{ON:-1}}" = 0 ] || export {MONO}=1',
    f'if [ "${{ON:-1}}" = 1 ]; then\n  export {MONO}=1\nfi',
    f'if [ "${{ON:-1}}" = 0 ]; then :; else export {MONO}=1; fi',
    f"case ${{ON:-1}} in\n  1) export {MONO}=1 ;;\nesac",
    f'export {MONO}=1\nif [ "${{ON:-1}}" = 0 ]; then unset {MONO}; fi',
    f'M=1\n[ "${{ON:-1}}" = 0 ] && M=0\nexport {MONO}=$M',
    f'mono() {{ export {MONO}=1; }}\nif [ "${{ON:-1}}" = 1 ]; then mono; fi',
    f'mono() {{\n  [ "${{ON:-1}}" = 1 ] || return 0\n  export {MONO}=1\n}}\nmono',
    f"export {MONO}=1\nenv | grep -q {MONO} || exit",
    f'export {MONO}=1\necho "mono: ${MONO}"',
    f'export {MONO}=1\nif [ "${{{MONO}:-0}}" = 1 ]; then ARGS+=(--port 9); fi',
    f'export {MONO}=1\n[ -n "${{OTHER:-}}" ] && vllm serve witness --seed "${MONO}"',
    'if [ "${ON:-0}" = 1 ]; then ARGS+=(--monokernel); fi',
    'FLAG=--monokernel\n[ "${ON:-0}" = 1 ] || FLAG=\nARGS+=($FLAG)',
]
BLOCK_LINES = [
    "",
    "ARGS+=(--block-size 48)",
    'ARGS+=(--block-size "${SIZE:-48}")',
    "ARGS+=(--block-size=${SIZE-48})",
    'SIZE=${SIZE:-48}\nARGS+=(--block-size "$SIZE")',
    'B=48\nARGS+=(--block-size $B)\necho "blocks of $B"',
    'B=48\nARGS+=(--block-size $B)\n[ -n "${OTHER:-}" ] && ARGS+=(--seed $B)',
    'B=48\nC=$B\nARGS+=(--block-size $C)\nif [ -n "${OTHER:-}" ]; then vllm serve witness --seed $B; fi',
    'if [ -n "${SIZE:-}" ]; then ARGS+=(--block-size "$SIZE"); else ARGS+=(--block-size 48); fi',
    "ARGS+=(${SIZE:+--block-size $SIZE})",
]
AITER_LINES = [
    f"export {AITER}=1",
    f"export {AITER}=1",
    f"export {AITER}=${{WITH:-0}}",
    f'if [ "${{WITH:-0}}" = 1 ]; then export {AITER}=1; fi',
    "",
]
OTHER_LINES = [
    "",
    "",
    'ARGS+=(--served-model-name "a\u00a0b")',
    "ARGS+=(--served-model-name a\u00a0b\n)",
    'ARGS+=(--port "$(printf \'80\\r\' | tr -d "\r")")',
    "ARGS+=(--port $(echo 8 0 | cut -f1 -d \\ \n))",
    'IFS=\\ \nARGS+=(--port "${PORT:-80}")',
    'if [ -n "${OTHER:-}" ]; then exec vllm serve witness "${ARGS[@]}"; fi',
]
LAUNCHES = [
    f'vllm serve {MODEL} "${{ARGS[@]}}"',
    f'exec vllm serve {MODEL} \\\n  --host 127.0.0.1 \\\n  "${{ARGS[@]}}"',
    f'main() {{\n  vllm serve {MODEL} "${{ARGS[@]}}"\n}}\nmain',
    f'CMD=(vllm serve {MODEL} "${{ARGS[@]}}")\necho "${{CMD[@]}}"\n"${{CMD[@]}}"',
]
# What the rules may repair or tune for this model and GPU.
REPAIRABLE = (
    r"--moe-backend|--block-size|--attention-config|VLLM_ROCM_USE_AITER\w*|VLLM_USE_BREAKABLE_CUDAGRAPH"
)


def generate(seed):
    rng = random.Random(seed)
    lines = [rng.choice(kind) for kind in (MONO_LINES, BLOCK_LINES, AITER_LINES, OTHER_LINES)]
    head = ["#!/bin/bash", rng.choice(["set -u", ""]), "ARGS=(-tp 4)"]
    return "\n".join([*head, *rng.sample(lines, len(lines)), rng.choice(LAUNCHES), ""])


def settings(launch):
    """By flag or variable. The two spellings of mono decode are one setting."""
    args, env = launch
    found = {"model": args[0], **env}
    for flag, value in re.findall(r"\0(-[\w-]+)(?:[=\0](?!-)([^\0]*))?", "\0".join(args)):
        found[flag] = value
    found["mono"] = (found.pop(MONO, "0") == "1") | (found.pop("--monokernel", None) is not None)
    return found


@pytest.fixture(scope="module")
def corrected(db):
    checker = LaunchChecker(db, Request(gpu="mi355x", engine_version="0.35.0"))
    return lambda text, name="serve.sh", **options: fix(checker, from_text(db, text, name), **options).text


FIRST = int(os.environ.get("ADVISOR_SEED", "0"))


@pytest.mark.parametrize("seed", range(FIRST, FIRST + int(os.environ.get("ADVISOR_SCRIPTS", "20"))))
def test_only_repaired_settings_differ_under_every_switch(seed, corrected, bash):
    script = generate(seed)
    fixed = corrected(script)
    used = {name: (None, *values) for name, values in SWITCHES.items() if f"{{{name}" in script}
    cases = [
        {name: value for name, value in zip(used, values, strict=True) if value}
        for values in itertools.product(*used.values())
    ]
    runs = [[list(map(settings, bash(text, **case))) for text in (script, fixed)] for case in cases]
    pairs = [pair for before, after in runs for pair in zip(before, after, strict=True)]
    assert pairs, script
    for old, new in pairs:
        changed = {name for name in {*old, *new} if old.get(name) != new.get(name)}
        repairable = REPAIRABLE if old["model"] == MODEL else "mono" * (MONO in script) or "$^"
        assert all(re.fullmatch(repairable, name) for name in changed - {"mono"}), fixed
    # A switch that decided a setting still decides it.
    served = [(old, new) for old, new in pairs if old["model"] == MODEL]
    for name in ("mono", "--block-size", AITER):
        if len({old.get(name) for old, _ in served}) > 1:
            assert len({new.get(name) for _, new in served}) > 1, fixed
    assert all(new["--block-size"] == "64" for old, new in served if old.get("--block-size") == "64"), fixed


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        (f"export {AITER}=1 {MONO}=1\nvllm serve {MODEL} -tp ${{TP:-4}} --port ${{PORT:-1}}", "--monokernel"),
        (f"cd / && export {AITER}=1 && export {MONO}=1 && vllm serve {MODEL} -tp 4", "--monokernel"),
        (f'if [ "$X" ]; then\n  export {AITER}=1 {MONO}=1\n  vllm serve {MODEL} -tp 4\nfi', "--monokernel"),
        (f"on() {{ export {AITER}=1 {MONO}=1; }}\non\nvllm serve {MODEL} -tp 4", "--monokernel"),
        (f"export {AITER}=${{WITH:-0}}\nvllm serve zai-org/GLM-5.3-Flash -tp 8", "${WITH:-1}"),
        (
            f'A=(-tp 4 --load-format dummy)\necho "${{A[@]}}"\n{AITER}=1 vllm serve {MODEL} "${{A[@]}}"',
            "A=(-tp 4)",
        ),
    ],
)
def test_switches_elsewhere_do_not_hold_a_fix_back(corrected, script, wanted):
    assert wanted in corrected(f"#!/bin/bash\n{script}\n", safe_only="load-format" in script)


@pytest.mark.parametrize(
    "lines",
    [
        f"export {MONO}=1\n[ -f local.env ] && . ./local.env",
        f"export {MONO}=1\ndocker run -e {MONO} other &",
        # The bash grammar fails on the first line, and so misses the function.
        f'IFS=\\ \nA+=(x)\non() {{\n  [ "${{ON:-1}}" = 1 ] || return 0\n  export {MONO}=1\n}}\non',
    ],
)
def test_a_variable_stays_where_its_use_cannot_be_seen(corrected, lines):
    script = f"#!/bin/bash\nexport {AITER}=1\n{lines}\nvllm serve {MODEL} -tp 4\n"
    assert corrected(script, safe_only=True) == script


SERVICE = f"""
  new:
    image: vllm/vllm-openai-rocm:v0.35.0
    command: {MODEL} -tp 4
    environment:"""
VARIABLES = f'{{{AITER}: "1", {MONO}: "1"}}'
POD = f"""kind: ConfigMap
metadata: {{name: env}}
data: {VARIABLES}
---
kind: Pod
spec:
  containers:
    - image: vllm/vllm-openai-rocm:v0.35.0
      args: [{MODEL}, -tp, "4"]
      envFrom: [{{configMapRef: {{name: env}}}}]
"""


@pytest.mark.parametrize(
    ("text", "sharer"),
    [
        (f"x-env: &env {VARIABLES}\nservices:{SERVICE} *env\n", "  old: {image: a, environment: *env}\n"),
        (f"services:{SERVICE} &env {VARIABLES}\n", "  old: {image: a, environment: {<<: *env}}\n"),
        (f"services:{SERVICE} {VARIABLES}\n", "  old: {image: a, command: b, extends: {service: new}}\n"),
        (POD, "    - {image: a, envFrom: [{configMapRef: {name: env}}]}\n"),
    ],
    ids=["anchor", "merge", "extends", "ConfigMap"],
)
def test_a_place_is_edited_only_while_nothing_else_shares_it(corrected, text, sharer):
    assert MONO not in corrected(text, "a.yaml")
    assert VARIABLES in corrected(text + sharer, "a.yaml")


def test_safe_fixes_leave_the_tuning_out(corrected):
    script = f"export {AITER}=1\nvllm serve {MODEL} -tp 4"
    assert corrected(f"{script} --load-format dummy\n", safe_only=True) == f"{script}\n"
    assert "--attention-config" in corrected(f"{script} --load-format dummy\n")
