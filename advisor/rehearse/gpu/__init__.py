"""The GPU depth of `rehearse`: the unmodified server, on a miniature with random weights."""
