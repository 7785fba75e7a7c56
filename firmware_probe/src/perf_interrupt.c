/* Interrupts as contexts. Each gets a floor, which holds its time of entry, and then its own span, on a stack that all
 * of them share. Whatever interrupts this code leaves the nesting and the stack as it found them. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"

static perf_interrupts perf_core_interrupts[PERF_CORES];

static perf_interrupts *perf_interrupts_of(perf_flow *flow)
{
    if (PERF_RARELY(flow->interrupts == NULL)) {
        perf_interrupts *const interrupts = &perf_core_interrupts[PERF_THIS_CORE];
        /* What the boot before left. An interrupt that comes between finds the stack empty, and leaves it so. */
        perf_clear(interrupts->spans, sizeof interrupts->spans);
        const uint32_t mask = perf_port_mask();
        if (flow->interrupts == NULL) {
            interrupts->ticks = 0;
            interrupts->nesting = 0;
            interrupts->refused = 0;
            flow->interrupts = interrupts;
        }
        perf_port_unmask(mask);
    }
    return flow->interrupts;
}

static void perf_enter(perf_core *core, perf_counter *counter)
{
    perf_flow *const flow = perf_this_flow(core);
    perf_interrupts *const interrupts = perf_interrupts_of(flow);
    const unsigned nesting = interrupts->nesting;
    if (PERF_RARELY(nesting == PERF_MAX_NESTING)) {
        interrupts->refused++;
        perf_note_fault(core, PERF_FAULT_TOO_DEEP, counter);
        return;
    }
    perf_open *const floor = nesting == 0 ? interrupts->spans : flow->running.top + 1;
    /* An interrupt that is refused or disabled is still taken out of what it interrupts. */
    const uint32_t context = counter != &core->refused ? perf_key(core, counter) + 1 : 0;

    const uint32_t mask = perf_port_mask();
    perf_stack *const parked = nesting == 0 ? flow->home : &interrupts->levels[nesting].interrupted;
    parked->top = flow->running.top;
    parked->limit = flow->running.limit;
    interrupts->nesting = nesting + 1;
    interrupts->levels[nesting].floor = floor;
    interrupts->levels[nesting].counter = counter;
    floor->counter = NULL;
    /* Each further level keeps room for its floor and its own span. */
    perf_make_stack(&flow->running, floor, 0, context);
    flow->running.limit = &interrupts->spans[PERF_MAX_DEPTH + 2 * nesting + 1];
    floor->start = perf_push(core, &flow->running, counter)->start;
    floor->stamp = core->stamp;
    if (PERF_RARELY(counter->open >= PERF_OPEN_DISABLED)) {
        flow->running.top = floor;
    } else {
        counter->open++;
    }
    perf_port_unmask(mask);
}

void perf_interrupt_enter(perf_site *site, const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    if (core->flow.home != NULL) {
        perf_enter(core, perf_resolve_as(core, site, name, PERF_KIND_INTERRUPT));
    }
    PERF_RELEASE_THREADS();
}

/* Drops the latest span, which the handler left open. Its time goes to the span below. */
static void perf_abandon(perf_stack *stack)
{
    const uint32_t mask = perf_port_mask();
    perf_open *const span = stack->top--;
    span->counter->open--;
    span[-1].inner += span->inner;
    span[-1].foreign += span->foreign;

    span->foreign = 0;
    perf_port_unmask(mask);
}

static void perf_exit(perf_core *core, perf_flow *flow, perf_interrupts *interrupts)
{
    const unsigned nesting = interrupts->nesting - 1;
    perf_open *const floor = interrupts->levels[nesting].floor;
    perf_open *const own = floor + 1;
    perf_entry ended;
    ended.counter = interrupts->levels[nesting].counter;
    ended.place = floor->place + 1;
    while (flow->running.top > own || (flow->running.top == own && own->counter != ended.counter)) {
        perf_abandon(&flow->running);
    }
    const bool counted = flow->running.top == own;
    const uint64_t start = perf_widen(core, floor->stamp, floor->start);

    const uint32_t mask = perf_port_mask();
    const uint32_t reading = perf_port_clock();
    const uint64_t end = perf_widen_fresh(core, reading);
    const perf_stack *const parked = nesting == 0 ? flow->home : &interrupts->levels[nesting].interrupted;
    flow->running.top = parked->top;
    flow->running.limit = parked->limit;
    interrupts->nesting = nesting;
    perf_charge_foreign(&flow->running, end - start);
    if (nesting == 0) {
        interrupts->ticks += end - start;
    }
    ended.inner = own->inner;
    ended.foreign = own->foreign;
    own->foreign = 0;
    floor->foreign = 0;
    ended.counter->open = (uint16_t)(ended.counter->open - counted);
    perf_port_unmask(mask);

    if (counted) {
        perf_set_end(&ended, end);
        ended.elapsed = end - start;
        perf_record_span(core, &ended);
    }
}

void perf_interrupt_exit(void)
{
    static const char name[] = "PERF_ISR_EXIT";
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_flow *const flow = perf_this_flow(core);
    perf_interrupts *const interrupts = flow->interrupts;
    if (PERF_RARELY(interrupts == NULL || interrupts->nesting == 0)) {
        perf_note_fault_copying(core, PERF_FAULT_STOP_WITHOUT_START, name, sizeof name - 1);
    } else if (PERF_RARELY(interrupts->refused != 0)) {
        interrupts->refused--;
    } else {
        perf_exit(core, flow, interrupts);
    }
    PERF_RELEASE_THREADS();
}

#endif
