/* A user's firmware, as docs/first-five-minutes.md has it, on the emulated mps2-an386. */
#include "board.h"

#include <perf_probe.h>

#include <stdio.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): newlib chooses the name.
int _write(int file, const char *bytes, int count)
{
    (void)file;
    PERF_Text(bytes, (size_t)count);
    return count;
}

int main(void)
{
    board_init();
    board_start_ticks();
    PERF_Init(25);
    PERF_SetWriter(board_write);
    for (int round = 1; round <= 50; round++) {
        PERF_START("pid");
        printf("round %d\n", round);
        PERF_STOP("pid");
        PERF_Poll();
    }
    while (!PERF_Flush()) {
    }
    board_write((const uint8_t *)"=== end", 7);
    return 0;
}
