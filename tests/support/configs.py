"""The config.json that advisor writes for a model, by the model's name."""

import json
from dataclasses import replace
from pathlib import Path

from advisor.checkpoints import writing
from advisor.checkpoints.identify import identify


def config_for(db, model_name, quantization=None):
    """`quantization` is that of the routed experts; by default that of the model's usual checkpoint."""
    return writing.config_for(db, _checkpoint(db, model_name, quantization))


def write_checkpoint(db, folder, model_name, quantization=None):
    """A folder named after the model, with its config.json and, for MiniMax-M3.1, its draft's."""
    checkpoint = _checkpoint(db, model_name, quantization)
    folder = Path(folder, checkpoint.model.title + (f"-{quantization.upper()}" if quantization else ""))
    for name, config in writing.files_for(db, checkpoint).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(config, indent=1))
    return folder


def _checkpoint(db, model_name, quantization):
    usual = identify(db, model_name)
    return replace(usual, quantization=quantization or usual.quantization)
