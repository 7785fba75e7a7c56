#include "journal.h"
#include "console.h"
#include "crc.h"
#include "workload.h"

#include <perf_probe.h>

#include <string.h>

#define PAGE_ENTRIES (256u * DEMO_JOURNAL_COPIES)
#define ERASED 0xFFFFu

static uint16_t pending[PAGE_ENTRIES];
static uint16_t flash_page[PAGE_ENTRIES];
static size_t pending_count;
static unsigned pages_written;

bool journal_erase(void)
{
    memset(flash_page, 0xFF, sizeof flash_page);
    const volatile uint16_t *cells = flash_page;
    for (size_t index = 0; index < PAGE_ENTRIES; index++) {
        if (cells[index] != ERASED) {
            return false;
        }
    }
    return true;
}

static bool write_page(void)
{
    PERF_START("storage/flash_write");
    const uint16_t checksum = crc16(pending, sizeof pending);
    const bool erased = journal_erase();
    for (size_t index = 0; index < PAGE_ENTRIES; index++) {
        flash_page[index] &= pending[index];
    }
    const bool verified = erased && crc16(flash_page, sizeof flash_page) == checksum;
    PERF_STOP("storage/flash_write");
    return verified;
}

void journal_add(int32_t speed_rpm)
{
    for (unsigned copy = 0; copy < DEMO_JOURNAL_COPIES; copy++) {
        pending[pending_count++] = (uint16_t)speed_rpm;
    }
    if (pending_count == PAGE_ENTRIES) {
        pending_count = 0;
        const bool verified = write_page();
        console_printf("journal: page %u %s\n", ++pages_written, verified ? "written and verified" : "is damaged");
    }
}
