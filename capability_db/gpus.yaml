# GPU architectures and products. A product is recognised by PCI device id, and by name only where no id is given.
# A figure that no source gives is left out.

architectures:
  - {name: gfx942, vendor: amd, supported: true, capability: "9.4", compute_units: 304, gpus_per_node: 8, evidence: [amd-gpu-specs]}
  - {name: gfx950, vendor: amd, supported: true, capability: "9.5", compute_units: 256, gpus_per_node: 8, evidence: [amd-gpu-specs]}
  - {name: sm90, vendor: nvidia, generation: Hopper, supported: true, capability: "9.0", compute_units: 132, cores_per_compute_unit: 128, gpus_per_node: 8, evidence: [nvidia-smi-reports]}
  - {name: sm100, vendor: nvidia, supported: true, capability: "10.0", compute_units: 148, cores_per_compute_unit: 128, gpus_per_node: 8, evidence: [nvidia-smi-reports]}
  - {name: sm103, vendor: nvidia, supported: true, capability: "10.3", compute_units: 148, cores_per_compute_unit: 128, gpus_per_node: 8, evidence: [nvidia-smi-reports]}

  # Listed so that naming one gets "not covered" rather than "unknown".
  - {name: gfx90a, vendor: amd, supported: false, capability: "9.0", evidence: [amd-gpu-specs]}
  - {name: gfx1036, vendor: amd, supported: false, evidence: [pci-ids]}
  - {name: gfx1100, vendor: amd, supported: false, evidence: [amd-gpu-specs]}
  - {name: gfx1150, vendor: amd, supported: false, evidence: [vllm-rocm-platform]}
  - {name: gfx1151, vendor: amd, supported: false, evidence: [vllm-rocm-platform]}
  - {name: gfx1200, vendor: amd, supported: false, evidence: [vllm-rocm-platform]}
  - {name: gfx1250, vendor: amd, supported: false, evidence: [vllm-rocm-platform]}
  - {name: gfx1201, vendor: amd, supported: false, evidence: [amd-gpu-specs]}
  - {name: sm70, vendor: nvidia, generation: Volta, supported: false, capability: "7.0", evidence: [cuda-gpus]}
  - {name: sm75, vendor: nvidia, generation: Turing, supported: false, capability: "7.5", evidence: [cuda-gpus]}
  - {name: sm80, vendor: nvidia, supported: false, capability: "8.0", evidence: [cuda-gpus]}
  - {name: sm86, vendor: nvidia, supported: false, capability: "8.6", evidence: [cuda-gpus]}
  - {name: sm89, vendor: nvidia, generation: Ada Lovelace, supported: false, capability: "8.9", evidence: [cuda-gpus]}
  - {name: sm107, vendor: nvidia, supported: false, capability: "10.7", evidence: ["vllm 0.35.0 vllm/config/parallel.py:78"]}
  - {name: sm120, vendor: nvidia, supported: false, capability: "12.0", evidence: [cuda-gpus]}
  - {name: sm121, vendor: nvidia, supported: false, capability: "12.1", evidence: [&gb10 "vllm 0.35.0 vllm/engine/arg_utils.py:3027"]}

gpus:
  - name: MI300A
    arch: gfx942
    device_ids: [0x74a0]
    virtual_device_ids: [0x74b4]
    compute_units: 228
    dies: 6
    memory_mib: 96335  # the GPU's share of 128 GiB
    shares_host_memory: true
    bandwidth_gbs: 5300
    evidence: [amd-gpu-specs, amd-device-ids, {source: "https://github.com/ROCm/rocprofiler-sdk/issues/72", summary: rocminfo of an MI300A}]
  - name: MI300X
    arch: gfx942
    aliases: [MI300X-O]
    device_ids: [0x74a1, 0x74a9]
    virtual_device_ids: [0x74b5, 0x74bd]
    compute_units: 304
    dies: 8
    memory_mib: 196592
    bandwidth_gbs: 5300
    evidence: [amd-gpu-specs, amd-device-ids]
  - name: MI308X
    arch: gfx942
    device_ids: [0x74a2, 0x74a8]
    virtual_device_ids: [0x74b6, 0x74bc]
    compute_units: 80
    dies: 4
    memory_mib: 196592
    bandwidth_gbs: 5300
    evidence: [amd-device-ids, kfd-trees]
  - name: MI325X
    arch: gfx942
    device_ids: [0x74a5]
    virtual_device_ids: [0x74b9]
    compute_units: 304
    dies: 8
    memory_mib: 262128
    bandwidth_gbs: 6144
    evidence: [amd-gpu-specs, amd-device-ids]
  - name: MI350X
    arch: gfx950
    aliases: [MI350]
    device_ids: [0x75a0]
    virtual_device_ids: [0x75b0]
    compute_units: 256
    dies: 8
    memory_mib: 294896
    bandwidth_gbs: 7782
    evidence: [amd-gpu-specs, amd-device-ids]
  - name: MI355X
    arch: gfx950
    aliases: [MI355]
    device_ids: [0x75a3]
    virtual_device_ids: [0x75b3]
    compute_units: 256
    dies: 8
    memory_mib: 294896  # carried over from MI350X, which has the same nominal 288 GiB
    bandwidth_gbs: 8000
    evidence: [amd-gpu-specs, amd-device-ids]
  - name: MI350P
    arch: gfx950
    device_ids: [0x75a8]
    compute_units: 128
    dies: 4
    memory_mib: 147456  # nominal
    evidence: [amd-device-ids, pci-ids]

  - name: H100 SXM
    arch: sm90
    aliases: [H100, H100 80GB, H100 80GB HBM3, H100 SXM5, H100 SXM5 80GB]
    device_ids: [0x2330]
    compute_units: 132
    memory_mib: 81559
    bandwidth_gbs: 3350
    evidence: [pci-ids, nvidia-smi-reports]
  - name: H100 PCIe
    arch: sm90
    device_ids: [0x2331]
    memory_mib: 81559
    bandwidth_gbs: 2000
    evidence: [pci-ids, nvidia-smi-reports]
  - name: H100 NVL
    arch: sm90
    device_ids: [0x2321]
    compute_units: 132
    memory_mib: 95830
    evidence: [pci-ids, nvidia-smi-reports]
  - name: H200
    arch: sm90
    aliases: [H200 SXM, H200 141GB]
    device_ids: [0x2335]
    compute_units: 132
    memory_mib: 143771
    bandwidth_gbs: 4800
    evidence: [pci-ids, nvidia-smi-reports]
  - name: H200 NVL
    arch: sm90
    device_ids: [0x233b]
    compute_units: 132
    memory_mib: 143771  # carried over from H200
    bandwidth_gbs: 4800
    evidence: [pci-ids]
  - name: H20
    arch: sm90
    device_ids: [0x2329]
    compute_units: 78
    memory_mib: 97871
    evidence: [pci-ids]
  - name: H20-3e
    arch: sm90
    device_ids: [0x232c]
    compute_units: 78
    memory_mib: 143771  # carried over from H200, which has the same nominal 141 GB
    evidence: [pci-ids]
  - name: H800
    arch: sm90
    aliases: [H800 SXM]
    device_ids: [0x2324]
    memory_mib: 81559  # carried over from H100, which has the same nominal 80 GB
    evidence: [pci-ids]
  - name: H800 PCIe
    arch: sm90
    device_ids: [0x2322]
    memory_mib: 81559  # carried over from H100, which has the same nominal 80 GB
    evidence: [pci-ids]
  - name: GH200
    arch: sm90
    aliases: [GH200 120GB, GH200 480GB, GH200 96GB]  # 120 and 480 GB are the CPU's memory
    device_ids: [0x2342, 0x2348]
    memory_mib: 98304  # nominal, as are the larger ones
    memory_mib_by_alias: {GH200 144G: 147456, GH200 144G HBM3e: 147456}
    evidence: [pci-ids]
  - name: B200
    arch: sm100
    device_ids: [0x2901]
    compute_units: 148
    memory_mib: 183359
    bandwidth_gbs: 7700
    evidence: [pci-ids, nvidia-smi-reports]
  - name: GB200
    arch: sm100
    gpus_per_node: 4
    device_ids: [0x2941]
    memory_mib: 189471
    bandwidth_gbs: 8000
    evidence: [pci-ids, nvidia-smi-reports]
  - name: B300
    arch: sm103
    aliases: [B300 SXM6, B300 SXM6 AC]
    device_ids: [0x3182]
    compute_units: 148
    memory_mib: 275040
    bandwidth_gbs: 7750
    evidence: [pci-ids]
  - name: GB300
    arch: sm103
    gpus_per_node: 4
    device_ids: [0x31c2]
    memory_mib: 284208
    bandwidth_gbs: 8000
    evidence: [pci-ids, nvidia-smi-reports]

  # On architectures that are not covered.
  - {name: MI210, arch: gfx90a, device_ids: [0x740f], compute_units: 104, evidence: [kfd-trees]}
  - {name: MI250X, arch: gfx90a, aliases: [MI250, MI250X/MI250], evidence: [amd-gpu-specs]}
  - {name: Radeon RX 7900 XTX, arch: gfx1100, evidence: [amd-gpu-specs]}
  - {name: Radeon RX 9070, arch: gfx1201, aliases: [Radeon RX 9070 XT], device_ids: [0x7550], evidence: [pci-ids]}
  - {name: Radeon AI PRO R9700, arch: gfx1201, aliases: [R9700], device_ids: [0x7551], evidence: [vllm-rocm-platform]}
  - {name: Radeon 8060S, arch: gfx1151, aliases: [Strix Halo], device_ids: [0x1586], evidence: [vllm-rocm-platform]}
  - {name: integrated GPU, arch: gfx1036, device_ids: [0x13c0], evidence: [pci-ids]}
  - {name: V100, arch: sm70, evidence: [cuda-gpus]}
  - {name: T4, arch: sm75, evidence: [cuda-gpus]}
  - name: A100
    arch: sm80
    aliases: [A100-SXM4-40GB, A100-SXM4-80GB, A100-PCIE-40GB, A100 80GB PCIe]
    device_ids: [0x20b0]
    evidence: [cuda-gpus, nvidia-smi-reports]
  - {name: A800, arch: sm80, evidence: [cuda-gpus]}
  - {name: A10, arch: sm86, aliases: [A10G], evidence: [cuda-gpus]}
  - {name: A40, arch: sm86, device_ids: [0x2235], evidence: [cuda-gpus, nvidia-smi-reports]}
  - {name: RTX A6000, arch: sm86, evidence: [cuda-gpus]}
  - {name: RTX 3090, arch: sm86, aliases: [GeForce RTX 3090], evidence: [cuda-gpus]}
  - {name: L4, arch: sm89, evidence: [cuda-gpus]}
  - {name: L40, arch: sm89, evidence: [cuda-gpus]}
  - {name: L40S, arch: sm89, evidence: [cuda-gpus]}
  - {name: RTX 4090, arch: sm89, aliases: [GeForce RTX 4090], evidence: [cuda-gpus]}
  - {name: RTX 5090, arch: sm120, aliases: [GeForce RTX 5090], evidence: [cuda-gpus]}
  - {name: RTX PRO 6000, arch: sm120, evidence: [cuda-gpus]}
  - {name: GB10, arch: sm121, aliases: [DGX Spark], gpus_per_node: 1, evidence: [*gb10]}

evidence:
  - name: amd-gpu-specs
    source: "ROCm documentation: GPU hardware specifications"
    summary: AMD's table of architectures, compute units and nominal memory.
  - name: amd-device-ids
    source: "rocprofiler-compute: mi_gpu_spec.yaml; libdrm: amdgpu.ids"
    summary: Device ids of Instinct products and of their virtual functions.
  - name: kfd-trees
    source: https://github.com/ROCm/k8s-device-plugin/tree/ed7646843003e8f0b6a0630346f01bb4d1ecff2e/testdata
    summary: KFD topologies of MI210, MI300X and MI308X nodes.
  - name: vllm-rocm-platform
    source: vllm 0.35.0 vllm/platforms/rocm.py
    summary: The architectures and device ids that vLLM recognises on ROCm.
  - name: pci-ids
    source: pci.ids
    summary: The public list of PCI device ids.
  - name: cuda-gpus
    source: "NVIDIA developer site: CUDA GPU compute capability"
    summary: NVIDIA's table of compute capabilities.
  - name: nvidia-smi-reports
    source: https://github.com/NVIDIA/k8s-test-infra/tree/3b2b865d91b1844baa9feeca2820d2fab65414c7/tests/e2e/go/assertions/nvidiasmi/testdata/hardware
    summary: nvidia-smi reports of real nodes, with device ids and memory.
