"""A plan's layout, its alternatives, and the commands for each of its nodes."""

import itertools
import re
from collections.abc import Sequence

from advisor.catalog.containers import GpuAccess
from advisor.catalog.layouts import Router
from advisor.catalog.store import Catalog
from advisor.deployment.addresses import Unfilled
from advisor.deployment.model import Alternative, Deployment, Layout, Member
from advisor.recommend.advice import Advice
from advisor.render.console import Page
from advisor.render.shell import assignments, invocation, options, packed
from advisor.rules.wording import counted, listed


def layout_in_words(layout: Layout) -> str:
    sizes = {
        "tensor parallel": layout.tp,
        "pipeline parallel": layout.pp,
        "data parallel": layout.dp,
        "DP attention": layout.attention_dp,
        "decode context parallel": layout.dcp,
        "prefill context parallel": layout.prefill_ranks,
    }
    parts = [f"{name} {size}" for name, size in sizes.items() if size > 1] or ["tensor parallel 1"]
    parts += ["expert parallel"] * layout.expert_parallel
    return ", ".join(parts) + (f", on {layout.nodes} nodes" if layout.nodes > 1 else "")


def servers_in_words(deployment: Deployment) -> str:
    heads = (each for each in deployment.members if each.node_rank == 0)
    roles = [
        counted(each.replicas, "server" if each.role == "serve" else f"{each.role} server") for each in heads
    ]
    return f"{listed(roles)} with {layout_in_words(deployment.layout)}"


def gpus_used(advice: Advice) -> str:
    deployment, there = advice.deployment, advice.target.gpus
    used, what = deployment.gpus_used, f"({layout_in_words(deployment.layout)})"
    if deployment.servers > 1:
        what = f"({servers_in_words(deployment)})"
    if used > there:
        holder = "the node has" if advice.target.nodes == 1 else "the nodes have"
        return f"Needs {used} GPUs {what}, but {holder} {there}."
    if used == there:
        return f"Uses all {used} GPUs {what}." if used > 1 else "Uses the only GPU."
    return f"Uses {used} of the {there} GPUs {what}."


def print_layout(page: Page, advice: Advice, indent: int, verbose: bool) -> None:
    deployment, target = advice.deployment, advice.target
    reason = advice.tp_reason
    if (idle := target.gpus - deployment.gpus_used) > 0:
        reason += f" That leaves {counted(idle, 'GPU')} idle."
        fits = not any(each.effect == "no-fit" for each in advice.findings)
        reason += "" if target.goal or not fits else " Add --goal to plan for all of them."
    page.text(reason, "GPUs", indent, lead=gpus_used(advice))
    if verbose:
        page.evidence(deployment.evidence, indent)
    load, most = advice.facts.get("total_concurrency"), deployment.max_requests
    if isinstance(load, int) and most and (deployment.servers > 1 or most < load):
        share = f"Each server gets {advice.facts['concurrency']} of the {load} requests. " * (
            deployment.servers > 1
        )
        queue = f"This plan runs {most} of the {load} requests at once. The others queue."
        page.text(
            share + (queue if most < load else f"The launch allows {most} at once, if memory holds them."),
            "Requests",
            indent,
        )


def print_alternatives(page: Page, deployment: Deployment, verbose: bool) -> None:
    """Unless `verbose`, only the best of each kind."""
    kinds: dict[object, Alternative] = {}
    for each in deployment.alternatives:
        layout = each.layout
        kinds.setdefault(
            (
                layout.groups > 1,
                layout.pp > 1,
                layout.dcp > 1,
                layout.prefill_ranks > 1,
                layout.tp // layout.attention_dp > layout.gpus // layout.nodes,
            ),
            each,
        )
    shown = deployment.alternatives if verbose else list(kinds.values())
    if not shown:
        return
    page.line()
    page.text(
        "Other layouts, best first. Their capacity is estimated, and their speed was not measured.", bold=True
    )
    for each in shown:
        lead = f"{counted(each.replicas, 'server')} with {layout_in_words(each.layout)}."
        page.text(each.reason, indent=2, lead=lead)
        page.text(f"To plan it, add {each.options}", indent=4, dim=True)
        if verbose:
            page.evidence(each.evidence, 4)
    if more := len(deployment.alternatives) - len(shown):
        page.text(f"--verbose shows {more} more.", indent=2, dim=True)


def device_mask(db: Catalog, vendor: str, process: Member) -> dict[str, str]:
    """The variable that keeps a process to its own GPUs, if it shares a node."""
    name = db.index(GpuAccess)[vendor].device_mask
    return {name: ",".join(map(str, process.devices))} if process.devices else {}


def address_names(deployment: Deployment) -> list[str]:
    """The variables that the commands take the nodes' addresses from."""
    words = [word for each in deployment.processes for word in (*each.args, *each.env.values())]
    unfilled = (word for word in (*words, *deployment.router) if isinstance(word, Unfilled))
    return sorted(set(re.findall(r"\$(NODE\d+)", " ".join(unfilled))), key=lambda name: (len(name), name))


def about_addresses(deployment: Deployment) -> list[str]:
    """A sentence on the variables that must be set, if there are any."""
    names = address_names(deployment)
    nodes = listed([name.removeprefix("NODE") for name in names])
    which = f"addresses of nodes {nodes}" if names[1:] else f"address of node {nodes}"
    return [f"On every node, first set {listed(names)} to the {which}."] * bool(names)


def about_router(deployment: Deployment) -> list[str]:
    """A sentence on where the requests go, if there is a router."""
    where = f"{deployment.router_host}:{deployment.router_port}" + " on node 0" * (deployment.nodes_used > 1)
    return [f"Send your requests to the router, which listens on {where}."] * bool(deployment.router)


def print_commands(db: Catalog, page: Page, advice: Advice) -> None:
    deployment, vendor = advice.deployment, advice.target.vendor
    for sentence in about_addresses(deployment):
        page.text(sentence)
        page.line()
    by_node = itertools.groupby(
        sorted(deployment.processes, key=lambda each: each.node), lambda each: each.node
    )
    alike: dict[object, tuple[list[int], list[Member]]] = {}
    for node, group in by_node:
        processes = list(group)
        key = tuple((*each.env.items(), each.args) for each in processes)
        alike.setdefault(key, ([], processes))[0].append(node)
    for nodes, processes in alike.values():
        if deployment.nodes_used > 1:
            page.text(f"On node{'s' * (len(nodes) > 1)} {listed(list(map(str, nodes)))}:")
        for _, same in itertools.groupby(processes, lambda each: each.role):
            _print_replicas(db, page, vendor, list(same))
    if deployment.router:
        package = db.index(Router)[advice.target.engine].package
        page.text(f"{about_router(deployment)[0]} `pip install {package}` provides it:")
        _print_command(page, packed({}, options(deployment.router), page.width))
    elif deployment.servers > 1:
        page.text(
            "Put a load balancer in front. It should keep a conversation on one server, for its prefix cache."
        )
        page.line()


def _print_replicas(db: Catalog, page: Page, vendor: str, processes: Sequence[Member]) -> None:
    """The first command in full, and what differs in the others."""
    first, *others = processes
    _print_command(
        page, packed({**device_mask(db, vendor, first), **first.env}, invocation(first), page.width)
    )
    if others:
        page.text(f"Start it {counted(len(others), 'more time')}, changing only these:")
    for each in others:
        env = {name: value for name, value in each.env.items() if first.env.get(name) != value}
        flags = [" ".join(group) for group in options(each.args) if group not in options(first.args)]
        page.text(" ".join([*assignments({**device_mask(db, vendor, each), **env}), *flags]), indent=2)
    if others:
        page.line()


def _print_command(page: Page, text: str) -> None:
    for line in text.splitlines():
        page.line(page.paint(line, bold=True))
    page.line()
