"""Published launch files, each against the launches that its index gives. The index is model-labelled."""

import json

import pytest

from advisor import api
from advisor.checkpoints.identify import identify
from advisor.errors import NotCovered

KEYS = ("role", "engine", "tp", "dp", "expert_parallel", "nodes")


@pytest.mark.slow
def test_each_file_is_read_with_the_launches_of_its_index(corpus, db):
    wrong = {}
    for entry in json.loads((corpus / "corpus" / "index.json").read_text())["files"]:
        wanted = entry["launches"]
        covered = [each for each in wanted if each["engine"] in ("vllm", "sglang")]
        expected = [
            (*(each[key] for key in KEYS), each["model"] and identify(db, each["model"]).model.title)
            for each in covered
        ]
        try:
            gpu = None if entry["gpu_in_file"] else entry["gpu"] or "h200"
            launches = api.check(corpus / "corpus" / entry["path"], gpu=gpu).launches
        except NotCovered:
            launches = ()
        got = [tuple(getattr(each, key) for key in (*KEYS, "model")) for each in launches]
        gpus = {each.gpu.split()[0] for each in launches}
        if sorted(got, key=str) != sorted(expected, key=str) or gpus - {entry["gpu"] or "H200"}:
            wrong[entry["path"]] = got[:4], expected[:4], gpus
    assert not wrong, json.dumps(wrong, default=list)
