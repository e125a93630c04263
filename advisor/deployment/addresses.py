"""Addresses that are not known until a deployment is started, and the router that is given them."""

from collections.abc import Sequence

from advisor.catalog.layouts import Router
from advisor.catalog.notices import fill
from advisor.catalog.store import Catalog
from advisor.deployment.model import Member

HEAD = "$HEAD"  # a server's first node
NODE = "$NODE"  # the process's own


class Unfilled(str):
    """A word of our own whose variables are to be expanded. Any other word stays text."""


def node_address(node: int) -> str:
    return f"{NODE}{node}"


def router_command(db: Catalog, engine: str, servers: Sequence[tuple[Member, str]]) -> tuple[str, ...]:
    """For prefill and decode servers, each with its host. Empty if there are none."""
    router = db.index(Router)[engine] if servers else None
    words = list(router.command) if router else []
    for server, host in servers:
        values = {"url": f"http://{host}:{server.port}", "bootstrap_port": server.bootstrap_port}
        words += (fill(word, values) for word in getattr(router, server.role))
    return tuple(Unfilled(word) if NODE in word else word for word in words)
