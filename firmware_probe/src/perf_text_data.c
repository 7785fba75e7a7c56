/* The text reports for programs to read. Their layouts are fixed: scripts depend on them. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_text_print.h"

#define PERF_JSON_HISTORY 10u

static void perf_print_json_string(const char *text, unsigned length)
{
    perf_print("\"");
    for (unsigned index = 0; index < length; index++) {
        const uint8_t byte = (uint8_t)text[index];
        if (byte < 0x20) {
            perf_print(byte < 0x10 ? "\\u000" : "\\u001");
            perf_print_character("0123456789abcdef"[byte & 15]);
        } else {
            perf_print(byte == '"' || byte == '\\' ? "\\" : "");
            perf_print_character(text[index]);
        }
    }
    perf_print("\"");
}

static void perf_print_json_field(const char *key, uint64_t number)
{
    perf_print(",\n        \"");
    perf_print(key);
    perf_print("\": ");
    perf_print_number(number, 0, 0);
}

/* Whatever PERF_HISTORY_SIZE is, the layout has a ring of ten, with call n at n % 10 and 0 where none is known. */
static void perf_print_json_history(const perf_figures *figures)
{
#if PERF_HISTORY_SIZE > 0
    for (unsigned place = 0; place < PERF_JSON_HISTORY; place++) {
        const uint64_t age = (figures->calls - 1 + PERF_JSON_HISTORY - place) % PERF_JSON_HISTORY;
        const bool known = age < figures->calls && age < PERF_HISTORY_SIZE;
        perf_print(place == 0 ? "" : ", ");
        perf_print_number(known ? figures->history[(figures->calls - 1 - age) % PERF_HISTORY_SIZE] : 0, 0, 0);
    }
#else
    (void)figures;
#endif
}

static void perf_print_mean_time(const perf_figures *figures, const char *unknown)
{
    if (perf_print_clock_runs()) {
        perf_print_microseconds(perf_print_mean(figures), 0);
    } else {
        perf_print(unknown);
    }
}

static void perf_print_json_counter(const perf_figures *figures)
{
    perf_print("      {\n        \"name\": ");
    perf_print_json_string(figures->name, figures->name_length);
    perf_print_json_field("call_count", figures->calls);
    perf_print_json_field("total_cycles", figures->total);
    perf_print_json_field("avg_cycles", perf_print_mean(figures));
    perf_print_json_field("min_cycles", figures->min);
    perf_print_json_field("max_cycles", figures->max);
    perf_print(",\n        \"avg_time_us\": ");
    perf_print_mean_time(figures, "null");
    perf_print(",\n        \"history\": [");
    perf_print_json_history(figures);
    perf_print("]\n      }");
}

static void perf_print_megahertz(uint32_t hertz)
{
    unsigned decimals = 6;
    for (; decimals > 0 && hertz % 10 == 0; decimals--) {
        hertz /= 10;
    }
    perf_print_number(hertz, decimals, 0);
}

void PERF_ReportJSON(void)
{
    perf_figures figures;
    unsigned count = 0;
    for (unsigned index = 0; perf_query_counter(index, &figures); index++) {
        count += figures.calls != 0;
    }
    perf_print("{\n  \"performance_report\": {\n    \"cpu_freq_mhz\": ");
    perf_print_megahertz(perf_query_hertz());
    perf_print(",\n    \"counter_count\": ");
    perf_print_number(count, 0, 0);
    perf_print(",\n    \"counters\": [");
    const char *separator = "\n";
    for (unsigned index = 0; perf_query_counter(index, &figures); index++) {
        if (figures.calls != 0) {
            perf_print(separator);
            perf_print_json_counter(&figures);
            separator = ",\n";
        }
    }
    perf_print("\n    ]\n  }\n}\n");
}

static void perf_print_csv_name(const char *name, unsigned length)
{
    bool quoted = false;
    for (unsigned index = 0; index < length; index++) {
        quoted = quoted || name[index] == ',' || name[index] == '"' || name[index] == '\n' || name[index] == '\r';
    }
    /* A spreadsheet would run such a name as a formula. */
    const bool formula =
        length != 0 && (*name == '=' || *name == '+' || *name == '-' || *name == '@' || *name == '\t' || *name == '\r');
    perf_print(quoted ? "\"" : "");
    perf_print(formula ? "'" : "");
    for (unsigned index = 0; index < length; index++) {
        perf_print(name[index] == '"' ? "\"" : "");
        perf_print_character(name[index]);
    }
    perf_print(quoted ? "\"" : "");
}

static void perf_print_csv_field(uint64_t number)
{
    perf_print(",");
    perf_print_number(number, 0, 0);
}

void PERF_ReportCSV(void)
{
    perf_figures figures;
    perf_print("Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n");
    for (unsigned index = 0; perf_query_counter(index, &figures); index++) {
        if (figures.calls != 0) {
            perf_print_csv_name(figures.name, figures.name_length);
            perf_print_csv_field(figures.calls);
            perf_print_csv_field(figures.total);
            perf_print_csv_field(perf_print_mean(&figures));
            perf_print_csv_field(figures.min);
            perf_print_csv_field(figures.max);
            perf_print(",");
            perf_print_mean_time(&figures, "");
            perf_print("\n");
        }
    }
}

#endif
