#!/usr/bin/env bash
# Usage: arduino_test.sh BUILD   The Arduino library, from its zip, through Arduino's own builder and into simavr.
# shellcheck disable=SC2016 # The dollar signs are jq's.
build=$1
source "$(dirname "${BASH_SOURCE[0]}")/../install/checks.sh"
here=$root/tests/system/frameworks/arduino

cmake -DOUT=. -P "$build/framework_packages.cmake"
mkdir libraries
(cd libraries && cmake -E tar xf ../cyclesight-arduino-*.zip)
library=$scratch/libraries/Cyclesight
equal "version=$(jq -r .version "$library/library.json")" "$(grep ^version= "$library/library.properties")"
cc -O2 -Wall -Wextra -Werror "$here/simulate.c" -lsimavr -lelf -o simulate

# compile BOARD SKETCH [FLAG]   Leaves sketch.elf. Debian's core does not compile without DECIMAL_DIG.
compile() {
    local output
    mkdir -p "${1%%:*}"
    output=$(arduino-builder -compile -warnings all -hardware /usr/share/arduino/hardware \
        -hardware /usr/share/arduino-builder -tools /usr/bin -libraries libraries -fqbn "arduino:avr:$1" \
        -prefs "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ ${3:-}" \
        -build-path "$scratch/${1%%:*}" "$2/${2##*/}.ino" 2>&1) || fail "$output"
    equal "$(grep -i 'warning' <<<"$output" | grep -v ^/usr/share/arduino || true)" ""
    cp "${1%%:*}/${2##*/}.ino.elf" sketch.elf
}

# run MCU SECONDS   Leaves the simulator's figures in truth.json, and the probe's in stats.json.
run() {
    ./simulate "$1" sketch.elf "$2" typed capture.bin | tail -n 1 >truth.json
    "$build/bin/cyclesight" stats capture.bin --format json >stats.json
    holds '.frames_damaged == 0 and .boots == 1 and .clock_hz == 250000'
    holds '$truth.timer_interrupts == 0'
}

# holds CONDITION
holds() {
    jq -e --slurpfile all truth.json '$all[0] as $truth |
        def counter($name): first(.counters[] | select(.name == $name)); '"$1" stats.json >/dev/null ||
        fail "$1 does not hold for: $(cat truth.json stats.json)"
}

# After a run, which gives the deepest stack.
fits_an_uno() {
    local text data bss stack
    stack=$(jq -e .stack truth.json)
    read -r text data bss _ < <(avr-size sketch.elf | tail -n 1)
    echo "flash $((text + data)), variables $((data + bss)), stack $stack"
    ((text + data <= 12 * 1024 && data + bss + stack <= 1280)) || fail "the sketch is too large"
}

# times_match INSIDE COST   The probe's stated costs in microseconds: what a span reads too long, and what it takes.
times_match() {
    local stretch=1 name
    jq -c '{stack, cost_us: (.stretches[6].total_us / 200), longest_poll_us: .stretches[7].max_us}' truth.json
    jq -c '.counters[] | {name, mean_us}' stats.json
    for name in short "a name that is forty characters in length" empty; do
        # Each figure lies between the true ones inside and around the span, give or take one step of the clock.
        holds 'counter("'"$name"'") as $span | $truth.stretches['$stretch':] as [$inside, $around] | $span.calls == 200
            and all("min_us", "max_us"; $span[.] >= $inside[.] - 4 and $span[.] <= $around[.] + 4)
            and ($span.mean_us - $inside.total_us / 200 | . >= 0 and . <= '"$1"' + 4)'
        stretch=$((stretch + 2))
    done
    holds '$truth.stretches[6].total_us / 200 <= '"$2"
}

# Every line arrives between frames, and the sketch gets its input.
text_is_whole() {
    equal "$(grep -aoP 'turn \d+(?=\r)' capture.bin)" "$(seq -f 'turn %g' 0 4 199)"
    grep -aq typed capture.bin || fail "the sketch did not get its input"
}

compile uno "$here/Timing"
run atmega328p 3
fits_an_uno
times_match 26 185
text_is_whole

# At 9,600 baud a frame takes 20 ms or more to send, and no poll waits for it.
compile uno "$here/Timing" -DBAUD=9600
run atmega328p 4
fits_an_uno
times_match 26 185
text_is_whole
holds '$truth.stretches[7].max_us < 4000'

# Each inner span lasts 2^28 ticks of 4 microseconds, and a little more.
compile uno "$here/LongSpans"
run atmega328p 1
holds 'def lasts($steps): . - $steps * pow(2; 30) | . >= 0 and . < 20000;
    (counter("inner") | .calls == 40 and all(.total_us, .self_us; lasts(40)) and (.max_us | lasts(1))) and
    (counter("outer") | .calls == 2 and (.total_us | lasts(40)) and (.min_us | lasts(20)) and (.self_us | lasts(0)))'

compile uno "$library/examples/TimeAFunction"
run atmega328p 1
fits_an_uno
# A conversion takes 13 cycles of a 125 kHz clock.
holds 'counter("read") | .calls > 500 and .min_us >= 104 and .mean_us < 160'

compile mega:cpu=atmega2560 "$here/Timing"
run atmega2560 3
times_match 11 60
text_is_whole
holds 'counter("short").spans_received > 50'

compile mega:cpu=atmega2560 "$library/examples/InterruptAndBudget"
run atmega2560 1
holds 'counter("update") | .calls > 300 and .budget_misses == 0'
