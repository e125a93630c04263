"""Being one rank of a group whose other ranks do not exist, and always agree."""

from typing import Any

from advisor.rehearse.cpu.worker.stand_ins import patch, replace_everywhere, returning, stand_in, wrap


def imitate_other_ranks(package: str, nodes: int) -> None:
    import torch
    import torch.distributed as dist
    import torch.distributed._symmetric_memory as symmetric
    from torch.testing._internal.distributed.fake_pg import FakeStore

    def join(original: Any, *args: Any, rank: int, world_size: int, **options: Any) -> None:
        original("fake", rank=rank, world_size=world_size, store=FakeStore())

    def gather_objects(gathered: list[object], mine: object, *args: Any, **options: Any) -> None:
        gathered[:] = [mine] * len(gathered)

    wrap(dist, "init_process_group", join)
    wrap(dist, "new_group", lambda original, ranks=None, *args, **options: original(ranks, backend="fake"))

    def on_this_node(group: Any, source_rank: int = 0) -> list[bool]:
        each_node = max(dist.get_world_size() // nodes, 1)
        places = [rank // each_node for rank in dist.get_process_group_ranks(group)]
        return [place == places[source_rank] for place in places]

    replace_everywhere(package, in_the_same_node_as=on_this_node)

    def share(tensor: Any, group: Any) -> Any:
        size = (
            dist.distributed_c10d._resolve_process_group(group) if isinstance(group, str) else group
        ).size()
        addresses = [1 << 20] * size
        handle = stand_in("symmetric memory")
        patch(handle, buffer_ptrs=addresses, signal_pad_ptrs=addresses, multicast_ptr=addresses[0])
        patch(handle, get_buffer=lambda rank, shape, dtype, *args, **options: torch.empty(shape, dtype=dtype))
        return handle

    patch(symmetric, empty=lambda *args, **options: torch.empty(*args, **options), rendezvous=share)
    patch(dist, all_gather_object=gather_objects)
    for name in ("barrier", "monitored_barrier", "all_reduce", "broadcast", "broadcast_object_list"):
        setattr(dist, name, returning(None))
