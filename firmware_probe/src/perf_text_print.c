#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_text_print.h"

/* Declared here so that the probe also compiles where there is no C library. */
#ifdef __cplusplus
extern "C"
#endif
    int
    printf(const char *format, ...);

void perf_print(const char *text)
{
    printf("%s", text);
}

void perf_print_character(char character)
{
    const char text[] = {character, '\0'};
    perf_print(text);
}

static void perf_print_spaces(unsigned used, unsigned width)
{
    for (; used < width; used++) {
        perf_print(" ");
    }
}

static bool perf_print_is_control(uint8_t byte)
{
    return byte < 0x20 || byte == 0x7F;
}

unsigned perf_print_length(const char *text)
{
    /* Volatile, or GCC would turn the loop into a call of strlen. */
    const volatile char *end = text;
    while (*end != '\0') {
        end++;
    }
    return (unsigned)(end - text);
}

unsigned perf_print_name_width(const char *name, unsigned length)
{
    unsigned width = 0;
    for (unsigned index = 0; index < length; index++) {
        const uint8_t byte = (uint8_t)name[index];
        const bool continues_a_character = (byte & 0xC0) == 0x80;
        width += perf_print_is_control(byte) ? 4 : !continues_a_character;
    }
    return width;
}

void perf_print_name(const char *name, unsigned length, unsigned width)
{
    for (unsigned index = 0; index < length; index++) {
        const uint8_t byte = (uint8_t)name[index];
        if (perf_print_is_control(byte)) {
            perf_print("\\x");
            perf_print_character((char)('0' + (byte >> 4)));
            perf_print_character("0123456789abcdef"[byte & 15]);
        } else {
            perf_print_character(name[index]);
        }
    }
    perf_print_spaces(perf_print_name_width(name, length), width);
}

void perf_print_number(uint64_t number, unsigned decimals, unsigned width)
{
    char text[24];
    unsigned first = sizeof text - 1;
    text[first] = '\0';
    for (unsigned digits = 0; number != 0 || digits <= decimals; digits++) {
        if (digits == decimals && decimals != 0) {
            text[--first] = '.';
        }
        text[--first] = (char)('0' + number % 10);
        number /= 10;
    }
    perf_print_spaces((unsigned)sizeof text - 1 - first, width);
    perf_print(text + first);
}

uint64_t perf_print_scale(uint64_t value, uint64_t multiplier, uint64_t divisor)
{
    return value / divisor * multiplier + (value % divisor * multiplier + divisor / 2) / divisor;
}

uint64_t perf_print_mean(const perf_figures *figures)
{
    return figures->calls == 0 ? 0 : figures->sum / figures->calls;
}

void perf_print_microseconds(uint64_t ticks, unsigned width)
{
    perf_print_number(perf_print_scale(ticks, 100000000, perf_query_hertz()), 2, width);
}

void perf_print_dash(unsigned width)
{
    perf_print_spaces(1, width);
    perf_print("-");
}

void perf_print_share(const perf_figures *figures, unsigned width)
{
    const uint64_t observed = perf_query_observed();
    if (observed == 0 || (figures->kind != PERF_KIND_CODE && figures->kind != PERF_KIND_INTERRUPT)) {
        perf_print_dash(width);
    } else {
        perf_print_number(perf_print_scale(figures->self, 1000, observed), 1, width);
    }
}

static bool perf_print_any_calls(void)
{
    perf_figures figures;
    for (unsigned index = 0; perf_query_counter(index, &figures); index++) {
        if (figures.calls != 0) {
            return true;
        }
    }
    return false;
}

bool perf_print_clock_runs(void)
{
    return perf_query_hertz() != 0 && (perf_query_observed() != 0 || !perf_print_any_calls());
}

bool perf_print_require_clock(void)
{
    if (perf_print_clock_runs()) {
        return true;
    }
    perf_print(perf_query_hertz() == 0 ? "[PERF] Nothing is measured before PERF_Init.\n"
                                       : "[PERF] The clock is stuck, so no time is known.\n");
    return false;
}

bool perf_print_require_calls(const char *name, perf_figures *figures)
{
    if (!perf_print_require_clock()) {
        return false;
    }
    const bool known = name != NULL && perf_query_named(name, figures);
    if (known && figures->calls != 0) {
        return true;
    }
    perf_print(known ? "[PERF] There are no calls of \"" : "[PERF] There is no counter \"");
    perf_print_name(name, name == NULL ? 0 : perf_print_length(name), 0);
    perf_print("\".\n");
    return false;
}

#endif
