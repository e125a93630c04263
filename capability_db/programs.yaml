# Programs that stand between a script's line and the engine. advisor/catalog/programs.py explains the roles.
programs:
  - role: wrapper
    names: [
      exec, command, builtin, time, nohup, setsid, nice, ionice, chrt, taskset, numactl, stdbuf, timeout,
      unbuffer, prlimit, tini, dumb-init, python, python3, uvx, nsys, rocprofv3, py-spy, strace, uv,
    ]
    evidence: [{source: docs/inputs.md}]
  - role: wrapper
    names: [srun]
    image_option: --container-image
    evidence: [{source: docs/inputs.md}]
  - role: env
    names: [env]
    valued: [-u, --unset, -C, --chdir]
    evidence: [{source: GNU coreutils `env --help`}]
  - role: sudo
    names: [sudo]
    valued: [-u, --user, -g, --group, -D, --chdir]
    evidence: [{source: docs/inputs.md}]
  - role: remote
    names: [ssh, pdsh, su, runuser, tmux, sbatch, kubectl]
    evidence: [{source: docs/inputs.md}]
  - role: shell
    names: [bash, sh, dash, zsh, ash]
    valued: [--rcfile, --init-file]
    evidence: [{source: GNU bash `bash --help`}]
  - role: container
    names: [docker, podman, nerdctl]
    switches: [
      -d, -i, -t, -P, -q, --detach, --interactive, --tty, --publish-all, --quiet, --rm, --rmi, --init,
      --privileged, --read-only, --read-only-tmpfs, --sig-proxy, --no-healthcheck, --oom-kill-disable,
      --disable-content-trust, --use-api-socket, --replace, --env-host, --no-hosts, --http-proxy, --tls-verify,
    ]
    evidence: [{source: docs/inputs.md}]
  - role: download
    names: [hf, huggingface-cli]
    valued: [--local-dir]
    evidence: [{source: docs/inputs.md}]
  - role: inert
    names: [
      pkill, pgrep, killall, kill, grep, egrep, rg, sed, awk, which, type, man, ps, logger, pip, pip3, apt,
      apt-get, git, curl, wget, ls, cp, mv, rm, ln, mkdir, chmod, tee, tail, sleep, wait, trap, alias, log,
    ]
    evidence: [{source: docs/inputs.md}]
  - role: setup
    names: [activate, conda.sh, mamba.sh, modules.sh, conda, mamba, micromamba, pyenv]
    evidence: [{source: docs/inputs.md}]

# How the engines of engines/others.yaml are started. Such a launch is reported as not covered.
other_launchers:
  - engine: tensorrt-llm
    commands: [[trtllm-serve]]
    modules: [dynamo.trtllm, tensorrt_llm.commands.serve]
    evidence: &inputs [{source: docs/inputs.md}]
  - {engine: atom, modules: [atom.entrypoints.openai_server], evidence: *inputs}
  - {engine: tokenspeed, commands: [[tokenspeed, serve]], evidence: *inputs}
  - {engine: lmdeploy, commands: [[lmdeploy, serve, api_server]], evidence: *inputs}
  - {engine: tgi, commands: [[text-generation-launcher]], images: [text-generation-inference], evidence: *inputs}
  - {engine: llama.cpp, commands: [[llama-server]], images: [llama.cpp], evidence: *inputs}
  - {engine: ollama, commands: [[ollama, serve]], images: [ollama/ollama], evidence: *inputs}
