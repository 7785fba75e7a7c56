/* Two rings that a debugger finds by searching RAM. Each offset has one writer, so neither side locks. */
#include "perf_rtt.h"

#if PERF_ENABLED

#include "perf_port.h"

#define PERF_RTT_SMALLEST_MEMORY 256u
#define PERF_RTT_COMMAND_BYTES 64u
#define PERF_RTT_TRIM_WHEN_FULL 1u

/* Equal offsets mean empty, so a ring holds one byte less than its size. */
typedef struct {
    const char *name;
    volatile uint8_t *bytes;
    uint32_t size;
    uint32_t write_offset;
    uint32_t read_offset;
    uint32_t flags;
} perf_rtt_ring;

typedef struct {
    char id[16];
    uint32_t rings_up;
    uint32_t rings_down;
    perf_rtt_ring up;
    perf_rtt_ring down;
} perf_rtt_block;

static volatile perf_rtt_block *perf_rtt;

static uint32_t perf_rtt_after(uint32_t offset, uint32_t size)
{
    return offset + 1 >= size ? 0 : offset + 1;
}

static size_t perf_rtt_write(const uint8_t *bytes, size_t count)
{
    volatile uint8_t *const ring = perf_rtt->up.bytes;
    const uint32_t size = perf_rtt->up.size;
    const uint32_t read_offset = perf_rtt->up.read_offset;
    uint32_t offset = perf_rtt->up.write_offset;
    size_t taken = 0;
    while (taken < count && perf_rtt_after(offset, size) != read_offset) {
        ring[offset] = bytes[taken++];
        offset = perf_rtt_after(offset, size);
    }
    PERF_MEMORY_BARRIER();
    perf_rtt->up.write_offset = offset;
    return taken;
}

static size_t perf_rtt_read(uint8_t *bytes, size_t capacity)
{
    const uint32_t write_offset = perf_rtt->down.write_offset;
    uint32_t offset = perf_rtt->down.read_offset;
    size_t received = 0;
    PERF_MEMORY_BARRIER();
    while (received < capacity && offset != write_offset) {
        bytes[received++] = perf_rtt->down.bytes[offset];
        offset = perf_rtt_after(offset, PERF_RTT_COMMAND_BYTES);
    }
    PERF_MEMORY_BARRIER();
    perf_rtt->down.read_offset = offset;
    return received;
}

static void perf_rtt_lay_out(volatile perf_rtt_ring *ring, volatile uint8_t *bytes, size_t size)
{
    ring->name = "Cyclesight";
    ring->bytes = bytes;
    ring->size = (uint32_t)size;
    ring->write_offset = 0;
    ring->read_offset = 0;
    ring->flags = PERF_RTT_TRIM_WHEN_FULL;
}

/* The id is kept backwards, so that a search of memory finds only the real one, and its first letter is written last,
 * so that the search finds it only when the block is ready. */
static void perf_rtt_publish(void)
{
    static const volatile char backwards[] = "\0\0\0\0\0\0TTR REGGES";
    PERF_MEMORY_BARRIER();
    for (size_t index = 0; index < sizeof perf_rtt->id; index++) {
        perf_rtt->id[sizeof perf_rtt->id - 1 - index] = backwards[index];
    }
    PERF_MEMORY_BARRIER();
}

int PERF_UseRtt(void *memory, size_t size)
{
    if (memory == NULL || size < PERF_RTT_SMALLEST_MEMORY) {
        return -1;
    }
    const size_t padding = (0u - (uintptr_t)memory) % sizeof(void *);
    perf_rtt = (volatile perf_rtt_block *)((uintptr_t)memory + padding);
    volatile uint8_t *const commands = (volatile uint8_t *)(perf_rtt + 1);

    /* After a warm reset the old id may still be there. */
    perf_rtt->id[0] = 0;
    PERF_MEMORY_BARRIER();
    perf_rtt->rings_up = 1;
    perf_rtt->rings_down = 1;
    perf_rtt_lay_out(&perf_rtt->down, commands, PERF_RTT_COMMAND_BYTES);
    perf_rtt_lay_out(&perf_rtt->up, commands + PERF_RTT_COMMAND_BYTES,
                     size - padding - sizeof *perf_rtt - PERF_RTT_COMMAND_BYTES);
    perf_rtt_publish();

    PERF_SetWriter(perf_rtt_write);
    PERF_SetReader(perf_rtt_read);
    return 0;
}

#endif
