# Sparse-attention families that advisor recognises but does not cover. rules/support.yaml has the first release of
# each, and rules/other_families.yaml the GPUs that they refuse.
families:
  - name: hy4-flash
    titles: [Hy4-flash]
    model_types: [hy_v4_flash, hy_v4_flash_vl, hy_v4_flash_text]
    architectures: [HYV4FlashForCausalLM, HYV4FlashVLForConditionalGeneration, HYV4FlashForConditionalGeneration]
  - {name: hy4-vl, titles: [Hy4-FP8], model_types: [hy_v4_vl], architectures: [HYV4VLForConditionalGeneration]}
  - {name: kimi-k3.1, titles: [Kimi-K3.1], model_types: [kimi_k31], architectures: [KimiK31ForConditionalGeneration]}
  - {name: qwen4, titles: [Qwen4], model_types: [qwen4, qwen4_moe], architectures: [Qwen4MoeForConditionalGeneration]}
  - name: step-5
    titles: [Step-5]
    model_types: [step5, step5_vl]
    architectures: [Step5ForCausalLM, Step5ForConditionalGeneration]
  # It has no title here, because the older, dense Nemotron-4-340B starts the same way.
  - {name: nemotron-4, architectures: [Nemotron4ForConditionalGeneration]}
  - {name: dots3-note, titles: [dots3-note], model_types: [dots3_note], architectures: [Dots3NoteForCausalLM]}
  - {name: ernie-5.5, titles: [ERNIE-5.5-Flash], model_types: [ernie5_5_moe], architectures: [Ernie5_5_MoeForCausalLM]}
  - {name: gigachat-4, titles: [GigaChat4], model_types: [gigachat4], architectures: [GigaChat4ForCausalLM]}
  - {name: xing-4, model_types: [xing4_0], architectures: [Xing4_0ForCausalLM]}
