notices:
  - code: rehearsal-no-room
    effect: no-fit
    title: The miniature started, but the whole model would leave too small a KV cache.
    why: >-
      With the overhead that was measured, the real weights leave at most {pool} GiB for the KV cache. One request of
      {context} tokens needs about {needed} GiB, and the engine does not start with less.
    fix: Lower the context or the number of sequences, or raise the tensor-parallel size.
    evidence: [docs/rehearse.md]
