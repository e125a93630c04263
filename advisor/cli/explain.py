"""`advisor explain`."""

from dataclasses import asdict, replace
from typing import Annotated

import typer

from advisor.catalog.choices import DecisionSpec, Option
from advisor.catalog.evidence import cite
from advisor.catalog.store import Catalog
from advisor.catalog.topics import Topic, examples_of, generic, in_words, topic_names, topics
from advisor.check.examples import findings_of
from advisor.cli import completion, steps
from advisor.cli.options import Json, Site, catalog
from advisor.errors import unknown_name
from advisor.render.documents import print_json
from advisor.render.explanations import example_command, print_decision, print_index, print_topic

EXAMPLES_SHOWN = 2


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CODE]",
            help="A finding's code, or a setting such as mono_decode.",
            autocompletion=completion.topics,
        ),
    ] = None,
    as_json: Json = False,
    site: Site = None,
) -> None:
    """Say what a finding means, or how a setting is chosen.

    With no name, it lists all the findings and settings.
    """
    db = catalog(site)
    known = topics(db, name and name.lower())
    if name is None:
        if as_json:
            print_json({"decisions": list(db.index(DecisionSpec)), "codes": [*map(asdict, known.values())]})
        else:
            print_index(db, known.values())
            steps.print_step(steps.Step("read more about any of these, as in", ["explain", "mono_decode"]))
    elif spec := db.index(DecisionSpec).get(name.lower().replace("-", "_")):
        if as_json:
            options = [
                {
                    "value": option.value,
                    "when": in_words(db, option.when),
                    "reason": generic(db, option.decision, f"{option.reason} {option.detail}"),
                    "evidence": [*map(asdict, cite(db, option.evidence))],
                }
                for option in db.all(Option)
                if option.decision == spec.name and not option.only_pinned
            ]
            print_json({"decision": spec.name, "about": spec.about, "options": options})
        else:
            print_decision(db, spec)
            words = ["recommend", "--model", steps.MODEL, "--gpu", steps.GPU, "--verbose"]
            steps.print_step(
                steps.Step("see it chosen, with your own model and GPU in place of these", words)
            )
    elif topic := known.get(name.lower()):
        _explain_finding(db, topic, as_json)
    else:
        raise unknown_name("code", name, topic_names(db), "advisor explain")


def _explain_finding(db: Catalog, topic: Topic, as_json: bool) -> None:
    """The message and the fix are those that the first example really gets."""
    fires, passes = examples_of(db, topic.code)
    fires, passes = sorted(fires, key=lambda each: bool(each.installed))[:EXAMPLES_SHOWN], passes[:1]
    found = (each for example in fires for each in findings_of(db, example) if each.code == topic.code)
    if finding := next(found, None):
        topic = replace(topic, why=finding.message, fix=finding.fix)
    if as_json:
        commands = {
            kind: [example_command(db, each, width=80) for each in examples]
            for kind, examples in (("fires", fires), ("passes", passes))
        }
        print_json({**asdict(topic), "examples": commands})
    else:
        print_topic(db, topic, fires, passes)
        in_files = steps.Step("look for it in the launch files of this folder", ["check", "."])
        steps.print_step(in_files if fires else steps.Step("see the other findings", ["explain"]))
