"""Launches whose verdict is known without our rules, so they test the rehearsal itself."""

import functools
import json
import os
from pathlib import Path

from tests.conformance.launches import PRODUCTS
from tests.conformance.questions import Question
from tests.conformance.results import Result, Trial

OWN = "A rehearsal finds the known cause"
RECORDED = "A rehearsal gives the recorded verdict"
CONCLUSIVE = "A rehearsal of another release is conclusive"
V41, V32 = "deepseek-ai/DeepSeek-V4.1-Flash", "deepseek-ai/DeepSeek-V3.2"
DSPARK = '{"method":"dspark","num_speculative_tokens":5}'

# On an H200: the launch, the stage that refuses it, words of the refusal, and the settings to blame.
CASES = {
    "vllm": [
        # Seen on a real server, after it had loaded the weights.
        (f"{V41} -tp 4 --block-size 128", "cache", "KV cache", ("--block-size",)),
        (f"{V32} -tp 8 --block-size 32", "model", "No valid attention backend", ("--block-size",)),
        (f"{V32} -tp 8 --speculative-config {DSPARK}", "", "", ("--speculative-config",)),
        (f"{V32} -tp 8 --no-such-flag", "parse", "unrecognized arguments", ("--no-such-flag",)),
        (f"{V32} -tp 4 -pp 2 --max-model-len 32768 --trust-remote-code", None, "", ()),
    ],
    "sglang": [
        (f"{V32} --tp-size 8 --pp-size 2", None, "", ()),
        (f"{V32} --tp-size 7", "", "", ("--tp-size",)),
        ("MiniMaxAI/MiniMax-M3-MXFP8 --tp-size 8", "model", "Minimum capability", ()),
    ],
}


def cases(scope):
    for release in scope.releases[-1:] if "sm90" in scope.archs else ():
        for launch, *expected in CASES[scope.engine]:
            question = Question(scope.engine, release, "H200", tuple(launch.split()), {}, blame=True)
            yield Trial(
                f"{scope.engine} {release}: {launch}", (question,), functools.partial(_own, *expected)
            )


def _own(stage, words, blamed, reply):
    if stage is None:
        agrees = reply.verdict == "starts"
    else:
        quoted = reply.verdict == "refused" and reply.words.startswith(f"at {stage}") and words in reply.words
        agrees = quoted and {name.partition(".")[0] for name in reply.blamed} == set(blamed)
    return [Result(OWN, "agree" if agrees else "differ", f"{reply}; blamed: {reply.blamed}")]


def recorded(scope):
    """Launches with everyday features, from ADVISOR_CORPUS. Without it there are none."""
    corpus = Path(os.environ.get("ADVISOR_CORPUS") or os.devnull)
    file = corpus / "cases" / "combinations.json"
    for case in json.loads(file.read_text())["cases"] if file.is_file() else ():
        if case["engine"] == scope.engine and case["arch"] in scope.archs:
            for release in scope.releases:
                argv = (str(corpus / "models" / case["model"]), *case["flags"])
                question = Question(scope.engine, release, PRODUCTS[case["arch"]], argv, case["env"])
                title = (
                    f"{scope.engine} {release} on {case['arch']}: {case['model']} {' '.join(case['flags'])}"
                )
                yield Trial(title, (question,), functools.partial(_recorded, case, release))


def _recorded(case, release, reply):
    measure = RECORDED if release == case["version"] else CONCLUSIVE
    if reply.verdict == "inconclusive":
        outcome = "inconclusive"
    elif measure == CONCLUSIVE or (reply.verdict == "refused") == case["refused"]:
        outcome = "agree"
    else:  # the records were made with less of the engine's start-up
        early = case["refused"] or reply.words.startswith(("at parse", "at config"))
        outcome = "differ" if early else "not shown"
    return [Result(measure, outcome, f"recorded: {case['engine_said'] or 'starts'}; {reply}")]
