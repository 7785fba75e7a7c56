/* The calls of perf_rtos.h by number, so that one test can drive the probe in this process and in an emulator. */
#ifndef KERNEL_CALLS_H
#define KERNEL_CALLS_H

#include <perf_probe.h>
#include <perf_rtos.h>

typedef enum {
    CALL_CREATE_TASK,
    CALL_CREATE_OBJECT,
    CALL_SWITCH,
    CALL_BLOCK,
    CALL_SUSPEND,
    CALL_WAKE,
    CALL_INHERIT,
    CALL_TAKE,
    CALL_GIVE,
    CALL_SEND,
    CALL_FAIL,
    CALL_ENTER_INTERRUPT,
    CALL_LEAVE_INTERRUPT,
    CALL_START_WORK,
    CALL_STOP_WORK,
    CALL_POLL,
    CALL_TICK
} kernel_call;

/* The call is in the lowest byte, and its two arguments are in the next ones. */
static inline void make_kernel_call(uint32_t packed)
{
    const unsigned first = packed >> 8 & 0xFF;
    const unsigned second = packed >> 16;
    char name[] = "0";
    switch ((kernel_call)(packed & 0xFF)) {
    case CALL_CREATE_TASK:
        name[0] = (char)('0' + first);
        perf_task_describe(perf_task_create(name, second == 0), second, 256 * first);
        break;
    case CALL_CREATE_OBJECT: {
        const perf_object object = perf_object_create((perf_object_kind)first, second);
        name[0] = (char)('0' + object);
        (void)perf_object_name(object, name);
        break;
    }
    case CALL_SWITCH:
        perf_task_switch(first);
        break;
    case CALL_BLOCK:
        perf_task_block((perf_wait)first, second);
        break;
    case CALL_SUSPEND:
        perf_task_suspend(first);
        break;
    case CALL_WAKE:
        perf_task_wake(first);
        break;
    case CALL_INHERIT:
        perf_task_inherit(first, second);
        break;
    case CALL_TAKE:
        perf_lock_take(first);
        break;
    case CALL_GIVE:
        perf_lock_give(first, second != 0);
        break;
    case CALL_SEND:
        perf_queue_send(first, second, false);
        break;
    case CALL_FAIL:
        perf_object_fail(first, false);
        break;
    case CALL_ENTER_INTERRUPT:
        PERF_ISR_ENTER("irq");
        break;
    case CALL_LEAVE_INTERRUPT:
        PERF_ISR_EXIT();
        break;
    case CALL_START_WORK:
        PERF_START("work");
        break;
    case CALL_STOP_WORK:
        PERF_STOP("work");
        break;
    case CALL_POLL:
        PERF_Poll();
        break;
    case CALL_TICK:
        PERF_Tick();
        break;
    }
}

#endif
