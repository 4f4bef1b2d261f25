#!/usr/bin/env bash
# The whole CUDA job, for a machine with no network.
#
#   scripts/gpu-training.sh pack KIT DATA   with a network: gather the command, base models and data in KIT
#   KIT/gpu-training.sh check               on the GPU: compare with the CPU, and time beside PyTorch
#   KIT/gpu-training.sh train               on the GPU: train; the weights end up in KIT/run/student.safetensors
#
# DEVICE=cpu and RECIPE=recipes/practice.toml rehearse it without a GPU.
set -euo pipefail
recipe=${RECIPE:-recipes/shipped.toml}
device=${DEVICE:-cuda}

if [[ ${1:-} == pack ]]; then
  kit=$(realpath -m "$2") downloads=$(realpath "$3")
  cd "$(dirname "$0")/.."
  cargo build --release --locked --features cuda
  mkdir -p "$kit/data" "$kit/downloads"
  cp -r recipes scripts/gpu-training.sh tests/bench/train_peer.py target/release/rehearse "$kit"
  cp -r data/practice "$kit/data"
  cp -r --no-preserve=mode "$downloads"/. "$kit/downloads"
  target/release/rehearse train "$recipe" --data "$downloads" --pack-bases "$kit/cache"
  exit
fi

cd "$(dirname "$0")"
export REHEARSE_CACHE=$PWD/cache REHEARSE_DATA=$PWD/downloads
case ${1:-} in
  check)
    ./rehearse gpu-check "$recipe" --device "$device" --batches batches.json "${@:2}"
    python3 train_peer.py batches.json
    ;;
  train) ./rehearse train "$recipe" --device "$device" --out run "${@:2}" ;;
  *) sed -n '2,8s/^# \?//p' "$(basename "$0")" >&2 && exit 2 ;;
esac
