"""Judging launches together. Rules that test a `group.` fact apply only here."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.catalog.conditions import Facts
from advisor.catalog.notices import notice
from advisor.catalog.rules import Rule
from advisor.catalog.store import Catalog
from advisor.check.release_check import ReleaseCheck
from advisor.check.verdict import Checked
from advisor.deployment import gather, relations
from advisor.deployment.model import layout_of
from advisor.deployment.participant import Participant
from advisor.findings import Finding
from advisor.launch.model import at
from advisor.rules.arithmetic import count
from advisor.rules.certainty import mark_uncertain
from advisor.rules.index import rule_index
from advisor.support.records import record


@record
class Examined:
    """A launch that has been judged by itself."""

    check: ReleaseCheck
    checked: Checked

    def participant(self) -> Participant:
        launch, reading, facts = self.check.launch, self.check.reading, dict(self.check.certain_facts)
        known = {"group.model_argument": reading.model, "group.release": launch.image_version}
        facts |= {name: value for name, value in known.items() if value}
        if layout := layout_of(facts):
            facts["group.attention_tp"] = layout.tp // layout.attention_dp
        written = {name: each.value for name, each in reading.given.items()}
        return Participant(launch, self.checked.role, facts, written)


def judge_together(db: Catalog, launches: Sequence[Examined]) -> list[Checked]:
    """Each launch's verdict, with its deployment and what is wrong with its part in that."""
    everyone = {each.participant(): each for each in launches}
    servers = gather.servers(list(everyone))
    findings: dict[Participant, list[Finding]] = {one: [] for one in everyone}
    for server in servers:
        findings[server[0]] += _size_findings(everyone[server[0]].check, server[0])
        for one in server:
            check, own = everyone[one].check, {**one.facts, **relations.own_facts(one)}
            findings[one] += _findings(
                check, own | relations.rank_facts(db, check.judge.setting_names, one, server)
            )
            alone = not gather.other_sides(server, servers)
            for other in list(everyone)[: list(everyone).index(one)]:
                shared = relations.host_facts(one, other) if other not in server else {}
                if alone and one is server[0] and other not in server:
                    shared |= relations.role_facts(one, other)
                seen = {each.code for each in findings[one]}
                findings[one] += (
                    each for each in _findings(check, own | shared, shared) if each.code not in seen
                )
    for one, other in _pairs(servers):
        check = everyone[one].check
        compared = relations.side_facts(db, check.judge.setting_names, one, other)
        found = _findings(check, {**one.facts, **compared}, compared)
        findings[one] += (_if_together(db, each) if one.excludes(other) else each for each in found)
    homes = gather.deployments(servers)
    return [
        replace(each.checked, findings=(*each.checked.findings, *findings[one]), deployment=homes.get(one))
        for one, each in everyone.items()
    ]


def _size_findings(check: ReleaseCheck, head: Participant) -> Iterator[Finding]:
    nodes, stated = count(head.facts, "nodes") or 1, head.launch.nodes
    if nodes > 1 and stated not in (None, nodes):
        yield check.placed(
            notice(check.judge.db, "group-size-differs", setting="nodes", stated=stated, nodes=nodes)
        )


def _pairs(servers: Sequence[gather.Server]) -> Iterator[tuple[Participant, Participant]]:
    """Each decode server with its prefill server, and the reverse, but no pair twice."""
    pairs = (
        (one[0], other[0]) if one[0].role == "decode" else (other[0], one[0])
        for one in servers
        for other in gather.other_sides(one, servers)[:1]
    )
    return iter(dict.fromkeys(pairs))


def _findings(check: ReleaseCheck, facts: Facts, about: Facts | None = None) -> Iterator[Finding]:
    """Those of the rules that test one of the facts in `about`, or else any `group.` fact."""
    wanted = _group_facts(check.judge.db) & (facts if about is None else about).keys()
    for rule in check.judge.fired(facts) if wanted else ():
        if _tested(rule) & wanted:
            finding = replace(check.judge.finding(rule, facts), repair={})
            yield check.placed(finding) if rule.setting else at(check.launch.span, finding)


@functools.lru_cache(maxsize=8)
def _group_facts(db: Catalog) -> set[str]:
    return {name for name in rule_index(db).matcher if name.startswith("group.")}


def _tested(rule: Rule) -> set[str]:
    return {name for condition in rule.conditions for name in condition}


def _if_together(db: Catalog, finding: Finding) -> Finding:
    return mark_uncertain(db, finding, "if-started-together", ["whether both are started"])
