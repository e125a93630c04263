"""`advisor explain`."""

from dataclasses import asdict
from typing import Annotated

import typer

from advisor.catalog.choices import DecisionSpec, Option
from advisor.catalog.evidence import cite
from advisor.catalog.topics import generic, in_words, topic_names, topics
from advisor.cli import completion
from advisor.cli.options import Json, Site, catalog
from advisor.errors import unknown_name
from advisor.render.documents import print_json
from advisor.render.explanations import print_decision, print_index, print_topic


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[CODE]", help="A finding's code, or a decision.", autocompletion=completion.topics
        ),
    ] = None,
    as_json: Json = False,
    site: Site = None,
) -> None:
    """Say what a finding means or how a decision is made. With no name, list them."""
    db = catalog(site)
    known = topics(db)
    if name is None:
        if as_json:
            print_json({"decisions": list(db.index(DecisionSpec)), "codes": [*map(asdict, known.values())]})
        else:
            print_index(db, known.values())
    elif question := db.index(DecisionSpec).get(name.lower().replace("-", "_")):
        if as_json:
            options = [
                {
                    "value": option.value,
                    "when": in_words(option.when),
                    "reason": generic(option.reason),
                    "evidence": [*map(asdict, cite(db, option.evidence))],
                }
                for option in db.all(Option)
                if option.decision == question.name and not option.only_pinned
            ]
            print_json({"decision": question.name, "about": question.about, "options": options})
        else:
            print_decision(db, question)
    elif topic := known.get(name.lower()):
        if as_json:
            print_json(asdict(topic))
        else:
            print_topic(topic)
    else:
        raise unknown_name("code", name, topic_names(db), "advisor explain")
