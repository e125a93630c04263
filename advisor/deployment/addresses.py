"""Addresses that are not known until a deployment is started, and the router that is given them."""

from collections.abc import Sequence

from advisor.catalog.layouts import Router
from advisor.catalog.notices import fill
from advisor.deployment.model import Member

HEAD = "$HEAD"  # a server's first node
NODE = "$NODE"  # the process's own
LOOPBACK = "127.0.0.1"
# Time to download several hundred GB, load it, compile kernels and capture graphs.
START_UP_S = 2 * 60 * 60


class Unfilled(str):
    """A word of our own whose variables are to be expanded. Any other word stays text."""


def node_address(node: int) -> str:
    return f"{NODE}{node}"


def router_command(
    router: Router, host: str, port: int, servers: Sequence[tuple[Member, str]]
) -> tuple[str, ...]:
    """For a router that listens on `host`, in front of prefill and decode servers, each with its address."""
    words = [fill(word, {"host": host, "port": port, "start_up_s": START_UP_S}) for word in router.command]
    for server, address in servers:
        values = {"url": f"http://{address}:{server.port}", "bootstrap_port": server.bootstrap_port}
        words += (fill(word, values) for word in getattr(router, server.role))
    return tuple(Unfilled(word) if NODE in word else word for word in words)
