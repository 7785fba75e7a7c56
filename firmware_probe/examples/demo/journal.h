/* A record of the motor's speed, saved a page at a time. RAM stands in for the flash. */
#ifndef DEMO_JOURNAL_H
#define DEMO_JOURNAL_H

#include <stdbool.h>
#include <stdint.h>

/* Erases the page, and says whether it then reads as erased. */
bool journal_erase(void);

/* Every 256th call writes a page, which holds up its caller for several milliseconds. */
void journal_add(int32_t speed_rpm);

#endif
