/* What the macros of perf_probe.h expand to. Nothing here is for direct use. */
#ifndef PERF_SITES_H
#define PERF_SITES_H

#include "perf_settings.h"

#include "perf_compiler.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A call site's counter on each core, null until the first call there. */
typedef struct {
    struct perf_counter *counter[PERF_CORES];
} perf_site;

void perf_start(perf_site *site, const char *name);
void perf_stop(perf_site *site, const char *name);

/* `word` and `expanded` are a macro argument's spelling before and after expansion. */
void perf_start_word(perf_site *site, const char *word, const char *expanded);
void perf_start_function(perf_site *site, const char *signature);
void perf_stop_word(perf_site *site, const char *word, const char *expanded);
void perf_stop_function(perf_site *site, const char *signature);

/* A scope keeps a copy of its site, or what perf_start_named returns, for its stop. */
perf_site perf_start_named(const char *name);
void perf_leave_scope(perf_site *started);

void perf_interrupt_enter(perf_site *site, const char *name);
void perf_interrupt_exit(void);
void perf_latency_start(perf_site *site, const char *name);
void perf_latency_stop(perf_site *site, const char *name);
void perf_sequence_start(const char *name);
void perf_sequence_stage(const char *name);
void perf_sequence_stop(void);
void perf_value_integer(perf_site *site, const char *name, int64_t number);
void perf_value_float(perf_site *site, const char *name, float number);
void perf_value_double(perf_site *site, const char *name, double number);

#ifdef __cplusplus
}
#endif

/* Declares a call site's variable. A program may define it otherwise, for example to choose a section. */
#ifndef PERF_SITE
#define PERF_SITE(variable) static perf_site variable
#endif

#define PERF_AT_SITE(call)                                                                                             \
    do {                                                                                                               \
        PERF_SITE(perf_here);                                                                                          \
        call;                                                                                                          \
    } while (0)

#define PERF_QUOTE(...) PERF_QUOTE_EXPANDED(__VA_ARGS__)
#define PERF_QUOTE_EXPANDED(...) #__VA_ARGS__
#define PERF_JOIN(left, right) PERF_JOIN_EXPANDED(left, right)
#define PERF_JOIN_EXPANDED(left, right) left##right

#ifdef __COUNTER__
#define PERF_UNIQUE __COUNTER__
#else
#define PERF_UNIQUE __LINE__
#endif

#define PERF_SCOPE_AT(id, start, ...)                                                                                  \
    PERF_SITE(PERF_JOIN(perf_site_, id));                                                                              \
    PERF_GUARD(id, (start(&PERF_JOIN(perf_site_, id), __VA_ARGS__), PERF_JOIN(perf_site_, id)))

/* Halving 1 gives more than 0 only in a floating type. The choice is made at compile time. */
/* NOLINTBEGIN(bugprone-sizeof-expression, bugprone-integer-division) */
#define PERF_SEND_VALUE(site, name, number)                                                                            \
    (!((1 ? 1 : (number)) / 2 > 0)           ? perf_value_integer(site, name, (int64_t)(number))                       \
     : sizeof((number) + 0) == sizeof(float) ? perf_value_float(site, name, (float)(number))                           \
                                             : perf_value_double(site, name, (double)(number)))
/* NOLINTEND(bugprone-sizeof-expression, bugprone-integer-division) */

#ifdef __cplusplus

/* Firmware often includes C headers inside extern "C", where templates are not allowed. */
extern "C++" {
/* An aggregate, so that a build without optimisation has no constructor to call. */
struct perf_scope {
    perf_site started;

#if PERF_GNU
    __attribute__((always_inline))
#endif
    ~perf_scope()
    {
        perf_leave_scope(&started);
    }
};

inline const char *perf_c_string(const char *text)
{
    return text;
}

template <typename String>
auto perf_c_string(const String &text) -> decltype(text.c_str())
{
    return text.c_str();
}
}

#define PERF_GUARD(id, started) perf_scope PERF_JOIN(perf_scope_, id) = {started}
#define PERF_C_STRING(expression) perf_c_string(expression)
#define PERF_FUNCTION_NAME PERF_SIGNATURE

#else

#define PERF_GUARD(id, started)                                                                                        \
    perf_site PERF_JOIN(perf_scope_, id) __attribute__((cleanup(perf_leave_scope), unused)) = started
#define PERF_C_STRING(expression) (expression)
#define PERF_FUNCTION_NAME __func__

#endif

#endif
