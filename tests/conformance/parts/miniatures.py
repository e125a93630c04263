"""What `rehearse --on gpu` would start for each recommendation, put to the engine on a CPU."""

import os
from dataclasses import replace
from pathlib import Path

from advisor.launch import sources
from advisor.probe.sources import named_node
from advisor.rehearse.gpu.attempt import write_miniature
from advisor.rehearse.gpu.launch import adapt
from advisor.rehearse.gpu.plan import make_plan
from advisor.rehearse.gpu.traffic import graph_limits
from advisor.rehearse.prepare import subject_of
from advisor.rehearse.subject import Runtime
from tests.conformance.launches import Launch, command_line
from tests.conformance.parts.recommended import distinct_models, failures
from tests.conformance.questions import WORK
from tests.conformance.results import Result, Trial

MEASURE = "The miniature is built"
NODE_SIZES = (1, 8)  # GPUs: one that stands for a rank, and all that the launch takes
PLACES = {"port": 8000, "scratch": "scratch", "tmp": "tmp", "user": "user"}


def miniatures(scope):
    for request in scope.requests(distinct_models(scope)):
        advice = scope.advise(request)
        if not failures(advice.findings):
            launches = (_small_launch(scope.db, request, advice, gpus) for gpus in NODE_SIZES)
            for text, launch in {str(each): each for each in launches}.items():
                yield Trial(f"{command_line(request)}\n    {text}", (launch.question(),), compare)


def compare(reply):
    outcome = {"starts": "agree", "refused": "differ"}.get(reply.verdict, "inconclusive")
    return [Result(MEASURE, outcome, str(reply))]


def _small_launch(db, request, advice, gpus):
    real = sources.from_command(db, advice.command, advice.env).launches[0]
    subject = subject_of(db, request, real, Runtime(request.engine, request.engine_version, Path(), Path()))
    plan = make_plan(db, subject, named_node(db, request.gpu, gpus).hardware(db))
    inventory = plan.judge.setting_names.inventory
    small, _ = adapt(db, plan.launch, inventory, plan.facts, PLACES | graph_limits(plan, ()))
    return replace(
        Launch.of(advice),
        model=str(WORK / "miniatures" / write_miniature(plan, WORK / "miniatures")),
        env={name: word.text for name, word in small.env.items() if name not in os.environ},
        args=tuple(word.text for word in small.args),
    )
