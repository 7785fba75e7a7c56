#include "vibration.h"
#include "noise.h"
#include "workload.h"

#include <perf_probe.h>

#include <string.h>

static uint32_t noise = 3;
static int16_t readings[DEMO_READINGS];
static int16_t sorted[DEMO_READINGS];
static volatile uint32_t disagreements;

static void swap(int16_t *first, int16_t *second)
{
    const int16_t held = *first;
    *first = *second;
    *second = held;
}

static void bubble_sort(int16_t *values, int count)
{
    for (int unsorted = count; unsorted > 1; unsorted--) {
        for (int index = 1; index < unsorted; index++) {
            if (values[index - 1] > values[index]) {
                swap(&values[index - 1], &values[index]);
            }
        }
    }
}

static void quick_sort(int16_t *values, int count)
{
    while (count > 1) {
        const int16_t pivot = values[count - 1];
        int smaller = 0;
        for (int index = 0; index < count - 1; index++) {
            if (values[index] < pivot) {
                swap(&values[index], &values[smaller++]);
            }
        }
        swap(&values[smaller], &values[count - 1]);
        /* Recursing into the shorter part keeps the stack small. */
        const int larger = count - smaller - 1;
        if (smaller < larger) {
            quick_sort(values, smaller);
            values += smaller + 1;
            count = larger;
        } else {
            quick_sort(values + smaller + 1, larger);
            count = smaller;
        }
    }
}

void vibration_sort_slowly(void)
{
    for (int index = 0; index < DEMO_READINGS; index++) {
        readings[index] = (int16_t)(noise_next(&noise) >> 20);
    }
    memcpy(sorted, readings, sizeof sorted);
    PERF_START("sort/bubble");
    bubble_sort(sorted, DEMO_READINGS);
    PERF_STOP("sort/bubble");
}

void vibration_sort_quickly(void)
{
    PERF_START("sort/quick");
    quick_sort(readings, DEMO_READINGS);
    PERF_STOP("sort/quick");
    disagreements += readings[DEMO_READINGS / 2] != sorted[DEMO_READINGS / 2];
}

uint32_t vibration_disagreements(void)
{
    return disagreements;
}
