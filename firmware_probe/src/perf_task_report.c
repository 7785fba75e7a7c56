/* What the reports say of tasks and of the heap, and how a kernel refreshes that before each round. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_report.h"
#include "perf_task.h"

enum { PERF_ITEMS_PER_TASK = 4 + PERF_MAX_TASK_DEPTH, PERF_REFRESHES_PER_ROUND = 16 };

static void (*perf_refresh)(void);
static uint8_t perf_refreshes; /* In this round. */
static bool perf_refresh_goes_on;
uint32_t perf_heap[3];
bool perf_heap_known;

void perf_task_set_stack_free(perf_task task, uint32_t bytes)
{
    if (task - 1 < perf_task_count) {
        perf_tasks[task - 1].stack_free = bytes + 1;
    }
}

void perf_task_set_refresh(void (*refresh)(void))
{
    perf_refresh = refresh;
}

void perf_task_refresh_again(void)
{
    perf_refresh_goes_on = ++perf_refreshes < PERF_REFRESHES_PER_ROUND;
}

PERF_OUT_OF_LINE static void perf_put_heap(perf_core *core)
{
    const uint32_t mask = perf_port_mask();
    const uint32_t numbers[3] = {perf_heap[0], perf_heap[1], perf_heap[2]};
    perf_port_unmask(mask);
    if (perf_heap_known) {
        perf_put_record(core, PERF_RECORD_HEAP, numbers, 3);
    }
}

/* Puts the span at `depth` of a task or main loop that waits for this core. Returns false if there is none. */
PERF_OUT_OF_LINE static bool perf_put_waiting_span(perf_core *core, perf_task task, unsigned depth)
{
    const perf_waiting *const waiting = perf_waiting_of(task);
    perf_slot *const slot = perf_bottom_of(task) + 1 + depth;
    const uint32_t mask = perf_port_mask();
    bool open = perf_running_number() != task && !waiting->deleted && waiting->top != NULL && slot <= waiting->top;
#if PERF_CORES > 1
    open = open && waiting->left.core == PERF_THIS_CORE;
#endif
    if (open) {
        perf_put_slot(core, slot, (perf_id)slot->tag, (uint32_t)perf_task_id(task) << PERF_OPEN_CONTEXT_SHIFT | depth,
                      mask);
    } else {
        perf_port_unmask(mask);
    }
    return open;
}

PERF_OUT_OF_LINE static void perf_put_task_state(perf_core *core, perf_task task, bool turn)
{
    const perf_task_state *const state = &perf_tasks[task - 1];
    if (!turn) {
        const uint32_t numbers[3] = {perf_task_id(task) - 1u, !state->waiting.busy, state->stack_free};
        perf_put_record(core, PERF_RECORD_TASK_STATE, numbers, 3);
        return;
    }
    const uint32_t mask = perf_port_mask();
    if (perf_running_number() == task) {
        perf_put_slot(core, perf_tasks[task - 1].spans, perf_task_id(task),
                      (uint32_t)perf_task_id(task) << PERF_OPEN_CONTEXT_SHIFT, mask);
    } else {
        perf_port_unmask(mask);
    }
}

/* First the refresh, the heap and the main loop's open spans. Then for each task its name, report and state, its turn
 * if it runs, and its open spans if it waits. */
bool perf_put_task_item(perf_core *core, unsigned item)
{
    perf_schedule *const schedule = &perf_schedules[PERF_THIS_CORE];
    const unsigned first_of_tasks = 2 + PERF_MAX_DEPTH;
    if (item == 0 && core == &perf_cores[0] && perf_refresh != NULL) {
        /* It may take long, so it gets a poll to itself. */
        core->frame_full = true;
        if (perf_frame(core)[0] == 0) {
            perf_refresh_goes_on = false;
            perf_refresh();
            if (!perf_refresh_goes_on) {
                perf_refreshes = 0;
                core->round.item++;
            }
        }
    } else if (item == 1 && core == &perf_cores[0]) {
        perf_put_heap(core);
    } else if (item >= 2 && item < first_of_tasks && !perf_put_waiting_span(core, 0, item - 2)) {
        core->round.item = first_of_tasks - 1;
    }
    if (item < first_of_tasks) {
        return true;
    }
    const perf_task task = (item - first_of_tasks) / PERF_ITEMS_PER_TASK + 1;
    const unsigned part = (item - first_of_tasks) % PERF_ITEMS_PER_TASK;
    if (task > perf_task_count || schedule->main_loop.top == NULL) {
        return false;
    }
    perf_timing *const timing = &perf_tasks[task - 1].timings[PERF_THIS_CORE];
    if (part == 0) {
        perf_put_text_record(core, PERF_RECORD_NAME, timing->id - 1u, PERF_KIND_TASK, perf_tasks[task - 1].name,
                             perf_name_length(perf_tasks[task - 1].name));
    } else if (part == 1) {
        return perf_put_report(core, timing);
    } else if (part < 4) {
        perf_put_task_state(core, task, part == 3);
    } else if (!perf_put_waiting_span(core, task, part - 4)) {
        core->round.item = item + (PERF_ITEMS_PER_TASK - 1 - part);
    }
    return true;
}

#endif
