#include "can_bus.h"
#include "board.h"
#include "crc.h"
#include "noise.h"
#include "workload.h"

#include <perf_probe.h>

#define ANSWER_WORDS (2 * DEMO_WORKLOAD)
#define TABLE_WORDS (112 * DEMO_WORKLOAD)
#define FEWEST_ANSWERS_BETWEEN_TABLES 150
#define SPREAD_OF_ANSWERS_BETWEEN_TABLES 256

static uint32_t noise = 7;
static uint32_t mailbox[TABLE_WORDS];
static size_t mailbox_words;
static uint32_t answers_until_table = FEWEST_ANSWERS_BETWEEN_TABLES;
static volatile uint16_t last_checksum;

/* Checks the whole message in the handler. That is harmless for an answer, but every few seconds the supervisor sends a
 * parameter table, and then the control loop misses its deadline. */
static void can_interrupt(void)
{
    PERF_ISR_ENTER("comms/can_irq");
    for (size_t word = 1; word < mailbox_words; word++) {
        mailbox[word] = noise_next(&noise);
    }
    last_checksum = crc16(mailbox, mailbox_words * sizeof *mailbox);
    if (mailbox_words == TABLE_WORDS) {
        PERF_LOG("can: parameter table of %u bytes, checksum %04x", (unsigned)sizeof mailbox, (unsigned)last_checksum);
    }
    PERF_ISR_EXIT();
}

void can_send(uint16_t checksum)
{
    mailbox[0] = checksum;
    mailbox_words = ANSWER_WORDS;
    if (--answers_until_table == 0) {
        answers_until_table = FEWEST_ANSWERS_BETWEEN_TABLES + noise_next(&noise) % SPREAD_OF_ANSWERS_BETWEEN_TABLES;
        mailbox_words = TABLE_WORDS;
    }
    board_raise_interrupt(can_interrupt);
}
