# The features of a model family, as facts that conditions may test. Each family in models.yaml states them all.
facts:
  # mla: one latent row a token, as in DeepSeek-V3.2. The engines serve it with their shared sparse-MLA backends.
  # compressed: rows that pool several tokens, beside a sliding window, as in DeepSeek-V4. It has backends of its own.
  # gqa: ordinary keys and values for a few KV heads, as in MiniMax-M3.
  - {name: attention, about: the model's kind of attention, values: [mla, compressed, gqa]}
  - {name: selection, about: whether the indexer selects single cache rows or blocks of them, values: [tokens, blocks]}
  - {name: has.experts, about: whether the model has routed experts, type: bool}
  - {name: has.recurrent_layers, about: whether some layers keep a recurrent state in place of a KV cache, type: bool}
  - {name: has.engram_tables, about: whether the model has Engram (n-gram embedding) tables, type: bool}
  - {name: has.attention_sinks, about: whether each attention head has a learned sink, type: bool}
