# The nodes for which vLLM's recipes are read. A recipe's blocks are keyed by these names, generations and vendors.
recipe_gpus:
  - {name: h100, vendor: nvidia, generation: hopper, gpus: 8, memory_gb: 80, evidence: &taxonomy [vllm-recipes-taxonomy]}
  - {name: h200, vendor: nvidia, generation: hopper, gpus: 8, memory_gb: 141, evidence: *taxonomy}
  - {name: b200, vendor: nvidia, generation: blackwell, gpus: 8, memory_gb: 180, evidence: *taxonomy}
  - {name: gb200, vendor: nvidia, generation: blackwell, gpus: 4, memory_gb: 192, evidence: *taxonomy}
  - {name: b300, vendor: nvidia, generation: blackwell, gpus: 8, memory_gb: 268, evidence: *taxonomy}
  - {name: gb300, vendor: nvidia, generation: blackwell, gpus: 4, memory_gb: 288, evidence: *taxonomy}
  - {name: mi300x, vendor: amd, generation: amd, gpus: 8, memory_gb: 192, evidence: *taxonomy}
  - {name: mi325x, vendor: amd, generation: amd, gpus: 8, memory_gb: 256, evidence: *taxonomy}
  - {name: mi355x, vendor: amd, generation: amd, gpus: 8, memory_gb: 288, evidence: *taxonomy}

evidence:
  - name: vllm-recipes-taxonomy
    source: vllm-project/recipes at 8959cf6, taxonomy.yaml
    summary: Read from its hardware profiles.
