#include "writers/session/kernel_excerpt.h"

#include <algorithm>

namespace cyclesight {
namespace {

void keepPeriodsUpTo(PeriodTotals &totals, std::span<const PeriodStep> steps, Seconds moment)
{
    totals = {.nominal = totals.nominal,
              .tolerance = totals.tolerance,
              .reference = totals.reference,
              .squaresKnown = totals.squaresKnown};
    for (const auto &[time, step] : steps) {
        if (time.to > moment) {
            return;
        }
        totals.min = totals.periods == 0 ? step.min : std::min(totals.min, step.min);
        totals.max = std::max(totals.max, step.max);
        totals.recentMin = step.min;
        totals.recentMax = step.max;
        totals.periods += step.periods;
        totals.late += step.late;
        totals.sum += step.sum;
        totals.squares += step.squares;
    }
}

} // namespace

KernelExcerpt::KernelExcerpt(const Session &session, TimeRange selection, Seconds origin)
    : m_session(session), m_origin(origin),
      m_before(origin > Seconds{} ? session.asOf(origin).status().board->kernel : KernelState{})
{
    for (const auto &[counter, totals] : session.status().board->kernel.periods) {
        m_periodSteps[counter] = periodSteps(session, counter, selection);
    }
}

KernelState KernelExcerpt::upTo(Seconds moment) const
{
    KernelState state = m_session.asOf(moment).status().board->kernel;
    state.attachedLate = state.attachedLate || m_origin > Seconds{};
    for (auto &[id, task] : state.tasks) {
        task.since -= m_origin;
        if (const auto before = m_before.tasks.find(id); before != m_before.tasks.end()) {
            task.inheritances -= before->second.inheritances;
            task.ready = task.ready - before->second.ready;
            task.blocked = task.blocked - before->second.blocked;
        }
    }
    for (std::size_t index = 0; index < state.objects.size(); ++index) {
        state.objects[index].heldSince -= m_origin;
        for (const auto count :
             {&KernelObject::uses, &KernelObject::contended, &KernelObject::failures, &KernelObject::inversions}) {
            state.objects[index].*count -= index < m_before.objects.size() ? m_before.objects[index].*count : 0;
        }
    }
    // An event may name an object before its first report.
    for (const KernelObject &later :
         std::span(m_session.status().board->kernel.objects).subspan(state.objects.size())) {
        state.objects.push_back({.name = later.name, .number = later.number, .kind = later.kind});
    }
    for (auto &[counter, totals] : state.periods) {
        if (const auto steps = m_periodSteps.find(counter); steps != m_periodSteps.end()) {
            keepPeriodsUpTo(totals, steps->second, moment);
        }
    }
    return state;
}

} // namespace cyclesight
