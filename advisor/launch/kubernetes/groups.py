"""Resources that start one server on a leader and its workers: LeaderWorkerSet and OME's runtimes."""

from advisor.launch.kubernetes.containers import Maps, follow_all
from advisor.launch.text.context import ReadContext
from advisor.launch.text.nodes import YamlNode
from advisor.launch.text.process import Setup, Variable
from advisor.launch.text.text import Text, whole_number


def read_leader_worker_set(search: ReadContext, resource: YamlNode, maps: Maps) -> None:
    group = resource["spec"]["leaderWorkerTemplate"]
    size = group["size"].text or Text.of("1")
    _follow_group(search, group["leaderTemplate"], group["workerTemplate"], size, maps)


def read_ome(search: ReadContext, component: YamlNode, maps: Maps) -> None:
    """An engine or a decoder. Its `worker.size` leaves the leader out."""
    search.any_model = True
    if component["leader"]:
        size = Text.of(str(1 + (component["worker"]["size"].number or 1)))
        _follow_group(search, component["leader"], component["worker"], size, maps)
    else:
        follow_all(search, component, maps)


def _follow_group(search: ReadContext, leader: YamlNode, worker: YamlNode, size: Text, maps: Maps) -> None:
    before = len(search.found)
    for index, template in enumerate(filter(None, (leader, worker))):
        given = {"LWS_GROUP_SIZE": Variable(size), "LWS_WORKER_INDEX": Variable(Text.of(str(index)))}
        nodes = whole_number(size)
        with search.within(Setup(nodes=nodes, follower=len(search.found) > before)):
            follow_all(search, template, maps, given)
