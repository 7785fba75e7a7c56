#!/usr/bin/env bash
# Usage: pico_test.sh BUILD   The target perf_probe_pico on both cores of an RP2040, in rp2040js.
build=$1
source "$(dirname "${BASH_SOURCE[0]}")/../install/checks.sh"
here=$root/tests/system/frameworks/pico

# The simulator stays in the build folder, so that only the first run downloads it.
simulator=$build/tests/rp2040js
mkdir -p "$simulator"
cp "$root"/tests/bench/probe_cost/m0plus/package{,-lock}.json "$here/simulate.mjs" "$simulator"
[[ -d $simulator/node_modules/rp2040js ]] || (cd "$simulator" && npm ci --ignore-scripts --no-audit --no-fund)

cmake -GNinja "$here" >/dev/null
cmake --build .
arm-none-eabi-objcopy -O binary two_cores image.bin
node "$simulator/simulate.mjs" image.bin "$(arm-none-eabi-nm two_cores | awk '$3 == "start" { print $1 }')" capture.bin

"$build/bin/cyclesight" stats capture.bin --format json >stats.json
# The probe adds under 2 microseconds to a span, and the clock's step is 1.
jq -e '.clock_hz == 1000000 and .frames_damaged == 0 and (.counters | length == 2) and all(.counters[];
    {control: 300, audio: 600}[.name] as $true | .calls == 100 and .spans_received > 0 and
      .min_us >= $true - 1 and .max_us <= $true + 3)' stats.json ||
    fail "$(cat stats.json)"
"$build/bin/cyclesight" export capture.bin -o stacks.folded
equal "$(cut -d ' ' -f 1,2 stacks.folded | sort | paste -s)" $'core 0;control\tcore 1;audio'
