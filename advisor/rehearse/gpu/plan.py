"""What will run on this node's GPUs in place of the real launch."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.catalog.conditions import Facts, holds
from advisor.catalog.miniatures import MiniatureRule
from advisor.catalog.models import Checkpoint
from advisor.catalog.store import Catalog
from advisor.checkpoints.config import from_config
from advisor.checkpoints.files import is_file, read_config
from advisor.checkpoints.overrides import overridden, read_overrides
from advisor.checkpoints.writing import files_for
from advisor.launch.arguments.reading import read_launch
from advisor.launch.model import Launch
from advisor.memory import Fit, MemoryInputs, estimate
from advisor.memory.inputs import memory_inputs
from advisor.probe.node import Hardware
from advisor.rehearse.gpu.launch import amended, flags_of
from advisor.rehearse.gpu.miniature import CONFIG, Cut, Miniature, NoMiniatureError, shrink
from advisor.rehearse.subject import Subject
from advisor.rules.context import RuleContext
from advisor.rules.judge import Judge
from advisor.support.records import record
from advisor.target.resolve import find_build, node_facts, workload_facts

SAME_MEMORY = 0.97  # tools differ by a little in what they count as a GPU's memory


@record
class Plan:
    judge: Judge  # of the real launch, on its own GPUs
    facts: Facts
    launch: Launch  # the real one's flags and variables
    rule: MiniatureRule
    miniature: Miniature
    all_layers: bool
    gpus: int  # of this node, that the rehearsal takes
    real: MemoryInputs
    real_fit: Fit
    small: MemoryInputs  # the miniature, on this node
    small_fit: Fit

    @property
    def one_rank(self) -> bool:
        return bool(self.facts["rehearsal.one_rank"])

    @property
    def shortage_is_real(self) -> bool:
        """Whether the real launch must also run out of memory if the miniature does."""
        smaller_gpu = (self.small.memory_mib or 0) < SAME_MEMORY * (self.real.memory_mib or 0)
        # A whole rank also holds the others' vocabulary. In a few layers, a request's windows may need more.
        heavier = self.one_rank if self.all_layers else bool(self.real.kv_cache_bytes)
        return self.real_fit.verdict == "no-fit" or not (smaller_gpu or heavier)


def make_plan(db: Catalog, subject: Subject, here: Hardware, all_layers: bool = False) -> Plan:
    """A launch that may not fit keeps all its layers, so that the engine judges its real size."""
    rule = next((rule for rule in db.all(MiniatureRule) if holds(rule.when, subject.facts)), None)
    if subject.checkpoint is None or rule is None:
        raise NoMiniatureError("advisor has no rule that makes a miniature of this model. Run with --on cpu.")
    judge = _judge(db, subject)
    inventory = judge.setting_names.inventory
    launch = flags_of(db, subject, inventory)
    flag = judge.setting_names.name("config_overrides") or ""
    overrides = read_overrides(getattr(read_launch(db, launch, inventory).given.get(flag), "value", None))

    real = memory_inputs(subject.facts, overridden(db, subject.checkpoint, overrides))
    real_fit = estimate(db, real)
    ranks = real.ranks // real.pipeline_parallel
    one_rank = ranks > here.count
    cut = _one_rank(real, rule, subject.facts) if one_rank else Cut()
    same_weights = real.pipeline_parallel == 1 and not cut.whole_experts
    all_layers = same_weights and (all_layers or real_fit.verdict in ("doubtful", "no-fit"))
    miniature = shrink(rule, _configs(db, subject, rule), overrides, replace(cut, all_layers=all_layers))

    draft = subject.facts.get("draft_model")
    changes: dict[str, Any] = dict.fromkeys(f"{flag}.{key}" for key in miniature.absorbed)
    changes |= judge.setting_names.write({"draft_model": None}) if draft == subject.model else {}
    separate = (
        draft not in (None, "", subject.model) or subject.facts.get("draft_method") in rule.separate_drafts
    )
    small = replace(
        real,
        checkpoint=_checkpoint(db, miniature, real.checkpoint, {} if all_layers else rule.geometry),
        memory_mib=here.memory_mib,
        pipeline_parallel=1,
        draft_tokens=0 if separate else real.draft_tokens,
    )
    if one_rank:
        small = replace(small, tp=1, data_parallel=1, attention_data_parallel=1, context_parallel=1)
        small = replace(small, prefill_ranks=1, expert_parallel=False, mono_decode=False)
    return Plan(
        judge=judge,
        facts={**subject.facts, "rehearsal.one_rank": one_rank, "rehearsal.separate_draft": separate},
        launch=amended(db, launch, inventory, changes),
        rule=rule,
        miniature=miniature,
        all_layers=all_layers,
        gpus=1 if one_rank else ranks,
        real=real,
        real_fit=real_fit,
        small=small,
        small_fit=estimate(db, small),
    )


def _judge(db: Catalog, subject: Subject) -> Judge:
    request = replace(subject.request, engine=subject.runtime.engine)
    facts = node_facts(db, request, subject.node) | workload_facts(request) | {"recommending": False}
    return RuleContext(db, find_build(db, request, subject.node)[1], subject.checkpoint, facts).judges[0]


def _one_rank(real: MemoryInputs, rule: MiniatureRule, facts: Facts) -> Cut:
    least = rule.least_heads
    return Cut(
        attention_ranks=real.attention_tp,
        least_heads=least.count if least and holds(least.when, facts) else 0,
        dense_ranks=real.tp,
        expert_ranks=real.ranks // real.pipeline_parallel if real.engine == "vllm" else real.tp,
        whole_experts=real.expert_parallel,
    )


def _configs(db: Catalog, subject: Subject, rule: MiniatureRule) -> dict[str, Mapping[str, Any]]:
    assert subject.checkpoint
    if subject.folder:
        paths = (subject.folder / name for name in rule.other_configs)
        others = {path.name: read_config(path) for path in paths if is_file(path)}
    else:
        others = files_for(db, subject.checkpoint)
    return {**others, CONFIG: subject.config}


def _checkpoint(db: Catalog, miniature: Miniature, real: Checkpoint, figures: dict[str, int]) -> Checkpoint:
    small = from_config(db, miniature.config, Path(CONFIG), real)
    return replace(small, model=real.model, geometry=small.geometry.model_copy(update=figures))
