/* The text reports that list counters, stages or tasks, for a person to read. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_text_print.h"

/* Each figure follows a space of its own, so that one too wide for its column still stands apart. */
#define PERF_COLUMN 11u

static unsigned perf_wider(unsigned width, const char *name, unsigned length)
{
    const unsigned needed = perf_print_name_width(name, length);
    return needed > width ? needed : width;
}

static void perf_print_heading(const char *text, unsigned width)
{
    perf_print_name(text, perf_print_length(text), width);
}

static void perf_print_column(uint64_t number, unsigned decimals)
{
    perf_print(" ");
    perf_print_number(number, decimals, PERF_COLUMN);
}

static void perf_print_counter_row(const perf_figures *figures, unsigned name_width)
{
    perf_print_name(figures->name, figures->name_length, name_width);
    perf_print_column(figures->calls, 0);
    perf_print_column(perf_print_mean(figures), 0);
    perf_print_column(figures->min, 0);
    perf_print_column(figures->max, 0);
    perf_print(" ");
    perf_print_microseconds(perf_print_mean(figures), PERF_COLUMN);
    perf_print_share(figures, 8);
    perf_print(" ");
    if (figures->budget == 0 && figures->misses == 0) {
        perf_print_dash(7);
    } else {
        perf_print_number(figures->misses, 0, 7);
    }
    perf_print("\n");
}

void PERF_Report(void)
{
    if (!perf_print_require_clock()) {
        return;
    }
    perf_figures figures;
    unsigned width = sizeof "Counter" - 1;
    for (unsigned index = 0; perf_query_counter(index, &figures); index++) {
        width = figures.calls == 0 ? width : perf_wider(width, figures.name, figures.name_length);
    }
    perf_print("Performance report: ");
    perf_print_microseconds(perf_query_observed(), 0);
    perf_print(" us at ");
    perf_print_number(perf_query_hertz(), 0, 0);
    perf_print(" Hz\n");
    perf_print_heading("Counter", width);
    perf_print("       Calls Mean cycles  Min cycles  Max cycles     Mean us Share %  Misses\n");
    for (unsigned index = 0; perf_query_counter(index, &figures); index++) {
        if (figures.calls != 0) {
            perf_print_counter_row(&figures, width);
        }
    }
}

void PERF_DetectBottlenecks(uint32_t percent)
{
    if (!perf_print_require_clock()) {
        return;
    }
    const uint64_t observed = perf_query_observed();
    const uint64_t threshold = percent >= 100 ? UINT64_MAX : perf_print_scale(observed, percent, 100);
    bool found = false;
    perf_figures figures;
    perf_print("Counters above ");
    perf_print_number(percent, 0, 0);
    perf_print(" % of the time:\n");
    for (unsigned index = 0; observed != 0 && perf_query_counter(index, &figures); index++) {
        if (figures.self > threshold) {
            found = true;
            perf_print("  ");
            perf_print_name(figures.name, figures.name_length, 0);
            perf_print(" takes ");
            perf_print_share(&figures, 0);
            perf_print(" %; halving it would free ");
            perf_print_number(perf_print_scale(figures.self, 500, observed), 1, 0);
            perf_print(" %\n");
        }
    }
    if (!found) {
        perf_print("  none\n");
    }
}

/* Finds the next stage of a sequence from `index` on, and takes "SEQUENCE/" off its name. */
static bool perf_next_stage(const char *sequence, unsigned *index, perf_figures *stage)
{
    const unsigned length = perf_print_length(sequence);
    while (perf_query_counter((*index)++, stage)) {
        bool belongs = stage->kind == PERF_KIND_STAGE && stage->calls != 0 && stage->name_length > length &&
                       stage->name[length] == '/';
        for (unsigned place = 0; belongs && place < length; place++) {
            belongs = stage->name[place] == sequence[place];
        }
        if (belongs) {
            stage->name += length + 1;
            stage->name_length -= length + 1;
            return true;
        }
    }
    return false;
}

void PERF_ReportSequence(const char *name)
{
    if (!perf_print_require_clock()) {
        return;
    }
    const char *sequence = name == NULL ? "" : name;
    perf_figures stage;
    unsigned width = 0;
    for (unsigned index = 0; perf_next_stage(sequence, &index, &stage);) {
        width = perf_wider(width == 0 ? sizeof "--Stage" - 1 : width, stage.name, stage.name_length);
    }
    perf_print(width == 0 ? "[PERF] There are no stages of \"" : "Profiling \"");
    perf_print_heading(sequence, 0);
    if (width == 0) {
        perf_print("\".\n");
        return;
    }
    perf_print("\" sequence:\n--Stage");
    for (unsigned used = sizeof "--Stage" - 1; used < width; used++) {
        perf_print("-");
    }
    perf_print("-|---timestamp----|------delta------\n");
    uint64_t since_start = 0;
    for (unsigned index = 0; perf_next_stage(sequence, &index, &stage);) {
        since_start += perf_print_mean(&stage);
        perf_print_name(stage.name, stage.name_length, width);
        perf_print(" : ");
        perf_print_microseconds(since_start, PERF_COLUMN);
        perf_print(" us | + ");
        perf_print_microseconds(perf_print_mean(&stage), PERF_COLUMN);
        perf_print(" us\n");
    }
}

void PERF_PrintTaskStats(void)
{
    if (!perf_print_require_clock()) {
        return;
    }
    PERF_TaskStats tasks[PERF_MAX_TASKS + 1];
    const int count = PERF_GetTaskStats(tasks, PERF_MAX_TASKS);
    if (count <= 0) {
        perf_print("[PERF] There are no tasks. They need an RTOS port, such as perf_freertos.h.\n");
        return;
    }
    unsigned width = sizeof "Task" - 1;
    for (int index = 0; index < count; index++) {
        width = perf_wider(width, tasks[index].name, perf_print_length(tasks[index].name));
    }
    perf_print_heading("Task", width);
    perf_print("  Run cycles     Share %\n");
    for (int index = 0; index < count; index++) {
        perf_print_heading(tasks[index].name, width);
        perf_print_column(tasks[index].run_ticks, 0);
        perf_print_column(tasks[index].share_permille, 1);
        perf_print("\n");
    }
}

#endif
