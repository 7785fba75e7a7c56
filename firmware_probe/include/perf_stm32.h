/* A UART of ST's HAL as the writer and the reader. Include this after main.h, in one file, and after PERF_Init call
 *     PERF_UseHalUart(&huart2);
 * It works with the UART's global interrupt, and more slowly without. Nothing else may write to that UART. */
#ifndef PERF_STM32_H
#define PERF_STM32_H

#include "perf_probe.h"

#if !PERF_ENABLED
#define PERF_UseHalUart(uart) PERF_IGNORE(uart)
#elif !defined(HAL_UART_MODULE_ENABLED)
#error "Include main.h before perf_stm32.h, and enable a UART in CubeMX."
#else

#include <string.h>

static struct {
    UART_HandleTypeDef *uart;
    uint16_t sending; /* The bytes of `out` that the HAL was given. */
    uint16_t read_at;
    uint8_t out[255];
    uint8_t in[64];
} perf_hal;

/* Does the work of the UART's interrupt, which may be disabled or masked. Call masked. */
static inline void perf_hal_serve(UART_HandleTypeDef *uart)
{
    if ((uart->gState != HAL_UART_STATE_READY && __HAL_UART_GET_FLAG(uart, UART_FLAG_TXE)) ||
        __HAL_UART_GET_FLAG(uart, UART_FLAG_RXNE) || __HAL_UART_GET_FLAG(uart, UART_FLAG_ORE)) {
        HAL_UART_IRQHandler(uart);
    }
}

/* The bytes count as taken only when they have left. So PERF_Flush and PERF_Crash send them to the last, even without
 * the interrupt. */
static inline size_t perf_hal_write(const uint8_t *bytes, size_t count)
{
    UART_HandleTypeDef *const uart = perf_hal.uart;
    const uint32_t mask = __get_PRIMASK();
    __disable_irq();
    perf_hal_serve(uart);
    __set_PRIMASK(mask);
    if (uart->gState != HAL_UART_STATE_READY) {
        return 0;
    }
    const size_t sent = perf_hal.sending;
    perf_hal.sending = 0;
    /* After a crash the probe offers other bytes than before. */
    if (sent != 0 && sent <= count && memcmp(perf_hal.out, bytes, sent) == 0) {
        return sent;
    }
    const uint16_t length = (uint16_t)(count < sizeof perf_hal.out ? count : sizeof perf_hal.out);
    memcpy(perf_hal.out, bytes, length);
    if (HAL_UART_Transmit_IT(uart, perf_hal.out, length) == HAL_OK) {
        perf_hal.sending = length;
    }
    return 0;
}

static inline size_t perf_hal_read(uint8_t *bytes, size_t capacity)
{
    UART_HandleTypeDef *const uart = perf_hal.uart;
    size_t count = 0;
    const uint32_t mask = __get_PRIMASK();
    __disable_irq();
    perf_hal_serve(uart);
    while (count < capacity && perf_hal.read_at + uart->RxXferCount < (int)sizeof perf_hal.in) {
        bytes[count++] = perf_hal.in[perf_hal.read_at++];
    }
    if (count == 0) {
        perf_hal.read_at = 0;
        if (uart->RxState == HAL_UART_STATE_READY) {
            /* The buffer was full, or an error has ended the reception. */
            (void)HAL_UART_Receive_IT(uart, perf_hal.in, sizeof perf_hal.in);
        }
        /* Back to the buffer's start. To abort the reception and start another could lose a byte. */
        uart->pRxBuffPtr = perf_hal.in;
        uart->RxXferCount = sizeof perf_hal.in;
    }
    __set_PRIMASK(mask);
    return count;
}

static inline void PERF_UseHalUart(UART_HandleTypeDef *uart)
{
    perf_hal.uart = uart;
    perf_hal.read_at = 0;
    PERF_SetWriter(perf_hal_write);
    /* It fails if the firmware receives on this UART, and then the input stays the firmware's. */
    if (HAL_UART_Receive_IT(uart, perf_hal.in, sizeof perf_hal.in) == HAL_OK) {
        PERF_SetReader(perf_hal_read);
    }
}

#endif
#endif
