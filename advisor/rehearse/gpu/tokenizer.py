"""A made-up tokenizer for the miniature, with one word for each token id."""

import string
from collections.abc import Mapping
from typing import Any

from advisor.catalog.miniatures import MiniatureRule

FIRST_MARKER = 16
# Qwen's tokenizer class reads the vocabulary as byte pairs, and drops text whose letters are not in it.
LETTERS = dict(enumerate(string.ascii_lowercase, 64))


def tokenizer_files(rule: MiniatureRule, config: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON files of a Hugging Face tokenizer, by name."""
    text = {**config, **(config.get("text_config") or {})}
    added = dict(enumerate(["<bos>", "<eos>", "<unk>"])) | dict(enumerate(rule.markers, FIRST_MARKER))
    added |= {text[key]: token for token, key in rule.tokens.items() if key in text}
    spelled = LETTERS | added
    words = {spelled.get(number, f"w{number}"): number for number in range(text["vocab_size"])}
    plain = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    return {
        "tokenizer.json": {
            "version": "1.0",
            "added_tokens": [
                {"id": number, "content": token, "special": token not in rule.markers, **plain}
                for number, token in sorted(added.items())
            ],
            "pre_tokenizer": {"type": "WhitespaceSplit"},
            "model": {"type": "WordLevel", "vocab": words, "unk_token": "<unk>"},
        },
        "tokenizer_config.json": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "bos_token": "<bos>",
            "eos_token": "<eos>",
            "unk_token": "<unk>",
            "chat_template": "{% for message in messages %}{{ message.content }} {% endfor %}",
        },
    }
