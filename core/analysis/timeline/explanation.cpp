#include "analysis/timeline/explanation.h"

#include "analysis/stats/range_totals.h"
#include "analysis/timeline/span_search.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

constexpr std::uint64_t minCallsForUsual = 3;

/// A span up to this much of the usual time needs no cause.
constexpr double unremarkable = 1.1;

} // namespace

/// The part of a span that most exceeds the same part of a typical one.
struct Explainer::Excess {
    SpanPart part{noCounter};
    Cycles usual;

    Cycles amount() const { return part.time - usual; }
};

QString causeText(Explanation::Cause cause)
{
    switch (cause) {
    case Explanation::Cause::Preempted:
        return Phrases::tr("Preempted");
    case Explanation::Cause::RanLong:
        return Phrases::tr("Ran long");
    case Explanation::Cause::StartedLate:
        return Phrases::tr("Started late");
    case Explanation::Cause::Unknown:
        return Phrases::tr("Detail missing");
    case Explanation::Cause::None:
        break;
    }
    return Phrases::tr("As usual");
}

Explainer::Explainer(const Session &session, TimeUnit unit)
    : m_session(session), m_unit(unit), m_spans(accumulateSpans(session, TimeRange::always())),
      m_reports(accumulateReports(session, TimeRange::always()))
{
}

Histogram Explainer::histogramOf(CounterId counter) const
{
    return unbiasedHistogram(m_spans[counter], m_reports[counter].totals.calls);
}

Span Explainer::meanSpanOf(CounterId counter) const
{
    const Totals &totals = (m_reports[counter].totals.calls != 0 ? m_reports : m_spans)[counter].totals;
    const auto calls = static_cast<double>(std::max<std::uint64_t>(totals.calls, 1));
    return {.elapsed = totals.sum / calls, .net = totals.net / calls, .self = totals.self / calls};
}

std::optional<Cycles> Explainer::usualOf(CounterId counter) const
{
    if (const Histogram histogram = histogramOf(counter); histogram.count() >= minCallsForUsual) {
        return std::clamp(histogram.quantile(0.5), m_spans[counter].totals.min, m_spans[counter].totals.max);
    }
    return m_reports[counter].totals.calls >= minCallsForUsual ? std::optional(meanSpanOf(counter).elapsed)
                                                               : std::nullopt;
}

Figure<double> Explainer::rankOf(const Span &span) const
{
    const Histogram histogram = histogramOf(span.counter);
    if (histogram.count() < 2) {
        return {};
    }
    std::uint64_t quicker = 0;
    histogram.forEachBin([&](Cycles, Cycles to, std::uint64_t count) { quicker += to <= span.elapsed ? count : 0; });
    // Even the slowest call is not slower than itself.
    const std::uint64_t calls = std::max(histogram.count(), quicker + 1);
    return {static_cast<double>(quicker) / static_cast<double>(calls), true};
}

Explanation Explainer::explain(const Span &span) const
{
    Explanation explanation{.lateStart = lateStartOf(m_session, span)};
    const QString name = nameOf(span.counter);
    std::optional<Cycles> usual = usualOf(span.counter);
    if (usual) {
        explanation.typical = typicalSpan(m_session, span, *usual);
        const double ratio = explanation.typical ? explanation.typical->elapsed / *usual : 0;
        if (ratio < 0.5 || ratio > 1.5) {
            explanation.typical.reset();
        } else if (std::abs(ratio - 1) < 0.01) {
            // The median is only good to its bin, and should not differ from the span drawn beside it.
            usual = explanation.typical->elapsed;
        }
    }

    const std::optional<LateStart> &late = explanation.lateStart;
    const Cycles excess = span.elapsed - usual.value_or(span.elapsed);
    const bool isLong = usual ? span.elapsed > *usual * unremarkable : span.missed;
    if (late && !span.missed && (!isLong || late->lateBy > excess)) {
        explanation.cause = Explanation::Cause::StartedLate;
        explanation.sentence = Phrases::tr("%1 started %2 late, usually every %3: %4.")
                                   .arg(name, text({late->lateBy}), text({late->period}), lateText(*late));
        return explanation;
    }
    const QString took = usual ? Phrases::tr("%1 took %2, usually %3").arg(name, text({span.elapsed}), text({*usual}))
                               : Phrases::tr("%1 took %2").arg(name, text({span.elapsed}));
    if (isLong) {
        explanation.sentence = Phrases::tr("%1: %2.").arg(took, blame(span, explanation));
    } else {
        explanation.sentence = span.missed ? Phrases::tr("%1: its budget leaves no room.").arg(took) : took + u'.';
    }
    if (late) {
        explanation.sentence += Phrases::tr(" It also started %1 late: %2.").arg(text({late->lateBy}), lateText(*late));
    }
    return explanation;
}

QString Explainer::lateText(const LateStart &start) const
{
    return start.blocker == noCounter
               ? Phrases::tr("little measured code ran meanwhile")
               : Phrases::tr("%1 ran for %2 of the delay").arg(nameOf(start.blocker), text(start.blockedFor));
}

/// Without `usualParts`, each call of a part is held against its counter's mean.
Explainer::Excess Explainer::largestExcess(const std::vector<SpanPart> &parts,
                                           const std::vector<SpanPart> *usualParts) const
{
    Excess largest;
    for (const SpanPart &part : parts) {
        Excess excess{part};
        if (usualParts == nullptr) {
            excess.usual = usualOf(part.counter).value_or(Cycles{}) * static_cast<double>(part.calls);
        } else if (const auto same = std::ranges::find(*usualParts, part.counter, &SpanPart::counter);
                   same != usualParts->end()) {
            excess.usual = same->time;
        }
        if (excess.amount() > largest.amount()) {
            largest = excess;
        }
    }
    return largest;
}

/// Sets the cause of a long span, and returns the clause that says so.
QString Explainer::blame(const Span &span, Explanation &explanation) const
{
    const std::optional<Span> &typical = explanation.typical;
    const Span usual = typical ? *typical : usualOf(span.counter) ? meanSpanOf(span.counter) : Span{};
    const SpanBreakdown parts = breakDownSpan(m_session, span);
    const SpanBreakdown usualParts = typical ? breakDownSpan(m_session, *typical) : SpanBreakdown{};
    const CounterKind kind = m_session.counter(span.counter).kind;
    const Excess other = largestExcess(parts.others, &usualParts.others);
    const bool childrenKnown = typical && usualParts.unseenChildren == Cycles{};
    const Excess child = largestExcess(parts.children, childrenKnown ? &usualParts.children : nullptr);

    const auto blameOther = [&] {
        return Phrases::tr("%1 ran for %2 of it").arg(nameOf(other.part.counter), text({other.part.time}));
    };
    const auto blameChild = [&] {
        const QString clause =
            Phrases::tr("it ran long in %1, for %2").arg(nameOf(child.part.counter), text({child.part.time}));
        return child.usual > Cycles{} ? Phrases::tr("%1 instead of %2").arg(clause, text({child.usual})) : clause;
    };

    explanation.cause = Explanation::Cause::RanLong;
    const Cycles excess = span.elapsed - usual.elapsed;
    if (!ownsTime(kind) && kind != CounterKind::Task) {
        if (child.amount() * 4 > excess) {
            return blameChild();
        }
        return other.amount() * 4 > excess ? blameOther() : Phrases::tr("no span that arrived accounts for it");
    }
    if (const Cycles netExcess = span.net - usual.net; excess - netExcess > netExcess) {
        explanation.cause = Explanation::Cause::Preempted;
        return other.amount() > parts.unseenOthers
                   ? blameOther()
                   : Phrases::tr("it was preempted for %1, by code whose spans did not arrive")
                         .arg(text({span.elapsed - span.net}));
    }
    const Cycles selfExcess = span.self - usual.self;
    const Cycles childrenExcess = span.net - usual.net - selfExcess;
    if (selfExcess >= childrenExcess) {
        return Phrases::tr("it ran long in its own code");
    }
    if (child.part.counter != noCounter && (parts.unseenChildren == Cycles{} || child.amount() * 2 > childrenExcess)) {
        return blameChild();
    }
    return Phrases::tr("it ran long in children whose spans did not arrive");
}

Explanation Explainer::explainUnseen(CounterId counter, std::optional<Cycles> longest, std::uint64_t misses) const
{
    const std::optional<Cycles> usual = usualOf(counter);
    const QString name = nameOf(counter);
    QString sentence;
    if (longest) {
        sentence = usual ? Phrases::tr("%1 took %2, usually %3.").arg(name, text({*longest}), text({*usual}))
                         : Phrases::tr("%1 took %2.").arg(name, text({*longest}));
    } else {
        sentence = Phrases::tr("%1 missed its budget.").arg(name);
    }
    sentence += misses > 1 ? Phrases::tr(" The spans of %1 misses did not arrive, so their detail is missing.")
                                 .arg(countText({misses}))
                           : Phrases::tr(" Its span did not arrive, so its detail is missing.");
    return {.cause = Explanation::Cause::Unknown, .sentence = sentence};
}

} // namespace cyclesight
