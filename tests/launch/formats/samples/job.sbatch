#!/bin/bash
#SBATCH -N 2 --time=1:00:00
#SBATCH --gres=gpu:h200:8  # whole nodes
#SBATCH --container-image=docker.io#vllm/vllm-openai:v0.34.0
srun vllm serve zai-org/GLM-5.2-FP8 -tp "$SLURM_GPUS_ON_NODE" -pp "$SLURM_NNODES" --nnodes "$SLURM_NNODES" \
  --block-size 48
#SBATCH --nodes=9
