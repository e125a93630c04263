"""Results as JSON. Keys are permanent: they may be added to, never renamed or removed."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from advisor.deployment.model import Deployment, Member
from advisor.findings import Finding

if TYPE_CHECKING:
    from advisor.recommend.advice import Advice
    from advisor.recommend.decisions import Decision

SCHEMA = 1


def print_json(document: Mapping[str, Any]) -> None:
    print(json.dumps({"schema": SCHEMA, **document}, indent=2))


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "effect": finding.effect,
        "setting": finding.setting,
        "name": finding.name,
        "message": finding.message,
        "fix": finding.fix,
        "evidence": [vars(citation).copy() for citation in finding.evidence],
        "file": finding.file,
        "line": finding.line,
        "impact": finding.impact,
        "unknowns": list(finding.unknowns),
        "span": finding.span and vars(finding.span).copy(),
        "fix_kind": finding.fix_kind,
    }


def decision_json(decision: "Decision") -> dict[str, Any]:
    return {
        "value": decision.value,
        **decision.details,
        "reason": decision.reason,
        "evidence": [asdict(citation) for citation in decision.evidence],
        "rejected": [asdict(rejected) for rejected in decision.rejected],
    }


def deployment_json(deployment: Deployment) -> dict[str, Any]:
    return {
        "layout": vars(deployment.layout).copy(),
        "gpus_used": deployment.gpus_used,
        "max_requests": deployment.max_requests,
        "members": [_member_json(member) for member in deployment.members],
    }


def _plan_json(advice: "Advice") -> dict[str, Any]:
    deployment = advice.deployment
    places = ("role", "node_rank", "node", "devices", "port")
    return {
        **deployment_json(deployment),
        "gpus_idle": max(advice.target.gpus - deployment.gpus_used, 0),
        "nodes_used": deployment.nodes_used,
        "evidence": [asdict(citation) for citation in deployment.evidence],
        "processes": [
            {
                **{key: getattr(each, key) for key in places},
                "env": dict(each.env),
                "command": list(each.command),
            }
            for each in deployment.processes
        ],
        "router": list(deployment.router) or None,
        "alternatives": [
            {**asdict(each), "gpus_used": each.layout.gpus * each.replicas}
            for each in deployment.alternatives
        ],
    }


def _member_json(member: Member) -> dict[str, Any]:
    document = {key: getattr(member, key) for key in ("role", "node_rank", "replicas", "gpus")}
    if not member.command:  # it was found in a file
        span = member.span and vars(member.span).copy()
        return {**document, "layout": vars(member.layout).copy(), "span": span}
    return {**document, "env": dict(member.env), "command": list(member.command)}


def advice_json(advice: "Advice") -> dict[str, Any]:
    from advisor.render.memory import fit_json  # commands that give no advice do not load the memory model

    document = {
        "target": {**asdict(advice.target), "tp_reason": advice.tp_reason},
        "decisions": {name: decision_json(decision) for name, decision in advice.decisions.items()},
        "env": dict(advice.env),
        "args": list(advice.args),
        "command": list(advice.command),
        "deployment": _plan_json(advice),
        "extras": [asdict(extra) for extra in advice.extras],
        "memory": advice.memory and fit_json(advice.memory),
        "findings": [finding_json(finding) for finding in advice.findings],
    }
    if advice.ported:
        document["ported"] = [asdict(each) for each in advice.ported]
    return {**document, "sweep": [_sweep_row(row) for row in advice.sweep]} if advice.sweep else document


def _sweep_row(advice: "Advice") -> dict[str, Any]:
    """The table's columns, then the whole advice for that load."""
    mono = advice.decisions["mono_decode"]
    return {
        "concurrency": advice.target.concurrency,
        "tp": advice.target.tp,
        "mono_decode": mono.value,
        **mono.details,
        "fit": advice.load_verdict,
        **advice_json(advice),
    }
