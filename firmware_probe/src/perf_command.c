/* Commands from the host. One core reads them, and leaves each in the mailbox of the core that it is for. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_control.h"
#include "perf_frame.h"

/* A command on the wire, without the zero that ends it: the marker, the COBS code and the body. */
enum { PERF_COMMAND_FRAME = 2 + PERF_COMMAND_SIZE, PERF_BYTES_PER_POLL = 32 };

typedef struct {
    volatile uint32_t command; /* 0 while the mailbox is empty. */
    uint32_t key;
    uint32_t value;
} perf_mailbox;

static PERF_Reader perf_reader;
static const perf_core *perf_reading_core;
static uint8_t perf_last_bytes[PERF_COMMAND_FRAME];
static perf_mailbox perf_mailboxes[PERF_CORES];
static const perf_mailbox *perf_last_mailbox;

static uint32_t perf_little_endian(const uint8_t *bytes, unsigned count)
{
    uint32_t value = 0;
    while (count-- != 0) {
        value = value << 8 | bytes[count];
    }
    return value;
}

/* Looks for a command in the bytes before a zero. Whatever came before it does no harm. */
static void perf_post_command(void)
{
    uint8_t *const frame = perf_last_bytes;
    unsigned at = 1;
    while (at < PERF_COMMAND_FRAME && frame[at] != 0) {
        const unsigned distance = frame[at];
        frame[at] = 0;
        at += distance;
    }
    const uint8_t *const body = frame + 2;
    const unsigned checked = PERF_COMMAND_SIZE - PERF_WIRE_CHECK_SIZE;
    if (frame[0] == PERF_WIRE_MARKER && at == PERF_COMMAND_FRAME && body[0] == PERF_COMMAND_VERSION &&
        perf_crc(body, checked) == perf_little_endian(body + checked, PERF_WIRE_CHECK_SIZE) && body[1] < PERF_CORES &&
        perf_cores[body[1]].hertz != 0) {
        perf_mailbox *const mailbox = &perf_mailboxes[body[1]];
        mailbox->key = perf_little_endian(body + 3, 2);
        mailbox->value = perf_little_endian(body + 5, 4);
        PERF_SHARE_WITH_CORES();
        mailbox->command = body[2];
        perf_last_mailbox = mailbox;
    }
    frame[0] = 0;
}

static void perf_run_command(perf_core *core)
{
    perf_mailbox *const mailbox = &perf_mailboxes[PERF_THIS_CORE];
    const uint32_t command = mailbox->command;
    if (command == 0) {
        return;
    }
    PERF_SHARE_WITH_CORES();
    perf_counter *const counter = mailbox->key < core->counter_count ? &core->counters[mailbox->key] : NULL;
    if (command == PERF_COMMAND_RESET && (counter != NULL || mailbox->key == PERF_COMMAND_EVERY_KEY)) {
        perf_reset(core, counter);
    } else if (command == PERF_COMMAND_ENABLE && counter != NULL) {
        perf_set_enabled(counter, mailbox->value != 0);
    } else if (command == PERF_COMMAND_BUDGET && counter != NULL) {
        perf_set_budget(core, counter, mailbox->value);
    }
    PERF_SHARE_WITH_CORES();
    mailbox->command = 0;
    /* The reports are the answer. */
    core->round.due = true;
}

static void perf_take_commands(perf_core *core)
{
    core->health.status[PERF_STATUS_FLAGS] |= PERF_FLAG_COMMANDS;
    perf_run_command(core);
    for (unsigned count = 0; core == perf_reading_core && count < PERF_BYTES_PER_POLL; count++) {
        uint8_t byte;
        if ((perf_last_mailbox != NULL && perf_last_mailbox->command != 0) || perf_reader(&byte, 1) != 1) {
            return;
        }
        if (byte == 0) {
            perf_post_command();
            perf_run_command(core);
            continue;
        }
        for (volatile uint8_t *at = perf_last_bytes; at != perf_last_bytes + PERF_COMMAND_FRAME - 1; at++) {
            at[0] = at[1];
        }
        perf_last_bytes[PERF_COMMAND_FRAME - 1] = byte;
    }
}

void PERF_SetReader(PERF_Reader reader)
{
    PERF_HOLD_THREADS();
    perf_reader = reader;
    perf_reading_core = reader != NULL ? perf_this_core() : NULL;
    for (unsigned index = 0; index < PERF_CORES; index++) {
        perf_cores[index].take_commands = reader != NULL ? perf_take_commands : NULL;
    }
    PERF_RELEASE_THREADS();
}

#endif
