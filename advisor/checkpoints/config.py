"""The model, geometry, formats and draft head that a config.json describes."""

from pathlib import Path

import pydantic

from advisor.catalog.families import Family, family_named, model_not_covered
from advisor.catalog.models import Checkpoint, DraftMethod, Geometry, Model, Quantization
from advisor.catalog.store import Catalog, describe
from advisor.checkpoints.figures import Config, flattened, stated_figures
from advisor.errors import InputError


def from_config(db: Catalog, config: Config, path: Path, named: Checkpoint | None) -> Checkpoint:
    """`named` is what the checkpoint's name suggests. It settles only what the config leaves open."""
    try:
        model, figures = _model(db, config, path, named)
        stated = {name: value for name, value in figures.items() if name in Geometry.model_fields}
        if model.geometry.topk_frequency is None:
            stated.pop("topk_frequency", None)
        geometry = Geometry.model_validate({**model.geometry.model_dump(), **stated})
        text = flattened(config, family_named(db, model.family))
        experts, dense = _formats(text, model)
        block = _weight_block(text.get("quantization_config") or {})
        method, tokens = _draft(figures, model, path.parent)
    except pydantic.ValidationError as error:
        raise InputError(f"{path}: {describe(error)}") from error
    except (TypeError, ValueError, AttributeError, LookupError, ArithmeticError) as error:
        raise InputError(f"{path} is not a model's config.json: a value has the wrong form") from error
    context = int(figures.get("max_context") or model.max_context)
    return Checkpoint(
        model, str(path.parent), experts, dense, geometry, context, method, tokens, weight_block=block
    )


def _model(
    db: Catalog, config: Config, path: Path, named: Checkpoint | None
) -> tuple[Model, dict[str, float]]:
    """The known model that the config is most like, and the figures that it states."""
    kinds = {config.get("model_type"), (config.get("text_config") or {}).get("model_type")} - {None}
    architectures = set(config.get("architectures") or ())
    models = db.all(Model)
    alike = [model for model in models if kinds & set(model.model_types)] or [
        model for model in models if architectures & set(model.architectures)
    ]
    # Some families share a model_type with a covered one, and only the architecture tells them apart.
    other = next((family for family in db.all(Family) if architectures & set(family.architectures)), None)
    if not any(architectures & set(model.architectures) for model in alike) and (other or not alike):
        other = other or next((each for each in db.all(Family) if kinds & set(each.model_types)), None)
        raise _not_covered(db, config, path, other)

    stated = {model.name: stated_figures(config, family_named(db, model.family), path) for model in alike}
    # Fine-tuning, pruning and quantizing all keep the width.
    sized = [m for m in alike if stated[m.name].get("hidden_size") in (None, m.geometry.hidden_size)]
    if not sized:
        nearest = " or ".join(model.title for model in alike)
        raise model_not_covered(
            db, f"The model in {path}", where=f", since its hidden_size is not that of {nearest}"
        )

    def distance(model: Model) -> tuple[int, bool]:
        differences = sum(
            getattr(model.geometry, name, value) != value for name, value in stated[model.name].items()
        )
        return differences, named is None or named.model.name != model.name

    model = min(sized, key=distance)
    return model, stated[model.name]


def _not_covered(db: Catalog, config: Config, path: Path, family: Family | None) -> InputError:
    if family:
        return model_not_covered(db, next(iter(family.titles), family.name), family.name)
    if not isinstance(kind := config.get("model_type"), str):
        return InputError(f"{path} is not a model's config.json: it has no model_type")
    return model_not_covered(db, f"The model type {kind[:60]!r} of {path}")


def _formats(text: Config, model: Model) -> tuple[Quantization | None, Quantization | None]:
    """Of the routed experts, and of the other matrices."""
    scheme = text.get("quantization_config") or {}
    method = str(scheme.get("quant_method", "")).lower()
    if not scheme:
        return "bf16", "bf16"
    if method in ("fp8", "mxfp8"):
        dense: Quantization = "fp8" if method == "fp8" else "mxfp8"
        if str(scheme.get("moe_quant_algo")).upper() == "NVFP4":
            return "nvfp4", dense
        # The engines take DeepSeek-V4's experts for FP4 unless the config says otherwise.
        usual = "fp4" if model.quantization == "mxfp4" else None
        return (
            "mxfp4" if scheme.get("expert_dtype", text.get("expert_dtype", usual)) == "fp4" else dense
        ), dense
    experts = _narrowest(method, scheme)
    return experts, model.dense_quantization if experts and "4" in experts else experts


def _weight_block(scheme: Config) -> int | None:
    """0 where the scales are for whole tensors or channels, and None for a scheme that is not read."""
    method = str(scheme.get("quant_method")).lower()
    if method == "fp8":
        return int(max(scheme.get("weight_block_size") or [0]))
    if method == "compressed-tensors":
        weights = (group.get("weights") or {} for group in (scheme.get("config_groups") or {}).values())
        sides = (each.get("block_structure") for each in weights)
        return max((int(max(each)) for each in sides if isinstance(each, list)), default=0)
    return None


def _narrowest(method: str, scheme: Config) -> Quantization | None:
    """The narrowest weight format in a ModelOpt, Quark, compressed-tensors, AWQ or GPTQ scheme."""
    groups = [
        scheme,
        *(scheme.get(key) or {} for key in ("quantization", "global_quant_config")),
        *(
            g
            for key in ("config_groups", "layer_quant_config", "quantized_layers")
            for g in (scheme.get(key) or {}).values()
        ),
    ]
    words = {method}
    for group in filter(None, groups):
        weight = group.get("weight") or group.get("weights") or {}
        weight = weight[0] if isinstance(weight, list) else weight
        words |= {str(group.get("quant_algo")), str(weight.get("dtype")), f"int{group.get('bits')}"}
        number = f"{'fp' if weight.get('type') == 'float' else 'int'}{weight.get('num_bits')}"
        words.add(
            "nvfp4" if "fp4" in (number, weight.get("dtype")) and weight.get("group_size") == 16 else number
        )
    found = " ".join(words).lower()
    formats: tuple[tuple[str, Quantization], ...] = (
        ("nvfp4", "nvfp4"), ("modelopt_fp4", "nvfp4"), ("fp4", "mxfp4"), ("int4", "int4"), ("w4a", "int4"),
        ("mxfp8", "mxfp8"), ("fp8", "fp8"), ("int8", "int8"),
    )  # fmt: skip
    return next((name for word, name in formats if word in found), None)


def _draft(figures: dict[str, float], model: Model, folder: Path) -> tuple[DraftMethod | None, int]:
    if figures.get("dspark_tokens"):
        return "dspark", int(figures["dspark_tokens"])
    if figures.get("draft_layers") == 0 and not (folder / "dspark").is_dir():
        return None, 0
    return model.draft_method, model.draft_tokens
