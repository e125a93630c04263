# A launch whose release is not known may be for one that is older than those in the inventories.
# These are the flags and JSON keys that such a release takes and no known one does, newest release first.
# They are the difference between what `advisor add-release` reads from its wheel and the inventories.
former_flags:
  - engine: sglang
    release: "0.5.16"
    names:
      [--cuda-graph-bs, --cuda-graph-max-bs, --disable-piecewise-cuda-graph, --dsa-prefill-cp-mode,
       --enable-breakable-cuda-graph, --enable-dsa-prefill-context-parallel,
       --enable-expert-distribution-metrics, --enable-gdn-replayssm-spec,
       --enable-nsa-prefill-context-parallel, --enable-prefill-context-parallel,
       --enforce-piecewise-cuda-graph, --mamba-scheduler-strategy, --nsa-decode-backend,
       --nsa-prefill-backend, --nsa-prefill-cp-mode, --piecewise-cuda-graph-compiler,
       --piecewise-cuda-graph-max-tokens, --piecewise-cuda-graph-tokens, --prefill-cp-mode,
       --speculative-dflash-draft-window-size, --stream-output, --torchao-config]
    evidence: [{source: "SGLang 0.5.16", summary: its argument parser and config classes}]
  - engine: sglang
    release: "0.5.12"
    names:
      [--custom-sigquit-handler, --debug-tensor-dump-inject, --enable-deepep-waterfill,
       --enable-nan-detection, --no-record-nolora-graph, --record-nolora-graph]
    evidence: [{source: "SGLang 0.5.12", summary: its argument parser and config classes}]
  - engine: vllm
    release: "0.25.1"
    names:
      [--attention-config.use_fp4_indexer_cache, --attention-config.use_prefill_decode_attention,
       --calculate-kv-scales, --max-long-partial-prefills, --max-num-partial-prefills,
       --no-calculate-kv-scales, --override-attention-dtype]
    evidence: [{source: "vLLM 0.25.1", summary: its argument parser and config classes}]
  - engine: vllm
    release: "0.21.0"
    names:
      [--attention-config.disable_flashinfer_prefill, --attention-config.use_cudnn_prefill,
       --attention-config.use_trtllm_ragged_deepseek_prefill]
    evidence: [{source: "vLLM 0.21.0", summary: its argument parser and config classes}]

# Images that are built from a branch, which may have names and values that no release ever had.
branch_images:
  - pattern: '(^|/)vllm/vllm-openai[\w-]*:(?!(\w+-)?nightly-[0-9a-f]{7,40}(@|$))[\w.-]+-[0-9a-f]{7,12}(@|$)'
    evidence:
      - source: https://github.com/SemiAnalysisAI/InferenceX
        summary: >-
          Its recipes give images such as dsv4-megamoe-mxfp4-arm64-cu130-4ba0a72 an MoE backend that is in none
          of the known releases, nor in 0.21.0 or 0.25.1. The nightlies of main are tagged nightly-COMMIT.

# Commands that install an engine from git, other than from the main branch of its own repository.
fork_installs:
  - engine: vllm
    pattern: 'git\+(?!\S*/vllm-project/vllm(\.git)?(@main)?(#|\s|$))\S*/vllm(\.git)?([@#\s]|$)'
    evidence: &pip [{source: docs/checking.md, summary: pip takes a repository and a revision as git+URL@REVISION.}]
  - engine: sglang
    pattern: 'git\+(?!\S*/sgl-project/sglang(\.git)?(@main)?(#|\s|$))\S*/sglang(\.git)?([@#\s]|$)'
    evidence: *pip
