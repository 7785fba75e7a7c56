#!/usr/bin/env bash
# Usage: manual_test.sh BUILD   The manual's links, its C code, the messages that it quotes, and the guides' commands.
build=$1
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
PATH=$build/bin:$PATH
export LC_ALL=C.UTF-8
docs=$root/docs

# blocks LANGUAGE PAGE   The lines of the page's code blocks in that language.
blocks() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$2"
}

prose() {
    awk '/^```/ { inside = !inside; next } !inside' "$1"
}

# anchors PAGE   One per heading, as GitHub makes them.
anchors() {
    prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'
}

check_links() {
    local page link file
    for page in "$root/README.md" "$docs"/*.md; do
        while read -r link; do
            file=${page%/*}/${link%%#*}
            [[ $link != \#* ]] || file=$page
            [[ -e $file ]] || fail "$page links to $link, which does not exist"
            [[ $link != *\#* ]] || grep -qxF "${link#*#}" <(anchors "$file") || fail "$page: $link is no heading"
        done < <(prose "$page" | grep -oP '\]\(\K[^):]+(?=\))')
    done
    for page in "$docs"/*.md; do
        grep -qF "](${page##*/}" "$docs/README.md" || [[ $page == */README.md ]] || fail "the index lacks $page"
    done
    for file in "$docs"/images/*; do
        grep -qF "images/${file##*/})" "$docs"/*.md || fail "no page shows $file"
    done
}

# The first column of Troubleshooting quotes the program. "…" stands for what varies.
check_messages() {
    local words count=0
    find "$root/core" "$root/app" -name '*.cpp' -exec cat {} + | tr -d '\n' | sed -E 's/" +"//g' >sources
    while read -r words; do
        grep -qF -e "$words" sources || fail "Troubleshooting quotes \"$words\", which the program does not say"
        count=$((count + 1))
    done < <(sed -nE '/^\| Message /d; s/^\| ([^|]+) \|.*/\1/p' "$docs/troubleshooting.md" | sed -E 's/…|<br>/\n/g')
    ((count > 50)) || fail "only $count messages were found in Troubleshooting"
}

# What the snippets take from vendors' headers and from the reader's firmware.
write_surroundings() {
    cat >surroundings.h <<'TEXT'
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
extern struct {
    volatile uint32_t SR, DR, CR1, ARR, PSC, EGR, CNT, APBENR1, timerawl;
    volatile uint32_t BITMODE, PRESCALER, TASKS_START, TASKS_CAPTURE[1], CC[1];
} *USART2, *TIM3, *TIM7, *RCC, *NRF_TIMER3, *timer_hw;
enum { USART_SR_TXE = 1, USART_SR_RXNE, USART_CR1_TXEIE, USART_CR1_RXNEIE, USART2_IRQn, TIM_EGR_UG, TIM_CR1_CEN,
       RCC_APBENR1_TIM3EN, TIMER_BITMODE_BITMODE_32Bit, HAL_OK, HAL_UART_STATE_READY, TCP_WRITE_FLAG_COPY, ERR_OK };
extern struct { int gState; void *hdmarx; } huart2;
extern void *cal_lock;
typedef uint16_t u16_t;
#define LWIP_MIN(a, b) ((a) < (b) ? (a) : (b))
int NVIC_EnableIRQ(), NVIC_SystemReset(), HAL_UART_Transmit_DMA(), __HAL_DMA_GET_COUNTER(), tud_cdc_connected(),
    tud_cdc_write(), tud_cdc_write_flush(), tud_cdc_read(), tcp_sndbuf(), tcp_write(), tcp_output(),
    vQueueAddToRegistry(), *xSemaphoreCreateMutex(), control_is_due(), pid_update(), can_receive(), init_clocks(),
    mount_flash();
TEXT
}

compiles() {
    arm-none-eabi-gcc -std=gnu11 -mcpu=cortex-m4 -mthumb -fsyntax-only -Wall -Wno-unused -Werror \
        -I "$root/firmware_probe/include" -include surroundings.h -include perf_probe.h "$1"
}

# A snippet is a whole file, or else statements. Those go into a function, where GNU C allows functions too, if not static.
check_snippets() {
    local snippet count=0
    write_surroundings
    mkdir snippets
    awk '/^```/ { inside = $0 == "```c"; name = FILENAME; sub(/.*\//, "", name); file = "snippets/" name "-" FNR ".c"; next }
         inside { print >file }' "$root/README.md" "$docs"/*.md
    for snippet in snippets/*.c; do
        # These need an SDK or a kernel, or are part of perf_config.h.
        if grep -qE 'perf_(pico|esp|stm32|freertos)\.h|perf_config\.h' "$snippet"; then
            continue
        fi
        count=$((count + 1))
        if ! compiles "$snippet" 2>/dev/null; then
            {
                sed -n '/^#include/p' "$snippet"
                echo 'size_t uart_write(const uint8_t *, size_t); void statements(void) { {'
                sed -E '/^#include/d; s/^static (.*\(.*\))$/\1/' "$snippet"
                echo '} }'
            } >statements.c
            compiles statements.c || fail "$snippet does not compile"
        fi
    done
    ((count > 15)) || fail "only $count snippets were found"
}

# follow GUIDE SECONDS   Runs its commands in a new folder, with the demo in place of a board, and prints their output.
follow() (
    mkdir "$1"
    cd "$1"
    ln -s "$build" build
    ln -s "$root/scripts" scripts
    cp "$build/bin/cyclesight-demo" firmware.elf
    blocks toml "$docs/$1.md" >budgets.toml
    {
        blocks sh "$docs/$1.md"
        blocks yaml "$docs/$1.md" | sed -nE 's/^ +(cyclesight )/\1/p'
    } | sed -E "s,/dev/ttyACM0,demo,; s/--duration [0-9]+/--duration $2/" >commands
    timeout 120 bash -ex commands 2>log || fail "$1: $(<log)"
)

# How long each records. The demo's inversion comes after 2 s. Runs for check stay under the 3 s from which it compares
# the clocks, because the demo falls behind on a busy computer.
declare -A guides=([guide-hot-code]=5 [guide-missed-deadline]=10 [guide-prove-a-fix]=3 [guide-ci]=2 [guide-crash]=0)
equal "$(find "$docs" -name 'guide-*.md' | wc -l)" "${#guides[@]}"
runs=()
for guide in "${!guides[@]}"; do
    follow "$guide" "${guides[$guide]}" >"$guide.out" &
    runs+=($!)
done
trap 'wait; rm -rf "$scratch"' EXIT

check_links
check_messages
check_snippets

for run in "${runs[@]}"; do
    wait "$run"
done
contains "$(<guide-hot-code.out)" "Its hottest line is $(grep -om1 'fir\.c:[0-9]*,' "$docs/guide-hot-code.md")"
# The window looks for this path in the checkout or the package.
contains "$(cyclesight profile guide-hot-code/hot.cys --format csv)" '"/cyclesight/firmware_probe/examples/demo/fir.c"'
contains "$(<guide-missed-deadline.out)" "comms/can_irq ran for"
contains "$(<guide-missed-deadline.out)" "cal_lock, which logger held"
contains "$(grep -m1 '^control/fir' guide-prove-a-fix.out)" same
equal "$(grep -c '^Passed' guide-ci.out)" 2
contains "$(<guide-ci/result.xml)" control/fir
contains "$(<guide-crash.out)" "A bus fault in read_from_nowhere (crashes.c:"
