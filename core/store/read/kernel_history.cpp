#include "store/read/kernel_history.h"

#include "store/read/stream.h"

namespace cyclesight {
namespace {

constexpr std::size_t spansBeforeCrash = 16;
constexpr std::ptrdiff_t linesBeforeCrash = 8;
constexpr Seconds longestLastFlush(1);

PeriodTotals periodsIn(const Status &status, CounterId counter)
{
    const auto found = status.board->kernel.periods.find(counter);
    return found != status.board->kernel.periods.end() ? found->second : PeriodTotals{};
}

/// From the start of the crash's boot to the crash.
TimeRange bootBefore(const Session &session, const Crash &crash)
{
    TimeRange range{{}, Seconds(std::nextafter(crash.at.count(), HUGE_VAL))};
    for (const Boot &boot : session.boots()) {
        range.from = boot.start <= crash.at ? boot.start : range.from;
    }
    return range;
}

void addLatestSpans(const Session &session, Crash &crash)
{
    // After the crash the board sends only what its rings held.
    constexpr std::uint64_t spansAround = 4096;
    const TimeRange boot = bootBefore(session, crash);
    const std::uint64_t arrived = session.asOf(crash.at).status().spans;
    std::vector<Span> latest;
    spansOf(session).forEachNumbered(arrived - std::min(arrived, spansAround), arrived + spansAround,
                                     [&](const Span &span, std::uint64_t) {
                                         if (span.counter != noCounter && boot.contains(span.end) &&
                                             session.catalog().lanes[indexOf(span.lane)].core == crash.core) {
                                             latest.push_back(span);
                                         }
                                     });
    std::ranges::stable_sort(latest, {}, &Span::end);
    for (const Span &span : std::span(latest).last(std::min(latest.size(), spansBeforeCrash))) {
        const SharedList<Counter> &counters = session.catalog().counters;
        const Counter &counter = counters[indexOf(span.counter)];
        const Lane &lane = session.catalog().lanes[indexOf(span.lane)];
        const bool inContext = lane.kind == Lane::Kind::Context && lane.owner != noCounter;
        const std::string ownContext = counter.kind == CounterKind::Task ? counter.name : std::string();
        crash.spans.push_back({counter.name, inContext ? counters[indexOf(lane.owner)].name : ownContext, counter.kind,
                               false, crash.at - span.start, span.end - span.start});
    }
    std::ranges::stable_sort(crash.spans, std::greater(), &CrashSpan::startedBefore);
}

/// Text has the time at which it was sent, and PERF_Crash sends what still waited. Such lines come last.
void addLatestLines(const Session &session, Crash &crash)
{
    TimeRange boot = bootBefore(session, crash);
    const std::vector<Boot> boots = session.boots();
    const auto next = std::ranges::upper_bound(boots, crash.at, {}, &Boot::start);
    boot.to = std::max(
        boot.to, std::min(crash.at + longestLastFlush, next != boots.end() ? next->start : TimeRange::always().to));
    // Log lines and text take turns on the link, so they do not arrive in the order of their times.
    constexpr std::uint64_t linesSearched = 128;
    const std::uint64_t end = linesOf(session).firstAtOrAfter(boot.to);
    const std::vector<CrashLine> sent = crash.lines;
    linesOf(session).forEachNumbered(end - std::min(end, linesSearched), end, [&](const Line &line, std::uint64_t) {
        const CrashLine found{std::max(Seconds{}, crash.at - line.at), line.text};
        if (boot.contains(line.at) && (sent.empty() || (line.at > crash.at && std::ranges::count(sent, found) == 0))) {
            crash.lines.push_back(found);
        }
    });
    std::ranges::stable_sort(crash.lines, std::greater(), &CrashLine::before);
    crash.lines.erase(crash.lines.begin(), crash.lines.end() - std::min(std::ssize(crash.lines), linesBeforeCrash));
}

} // namespace

std::vector<PeriodStep> periodSteps(const Session &session, CounterId counter, TimeRange range)
{
    std::vector<PeriodStep> steps;
    range = range.clippedTo({{}, Seconds(std::nextafter(session.status().at.count(), HUGE_VAL))});
    const Status first = session.asOf(range.from).status();
    PeriodTotals earlier = periodsIn(first, counter);
    Seconds from = first.at;
    const auto visit = [&](const Status &status) {
        const PeriodTotals later = periodsIn(status, counter);
        if (!range.contains(status.at) || later.periods <= earlier.periods) {
            return;
        }
        PeriodTotals step = later;
        step.periods -= earlier.periods;
        step.late -= earlier.late;
        step.sum = later.sum - earlier.sum;
        step.squares -= earlier.squares;
        step.min = earlier.periods == 0 || later.min < earlier.min ? later.min : later.recentMin;
        step.max = later.max > earlier.max ? later.max : later.recentMax;
        steps.push_back({{from, status.at}, step});
        earlier = later;
        from = status.at;
    };
    StreamView(session.streams().statuses, UINT64_MAX).forEach(range, visit);
    visit(session.status());
    return steps;
}

std::vector<Crash> crashesOf(const Session &session)
{
    std::vector<Crash> crashes = session.catalog().crashes;
    crashes.resize(std::min<std::uint64_t>(crashes.size(), session.status().board->crashes));
    for (Crash &crash : crashes) {
        if (!crash.afterReset && std::ranges::all_of(crash.spans, &CrashSpan::open)) {
            addLatestSpans(session, crash);
        }
        if (!crash.afterReset) {
            addLatestLines(session, crash);
        }
    }
    return crashes;
}

} // namespace cyclesight
