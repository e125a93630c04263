"""The commands that an SGLang wheel ships as verified must not be called `fails`."""

import json

from advisor import api
from advisor.catalog.gpus import gpu_named
from advisor.checkpoints.identify import identify
from advisor.errors import InputError
from tests.conformance.environments import release_folder
from tests.conformance.parts.recommended import failures
from tests.conformance.results import Result, Trial

MEASURE = "Its own verified commands pass"


def shipped(scope):
    for release in scope.releases:
        folder = release_folder(scope.engine, release) / scope.engine / "cli" / "_commands"
        for file in sorted(folder.glob("*.json")):
            if _is_covered(scope, file.stem.replace("--", "/")):
                for entry in json.loads(file.read_text()):
                    gpu = gpu_named(scope.db, entry["hw"])
                    if entry["verified"] == "verified" and gpu and gpu.arch in scope.archs:
                        yield _trial(scope, release, gpu, file.name, entry)


def _is_covered(scope, name):
    try:
        model = identify(scope.db, name).model
    except InputError:
        return False
    return model.name in scope.models


def _trial(scope, release, gpu, name, entry):
    def compare():
        target = {"engine": scope.engine, "engine_version": release, "gpu": gpu.name, "gpus": entry["gpus"]}
        fails = failures(api.check(entry["command"], **target).findings)
        detail = "; ".join(f"{finding.code}: {finding.message}" for finding in fails)
        return [Result(MEASURE, "differ" if fails else "agree", detail)]

    return Trial(
        f"{scope.engine} {release} {name}: {entry['gpus']} x {entry['hw']}, {entry['mode']}", (), compare
    )
