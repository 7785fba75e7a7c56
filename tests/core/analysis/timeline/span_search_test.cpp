// The searches, the breakdown and the periodicity against brute force, on seeded random sessions.

#include "analysis/spans/periodicity.h"
#include "analysis/spans/span_breakdown.h"
#include "analysis/spans/span_search.h"
#include "store/read/stream.h"
#include "support/record_script.h"
#include "support/suite.h"

using namespace cyclesight;
using namespace cyclesight::test;

class SpanSearchTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random{4};
    Session m_session;
    std::vector<Span> m_spans; ///< By start.

    const Span &anySpan() { return m_spans[m_random() % m_spans.size()]; }

    std::vector<Span> spansOfCounter(CounterId counter) const
    {
        std::vector<Span> spans;
        std::ranges::copy_if(m_spans, std::back_inserter(spans),
                             [&](const Span &span) { return span.counter == counter; });
        return spans;
    }

    void compareBreakdown(const Span &span) const
    {
        std::map<CounterId, SpanPart> children;
        std::optional<Span> parent;
        for (const Span &other : m_spans) {
            if (other.depth == span.depth + 1 && other.start >= span.start && other.end <= span.end) {
                SpanPart &part = children[other.counter];
                part = {other.counter, part.calls + 1, part.time + other.net};
            } else if (other.depth + 1 == span.depth && other.start <= span.start && other.end >= span.end) {
                parent = other;
            }
        }
        const SpanBreakdown breakdown = breakDownSpan(m_session, span);
        QCOMPARE(breakdown.parent, parent);
        QCOMPARE(breakdown.children.size(), children.size());
        for (const SpanPart &part : breakdown.children) {
            QCOMPARE(part, children[part.counter]);
        }
        QCOMPARE(breakdown.missingChildren, Cycles{});
    }

private slots:
    void initTestCase()
    {
        RecordScript script;
        script.call("rare", 7);
        script.runRandomly(m_random, 110'000);
        script.call("rare", 9);
        script.call("long", 5, [&] {
            for (int call = 0; call < 200'000; ++call) {
                script.call(call % 3 == 0 ? "third" : "inner", 1 + m_random() % 9);
            }
        });
        script.runRandomly(m_random, 3000);
        m_session = sessionOf(script);
        spansOf(m_session).forEach(TimeRange::always(), [&](const Span &span) { m_spans.push_back(span); });
        std::ranges::stable_sort(m_spans, {}, &Span::start);
        QCOMPARE(m_spans.size(), script.calls().size());
    }

    void stepsToTheNeighbours()
    {
        for (int trial = 0; trial < 40; ++trial) {
            const CounterId counter = trial == 0 ? *m_session.findCounter("rare") : anySpan().counter;
            const std::vector<Span> spans = spansOfCounter(counter);
            const std::size_t index = m_random() % (spans.size() - 1);
            QCOMPARE(adjacentSpan(m_session, counter, spans[index], StepDirection::Later), spans[index + 1]);
            QCOMPARE(adjacentSpan(m_session, counter, spans[index + 1], StepDirection::Earlier), spans[index]);
            QCOMPARE(adjacentSpan(m_session, counter, spans.front(), StepDirection::Earlier), std::nullopt);
            QCOMPARE(adjacentSpan(m_session, counter, spans.back(), StepDirection::Later), std::nullopt);
        }
    }

    void findsTheLongestOfARange()
    {
        for (int trial = 0; trial < 60; ++trial) {
            const Span &first = anySpan();
            const TimeRange ends{first.end, first.end + m_session.extent().to * std::pow(0.5, m_random() % 16)};
            Cycles longest;
            for (const Span &span : spansOfCounter(first.counter)) {
                longest = span.end >= ends.from && span.end <= ends.to ? std::max(longest, span.elapsed) : longest;
            }
            QCOMPARE(longestSpan(m_session, first.counter, ends).value_or(Span{}).elapsed, longest);
        }
    }

    void aReplayHidesLaterSpans()
    {
        const Session earlier = m_session.asOf(Seconds(20));
        const CounterId rare = *m_session.findCounter("rare");
        QCOMPARE(adjacentSpan(earlier, rare, spansOfCounter(rare).front(), StepDirection::Later), std::nullopt);
    }

    void findsParentAndChildren()
    {
        for (int trial = 0; trial < 60; ++trial) {
            const Span &span = anySpan();
            compareBreakdown(span);
            QCOMPARE(spanDrawnAt(m_session, span.lane, span.depth, {span.start, span.end}), span);
        }
    }

    void breaksDownALongSpan() { compareBreakdown(spansOfCounter(*m_session.findCounter("long")).at(0)); }

    void measuresPeriodAndJitter()
    {
        const CounterId loop = *m_session.findCounter("loop");
        const TimeRange range{Seconds(31.2), Seconds(47.9)};
        std::vector<Span> spans = spansOfCounter(loop);
        std::erase_if(spans, [&](const Span &span) { return !range.contains(span.end); });
        const double waits = static_cast<double>(spans.size() - 1);
        const double mean = (spans.back().start - spans.front().start).count() * 1e6 / waits;
        double squares = 0;
        for (std::size_t index = 1; index < spans.size(); ++index) {
            squares += std::pow((spans[index].start - spans[index - 1].start).count() * 1e6 - mean, 2);
        }
        const Periodicity periodicity = periodicityOf(m_session, loop, {range});
        QCOMPARE(periodicity.periods, spans.size() - 1);
        QVERIFY(!periodicity.period.estimated);
        QVERIFY(std::abs(periodicity.period.orZero().count - mean) < 1e-3);
        QVERIFY(std::abs(periodicity.jitter.orZero().count - std::sqrt(squares / waits)) < 1e-3);
        QVERIFY(periodicityOf(m_session, loop).jitter.estimated);
    }
};

CYCLESIGHT_SUITE(SpanSearchTest);
#include "span_search_test.moc"
