/* The FreeRTOS hooks for task states, locks and queues. Included by perf_freertos.h. */
#ifndef PERF_FREERTOS_EVENTS_H
#define PERF_FREERTOS_EVENTS_H

/* The probe's numbers go into the fields that the kernel sets aside for a tracer. */
#undef configUSE_TRACE_FACILITY
#define configUSE_TRACE_FACILITY 1
#undef configRECORD_STACK_HIGH_ADDRESS
#define configRECORD_STACK_HIGH_ADDRESS 1

#define PERF_TASK_OF(task) ((perf_task)(task)->uxTaskNumber)
#define PERF_OBJECT_OF(queue) ((perf_object)((Queue_t *)(queue))->uxQueueNumber)
#define PERF_GROUP_OF(group) ((perf_object)((EventGroup_t *)(group))->uxEventGroupNumber)

/* The kernel has rounded the top of the stack down. */
#define PERF_STACK_BYTES_OF(task)                                                                                      \
    (((uint32_t)((char *)(task)->pxEndOfStack - (char *)(task)->pxStack) | (uint32_t)(portBYTE_ALIGNMENT - 1)) + 1)

#define traceTASK_CREATE(task)                                                                                         \
    ((task)->uxTaskNumber = (UBaseType_t)PERF_FREERTOS_CREATED(task),                                                  \
     perf_task_describe(PERF_TASK_OF(task), (unsigned)(task)->uxPriority, PERF_STACK_BYTES_OF(task)))
#define traceTASK_DELETE(task) (perf_task_suspend(PERF_TASK_OF(task)), perf_freertos_deleted(task))
#define traceTASK_SWITCHED_IN() perf_task_switch(PERF_TASK_OF(pxCurrentTCB))
#define traceMOVED_TASK_TO_READY_STATE(task) perf_task_wake(PERF_TASK_OF(task))
#define traceTASK_SUSPEND(task) perf_task_suspend(PERF_TASK_OF(task))
#define traceTASK_PRIORITY_SET(task, priority) perf_task_set_priority(PERF_TASK_OF(task), (unsigned)(priority))
#define traceTASK_PRIORITY_INHERIT(task, priority) perf_task_inherit(PERF_TASK_OF(task), (unsigned)(priority))
#define traceTASK_PRIORITY_DISINHERIT(task, priority) perf_task_inherit(PERF_TASK_OF(task), (unsigned)(priority))

/* The arguments of these differ between the kernel's versions. */
#define traceTASK_DELAY(...) perf_task_block(PERF_WAIT_DELAY, 0)
#define traceTASK_DELAY_UNTIL(...) perf_task_block(PERF_WAIT_DELAY, 0)
#define traceTASK_NOTIFY_TAKE_BLOCK(...) perf_task_block(PERF_WAIT_NOTIFICATION, 0)
#define traceTASK_NOTIFY_WAIT_BLOCK(...) perf_task_block(PERF_WAIT_NOTIFICATION, 0)

/* To the kernel, a mutex or a semaphore is a queue of empty items. */
#define PERF_IF_QUEUE(queue, for_queue, for_lock) ((queue)->uxItemSize != 0 ? (for_queue) : (for_lock))
#define PERF_KIND_OF(queue)                                                                                            \
    ((queue)->ucQueueType == queueQUEUE_TYPE_MUTEX || (queue)->ucQueueType == queueQUEUE_TYPE_RECURSIVE_MUTEX          \
         ? PERF_MUTEX                                                                                                  \
         : PERF_IF_QUEUE(queue, PERF_QUEUE, PERF_SEMAPHORE))
#define PERF_SENT(queue, from_interrupt)                                                                               \
    PERF_IF_QUEUE(queue,                                                                                               \
                  perf_queue_send(PERF_OBJECT_OF(queue), (uint32_t)(queue)->uxMessagesWaiting + 1, from_interrupt),    \
                  perf_lock_give(PERF_OBJECT_OF(queue), from_interrupt))
#define PERF_NOT_SENT(queue, from_interrupt)                                                                           \
    PERF_IF_QUEUE(queue, perf_object_fail(PERF_OBJECT_OF(queue), from_interrupt), (void)0)

#define traceQUEUE_CREATE(queue)                                                                                       \
    ((queue)->uxQueueNumber = (UBaseType_t)perf_object_create(PERF_KIND_OF(queue), (uint32_t)(queue)->uxLength))
#define traceQUEUE_REGISTRY_ADD(queue, name)                                                                           \
    (((Queue_t *)(queue))->uxQueueNumber = (UBaseType_t)perf_object_name(PERF_OBJECT_OF(queue), name))
#define traceQUEUE_DELETE(queue) perf_object_delete(PERF_OBJECT_OF(queue))
#define traceQUEUE_SEND(queue) PERF_SENT(queue, false)
#define traceQUEUE_SEND_FROM_ISR(queue) PERF_SENT(queue, true)
#define traceQUEUE_SEND_FAILED(queue) PERF_NOT_SENT(queue, false)
#define traceQUEUE_SEND_FROM_ISR_FAILED(queue) PERF_NOT_SENT(queue, true)
#define traceQUEUE_RECEIVE(queue) PERF_IF_QUEUE(queue, (void)0, perf_lock_take(PERF_OBJECT_OF(queue)))
#define traceQUEUE_RECEIVE_FAILED(queue) PERF_IF_QUEUE(queue, (void)0, perf_object_fail(PERF_OBJECT_OF(queue), false))
#define traceBLOCKING_ON_QUEUE_SEND(queue) perf_task_block(PERF_WAIT_SEND, PERF_OBJECT_OF(queue))
#define traceBLOCKING_ON_QUEUE_PEEK(queue) perf_task_block(PERF_WAIT_RECEIVE, PERF_OBJECT_OF(queue))
#define traceBLOCKING_ON_QUEUE_RECEIVE(queue)                                                                          \
    perf_task_block(PERF_IF_QUEUE(queue, PERF_WAIT_RECEIVE, PERF_WAIT_TAKE), PERF_OBJECT_OF(queue))

#define traceEVENT_GROUP_CREATE(group)                                                                                 \
    ((group)->uxEventGroupNumber = (UBaseType_t)perf_object_create(PERF_EVENT_GROUP, 0))
#define traceEVENT_GROUP_DELETE(group) perf_object_delete(PERF_GROUP_OF(group))
#define traceEVENT_GROUP_WAIT_BITS_BLOCK(group, bits) perf_task_block(PERF_WAIT_EVENTS, PERF_GROUP_OF(group))
#define traceEVENT_GROUP_SYNC_BLOCK(group, set, bits) perf_task_block(PERF_WAIT_EVENTS, PERF_GROUP_OF(group))

#endif
