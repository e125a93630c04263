"""What the worker's events amount to: stages, the engine's decisions, and a refusal or a fault of our own."""

import itertools
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from advisor.catalog.conditions import Facts
from advisor.catalog.notices import say
from advisor.catalog.rehearsals import Imitation
from advisor.catalog.store import Catalog
from advisor.rehearse.cpu.asking import Answer
from advisor.rehearse.cpu.worker.events import STAGES
from advisor.rehearse.errors import UNKNOWN_MODEL, in_words, is_refusal, short_path
from advisor.rehearse.results import Change, EngineError, Frame, Outcome, Stage
from advisor.support.processes import ending

# Words that show that an error is about a stand-in, or about a tensor that has no storage.
IMITATED = re.compile(r"stand-in for|StandIn|MagicMock|\bmeta\b|device=c")


def outcome_of(db: Catalog, imitation: Imitation, answer: Answer, facts: Facts) -> Outcome:
    events = answer.events
    begun = [event for event in events if "stage" in event]
    seconds: Counter[str] = Counter()
    for event, following in itertools.pairwise([*begun, events[-1]]):
        seconds[event["stage"]] += following["time"] - event["time"]
    last = begun[-1]["stage"] if begun else STAGES[0]
    raised = next((event for event in events if "error" in event), None)
    error = _error(raised, imitation.engine) if raised else None

    if raised and error:
        refused = last != "import" and _refused(imitation, raised, error, last, facts)
        reason = in_words(error) if refused else f"The rehearsal could not go on: {in_words(error)}"
        stopped = Stage(last, "fail" if refused else "not-run", reason, round(seconds[last], 2))
    elif not any("finished" in event for event in events):
        crash = next((f"the engine {ending(each['status'])}" for each in events if "status" in each), None)
        trouble = answer.trouble or crash or "the engine ended without starting a server"
        stopped = Stage(last, "not-run", f"The rehearsal could not go on: {trouble}", round(seconds[last], 2))
    else:
        stopped = Stage(last, "pass", seconds=round(seconds[last], 2))

    place = STAGES.index(last)
    changes = {event["changed"]: event["values"] for event in events if "changed" in event}
    return Outcome(
        stages=(
            *(
                Stage(name, "pass", seconds=round(seconds[name], 2))
                for name in STAGES[:place]
                if name in seconds
            ),
            stopped,
            *(
                Stage(name, "not-run", "Start-up did not get this far.")
                for name in STAGES[place + 1 :]
                if name != "draft" or facts.get("draft_tokens")
            ),
        ),
        resolved=_resolved(imitation, [event["seen"] for event in events if "seen" in event], facts),
        changed=tuple(Change(name, say(db, f"changed-{name}", values)) for name, values in changes.items()),
        error=error,
    )


def _error(raised: Mapping[str, Any], engine: str) -> EngineError:
    frames = (Frame(short_path(file, engine), *rest) for file, *rest in raised["frames"])
    return EngineError(raised["error"], raised["message"], tuple(frames))


def _refused(
    imitation: Imitation, raised: Mapping[str, Any], error: EngineError, stage: str, facts: Facts
) -> bool:
    if raised["refusal"]:
        return True
    if UNKNOWN_MODEL in error.message:  # the checkpoint's own code, which is left out, might define it
        return not facts.get("trust_remote_code")
    if raised["missing"] or raised["stand_in"] or IMITATED.search(error.message):
        return False
    if any(re.search(pattern, error.message) for pattern in imitation.elsewhere):
        return False
    # No stand-in takes part in parsing, so there a bad value counts whoever raises for it.
    return is_refusal(error, imitation.engine) or (
        stage == "parse" and error.kind in ("ValueError", "KeyError")
    )


def _resolved(imitation: Imitation, stages: list[dict[str, Any]], facts: Facts) -> dict[str, Any]:
    """By advisor's names. A decision that any pipeline stage shows counts."""
    seen: dict[str, Any] = {}
    for name, value in (item for stage in stages for item in stage.items()):
        seen[name] = seen.get(name) or value
    names = seen.pop("attention", [])
    known = (kernel for part, kernel in imitation.kernels.items() if any(part in name for name in names))
    seen = {"sparse_mla_kernel": next(known, names[0] if len(names) == 1 else None), **seen}
    for name in ("kv_cache_dtype", "indexer_dtype"):
        if dtype := seen.get(name):  # `auto` is the model's own type
            seen[name] = "bf16" if dtype in ("auto", "bfloat16") else dtype.partition("_")[0]
    for case in imitation.not_shown:
        if all(facts.get(fact) == value for fact, value in case.items() if fact != "decision"):
            seen.pop(case["decision"], None)
    return {name: value for name, value in seen.items() if value is not None}
