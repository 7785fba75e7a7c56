/* Starts the probe on each core, and polls it from a task there. */
#include "perf_esp.h"

#if PERF_ENABLED

/* This must come first. */
#include "freertos/FreeRTOS.h"

#include "esp_freertos_hooks.h"
#include "esp_rom_sys.h"
#include "esp_timer.h"
#include "freertos/semphr.h"
#include "freertos/task.h"

#include <string.h>

enum { PERF_POLLS_PER_TICK = 16, PERF_TASK_STACK_BYTES = 4096 };

static SemaphoreHandle_t perf_core_started;

/* Owned by the task on core 0. */
static struct {
    PERF_Writer writer;
    PERF_Reader reader;
    size_t length;
    uint8_t bytes[512];
} perf_outbox;

#ifdef CONFIG_CYCLESIGHT_CLOCK_TIMER
uint32_t perf_esp_clock(void)
{
    return (uint32_t)esp_timer_get_time();
}
#define PERF_ESP_MEGAHERTZ() 1
#else
#define PERF_ESP_MEGAHERTZ() esp_rom_get_cpu_ticks_per_us()
#endif

/* It takes all or nothing, so that each write to the port holds whole frames and console text goes between them. */
static size_t perf_fill_outbox(const uint8_t *bytes, size_t count)
{
    const size_t room = sizeof perf_outbox.bytes - perf_outbox.length;
    const size_t taken = count <= room ? count : perf_outbox.length == 0 ? room : 0;
    memcpy(perf_outbox.bytes + perf_outbox.length, bytes, taken);
    perf_outbox.length += taken;
    return taken;
}

static void perf_empty_outbox(void)
{
    for (size_t sent = 0; sent < perf_outbox.length;) {
        const size_t taken = perf_outbox.writer(perf_outbox.bytes + sent, perf_outbox.length - sent);
        if (taken == 0) {
            vTaskDelay(1);
        }
        sent += taken;
    }
    perf_outbox.length = 0;
}

static void perf_polling_task(void *unused)
{
    (void)unused;
    const bool has_link = xPortGetCoreID() == 0;

    /* No task switch may call the probe while it starts. */
    const UBaseType_t mask = portSET_INTERRUPT_MASK_FROM_ISR();
    (void)PERF_Init(PERF_ESP_MEGAHERTZ());
    portCLEAR_INTERRUPT_MASK_FROM_ISR(mask);
    if (has_link) {
        PERF_SetWriter(perf_fill_outbox);
        PERF_SetReader(perf_outbox.reader);
    }
    /* It keeps the clock right while this task is starved. ESP-IDF has room for only a few such hooks. */
    (void)esp_register_freertos_tick_hook(PERF_Tick);
    xSemaphoreGive(perf_core_started);

    for (;;) {
        for (unsigned poll = 0; poll < PERF_POLLS_PER_TICK; poll++) {
            PERF_Poll();
            if (has_link) {
                perf_empty_outbox();
            }
        }
        vTaskDelay(1);
    }
}

int PERF_BeginEsp(PERF_Writer writer, PERF_Reader reader)
{
    static StaticSemaphore_t semaphore;
    if (writer == NULL || perf_core_started != NULL) {
        return -1;
    }
    perf_core_started = xSemaphoreCreateBinaryStatic(&semaphore);
    perf_outbox.writer = writer;
    perf_outbox.reader = reader;
    for (int core = 0; core < PERF_CORES; core++) {
        if (xTaskCreatePinnedToCore(perf_polling_task, core == 0 ? "cyclesight0" : "cyclesight1", PERF_TASK_STACK_BYTES,
                                    NULL, CONFIG_CYCLESIGHT_TASK_PRIORITY, NULL, core) != pdPASS) {
            return -1;
        }
        xSemaphoreTake(perf_core_started, portMAX_DELAY);
    }
    return 0;
}

#endif
