/* Tasks as contexts. A task's name and open spans are common to all cores, and its figures are each core's own.
 *
 * The start of a stack's bottom slot is that of the task's turn while it runs, and of its wait while it waits. With
 * several cores a task is widened as it leaves, and nothing touches it until it runs again, so they need no lock. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_record.h"
#include "perf_report.h"
#include "perf_task.h"

/* The time spent in interrupts during the present turn. Call masked. */
static uint64_t perf_interrupt_ticks(const perf_core *core)
{
    const perf_interrupts *const interrupts = core->processor.interrupts;
    return perf_join(core->processor.interrupt_ticks, interrupts != NULL ? interrupts->ticks_high : 0);
}

static void perf_clear_interrupt_ticks(perf_core *core)
{
    core->processor.interrupt_ticks = 0;
    if (core->processor.interrupts != NULL) {
        core->processor.interrupts->ticks_high = 0;
    }
}

/* The ticks from a slot's start to `time`. It widens the slot. Call masked. */
static uint64_t perf_ticks_since(const perf_core *core, perf_slot *slot, uint64_t time)
{
    perf_widen_slot(core, slot, 0);
    return perf_slot_elapsed(slot, time);
}

/* With several cores, a counter's `open` covers only the spans of the task that runs. */
static void perf_count_open(perf_core *core, const perf_slot *top, bool open)
{
    for (; !perf_is_bottom(top); top--) {
        perf_counter *const counter = &core->counters[(perf_id)top->tag - 1];
        counter->open = (perf_open_count)(open ? counter->open + 1 : counter->open - 1);
    }
}

/* The spans that a deleted task leaves open must not become the parents of its successor's. */
static void perf_drop_open_spans(perf_task_state *task)
{
    const uint32_t mask = perf_port_mask();
    if (PERF_CORES == 1 && task->waiting.top != NULL) {
        perf_count_open(perf_this_core(), task->waiting.top, false);
    }
    task->waiting.top = task->spans;
    perf_port_unmask(mask);
}

static bool perf_is_named(const perf_task_state *task, const char *name)
{
    unsigned at = 0;
    while (task->name[at] != '\0' && task->name[at] == name[at]) {
        at++;
    }
    return task->name[at] == name[at] || at == PERF_TASK_NAME_SIZE - 1;
}

static unsigned perf_copy_task_name(char *copy, unsigned capacity, const char *name)
{
    const unsigned whole = perf_name_length(name);
    const unsigned length = whole < capacity ? whole : capacity;
    perf_copy(copy, name, length);
    return length;
}

/* Notes that a turn or a wait starts at `time`, which is not long ago. Call masked. */
static void perf_start_bottom(const perf_core *core, perf_slot *bottom, uint64_t time)
{
    bottom->tag = 0;
#if PERF_FAST_PATH
    bottom->start = core->reading - (uint32_t)(core->time - time);
#else
    perf_set_wide_start(bottom, time);
    (void)core;
#endif
}

/* A new task's wait starts now, or with the first switch. Until then it is wide, and so off the fast path. */
static void perf_start_first_wait(perf_task_state *task)
{
    perf_core *const core = perf_this_core();
    const uint32_t mask = perf_port_mask();
    task->spans->tag = PERF_SLOT_WIDE;
    if (perf_is_scheduling()) {
        perf_start_bottom(core, task->spans, perf_advance_clock(core, perf_read_clock()));
        if (PERF_CORES > 1) {
            perf_widen_slot(core, task->spans, 0);
        }
        /* Its name goes out with the reports. */
        core->round.due = true;
    }
    perf_port_unmask(mask);
}

static const char *perf_look_at_task(unsigned task, const perf_slot **top)
{
    if (task > perf_task_count) {
        return NULL;
    }
    const perf_waiting *const waiting = perf_waiting_of(task);
    *top = PERF_CORES == 1 && task != perf_running_number() && !waiting->deleted ? waiting->top : NULL;
    (void)waiting;
    return task != 0 ? perf_tasks[task - 1].name : "";
}

perf_task perf_task_create(const char *name, bool idle)
{
    static char refused_name[16];
    name = name != NULL ? name : "";
    const unsigned count = perf_task_count;
    unsigned index = 0;
    while (index < count && !(perf_tasks[index].waiting.deleted && perf_is_named(&perf_tasks[index], name))) {
        index++;
    }
    if (index == PERF_MAX_TASKS) {
        perf_note_fault(perf_this_core(), PERF_FAULT_TOO_MANY_COUNTERS, refused_name,
                        perf_copy_task_name(refused_name, sizeof refused_name, name));
        return 0;
    }
    perf_task_state *const task = &perf_tasks[index];
    (void)perf_copy_task_name(task->name, sizeof task->name - 1, name);
    perf_drop_open_spans(task);
    task->waiting.busy = !idle;
    perf_task_viewer = perf_look_at_task;
    perf_start_first_wait(task);
    perf_tasks[index].waiting.deleted = false;
    for (unsigned core = 0; core < PERF_CORES && index == count; core++) {
        perf_clear_figures(&task->timings[core], perf_task_id(index + 1));
    }
#if PERF_CORES > 1 && !PERF_THREADS
    perf_has_tasks = true;
#endif
    PERF_MEMORY_BARRIER();
    perf_task_count = index == count ? count + 1 : count;
    return index + 1;
}

void perf_task_delete(perf_task task)
{
    if (task - 1 < perf_task_count) {
        perf_tasks[task - 1].waiting.deleted = true;
        if (PERF_CORES == 1 && perf_running_number() != task) {
            perf_drop_open_spans(&perf_tasks[task - 1]);
        }
    }
}

void perf_task_set_idle(perf_task task)
{
    if (task - 1 < perf_task_count) {
        perf_tasks[task - 1].waiting.busy = false;
    }
}

static void perf_restart_tasks(perf_core *core)
{
    perf_start_bottom(core, perf_bottom_of(perf_running_number()), core->origin);
    perf_clear_interrupt_ticks(core);
    for (unsigned index = 0; index < perf_task_count; index++) {
        perf_clear_figures(&perf_tasks[index].timings[PERF_THIS_CORE], perf_task_id(index + 1));
    }
}

static const perf_part_calls perf_task_calls = {perf_put_task_item, NULL, perf_restart_tasks};

void perf_add_task_part(perf_core *core)
{
    perf_add_part(core, &perf_schedules[PERF_THIS_CORE].part, &perf_task_calls);
}

#if PERF_KERNEL_EVENTS
/* A wait can seem to end before it began: if the clock went back, or if the switch counts from the entry of the
 * interrupt that woke the task. */
PERF_INLINE uint64_t perf_plausible(uint64_t ticks)
{
    return ticks < PERF_LONGEST - PERF_QUARTER ? ticks : 0;
}

uint64_t perf_restart_wait(perf_core *core, perf_task task)
{
    perf_task_state *const state = &perf_tasks[task - 1];
    const uint32_t mask = perf_port_mask();
    const uint64_t now = perf_advance_clock(core, perf_read_clock());
    perf_port_pause(mask);
    const perf_ticks away = perf_ticks_since(core, state->spans, now);
    perf_port_pause(mask);
    perf_start_bottom(core, state->spans, now);
    perf_add_to_slot(state->waiting.top, &away, &away);
    if (PERF_CORES > 1) {
        perf_widen_slot(core, state->spans, 0);
    }
    perf_port_unmask(mask);
    return perf_plausible(away);
}

void perf_add_ready_time(perf_ready_time *ready, uint64_t ticks)
{
    ticks = perf_plausible(ticks);
    if (ticks > perf_join(ready->longest, ready->longest_high)) {
        ready->longest = (uint32_t)ticks;
        ready->longest_high = (perf_high)(ticks >> 32);
    }
    ticks += perf_join(ready->sum, ready->sum_high);
    ready->sum = (uint32_t)ticks;
    ready->sum_high = (perf_high)(ticks >> 32);
}
#endif

#if PERF_FAST_PATH && PERF_CORES == 1
/* A stack is widened from the top, so one with a wide bottom needs nothing more. A task that has come to run meanwhile
 * has widened spans that it no longer has, which does no harm. */
static void perf_widen_waiting(perf_core *core, uint32_t step)
{
    for (perf_task task = 0; task <= perf_task_count; task++) {
        if (task != perf_running_number() && perf_bottom_of(task)->tag == 0) {
            perf_widen_stack(core, perf_waiting_of(task)->top, step);
        }
    }
}
#endif

#if PERF_CORES > 1
/* Gives the spans that come from another core this core's counters and times. If there is no room for a counter, that
 * span and those inside it are lost. */
static void perf_adopt_spans(perf_core *core, perf_waiting *waiting, perf_slot *bottom, const perf_instant *now)
{
    bool doubtful = false;
    const perf_core *const from = &perf_cores[waiting->left.core];
    const uint64_t shift = now->time - perf_ticks_between(&waiting->left, now, &doubtful) - waiting->left.time;
    for (perf_slot *slot = bottom; slot <= waiting->top; slot++) {
        const uint64_t start = waiting->left.time - perf_ticks_since(core, slot, waiting->left.time);
        slot->start = (uint32_t)(start + shift);
        slot->start_high = (perf_high)((start + shift) >> 32);
        const perf_id id = (perf_id)slot->tag;
        if (id != 0) {
            const perf_counter *const counter = perf_find_same(core, &from->counters[id - 1]);
            if (counter == NULL) {
                waiting->top = slot - 1;
                return;
            }
            slot->tag = (perf_slot_tag)(slot->tag - id + counter->timing.id);
            slot->tag |= doubtful || start < from->trusted_at ? PERF_SLOT_DOUBTFUL : 0;
        }
    }
}
#endif

/* The first switch on a core. The first of all also starts the wait of every task. */
PERF_OUT_OF_LINE static void perf_start_scheduling(perf_core *core)
{
    perf_schedules[PERF_THIS_CORE].main_loop.top = core->spans;
    core->round.due = true;
    bool first = true;
    for (unsigned other = 0; other < PERF_CORES; other++) {
        first = first && (other == PERF_THIS_CORE || perf_schedules[other].main_loop.top == NULL);
    }
    for (unsigned index = 0; first && index < perf_task_count; index++) {
        perf_start_first_wait(&perf_tasks[index]);
    }
}

/* Only interrupts can come between its masked parts, because the kernel keeps two switches from overlapping. */
PERF_OUT_OF_LINE static void perf_switch_slowly(perf_task task)
{
    perf_core *const core = perf_this_core();
    perf_schedule *const schedule = &perf_schedules[PERF_THIS_CORE];
    const perf_task previous = perf_running_number();
    if (task == previous || task > perf_task_count || core->hertz == 0 || PERF_THREADS) {
        return;
    }
    perf_waiting *const next = perf_waiting_of(task);
    perf_waiting *const last = perf_waiting_of(previous);
    perf_slot *const next_bottom = perf_bottom_of(task);
    perf_slot *const last_bottom = perf_bottom_of(previous);
    perf_stack *const stack = perf_thread_stack(&core->processor);
    perf_add_task_part(core);
    if (schedule->main_loop.top == NULL) {
        perf_start_scheduling(core);
    }
#if PERF_CORES > 1
    if (next->top != next_bottom && next->left.core != PERF_THIS_CORE) {
        perf_instant now;
        perf_take_instant(core, &now);
        perf_adopt_spans(core, next, next_bottom, &now);
    }
#endif
    last->top = stack->top;
    perf_task_state *running = task != 0 ? &perf_tasks[task - 1] : NULL;
    PERF_KEEP(running);

    const uint32_t mask = perf_port_mask();
#if PERF_FAST_PATH && PERF_CORES == 1
    core->widen_others = perf_widen_waiting;
#endif
    perf_ended_span turn;
    turn.end = perf_advance_clock(core, perf_read_clock());
    /* NOLINTNEXTLINE(bugprone-branch-clone): the two settings may be equal. */
    perf_make_stack(stack, next_bottom, task != 0 ? PERF_MAX_TASK_DEPTH : PERF_MAX_DEPTH, perf_task_id(task));
    stack->top = next->top;
    schedule->running = running;
    core->task_is_busy = next->busy;
    turn.preempted = perf_interrupt_ticks(core);
    perf_clear_interrupt_ticks(core);
#if PERF_CORES > 1
    last->left.time = core->time;
    last->left.reading = core->reading;
    last->left.core = (uint8_t)PERF_THIS_CORE;
    next->left.core = PERF_CORES;
    perf_count_open(core, last->top, false);
    perf_count_open(core, next->top, true);
#if PERF_FAST_PATH
    perf_widen_stack(core, last->top, 0);
#endif
#endif
    /* In an interrupt, the switch counts from its entry. The exit then charges it to the new task. */
    if (core->processor.nesting != 0) {
        turn.end -= perf_ticks_since(core, core->processor.interrupts->spans, turn.end);
    }
    perf_port_pause(mask);
    turn.elapsed = perf_ticks_since(core, last_bottom, turn.end);
    perf_port_pause(mask);
    perf_start_bottom(core, last_bottom, turn.end);
    if (PERF_CORES > 1) {
        perf_widen_slot(core, last_bottom, 0);
    }
    perf_port_pause(mask);
    const perf_ticks away = perf_ticks_since(core, next_bottom, turn.end);
    perf_port_pause(mask);
    perf_start_bottom(core, next_bottom, turn.end);
    perf_add_to_slot(next->top, &away, &away);
#if PERF_KERNEL_EVENTS
    if (schedule->ready_times != NULL && task != 0) {
        perf_port_pause(mask);
        perf_add_ready_time(&schedule->ready_times[task - 1], away);
    }
#endif
    perf_port_unmask(mask);

    if (previous != 0) {
        /* Only a clock that went back can make it so long. */
        turn.elapsed = turn.elapsed < PERF_LONGEST - PERF_QUARTER ? turn.elapsed : 0;
        turn.not_self = turn.elapsed;
        turn.tag = PERF_ENTRY_OWN_PLACE(perf_task_id(previous));
        perf_record_span(core, &perf_tasks[previous - 1].timings[PERF_THIS_CORE], &turn);
    }
}

void perf_task_switch(perf_task task)
{
#if PERF_FAST_PATH && PERF_CORES == 1 && !PERF_THREADS
    perf_core *const core = &perf_cores[0];
    perf_stack *const stack = &core->processor.running;
    perf_task_state *const last = perf_schedules[0].running;
    if (!PERF_RARELY(task - 1 >= perf_task_count || last == NULL)) {
        perf_task_state *next = &perf_tasks[task - 1];
        PERF_KEEP(next);
        if (next == last) {
            return;
        }
        perf_timing *const timing = last->timings;
        const uint32_t mask = perf_port_mask();
        const uint32_t now = perf_read_clock();
        const uint32_t elapsed = now - last->spans->start;
#if PERF_SPANS
        const unsigned capturing = core->after_spike;
#else
        const unsigned capturing = 0;
#endif
        if (!PERF_RARELY(elapsed >= timing->limit ||
                         (next->spans->tag | last->spans->tag | core->processor.nesting | capturing) != 0 ||
                         PERF_WRAPS_MISSED())) {
            perf_slot *const top = next->waiting.top;
            last->waiting.top = stack->top;
            last->spans->start = now;
            perf_make_stack(stack, next->spans, PERF_MAX_TASK_DEPTH, PERF_MAX_COUNTERS + task);
            stack->top = top;
            const uint32_t away = now - next->spans->start;
            perf_preempt_slot(top, away);
            next->spans->start = now;
            const uint32_t preempted = core->processor.interrupt_ticks;
            core->processor.interrupt_ticks = 0;
            core->task_is_busy = next->waiting.busy;
            perf_schedules[0].running = next;
            perf_port_pause(mask);
#if PERF_KERNEL_EVENTS
            perf_ready_time *ready = perf_schedules[0].ready_times;
            if (ready != NULL) {
                ready += task;
                PERF_KEEP(ready);
                ready--;
                const uint32_t longest = ready->longest;
                perf_add_low(&ready->sum, &ready->sum_high, away);
                if (PERF_RARELY(away > longest) && ready->longest_high == 0) {
                    ready->longest = away;
                }
            }
#endif
#if PERF_SPANS
            perf_push_span(core->ring, timing->id | PERF_ENTRY_FORM(PERF_FORM_OWN_CONTEXT),
                           timing->id | PERF_ENTRY_OWN_PLACE(timing->id), now, elapsed, preempted, preempted);
#endif
            if (preempted != 0) {
                perf_add_to_total(&timing->not_net, preempted);
            }
            perf_add_to_timing(timing, elapsed);
            perf_port_unmask(mask);
            return;
        }
        perf_port_unmask(mask);
    }
#endif
    perf_switch_slowly(task);
}

int PERF_GetTaskStats(PERF_TaskStats *stats, size_t capacity)
{
    unsigned count = 0;
    for (; count < perf_task_count && count < capacity; count++) {
        const uint32_t mask = perf_port_mask();
        perf_core *const core = perf_this_core();
        const perf_schedule *const schedule = &perf_schedules[PERF_THIS_CORE];
        if (schedule->main_loop.top == NULL) {
            perf_port_unmask(mask);
            break;
        }
        const uint64_t now = perf_now(core);
        uint64_t ticks = PERF_TOTAL(perf_tasks[count].timings[PERF_THIS_CORE].sum) -
                         PERF_TOTAL(perf_tasks[count].timings[PERF_THIS_CORE].not_net);
        if (perf_running_number() == count + 1) {
            ticks += perf_ticks_since(core, perf_tasks[count].spans, now) - perf_interrupt_ticks(core);
        }
        perf_port_unmask(mask);
        stats[count].name = perf_tasks[count].name;
        stats[count].run_ticks = ticks;
        stats[count].share_permille = now != core->origin ? (uint32_t)(ticks * 1000 / (now - core->origin)) : 0;
    }
    return (int)count;
}

#endif
