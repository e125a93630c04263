"""Scripts that start several processes: on one node, on each node in turn, or as a Slurm job.

The `sbatch` job is for nodes that have the engine installed, and finds their addresses itself. Give it your
own partition, account and time limit.
"""

import textwrap
from collections.abc import Callable, Sequence

from advisor.catalog.layouts import Router
from advisor.catalog.store import Catalog
from advisor.deployment.addresses import node_address
from advisor.deployment.model import Deployment, Member
from advisor.export.exported import SHEBANG, Exported, header, resources
from advisor.recommend.advice import Advice
from advisor.render.deployment import about_addresses, about_router, address_names, device_mask
from advisor.render.shell import INDENT, assignments, invocation, one_per_line, options, quote

STOP_ALL = "trap 'kill $(jobs -p) 2>/dev/null' EXIT\n"
TOGETHER = "When one process stops, the script stops the others."


def on_host(db: Catalog, advice: Advice, process: Member, before: Sequence[str] = ()) -> str:
    """One process's command, with its variables. `before` is a launcher, already quoted."""
    variables = assignments({**device_mask(db, advice.target.vendor, process), **process.env})
    words = ([quote(word) for word in group] for group in invocation(process))
    return one_per_line([*filter(None, [before]), *([each] for each in variables), *words])


def router_line(deployment: Deployment) -> str:
    return one_per_line([quote(word) for word in group] for group in options(deployment.router))


def router_notes(db: Catalog, advice: Advice) -> list[str]:
    package = db.index(Router)[advice.target.engine].package
    return [f"{each} `pip install {package}` provides it." for each in about_router(advice.deployment)]


def group_notes(deployment: Deployment) -> list[str]:
    several = (
        f"Run this on each of the {deployment.nodes_used} nodes, with NODE_RANK set to its number from 0."
    )
    return [*[several] * (deployment.nodes_used > 1), *about_addresses(deployment), TOGETHER]


def group_script(deployment: Deployment, command: Callable[[Member], str], router: str) -> str:
    """With several nodes, each runs the same script and takes its own branch. `router` runs on node 0."""

    def started(node: int) -> str:
        lines = [command(each) for each in deployment.processes if each.node == node]
        lines += [router] if router and node == 0 else []
        return "".join(f"{line} &\n" for line in lines)

    if deployment.nodes_used == 1:
        return f"{STOP_ALL}{started(0)}wait -n\n"
    needed = "".join(f': "${{{name}:?is not set}}"\n' for name in address_names(deployment))
    branches = (
        f"{node})\n{textwrap.indent(started(node), INDENT)}{INDENT};;\n"
        for node in range(deployment.nodes_used)
    )
    wrong = f'*)\n{INDENT}echo "Set NODE_RANK to a number from 0 to {deployment.nodes_used - 1}." >&2\n'
    cases = f"{''.join(branches)}{wrong}{INDENT}exit 2\n{INDENT};;\n"
    return f'{needed}{STOP_ALL}case "$NODE_RANK" in\n{cases}esac\nwait -n\n'


def sbatch(db: Catalog, advice: Advice) -> Exported:
    deployment, nodes = advice.deployment, range(advice.deployment.nodes_used)
    crowd = max(([each for each in deployment.processes if each.node == node] for node in nodes), key=len)
    cpus, memory = map(sum, zip(*(resources(db, advice, each) for each in crowd), strict=True))
    gpus = sum(each.gpus for each in crowd)
    directives = {
        "job-name": f"{advice.target.engine}-{advice.target.model_name}",
        "nodes": len(nodes),
        "ntasks-per-node": 1,
        "gpus-per-node": gpus,
        "cpus-per-task": cpus,
        "mem": f"{memory}G",
    }
    lines = ['mapfile -t hosts < <(scontrol show hostnames "$SLURM_JOB_NODELIST")']
    lines += [f"{node_address(node)[1:]}=${{hosts[{node}]}}" for node in nodes]
    for each in deployment.processes:
        # Every step sees all of the job's GPUs on its node, and its device mask picks among them.
        step = ["srun", "--overlap", "--nodes=1", "--ntasks=1", f"--cpus-per-task={cpus}"]
        lines.append(
            on_host(db, advice, each, [*step, f'--nodelist="{node_address(each.node)}"', "env"]) + " &"
        )
    lines += [f"{router_line(deployment)} &"] if deployment.router else []
    top = "".join(f"#SBATCH --{name}={value}\n" for name, value in directives.items())
    notes = (
        "The engine must be installed on the nodes. Give sbatch your partition, account and time limit.",
        "The job ends when one of its processes does.",
        *router_notes(db, advice),
    )
    return Exported(
        f"{SHEBANG}{top}{header(advice, *notes)}\n" + "\n".join([*lines, "wait -n\n"]), executable=True
    )
