"""The formats, in the order in which they are tried."""

from collections.abc import Iterator
from typing import Protocol

from advisor.launch.formats import (
    dockerfile,
    inferencex,
    makefile,
    sbatch,
    script,
    server_log,
    systemd,
    template,
)
from advisor.launch.formats.content import Content
from advisor.launch.text.context import ReadContext


class Format(Protocol):
    """What the module of a format holds."""

    NAME: str  # as in "serve.yaml is a Compose file"
    WRITABLE: bool  # whether `--fix` and `--write` may change such a file

    def matches(self, content: Content) -> bool:
        """Whether the file is of this format. It need not hold a launch."""

    def read(self, search: ReadContext, content: Content) -> None:
        """Add the file's launches to `search`."""


def formats(content: Content) -> Iterator[Format]:
    """The first that matches reads the file, so a particular format stands before a general one."""
    yield from (server_log, makefile, dockerfile, systemd)
    if content.may_be_yaml:  # these need PyYAML, which is slow to import
        from advisor.launch.formats import (
            aim,
            compose,
            config,
            kubernetes,
            kustomize,
            modelservice,
            production_stack,
            ray_serve,
            sglang_cookbook,
            sglang_recipe,
            srt_slurm,
            task,
            vllm_recipe,
        )

        yield from (production_stack, modelservice, template)  # a values file may hold a template's parts
        yield from (srt_slurm, vllm_recipe, sglang_recipe, sglang_cookbook, aim, ray_serve)
        yield from (kustomize, compose, kubernetes, task, config)
    yield from (inferencex, sbatch, script)
