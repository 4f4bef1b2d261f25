#!/usr/bin/env bash
# After `npm run build`: the parity tests and the benchmark in Chromium, on this machine's GPU through Vulkan.
# The tests fail unless the adapter is hardware, and the benchmark prints its name.
set -euo pipefail
cd "$(dirname "$0")/.."
export HARDWARE_GPU=1
npx playwright test tests/engine/devices.spec.ts
node tests/bench/grade.ts "$@"
