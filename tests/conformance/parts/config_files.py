"""A `config` export must parse to just what the recommended command line parses to."""

import json
import re
import shlex
from dataclasses import replace

from advisor.checkpoints.identify import identify
from advisor.checkpoints.writing import config_for
from advisor.export import export
from tests.conformance.launches import Launch
from tests.conformance.parts.recommended import failures
from tests.conformance.results import Result, Trial
from tests.support.launches import AWKWARD

MEASURE = "`config` export parses as the command does"
FILE = "launch.yaml"


def config_files(scope):
    by_flags = {
        (advice.target.release, *(word for word in advice.args if word.startswith("--"))): advice
        for advice in map(scope.advise, scope.requests())
        if not failures(advice.findings)
    }
    for advice in by_flags.values():
        yield _trial(scope.db, advice, advice.target.model)
    for advice, folder in zip(reversed(by_flags.values()), AWKWARD, strict=False):
        yield _trial(scope.db, advice, folder)


def compare(command, file):
    if command.verdict != "starts" or file.verdict == "inconclusive":
        return [Result(MEASURE, "inconclusive", f"the command: {command}; the file: {file}")]
    if file.verdict == "refused":
        return [Result(MEASURE, "differ", str(file))]
    wanted, got = command.resolved, file.resolved
    changed = [f"{name}: {got[name]} for {wanted[name]}" for name in wanted if got[name] != wanted[name]]
    return [Result(MEASURE, "differ" if changed else "agree", "; ".join(changed))]


def _trial(db, advice, folder):
    launch = Launch.of(advice)
    files = {f"{folder}/config.json": json.dumps(config_for(db, identify(db, launch.model)))}
    command = replace(launch.question(), parse=(folder, *launch.args), files=files)
    text = export(db, replace(advice, target=replace(advice.target, model=folder)), "config").text
    # With the model left off the command line, it is the file's name for it that gets read.
    added = re.findall(r"(?:--config FILE\.yaml|  node 0:)(.*)", text)  # what the header adds to the command
    beside = shlex.split(" ".join(added))
    file = replace(command, parse=("--config", FILE, *beside), files={**files, FILE: text})
    return Trial(str(replace(launch, model=folder)), (command, file), compare)
