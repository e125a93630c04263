"""What `verify` found, for the terminal and as JSON."""

from dataclasses import asdict
from typing import Any

from advisor.render.console import Page
from advisor.render.documents import finding_json
from advisor.rules.wording import listed
from advisor.verify.results import Server, Timing, Verification

COLOURS = {"pass": "green", "fail": "red", "not-run": "yellow", "inconclusive": "yellow"}
HEADLINES = {
    "pass": "The checks that ran found no wrong answers.",
    "fail": "Do not rely on this server until you have dealt with the failures above.",
    "inconclusive": "This run does not tell whether the server gives right answers.",
}
_SIZES = {
    "gpu": "{} GPUs",
    "max_context": "a context of {:,} tokens",
    "chunk_tokens": "prefill chunks of {:,} tokens",
    "block_size": "a block size of {:,}",
    "pool_tokens": "a cache pool of {:,} tokens",
    "max_requests": "at most {:,} running requests",
}


def verification_json(verification: Verification) -> dict[str, Any]:
    checks = [
        {name: getattr(check, name) for name in ("name", "status", "reason", "needed", "measured", "leads")}
        | {"saved": str(check.saved) if check.saved else None}
        for check in verification.checks
    ]
    totals = ("seed", "planned_tokens", "sent_tokens", "seconds", "interrupted")
    return {
        "verdict": verification.verdict,
        "server": asdict(verification.server),
        "checks": checks,
        "findings": [finding_json(finding) for finding in verification.findings],
        "timings": [asdict(timing) for timing in verification.timings],
        **{name: getattr(verification, name) for name in totals},
    }


def _print_checks(page: Page, verification: Verification) -> None:
    width = max(len(check.name) for check in verification.checks) + 2
    idle: dict[str, list[str]] = {}  # checks that were not run for one and the same reason
    for check in verification.checks:
        if check.status == "not-run" and not (check.leads or check.saved):
            idle.setdefault(check.reason, []).append(check.name)
    idle = {reason: names for reason, names in idle.items() if len(names) > 2}
    for check in (each for each in verification.checks if each.name not in idle.get(each.reason, ())):
        label = f"{check.status:9}{check.name:{width}}"
        page.text(check.reason, label, len(label), COLOURS[check.status], dim=not check.needed)
        for lead in check.leads:
            page.text(lead, "  A similar report: ", 4)
        if check.saved:
            page.text(str(check.saved), "  For a bug report: ", 4)
    for reason, names in idle.items():
        page.text(f"{', '.join(names)}. For each of these: {reason}", "not-run", 9, COLOURS["not-run"])


def print_verification(verification: Verification, verbose: bool, dry_run: bool = False) -> None:
    page = Page()
    _print_server(page, verification.server, verbose)
    page.line()
    _print_checks(page, verification)
    if verification.timings:
        page.line()
        heading = ("Requests", "Prompt tokens", "First token", "Between tokens", "Mono limit")
        page.table([heading, *map(_timing_row, verification.timings)])
        page.text("Each row is one batch. The first can include a server's warm-up.", dim=True)
    for finding in verification.findings:
        page.line()
        page.finding(finding, verbose)
    page.line()
    took = f"It took {verification.sent_tokens:,} tokens and {verification.seconds:,.0f} s."
    headline = f"{HEADLINES[verification.verdict]} {took} --seed {verification.seed} repeats it."
    if dry_run:
        headline = f"{HEADLINES[verification.verdict]} A dry run judges only the settings."
    page.text(
        headline, f"{verification.verdict}  ", len(verification.verdict) + 2, COLOURS[verification.verdict]
    )


def _print_server(page: Page, server: Server, verbose: bool) -> None:
    engine = " ".join(filter(None, [server.engine, server.release]))
    page.text(f"{server.model}{f' with {engine}' * bool(engine)}, at {server.url}", bold=True)
    if verbose and server.command:
        page.line(page.paint(server.command, dim=True))
    if sizes := [text.format(size) for name, text in _SIZES.items() if (size := getattr(server, name))]:
        page.text(f"It has {listed(sizes)}.")
    page.text(f"It does not reveal {listed(server.not_revealed, 'or')}.")
    if server.known_as:
        page.text(f"The top-k window of {server.known_as} is {server.window_tokens:,} tokens.")
    else:
        page.text(
            "advisor does not know this model, so it assumed the usual top-k window and applied no model's "
            "rules. If the name is an alias, give the checkpoint with --model."
        )


def _timing_row(timing: Timing) -> tuple[str, ...]:
    together = f" ({timing.decoding_together} together)" * (timing.decoding_together != timing.requests)
    return (
        f"{timing.requests}{together}",
        f"{timing.prompt_tokens:,}",
        f"{timing.first_token_ms:,.0f} ms",
        f"{timing.between_tokens_ms:,.1f} ms",
        {True: "within", False: "above", None: "not known"}[timing.within_mono_limit],
    )
