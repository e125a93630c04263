"""Chooses, checks and self-tests sparse-attention settings for vLLM and SGLang."""

__version__ = "0.2.0"
