"""A `config` export must parse to just what the recommended command line parses to."""

import re
from dataclasses import replace

from advisor.export import export
from tests.conformance.launches import Launch
from tests.conformance.parts.recommended import failures
from tests.conformance.results import Result, Trial, said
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
    if "inconclusive" in (command["verdict"], file["verdict"]) or command["verdict"] == "rejected":
        return [Result(MEASURE, "inconclusive", f"the command: {said(command)}; the file: {said(file)}")]
    if file["verdict"] == "rejected":
        return [Result(MEASURE, "differ", said(file))]
    wanted, got = command["parsed"], file["parsed"]
    changed = [f"{name}: {got[name]} for {wanted[name]}" for name in wanted if got[name] != wanted[name]]
    return [Result(MEASURE, "differ" if changed else "agree", "; ".join(changed))]


def _trial(db, advice, folder):
    launch = Launch.of(advice)
    question = launch.question(db)
    files = {name.replace(launch.model, folder): text for name, text in question.files.items()}
    command = replace(question, argv=(folder, *launch.args), files=files, parse_only=True)
    text = export(db, replace(advice, target=replace(advice.target, model=folder)), "config").text
    # With the model left off the command line, it is the file's name for it that gets read.
    beside = re.search(r"--config FILE\.yaml(.*)", text)[1].split()  # what the header's command adds
    file = replace(command, argv=("--config", FILE, *beside), files={**files, FILE: text})
    return Trial(str(replace(launch, model=folder)), (command, file), compare)
