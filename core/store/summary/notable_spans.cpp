#include "store/summary/notable_spans.h"

#include <tuple>

namespace cyclesight {
namespace {

void keepWorst(std::vector<Span> &spans)
{
    std::ranges::sort(spans, [](const Span &left, const Span &right) {
        return std::tie(right.missed, right.elapsed.count, left.end) <
               std::tie(left.missed, left.elapsed.count, right.end);
    });
    spans.resize(std::min(spans.size(), NotableSpans::maxEach));
}

} // namespace

void NotableSpans::add(const Span &span)
{
    if (indexOf(span.counter) >= m_accumulator.totals().size()) {
        return;
    }
    const Totals &totals = m_accumulator.totals()[indexOf(span.counter)];
    const bool longest = span.end == totals.maxAt && span.elapsed == totals.max;
    const bool twiceTheMean = span.elapsed * static_cast<double>(totals.calls) > totals.sum * 2;
    if (!(span.missed || longest || twiceTheMean || totals.calls <= maxEach)) {
        return;
    }
    std::vector<Span> &spans = grownAt(m_byCounter, indexOf(span.counter));
    spans.push_back(span);
    if (spans.size() >= 3 * maxEach) {
        keepWorst(spans);
    }
}

void NotableSpans::add(const Summary &summary)
{
    for (const Span &span : summary.notable) {
        add(span);
    }
}

std::vector<Span> NotableSpans::spans()
{
    std::vector<Span> result;
    for (std::vector<Span> &spans : m_byCounter) {
        keepWorst(spans);
        result.insert(result.end(), spans.begin(), spans.end());
    }
    return result;
}

} // namespace cyclesight
