"""From one server's plan to the deployment's members, and to the processes that start them on each node."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from advisor.catalog.conditions import Facts, Value, holds
from advisor.catalog.containers import Server
from advisor.catalog.engines import engine_named
from advisor.catalog.layouts import Membership, Router
from advisor.catalog.store import Catalog
from advisor.deployment.addresses import HEAD, LOOPBACK, NODE, Unfilled, node_address, router_command
from advisor.deployment.model import Deployment, Member
from advisor.recommend.choose import assign
from advisor.recommend.layout import Plan, Planner
from advisor.recommend.own_flags import OwnFlags
from advisor.rules.arithmetic import count

PORTS = ("port", "bootstrap_port", "side_channel_port")


def role_settings(db: Catalog, facts: Facts, role: str) -> dict[str, Value]:
    """Those that rules judge a side by. Its ports are added once it has a place."""
    settings = _membership(db, {**facts, "member.role": role})
    return {name: value for name, value in settings.items() if name not in PORTS}


def _membership(db: Catalog, facts: Facts) -> dict[str, Value]:
    entries = (each for each in db.all(Membership) if holds(each.when, facts))
    return {name: value for each in entries for name, value in assign(each.set, facts).items()}


class Assembler:
    def __init__(self, planner: Planner, plan: Plan, own: OwnFlags, roles: Mapping[str, int]) -> None:
        """`roles` gives the number of servers that have each role."""
        self.db, self.planner, self.plan, self.own, self.roles = planner.judge.db, planner, plan, own, roles
        self.engine, self.layout = str(planner.judge.given["engine"]), plan.layout
        self.servers = [role for role, number in roles.items() for _ in range(number)]
        cluster = planner.constraints.cluster
        if self.layout.nodes > 1:
            self.nodes = self.layout.nodes * len(self.servers)
        else:  # spread over the nodes that there are, and over more if they do not fit
            needed = -(-len(self.servers) // max(cluster.node_gpus // self.layout.gpus, 1))
            self.nodes = max(min(cluster.nodes, len(self.servers)), needed)

    def deployment(self) -> Deployment:
        members = [
            replace(self._member(role, rank, self.settings(role, rank)), replicas=number)
            for role, number in self.roles.items()
            for rank in range(self.layout.nodes)
        ]
        processes = tuple(self._processes())
        heads = [each for each in processes if each.node_rank == 0 and each.role != "serve"]
        if not heads:
            return Deployment(tuple(members), processes)
        # Requests go to the router, so it listens where a lone server would.
        host = str(self.own.settings.get("host") or LOOPBACK)
        port = count(self.own.settings, "port") or self.db.index(Server)[self.engine].port
        sides = [(each, self._address(each.node)) for each in heads]
        router = router_command(self.db.index(Router)[self.engine], host, port, sides)
        return Deployment(tuple(members), processes, router, router_host=host, router_port=port)

    def settings(self, role: str, rank: int = 0) -> dict[str, Value]:
        state = self.plan.choice.state
        facts = {**state.facts, "member.role": role, "member.node_rank": rank, "member.apart": self.nodes > 1}
        own = {
            name: value for name, value in self.own.settings.items() if role == "serve" or name not in PORTS
        }
        return {**state.settings, **_membership(self.db, facts), **own}

    def _member(self, role: str, rank: int, settings: Mapping[str, Value]) -> Member:
        env, args = self.own.spell(self.planner.judge.setting_names, settings)
        ours = {value for name, value in settings.items() if name not in self.own.settings}

        def marked(word: str) -> str:
            return Unfilled(word) if word in ours and word.startswith("$") else word

        return Member(
            layout=self.layout,
            gpus=self.layout.gpus // self.layout.nodes,
            role=role,
            node_rank=rank,
            max_requests=count(self.plan.choice.state.facts, "request_cap"),
            env={name: marked(value) for name, value in env.items()},
            entry=engine_named(self.db, self.engine).entry_points[0].command,
            model=self.planner.checkpoint.id,
            args=tuple(map(marked, args)),
            port=count(settings, "port") or self.db.index(Server)[self.engine].port,
            bootstrap_port=count(settings, "bootstrap_port"),
        )

    def _processes(self) -> Iterator[Member]:
        layout, crowded = self.layout, len(self.servers) > self.nodes
        # NIXL takes a port for each data-parallel rank, and a server may take several beyond its own.
        derived = count(self.plan.choice.state.facts, "derived_ports") or 0
        steps = {"side_channel_port": layout.dp, "port": -(-derived // 10) * 10 or 1}
        for number, role in enumerate(self.servers):
            first, slot = (number * layout.nodes, 0) if layout.nodes > 1 else divmod(number, self.nodes)[::-1]
            alike = self.servers[first : number : self.nodes].count(role)  # earlier ones on this node
            for rank in range(layout.nodes):
                settings = self.settings(role, rank)
                if crowded:
                    settings.setdefault("port", self.db.index(Server)[self.engine].port)
                for name in PORTS:
                    if port := count(settings, name):
                        settings[name] = port + alike * steps.get(name, 1)
                for name, value in settings.items():
                    if isinstance(value, str) and name not in self.own.settings:
                        value = value.replace(NODE, self._address(first + rank))
                        settings[name] = value.replace(HEAD, self._address(first))
                devices = range(slot * layout.gpus, (slot + 1) * layout.gpus) if crowded else ()
                yield replace(self._member(role, rank, settings), node=first + rank, devices=tuple(devices))

    def _address(self, node: int) -> str:
        return node_address(node) if self.nodes > 1 else LOOPBACK
