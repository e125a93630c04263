"""Seeded properties: `recommend` and `check` cannot disagree, and a fix converges."""

import random

import pytest

from advisor import api
from advisor.catalog.engines import Engine
from advisor.catalog.gpus import Gpu, is_supported
from advisor.catalog.inventory import releases
from advisor.catalog.models import Model
from tests.support.advising import effects, script_of, values


def seeds(count):
    """The first third is in `make test`, and the rest in `make test-slow`."""
    return [
        pytest.param(seed, marks=[pytest.mark.slow] if seed >= count / 3 else []) for seed in range(count)
    ]


def draw(db, chance):
    engine = chance.choice(list(db.index(Engine)))
    where = {
        "engine": engine,
        "engine_version": chance.choice(releases(db, engine)),
        "gpu": chance.choice([gpu.name for gpu in db.all(Gpu) if is_supported(db, gpu.arch)]),
        "concurrency": chance.choice([None, 1, 8, 20, 300]),
        "kv_connector": chance.random() < 0.15,
    }
    wishes = {
        "tp": chance.choice([None, None, 4, 8]),
        "context": chance.choice([None, None, "32k", "128k"]),
        "draft_tokens": chance.choice([None, None, 0, 3]),
        "expert_parallel": chance.random() < 0.15,
        "data_parallel": chance.choice([1, 1, 1, 2]),
    }
    return chance.choice(chance.choice(db.all(Model)).checkpoints), where, wishes


@pytest.mark.parametrize("seed", seeds(150))
def test_a_recommendation_reads_back_as_itself(db, seed):
    model, where, wishes = draw(db, random.Random(seed))
    advice = api.recommend(model, **where, **wishes)
    where["concurrency"] = advice.facts.get("concurrency")  # one server's share
    verdict = api.check(
        script_of(advice), **where, gpus=max(8, advice.target.tp), draft_tokens=advice.target.draft_tokens
    )
    assert verdict.launches[0].runs == values(advice)
    refused = {code: effect for code, effect in effects(advice).items() if code != "too-few-gpus"}
    assert effects(verdict).keys() <= refused.keys()
    assert {code for code, effect in refused.items() if effect != "no-fit"} <= effects(verdict).keys()


@pytest.mark.parametrize("seed", seeds(60))
def test_a_launch_moved_to_another_gpu_and_release_is_fixed_once_and_for_all(db, seed):
    chance = random.Random(seed)
    model, where, wishes = draw(db, chance)
    text = script_of(api.recommend(model, **where, **wishes))
    where["gpu"] = draw(db, chance)[1]["gpu"]
    where["engine_version"] = chance.choice(releases(db, where["engine"]))

    before, fixed = api.check(text, **where), api.check(text, fix=True, **where)
    after = api.check(fixed.corrected, **where)
    assert effects(after) == effects(fixed)
    assert not {(each.code, each.name) for each in fixed.fixed} & {
        (each.code, each.name) for each in after.findings
    }
    assert {code for code, effect in effects(after).items() if effect != "slower"} <= effects(before).keys()
    assert api.check(fixed.corrected, fix=True, **where).corrected == fixed.corrected
