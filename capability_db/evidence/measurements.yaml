# All but the first are other people's measurements, which this project has not reproduced.
evidence:
  - name: hopper-decode-kernels
    source: docs/figures.md
    measured_on: [H200]
    summary: >-
      One rank of DeepSeek-V4.1 at TP 4, with random weights and 5 drafts: a decode step with FlashMLA took 6% longer than
      with the CuTe kernel for 1 request, 1% less for 8, and 10% less for 32, on prompts of 8,192 tokens. One run each.
  - name: gluon-against-default
    source: https://github.com/vllm-project/vllm/pull/53492
    measured_on: [MI355X]
    summary: >-
      GLM-5.2-MXFP4 at TP8, 8192 tokens in and 1024 out: 4.9% to 7.2% more output tokens/s at concurrency 4 to 32,
      with GSM8K inside the error bars. No figure was read for any other model.
  - name: mxfp4-indexer-bundle
    source: https://github.com/SemiAnalysisAI/InferenceX/pull/3571
    measured_on: [MI355X]
    summary: >-
      V4.1-Flash on agent traces, read second-hand: the MXFP4 indexer, sparse logits and block 128 together, possibly
      with Gluon, gave 14.7% more median interactivity and flat throughput. None was measured alone.
  - name: mxfp4-indexer-long-context
    source: https://github.com/sgl-project/sglang/pull/37062
    measured_on: [MI355X]
    summary: DeepSeek-V4 on SGLang at TP8 with DP attention and 128K context, 37% to 61% more decode throughput; GSM8K unchanged.
  - name: mono-decode-same-node
    source: https://github.com/vllm-project/vllm/pull/60397
    measured_on: [MI355X]
    summary: >-
      V4.1-Flash at TP2 with 5 drafts and forced acceptance, off against on, on one node. At concurrency 1, 2, 4 and 8,
      P90 tokens/s/user rose 1.35x, 1.28x, 1.15x and 1.14x, and total throughput 1.16x, 1.13x, 1.09x and 1.04x.
      GSM8K was unchanged. Read in an article that quotes it.
  - name: mono-decode-sweep
    source: vllm-project/recipes, the DeepSeek-V4.1-Flash mono decode pull request of 2026-10-10
    measured_on: [MI355X]
    summary: >-
      TP2 and TP4 with 5 drafts: +15.9% tokens/s/chip and -31.4% median inter-token latency at concurrency 1 to 8,
      +2.1% and -11.3% over 16 to 64, and nothing at 64. Its two sides are 296 commits apart, so it does not measure
      this switch alone.
  - name: minimax-aiter-attention
    source: https://github.com/vllm-project/vllm/pull/47287
    measured_on: [MI355X]
    summary: MiniMax-M3 at TP4 with an FP8 cache, 6.3% (MXFP4) and 5.6% (MXFP8) more output throughput at high concurrency.
  - name: minimax-aiter-low-load
    source: https://github.com/SemiAnalysisAI/InferenceX/pull/2187
    measured_on: [MI355X]
    summary: Slower for short inputs and low concurrency; enabled there from 8K input and concurrency 64.
  - name: topk-sharing-harm
    source: https://github.com/sgl-project/sglang/blob/d91c4017ac73fa0614f6e2e6c125f000abfa9c3c/benchmark/minimax_m3_mi355x/endpoint/ENDPOINT.md
    measured_on: [MI350X]
    summary: >-
      MiniMax-M3-MXFP4 on tool prompts of 60K to 80K tokens, a small sample: malformed tool-call tags in 0 of 54 at
      frequency 1, 5 of 44 at 2 and 32 of 42 at 4. GSM8K and AIME25 showed nothing. Frequency 4 gave 2,475 tokens/s
      against 2,213.
  - name: hopper-backend-comparison
    source: https://github.com/vllm-project/vllm/issues/56564
    measured_on: [H100 SXM]
    summary: >-
      GLM-5.3-Flash on a 0.28.1 nightly: FlashInfer was about 36% slower than FlashAttention at concurrency 1 and 70% at 8.
      Another thread found a small gap, and the code has changed since.
