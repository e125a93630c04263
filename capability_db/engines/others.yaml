# Engines that advisor recognises but does not cover. Letter case, dashes and underscores do not matter in a name.
other_engines:
  - {name: tensorrt-llm, title: TensorRT-LLM, aliases: [trtllm, trtllm-serve, tensorrt], distribution: tensorrt_llm}
  - {name: atom, title: ATOM, aliases: [rocm-atom]}
  - {name: tokenspeed, title: TokenSpeed}
  - {name: lmdeploy, title: LMDeploy}
  - {name: ktransformers, title: KTransformers}
  - {name: tgi, title: Text Generation Inference, aliases: [text-generation-inference]}
  - {name: llama.cpp, title: llama.cpp, aliases: [llama-server]}
  - {name: ollama, title: Ollama}
