#pragma once

#include "model/crash.h"
#include "store/types/kernel_state.h"

/// Part of layouts.h. These structs are stored inside `archive.added`, so they cannot use it themselves.
namespace cyclesight {

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<KernelEvent> event)
{
    archive(event.at, event.kind, event.task, event.other, event.object, event.reason, event.priority, event.lateBy,
            event.captured, event.afterGap);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<KernelTask> task)
{
    archive(task.phase, task.reason, task.object, task.since, task.priority, task.basePriority, task.stackBytes,
            task.inheritances, task.ready, task.readyMax, task.blocked);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<KernelObject> object)
{
    archive(object.name, object.number, object.kind, object.isLock, object.capacity, object.peak, object.uses,
            object.contended, object.failures, object.inversions, object.holder, object.heldSince, object.holdMax,
            object.waitMax);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<PeriodTotals> period)
{
    archive(period.nominal, period.tolerance, period.periods, period.late, period.sum, period.min, period.max,
            period.recentMin, period.recentMax, period.reference, period.squares, period.squaresKnown);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<KernelState> kernel)
{
    archive(kernel.tasks, kernel.objects, kernel.periods, kernel.objectsRefused, kernel.attachedLate);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<CrashSite> site)
{
    archive(site.cpu, site.exception, site.caller, site.pc, site.returnAddress, site.dataAddress, site.faultStatus,
            site.hardFaultStatus, site.context);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<CrashSpan> span)
{
    archive(span.name, span.context, span.kind, span.open, span.startedBefore, span.elapsed);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<CrashLine> line)
{
    archive(line.before, line.text);
}

template <typename Archive>
void layout(Archive &archive, typename Archive::template Field<Crash> crash)
{
    archive(crash.at, crash.uptime, crash.core, crash.afterReset, crash.site, crash.spans, crash.lines);
}

} // namespace cyclesight
