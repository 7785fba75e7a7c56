/* The text reports on one counter, or on two side by side. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_text_print.h"

static void perf_print_own_name(const perf_figures *figures)
{
    perf_print_name(figures->name, figures->name_length, 0);
}

static void perf_print_label(const char *label)
{
    perf_print("  ");
    perf_print_name(label, perf_print_length(label), 10);
}

static void perf_print_count_line(const char *label, uint64_t count)
{
    perf_print_label(label);
    perf_print_number(count, 0, 14);
    perf_print("\n");
}

static void perf_print_time_line(const char *label, uint64_t ticks)
{
    perf_print_label(label);
    perf_print_number(ticks, 0, 14);
    perf_print(" cycles ");
    perf_print_microseconds(ticks, 14);
    perf_print(" us\n");
}

static void perf_print_calls_and_times(const perf_figures *figures)
{
    perf_print_own_name(figures);
    perf_print(figures->enabled ? "\n" : " (disabled)\n");
    perf_print_count_line("Calls", figures->calls);
    perf_print_time_line("Mean", perf_print_mean(figures));
    perf_print_time_line("Min", figures->min);
    perf_print_time_line("Max", figures->max);
}

#if PERF_HISTORY_SIZE > 0

/* Sizes are in parts of the mean, so that squares cannot overflow however long the spans are. */
#define PERF_PARTS 10000u
#define PERF_LEAST_TREND (PERF_PARTS / 20)
#define PERF_FEWEST_FOR_TREND 4u

static unsigned perf_recent_count(const perf_figures *figures)
{
    return figures->calls < PERF_HISTORY_SIZE ? (unsigned)figures->calls : PERF_HISTORY_SIZE;
}

/* The oldest is 0. */
static uint32_t perf_recent(const perf_figures *figures, unsigned index)
{
    return figures->history[(figures->calls - perf_recent_count(figures) + index) % PERF_HISTORY_SIZE];
}

typedef struct {
    uint64_t mean;
    uint64_t variance;
} perf_spread;

/* Of `count` recent calls from `first` on, in parts of the mean of all recent calls, whose sum is `sum`. */
static perf_spread perf_spread_of(const perf_figures *figures, unsigned first, unsigned count, uint64_t sum)
{
    uint64_t sizes = 0;
    uint64_t squares = 0;
    for (unsigned index = first; index < first + count; index++) {
        const uint64_t ticks = (uint64_t)perf_recent(figures, index) * perf_recent_count(figures);
        const uint64_t size = sum == 0 ? PERF_PARTS : perf_print_scale(ticks, PERF_PARTS, sum);
        sizes += size;
        squares += size * size;
    }
    const unsigned divisor = count > 0 ? count : 1;
    const perf_spread spread = {sizes / divisor, (squares - sizes * sizes / divisor) / divisor};
    return spread;
}

/* Rounded. */
static uint64_t perf_square_root(uint64_t square)
{
    uint64_t root = 0;
    for (uint64_t bit = 1u << 31; bit != 0; bit >>= 1) {
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    }
    return square - root * root > root ? root + 1 : root;
}

static const char *perf_stability_grade(uint64_t deviation)
{
    if (deviation < PERF_PARTS / 20) {
        return "excellent";
    }
    if (deviation < PERF_PARTS / 10) {
        return "good";
    }
    return deviation < PERF_PARTS / 5 ? "fair" : "poor";
}

/* A trend is a change of 5 % or more from the older half to the newer, and of twice its standard error. */
static const char *perf_trend(const perf_figures *figures, uint64_t sum)
{
    const unsigned count = perf_recent_count(figures);
    const unsigned half = count / 2;
    const perf_spread older = perf_spread_of(figures, 0, half, sum);
    const perf_spread newer = perf_spread_of(figures, count - half, half, sum);
    const uint64_t change = newer.mean > older.mean ? newer.mean - older.mean : older.mean - newer.mean;
    if (change < PERF_LEAST_TREND || change * change * (half - 1) <= 4 * (older.variance + newer.variance)) {
        return "steady";
    }
    return newer.mean > older.mean ? "rising" : "falling";
}

static void perf_print_recent(const perf_figures *figures)
{
    const unsigned count = perf_recent_count(figures);
    uint64_t sum = 0;
    perf_print_label("Recent");
    for (unsigned index = 0; index < count; index++) {
        sum += perf_recent(figures, index);
        perf_print_number(perf_recent(figures, index), 0, 0);
        perf_print(" ");
    }
    perf_print("cycles, oldest first\n");
    if (count < PERF_FEWEST_FOR_TREND) {
        perf_print("  Stability and trend need 4 calls, and a PERF_HISTORY_SIZE of 4 or more.\n");
        return;
    }
    const uint64_t deviation = perf_square_root(perf_spread_of(figures, 0, count, sum).variance);
    perf_print_label("Stability");
    perf_print(perf_stability_grade(deviation));
    perf_print(", varies by ");
    perf_print_number(deviation, 2, 0);
    perf_print(" %\n");
    perf_print_label("Trend");
    perf_print(perf_trend(figures, sum));
    perf_print("\n");
}

#else

static void perf_print_recent(const perf_figures *figures)
{
    (void)figures;
    perf_print("  For recent calls, stability and trend, build with PERF_HISTORY_SIZE set to 10 or so.\n");
}

#endif

void PERF_ReportDetailed(const char *name)
{
    perf_figures figures;
    if (!perf_print_require_calls(name, &figures)) {
        return;
    }
    perf_print_calls_and_times(&figures);
    perf_print_time_line("Total", figures.total);
    if (figures.kind == PERF_KIND_CODE || figures.kind == PERF_KIND_INTERRUPT) {
        perf_print_time_line("Net", figures.net);
        perf_print_time_line("Self", figures.self);
        perf_print_label("Share");
        perf_print_share(&figures, 14);
        perf_print(" %\n");
    }
    if (figures.budget != 0) {
        perf_print_time_line("Budget", figures.budget);
        perf_print_count_line("Misses", figures.misses);
    }
    perf_print_recent(&figures);
}

void PERF_AnalyzeTrend(const char *name)
{
    perf_figures figures;
    if (perf_print_require_calls(name, &figures)) {
        perf_print_own_name(&figures);
        perf_print("\n");
        perf_print_recent(&figures);
    }
}

static void perf_print_verdict(const perf_figures *faster, const perf_figures *slower)
{
    const uint64_t shorter = perf_print_mean(faster);
    const uint64_t longer = perf_print_mean(slower);
    perf_print_own_name(faster);
    if (shorter == longer) {
        perf_print(" has the same mean as ");
    } else if (shorter == 0) {
        perf_print(" takes under a cycle, and is faster than ");
    } else {
        perf_print(" is ");
        perf_print_number(perf_print_scale(longer, 100, shorter), 2, 0);
        perf_print("x faster than ");
    }
    perf_print_own_name(slower);
    perf_print("\n");
}

void PERF_Compare(const char *first, const char *second)
{
    perf_figures sides[2];
    if (!perf_print_require_calls(first, &sides[0]) || !perf_print_require_calls(second, &sides[1])) {
        return;
    }
    perf_print_calls_and_times(&sides[0]);
    perf_print_calls_and_times(&sides[1]);
    const bool second_is_faster = perf_print_mean(&sides[1]) < perf_print_mean(&sides[0]);
    perf_print_verdict(&sides[second_is_faster], &sides[!second_is_faster]);
}

#endif
