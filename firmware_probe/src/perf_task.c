/* Tasks as contexts. Their names are common to all cores. Their stacks of open spans and their figures are each
 * core's own, so a span must end on the core on which it began. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_rtos.h"
#include "perf_span.h"
#include "perf_stream.h"

enum { PERF_TASK_NAME_SIZE = 32, PERF_ITEMS_IN_TASK = 4 + PERF_MAX_TASK_DEPTH };

typedef struct {
    char name[PERF_TASK_NAME_SIZE];
    bool idle;
    bool deleted;
    uint32_t stack_free; /* In bytes, plus 1; 0 if unknown. */
} perf_task_facts;

typedef struct {
    perf_task running;
    uint64_t turn_began_at;
    uint64_t interrupt_ticks; /* When the turn began. */
    uint64_t left_at[1 + PERF_MAX_TASKS];
    perf_stack stacks[PERF_MAX_TASKS];
    perf_counter counters[PERF_MAX_TASKS];
    perf_open spans[PERF_MAX_TASKS][1 + PERF_MAX_TASK_DEPTH];
} perf_schedule;

static perf_task_facts perf_tasks[PERF_MAX_TASKS];
static volatile unsigned perf_task_count;
static perf_schedule perf_schedules[PERF_CORES];
static void (*perf_refresh)(void);
static uint32_t perf_heap[3];
static bool perf_heap_known;

static bool perf_is_named(const perf_task_facts *task, const char *name)
{
    unsigned at = 0;
    while (task->name[at] != '\0' && task->name[at] == name[at]) {
        at++;
    }
    return task->name[at] == name[at] || at == PERF_TASK_NAME_SIZE - 1;
}

perf_task perf_task_create(const char *name, bool idle)
{
    name = name != NULL ? name : "";
    const unsigned count = perf_task_count;
    unsigned index = 0;
    while (index < count && !(perf_tasks[index].deleted && perf_is_named(&perf_tasks[index], name))) {
        index++;
    }
    if (index == PERF_MAX_TASKS) {
        perf_note_fault_copying(perf_this_core(), PERF_FAULT_TOO_MANY_COUNTERS, name, perf_name_length(name));
        return 0;
    }
    perf_task_facts *const task = &perf_tasks[index];
    for (unsigned at = 0; at < PERF_TASK_NAME_SIZE - 1 && name[at] != '\0'; at++) {
        task->name[at] = name[at];
    }
    task->idle = idle;
    task->deleted = false;
    PERF_MEMORY_BARRIER();
    perf_task_count = index == count ? count + 1 : count;
    return index + 1;
}

static perf_task_facts *perf_facts_of(perf_task task)
{
    static perf_task_facts nobody;
    return task - 1 < perf_task_count ? &perf_tasks[task - 1] : &nobody;
}

void perf_task_delete(perf_task task)
{
    perf_facts_of(task)->deleted = true;
    /* The spans that it leaves open must not become the parents of its successor's. */
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): it is unused only with desktop threads. */
    perf_core *const core = perf_this_core();
    const uint32_t mask = perf_port_mask();
    if (!PERF_THREADS && task - 1 < core->task_count) {
        perf_stack *const parked = &perf_schedules[PERF_THIS_CORE].stacks[task - 1];
        perf_stack *const stack = core->flow.running.limit == parked->limit ? &core->flow.running : parked;
        for (; stack->top->counter != NULL; stack->top--) {
            stack->top->counter->open--;

            stack->top->foreign = 0;
        }
    }
    perf_port_unmask(mask);
}

void perf_task_set_idle(perf_task task)
{
    perf_facts_of(task)->idle = true;
}

void perf_task_set_stack_free(perf_task task, uint32_t bytes)
{
    perf_facts_of(task)->stack_free = bytes + 1;
}

void perf_task_set_refresh(void (*refresh)(void))
{
    perf_refresh = refresh;
}

static void perf_put_heap(void)
{
    if (perf_refresh != NULL) {
        perf_refresh();
    }
    const uint32_t mask = perf_port_mask();
    const uint32_t numbers[3] = {perf_heap[0], perf_heap[1], perf_heap[2]};
    perf_port_unmask(mask);
    if (perf_heap_known) {
        perf_put_record(PERF_RECORD_HEAP, numbers, 3);
    }
}

/* The heap, and then for each task its name, report and state, its turn if it runs, and its open spans. */
static bool perf_put_task_item(perf_core *core, unsigned item)
{
    if (item == 0) {
        if (core == &perf_cores[0]) {
            perf_put_heap();
        }
        return true;
    }
    const unsigned index = (item - 1) / PERF_ITEMS_IN_TASK;
    const unsigned part = (item - 1) % PERF_ITEMS_IN_TASK;
    if (index >= core->task_count) {
        return false;
    }
    perf_schedule *const schedule = &perf_schedules[PERF_THIS_CORE];
    const uint32_t key = PERF_MAX_COUNTERS + index;
    if (part == 0) {
        perf_put_name(&schedule->counters[index], key);
    } else if (part == 1) {
        perf_put_report(core, &schedule->counters[index], key);
    } else if (part == 2) {
        const uint32_t numbers[3] = {key, perf_tasks[index].idle, perf_tasks[index].stack_free};
        perf_put_record(PERF_RECORD_TASK_STATE, numbers, 3);
    } else if (part == 3) {
        const uint32_t mask = perf_port_mask();
        const bool runs = schedule->running == index + 1;
        const uint64_t since = schedule->turn_began_at;
        perf_port_unmask(mask);
        if (runs) {
            perf_put_open_span(core, &schedule->counters[index], (key + 1) << PERF_PLACE_CONTEXT_SHIFT, since);
        }
    } else {
        (void)perf_put_stack_item(core, &core->flow, &schedule->stacks[index], schedule->spans[index], part - 4);
    }
    return true;
}

void perf_heap_set(uint32_t used_bytes, uint32_t peak_bytes, uint32_t failures)
{
    const uint32_t mask = perf_port_mask();
    perf_heap[0] = used_bytes;
    perf_heap[1] = peak_bytes;
    perf_heap[2] = failures;
    perf_heap_known = true;
    if (!PERF_THREADS) {
        perf_cores[0].sections[PERF_SECTION_TASKS] = perf_put_task_item;
    }
    perf_port_unmask(mask);
}

/* Gives this core a stack and a counter for each task that is new to it, as all are after PERF_Init. */
static void perf_adopt_tasks(perf_core *core, perf_schedule *schedule)
{
    if (core->tasks == NULL) {
        schedule->running = 0;
        core->tasks = schedule->counters;
        core->sections[PERF_SECTION_TASKS] = perf_put_task_item;
    }
    for (unsigned index = core->task_count; index < perf_task_count; index++) {
        PERF_SHARE_WITH_CORES();
        perf_counter *const counter = &schedule->counters[index];
        counter->name = perf_tasks[index].name;
        counter->name_length = (uint8_t)perf_name_length(counter->name);
        counter->kind = PERF_KIND_TASK;
        perf_clear_figures(counter);
        perf_clear(schedule->spans[index], sizeof schedule->spans[index]);
        perf_make_stack(&schedule->stacks[index], schedule->spans[index], PERF_MAX_TASK_DEPTH,
                        PERF_MAX_COUNTERS + index + 1);
        PERF_COMPILER_BARRIER();
        core->task_count = index + 1;
        /* Its name goes out with the reports. */
        core->rest = 0;
    }
}

void perf_task_switch(perf_task task)
{
    perf_core *const core = perf_this_core();
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): it is unused only with desktop threads. */
    perf_flow *const flow = &core->flow;
    perf_schedule *const schedule = &perf_schedules[PERF_THIS_CORE];
    if (PERF_THREADS || flow->home == NULL) {
        return;
    }
    perf_adopt_tasks(core, schedule);
    const perf_task previous = schedule->running;
    if (task == previous || task > core->task_count) {
        return;
    }
    perf_stack *const next = task == 0 ? &flow->base : &schedule->stacks[task - 1];
    const uint64_t began_at = schedule->turn_began_at;
    const uint64_t ticks_before = schedule->interrupt_ticks;
    /* In an interrupt, the switch counts from its entry. The exit then charges it to the new task. */
    const bool in_interrupt = flow->interrupts != NULL && flow->interrupts->nesting != 0;
    const perf_open *const floor = in_interrupt ? flow->interrupts->spans : NULL;
    uint64_t now = in_interrupt ? perf_widen(core, floor->stamp, floor->start) : 0;

    const uint32_t mask = perf_port_mask();
    if (!in_interrupt) {
        const uint32_t reading = perf_port_clock();
        now = perf_widen_fresh(core, reading);
        flow->home->top = flow->running.top;
        flow->running.top = next->top;
        flow->running.limit = next->limit;
    }
    flow->home = next;
    perf_charge_foreign(next, now - schedule->left_at[task]);
    schedule->running = task;
    schedule->turn_began_at = now;
    const uint64_t ticks = flow->interrupts != NULL ? flow->interrupts->ticks : 0;
    perf_port_unmask(mask);

    schedule->interrupt_ticks = ticks;
    schedule->left_at[previous] = now;
    if (previous != 0) {
        const uint32_t place = (PERF_MAX_COUNTERS + previous) << PERF_PLACE_CONTEXT_SHIFT;
        const uint64_t elapsed = now - began_at;
        perf_entry turn = {&schedule->counters[previous - 1], place, 0, 0, elapsed, elapsed, ticks - ticks_before};
        perf_set_end(&turn, now);
        perf_record_span(core, &turn);
    }
}

int PERF_GetTaskStats(PERF_TaskStats *stats, size_t capacity)
{
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): it is unused only with desktop threads. */
    perf_core *const core = perf_this_core();
    const perf_schedule *const schedule = &perf_schedules[PERF_THIS_CORE];
    unsigned count = 0;
    for (; !PERF_THREADS && count < core->task_count && count < capacity; count++) {
        const perf_totals *const totals = &schedule->counters[count].totals;
        const uint32_t mask = perf_port_mask();
        const uint64_t now = perf_now(core);
        uint64_t ticks = totals->sum - totals->not_net;
        if (schedule->running == count + 1) {
            const uint64_t interrupted = core->flow.interrupts != NULL ? core->flow.interrupts->ticks : 0;
            ticks += now - schedule->turn_began_at - (interrupted - schedule->interrupt_ticks);
        }
        perf_port_unmask(mask);
        stats[count].name = perf_tasks[count].name;
        stats[count].run_ticks = ticks;
        stats[count].share_permille = now != core->origin ? (uint32_t)(ticks * 1000 / (now - core->origin)) : 0;
    }
    return (int)count;
}

#endif
