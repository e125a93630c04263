"""One run: ask the server what it is, state the cost, and go through the checks."""

import random
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from anyio.from_thread import start_blocking_portal

from advisor.catalog.conditions import holds
from advisor.catalog.evidence import cite
from advisor.catalog.serving import CheckName, ReportedFault
from advisor.catalog.store import Catalog
from advisor.errors import InputError, unknown_name
from advisor.target.request import Request
from advisor.target.resolve import find_node
from advisor.verify.asking import Asker, Died
from advisor.verify.checks import cache, concurrency, control, decoding, recall, tools
from advisor.verify.connection import Busy, Connection, Refused, RequestError, TimedOut
from advisor.verify.identity import Identity, describe, find_card, read_pages
from advisor.verify.judging import Judgement, judge
from advisor.verify.options import Options
from advisor.verify.plan import DEFAULT_BUDGET, make_plan
from advisor.verify.results import ServerCheck, Verification
from advisor.verify.saving import with_requests_saved
from advisor.verify.session import Session

# Each with its cost. The order matters: later checks stay below the length at which recall broke.
CHECKS: dict[CheckName, tuple[Callable[[Session], ServerCheck], Callable[[Session], int]]] = {
    "control": (control.control, control.control_cost),
    "problems": (control.problems, control.problems_cost),
    "recall": (recall.recall, recall.cost),
    "chunk-boundary": (recall.chunk_boundary, recall.boundary_cost),
    "prefix-cache": (cache.prefix_cache, cache.hit_cost),
    "concurrency": (concurrency.concurrency, concurrency.cost),
    "decode-against-prefill": (decoding.decode_against_prefill, decoding.scoring_cost),
    "draft-acceptance": (decoding.draft_acceptance, decoding.acceptance_cost),
    "tool-calls": (tools.tool_calls, tools.cost),
    "cache-pool": (cache.cache_pool, cache.pool_cost),
}
_WITHOUT_CONTROL = ("control", "decode-against-prefill")  # these ask nothing that a model must be able to do


def verify(db: Catalog, url: str, request: Request, options: Options) -> Verification:
    """After Ctrl-C it returns what has been found so far."""
    _require_valid(db, request, options)
    start = time.monotonic()
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    names = [name for name in CHECKS if name == "control" or name in (options.only or CHECKS)]
    connection = Connection(url, options.key, options.timeout, options.tell)
    done: dict[str, ServerCheck] = {}
    session = None
    try:
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(connection.http):
            asker = Asker(portal, connection, "", options.tell)
            identity, judgement = _meet(db, asker, request, options)
            plan = make_plan(db, identity, judgement, options)
            asker.context, asker.budget = plan.context, None if options.thorough else DEFAULT_BUDGET
            server = identity.server
            if judgement.checkpoint:
                server = replace(server, known_as=judgement.checkpoint.model.title, window_tokens=plan.window)
            ready = Session(asker, plan, server, plan.lengths[-1])
            planned = sum(CHECKS[name][1](ready) for name in names)
            options.announce(_cost(ready, planned, seed, options.dry_run))
            session = ready
            for check in _run_checks(session, () if options.dry_run else names, seed, options):
                done[check.name] = _with_leads(db, check, judgement)
        interrupted = False
    except KeyboardInterrupt:
        if session is None:
            raise
        interrupted = True
    why = (
        "You interrupted the run."
        if interrupted
        else "This is a dry run."
        if options.dry_run
        else "The run had stopped."
    )
    left_out = ServerCheck("not-run", "--only leaves it out.", needed=False)
    checks = [
        done.get(name) or replace(ServerCheck("not-run", why) if name in names else left_out, name=name)
        for name in CHECKS
    ]
    seconds = round(time.monotonic() - start, 1)
    timings, sent = tuple(session.timings), asker.sent_tokens
    result = Verification(
        session.server, tuple(checks), judgement.findings, timings, seed, planned, sent, seconds, interrupted
    )
    return with_requests_saved(result, options.save_to, connection.mask) if options.save_to else result


def _require_valid(db: Catalog, request: Request, options: Options) -> None:
    if unknown := [name for name in options.only if name not in CHECKS]:
        raise unknown_name("check", unknown[0], CHECKS)
    if request.gpu:
        find_node(db, request)


def _meet(db: Catalog, asker: Asker, request: Request, options: Options) -> tuple[Identity, Judgement]:
    """Whatever goes wrong before the first answer is a matter of the URL, the key or the model's name."""
    connection = asker.connection
    try:
        card, checkpoint = asker.wait(find_card, db, connection, request.model)
        pages = asker.wait(read_pages, db, connection, card)
        asker.model = card.id
        fingerprint = asker.greet().fingerprint
    except RequestError as error:
        if isinstance(error, Refused) and error.status in (401, 403):
            problem = "refuses the API key in" if options.key else "wants an API key; put it in"
            raise InputError(f"the server {problem} {options.key_variable} (HTTP {error.status})") from None
        raise InputError(str(error)) from None
    identity = describe(db, connection, card, pages, fingerprint)
    asker.interface, asker.ranks = identity.interface, identity.server.data_parallel or 1
    return identity, judge(db, identity, replace(request, model=checkpoint))


def _cost(session: Session, planned: int, seed: int, dry_run: bool) -> str:
    plan, run = session.plan, "A real run" if dry_run else "This run"
    text = (
        f"{run} takes about {planned:,} tokens, in prompts of up to {plan.lengths[-1]:,} tokens, "
        f"with up to {plan.batches[-1]} requests at once. Its seed is {seed}."
    )
    if plan.thorough:
        return (
            f"{text} A wrong answer adds more. It evicts the server's cache, and can crash a faulty server."
        )
    return f"{text} A wrong answer adds more, up to {DEFAULT_BUDGET:,} in all."


def _run_checks(
    session: Session, names: Sequence[CheckName], seed: int, options: Options
) -> Iterator[ServerCheck]:
    asker, capable = session.asker, True
    for name in names:
        asker.chance = random.Random(f"{seed} {name}")
        asker.tell = lambda text, name=name: options.tell(f"{name}, {text}")  # type: ignore[misc]
        try:
            skipped = ServerCheck("not-run", "It needs a model that passes the control.")
            check = CHECKS[name][0](session) if capable or name in _WITHOUT_CONTROL else skipped
        except Died as death:
            yield replace(_death(death), name=name)
            return
        except (Busy, TimedOut) as error:  # more requests would only add to its load
            hint = " --timeout sets that limit." * isinstance(error, TimedOut)
            yield ServerCheck(
                "not-run", f"The run stopped at request {asker.sent_requests}. {error}{hint}", name
            )
            return
        except RequestError as error:
            check = ServerCheck("not-run", str(error))
        capable &= name != "control" or check.status == "pass"
        yield replace(check, name=name)


def _death(death: Died) -> ServerCheck:
    first, last = death.requests[0], death.requests[-1]
    which = f"request {first.number}" if first is last else f"requests {first.number} to {last.number}"
    reason = f"The server died after {which} ({first.about}). {death} Give its log to `advisor diagnose`."
    return ServerCheck("fail", reason, requests=death.requests)


def _with_leads(db: Catalog, check: ServerCheck, judgement: Judgement) -> ServerCheck:
    """Reports about this model, of a symptom in this check, and at this length if both have one."""
    suspicious = check.status == "fail" or (check.status == "not-run" and check.needed and check.requests)
    if not suspicious or judgement.checkpoint is None:
        return check
    good, bad = check.measured.get("last_good_tokens", 0), check.measured.get("first_bad_tokens", 1 << 40)
    leads = [
        f"{fault.symptom} ({cite(db, fault.evidence)[0].source})"
        for fault in db.all(ReportedFault)
        if check.name in fault.checks and holds(fault.when, judgement.facts) is not False
        if fault.edge is None or (good <= fault.edge[1] and fault.edge[0] <= bad)
    ]
    return replace(check, leads=tuple(leads))
