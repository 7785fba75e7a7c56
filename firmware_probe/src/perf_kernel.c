/* Creates the kernel's tasks and objects, and reports them in each round. */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_KERNEL_EVENTS

#include "perf_kernel.h"
#include "perf_report.h"

enum {
    PERF_KERNEL_TASK_SIZE = 3 + 2 * 3 + 2 * 5 + 4 * 10,
    PERF_KERNEL_OBJECT_SIZE = 2 + PERF_OBJECT_NAME_SIZE + 6 * 5 + 3 + 3 * 10,
    PERF_WORK_OF_KERNEL_RECORD = 5,
    PERF_OBJECT_REFRESH_ROUNDS = 4
};

/* The ticks from `from` to the core's latest time. Call masked. */
static uint64_t perf_age(const perf_core *core, uint64_t from)
{
    return core->time > from ? core->time - from : 0;
}

/* How long a task has waited. It must not widen the bottom slot, as that would stand for the whole stack. Call masked.
 */
static uint64_t perf_waited(const perf_core *core, const perf_slot *bottom)
{
    if ((bottom->tag & PERF_SLOT_WIDE) != 0) {
        const uint64_t ticks = perf_slot_elapsed(bottom, core->time);
        return ticks < PERF_LONGEST - PERF_QUARTER ? ticks : 0;
    }
    const uint32_t ticks = core->reading - bottom->start;
    return ticks < 3 * PERF_QUARTER ? ticks : 0;
}

/* The times include the wait that is going on. */
PERF_OUT_OF_LINE static void perf_put_kernel_task(perf_core *core, perf_task task)
{
    const perf_kernel_task *const state = &perf_kernel.tasks[task - 1];
    uint8_t *at = state->described
                      ? perf_begin_record(core, PERF_RECORD_KERNEL_TASK, perf_task_id(task) - 1u, PERF_KERNEL_TASK_SIZE)
                      : NULL;
    if (at == NULL) {
        return;
    }
    const perf_task_state *const spans = &perf_tasks[task - 1];
    const uint32_t mask = perf_port_mask();
    const uint8_t blocked_kind = perf_blocked_kind(state);
    const uint8_t phase = spans->waiting.deleted               ? PERF_PHASE_DELETED
                          : spans == perf_schedules[0].running ? PERF_PHASE_RUNNING
                          : blocked_kind != 0                  ? PERF_PHASE_BLOCKED
                                                               : PERF_PHASE_READY;
    const uint8_t object = state->object;
    uint64_t waited = perf_waited(core, spans->spans);
    const perf_ready_time ready = perf_kernel.ready_times[task - 1];
    const uint64_t blocked = state->blocked;
    perf_port_unmask(mask);

    waited = phase == PERF_PHASE_READY || phase == PERF_PHASE_BLOCKED ? waited : 0;
    *at++ = phase;
    *at++ = (uint8_t)(phase == PERF_PHASE_BLOCKED ? blocked_kind - PERF_KERNEL_BLOCKED : 0);
    at = perf_put_word(at, phase == PERF_PHASE_BLOCKED && object <= PERF_MAX_OBJECTS ? object : 0);
    at = perf_put_number(at, waited);
    at = perf_put_word(perf_put_word(at, state->priority), state->base_priority);
    at = perf_put_word(perf_put_word(at, state->stack_bytes), state->inheritances);
    const uint64_t ready_now = phase == PERF_PHASE_READY ? waited : 0;
    const uint64_t longest = perf_join(ready.longest, ready.longest_high);
    at = perf_put_number(at, perf_join(ready.sum, ready.sum_high) + ready_now);
    at = perf_put_number(at, longest > ready_now ? longest : ready_now);
    perf_end_record(core, perf_put_number(at, blocked + waited - ready_now));
    core->round.work = (uint8_t)(core->round.work + PERF_WORK_OF_KERNEL_RECORD);
}

/* With the waits that are going on. */
static uint64_t perf_longest_wait(const perf_core *core, perf_object object)
{
    uint32_t mask = perf_port_mask();
    uint64_t longest = perf_kernel.objects[object - 1].wait_max;
    perf_port_unmask(mask);
    for (unsigned index = 0; index < perf_task_count; index++) {
        const perf_kernel_task *const task = &perf_kernel.tasks[index];
        if (task->awaited == object && !perf_tasks[index].waiting.deleted) {
            mask = perf_port_mask();
            const uint64_t waited = task->awaited == object ? perf_age(core, task->awaited_from) : 0;
            perf_port_unmask(mask);
            longest = waited > longest ? waited : longest;
        }
    }
    return longest;
}

/* An object whose counts have not changed is sent in every fourth round. */
PERF_OUT_OF_LINE static void perf_put_object(perf_core *core, perf_object object)
{
    perf_kernel_object *const state = &perf_kernel.objects[object - 1];
    const uint32_t counts = state->uses + state->contended + state->failures;
    const bool refresh = core->round.everything || (core->round.number + object) % PERF_OBJECT_REFRESH_ROUNDS == 0;
    if (!state->ever_existed || !(refresh || state->due || counts != state->reported)) {
        return;
    }
    uint8_t *at = perf_begin_record(core, PERF_RECORD_KERNEL_OBJECT, object, PERF_KERNEL_OBJECT_SIZE);
    if (at == NULL) {
        return;
    }
    const uint32_t mask = perf_port_mask();
    const perf_task holder = state->holder;
    const uint64_t held = holder != 0 ? perf_age(core, state->taken_at) : 0;
    const uint64_t hold_max = state->hold_max;
    /* A give changes no count. */
    state->due = holder != 0;
    state->reported = counts;
    perf_port_unmask(mask);

    *at++ = state->kind;
    *at++ = state->is_lock;
    const unsigned length = perf_name_length(state->name);
    *at++ = (uint8_t)length;
    perf_copy(at, state->name, length);
    at = perf_put_word(perf_put_word(at + length, state->capacity), state->peak);
    at = perf_put_word(perf_put_word(at, state->uses), state->contended);
    at = perf_put_word(perf_put_word(at, state->failures), state->inversions);
    at = perf_put_number(perf_put_number(perf_put_word(at, perf_task_id(holder)), held), hold_max);
    perf_end_record(core, perf_put_number(at, perf_longest_wait(core, object)));
    core->round.work = (uint8_t)(core->round.work + PERF_WORK_OF_KERNEL_RECORD);
}

/* The objects come first, because the tasks refer to them. */
static bool perf_put_kernel_item(perf_core *core, unsigned item)
{
    if (item > PERF_MAX_OBJECTS + perf_task_count || !perf_is_scheduling()) {
        return false;
    }
    if (item > PERF_MAX_OBJECTS) {
        perf_put_kernel_task(core, item - PERF_MAX_OBJECTS);
    } else if (item != 0) {
        perf_put_object(core, item);
    } else if (perf_kernel.refused_objects != 0) {
        const uint32_t refused = perf_kernel.refused_objects;
        perf_put_record(core, PERF_RECORD_REFUSED_OBJECTS, &refused, 1);
    }
    return true;
}

static void perf_restart_kernel(perf_core *core)
{
    for (unsigned index = 0; index < perf_task_count; index++) {
        perf_kernel_task *const task = &perf_kernel.tasks[index];
        perf_settle_wait(index + 1);
        task->inheritances = 0;
        task->blocked = 0;
        task->awaited_from = core->origin;
    }
    perf_clear(perf_kernel.ready_times, sizeof perf_kernel.ready_times);
    for (perf_kernel_object *object = perf_kernel.objects; object != perf_kernel.objects + PERF_MAX_OBJECTS; object++) {
        perf_clear(&object->peak, sizeof *object - offsetof(perf_kernel_object, peak));
        object->taken_at = core->origin;
    }
}

static const perf_part_calls perf_kernel_calls = {perf_put_kernel_item, NULL, perf_restart_kernel};

void perf_task_describe(perf_task task, unsigned priority, uint32_t stack_bytes)
{
    if (task - 1 >= perf_task_count || PERF_THIS_CORE != 0 || PERF_THREADS) {
        return;
    }
    perf_add_task_part(&perf_cores[0]);
    const uint32_t mask = perf_port_mask();
    perf_schedule *const schedule = &perf_schedules[0];
    if (schedule->ready_times == NULL) {
        /* Just after the tasks' part, so that the host has their names first. */
        perf_kernel.part.calls = &perf_kernel_calls;
        perf_kernel.part.next = schedule->part.next;
        schedule->part.next = &perf_kernel.part;
        schedule->ready_times = perf_kernel.ready_times;
    }
    perf_kernel_task *const state = &perf_kernel.tasks[task - 1];
    state->awaited = 0;
    state->described = true;
    state->priority = (uint16_t)priority;
    state->base_priority = (uint16_t)priority;
    state->stack_bytes = stack_bytes;
    perf_port_unmask(mask);
    /* A task that is made again was suspended when it was deleted. */
    perf_task_wake(task);
}

static bool perf_object_is_named(const perf_kernel_object *object, const char *name)
{
    unsigned at = 0;
    while (object->name[at] != '\0' && object->name[at] == name[at]) {
        at++;
    }
    return object->name[at] == name[at] || at == PERF_OBJECT_NAME_SIZE - 1;
}

/* Takes the place of a deleted object of this kind and name, or with a null name a place that was never used. */
static perf_object perf_claim_object(unsigned kind, const char *name, uint32_t capacity)
{
    for (perf_object number = 1; number <= PERF_MAX_OBJECTS; number++) {
        perf_kernel_object *const object = &perf_kernel.objects[number - 1];
        if (object->exists || (name != NULL && !perf_object_is_named(object, name))) {
            continue;
        }
        const uint32_t mask = perf_port_mask();
        const bool claimed =
            !object->exists && (name != NULL ? object->ever_existed && object->kind == kind : !object->ever_existed);
        if (claimed) {
            perf_cores[0].round.due = perf_cores[0].round.due || !object->ever_existed;
            object->exists = true;
            object->ever_existed = true;
            object->due = true;
            object->kind = (uint8_t)kind;
            object->is_lock = object->is_lock || kind == PERF_MUTEX;
            object->exclusive = capacity == 1;
            object->capacity = capacity;
        }
        perf_port_unmask(mask);
        if (claimed) {
            return number;
        }
    }
    return 0;
}

perf_object perf_object_create(perf_object_kind kind, uint32_t capacity)
{
    perf_object object = perf_claim_object(kind, "", capacity);
    object = object != 0 ? object : perf_claim_object(kind, NULL, capacity);
    const uint32_t mask = perf_port_mask();
    perf_count_events(&perf_kernel.refused_objects, object == 0);
    perf_port_unmask(mask);
    return object;
}

perf_object perf_object_name(perf_object object, const char *name)
{
    if (object - 1 >= PERF_MAX_OBJECTS || name == NULL) {
        return object;
    }
    perf_kernel_object *const state = &perf_kernel.objects[object - 1];
    const perf_object earlier = state->taker == 0 ? perf_claim_object(state->kind, name, state->capacity) : 0;
    if (earlier != 0) {
        perf_object_delete(object);
        return earlier;
    }
    const unsigned whole = perf_name_length(name);
    const unsigned length = whole < PERF_OBJECT_NAME_SIZE ? whole : PERF_OBJECT_NAME_SIZE - 1u;
    /* The first letter comes last, so that a report never holds a part of the name. */
    state->name[0] = '\0';
    if (length != 0) {
        perf_copy(state->name + 1, name + 1, length - 1);
        state->name[length] = '\0';
        PERF_COMPILER_BARRIER();
        state->name[0] = name[0];
    }
    state->due = true;
    return object;
}

void perf_object_delete(perf_object object)
{
    if (object - 1 < PERF_MAX_OBJECTS) {
        perf_lock_give(object, true);
        perf_kernel.objects[object - 1].exists = false;
    }
}

#endif
