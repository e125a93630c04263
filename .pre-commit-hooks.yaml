- id: advisor-check
  name: advisor check
  description: Judge vLLM and SGLang launches. Name the GPU in advisor.toml or in `args`.
  entry: advisor check --allow-empty
  language: python
  files: '(?i)\.(sh|bash|sbatch|slurm|service|ya?ml|json)$|(^|[/.])(docker|container)file([.-][^/]*)?$'
  require_serial: true
