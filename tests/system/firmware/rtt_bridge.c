/* A program that speaks only RTT, beside a stand-in for the debugger, which joins the rings to the UART. The stand-in
 * knows nothing of the probe: it searches RAM, and goes by the published layout of 32-bit words. */
#include "board.h"
#include "spin.h"

#include <perf_rtt.h>

#include <string.h>

enum { BLOCK_RINGS_UP = 4, BLOCK_FIRST_RING = 6 };
enum { RING_BYTES = 1, RING_SIZE, RING_WRITTEN, RING_READ, RING_WORDS = 6 };

extern uint32_t data_start[];
extern uint32_t bss_end[];

static uint32_t *find_control_block(void)
{
    static const char *volatile id = "SEGGER RTT\0\0\0\0\0";
    uint32_t *word = data_start;
    while (word < bss_end && memcmp(word, id, 16) != 0) {
        word++;
    }
    return word;
}

static void bridge(volatile uint32_t *block)
{
    volatile uint32_t *up = block + BLOCK_FIRST_RING;
    volatile uint32_t *down = up + block[BLOCK_RINGS_UP] * RING_WORDS;
    while (up[RING_READ] != up[RING_WRITTEN] && board_write((const uint8_t *)up[RING_BYTES] + up[RING_READ], 1)) {
        up[RING_READ] = (up[RING_READ] + 1) % up[RING_SIZE];
    }
    while ((down[RING_WRITTEN] + 1) % down[RING_SIZE] != down[RING_READ] &&
           board_read((uint8_t *)down[RING_BYTES] + down[RING_WRITTEN], 1)) {
        down[RING_WRITTEN] = (down[RING_WRITTEN] + 1) % down[RING_SIZE];
    }
}

int main(void)
{
    static uint32_t memory[66];
    board_init();
    board_start_ticks();
    PERF_InitHz(board_clock_hz);
    /* Too little is refused. Then an odd address, and a ring shorter than a frame. */
    if (PERF_UseRtt(memory, 255) != -1 || PERF_UseRtt((char *)memory + 1, 257) != 0) {
        return 1;
    }
    uint32_t *const block = find_control_block();
    for (uint32_t tick = 0;; tick++) {
        board_sleep_through(tick);
        PERF_START("control/loop");
        spin_microseconds(200);
        PERF_STOP("control/loop");
        PERF_Poll();
        if (tick % 8 == 0) {
            bridge(block);
        }
    }
}
