"""Files, YAML, secrets and the cache."""
