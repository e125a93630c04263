"""How `check`, with no engine at hand, compares with the engines' answers."""

import functools
from collections import Counter, defaultdict

from advisor.catalog.rules import Rule
from advisor.check.checker import LaunchChecker
from advisor.check.run import check
from advisor.target.request import Request
from tests.search.launches import held_out

COLUMNS = ("Refused", "Caught", "Started", "False `fails`", "Fails later", "Inconclusive")


def judged(db, answers):
    """Each answer with `fails`, the codes of the findings by which `check` says that it will not start."""

    @functools.cache
    def checker(gpu, engine, release):
        return LaunchChecker(db, Request(gpu=gpu, engine=engine, engine_version=release))

    for answer in answers:
        launch = answer["launch"]
        checked = check(checker(launch.gpu, launch.engine, launch.release), launch.source(db))
        effects = ("fails", "no-fit") if answer["verdict"] == "refused" else ("fails",)
        yield answer | {"fails": [each.code for each in checked.findings if each.effect in effects]}


def outcome(db, answer):
    """A `fails` for a launch that starts is false, unless its rule says why start-up cannot show it."""
    if answer["verdict"] == "inconclusive":
        return "inconclusive"
    if answer["verdict"] == "refused":
        return "caught" if answer["fails"] else "missed"
    if not answer["fails"]:
        return "passed"
    rules = db.index(Rule)
    return "later" if all(code in rules and rules[code].unseen for code in answer["fails"]) else "false"


def table(db, answers):
    rows = defaultdict(Counter)
    for answer in answers:
        launch = answer["launch"]
        kind = "a held-out feature" if held_out(launch.engine) & set(launch.features) else "searched features"
        rows[f"{launch.engine}, {kind}"][outcome(db, answer)] += 1
    lines = [f"| Launches | {' | '.join(COLUMNS)} |", "|---|" + "---:|" * len(COLUMNS)]
    for name, n in sorted(rows.items()):
        refused, started = n["caught"] + n["missed"], n["passed"] + n["later"] + n["false"]
        cells = (
            refused,
            _share(n["caught"], refused),
            started,
            _share(n["false"], started),
            n["later"],
            n["inconclusive"],
        )
        lines.append(f"| {name} | {' | '.join(map(str, cells))} |")
    return "\n".join(lines)


def _share(part, whole):
    return f"{part} ({part / whole:.1%})" if whole else "0"


def groups(db, answers, wanted):
    """The answers with this outcome, by where the engine raised or else by our codes, largest first."""
    found = defaultdict(list)
    for answer in answers:
        if outcome(db, answer) == wanted:
            found[place(answer) or ", ".join(answer["fails"]) or answer["said"]].append(answer)
    return sorted(found.items(), key=lambda group: -len(group[1]))


def place(answer):
    """By function, since lines move between releases. All of pydantic's validators share one frame."""
    if not (error := answer["error"]):
        return None
    own = [each for each in error["frames"] if each["file"].startswith(answer["launch"].engine)]
    where = f"{own[-1]['file']} in {own[-1]['function']}" if own else error["kind"]
    return f"{where}: {answer['said'][:110]}" if error["kind"] == "ValidationError" else where
