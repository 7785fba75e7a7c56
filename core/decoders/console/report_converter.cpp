#include "decoders/console/report_converter.h"

#include <QObject>

#include <utility>

namespace cyclesight::console {

void ReportConverter::add(const ParsedItem &item, std::optional<double> liveSeconds, Records &out)
{
    const auto *task = std::get_if<TaskFigures>(&item);
    if (task == nullptr || m_taskNames.contains(task->name)) {
        convertTasks(out);
    }
    if (const auto *call = std::get_if<PrintedCall>(&item)) {
        m_liveSeconds = liveSeconds;
        convertCall(*call, out);
    } else if (const auto *statistics = std::get_if<PrintedStatistics>(&item)) {
        m_statistics.push_back(*statistics);
    } else if (std::holds_alternative<TableEnd>(item)) {
        convertStatistics(out);
    } else if (const auto *remark = std::get_if<Remark>(&item)) {
        warnOnce(remark->text, out);
    } else if (task != nullptr) {
        m_tasks.push_back(*task);
        m_taskNames.insert(task->name);
    } else if (const auto *row = std::get_if<CounterFigures>(&item)) {
        if (m_currentNames.contains(row->name)) {
            endReport(out);
        }
        m_current.rows.push_back(*row);
        m_currentNames.insert(row->name);
    } else if (const auto *start = std::get_if<ReportStart>(&item)) {
        endReport(out);
        m_current.observedSeconds = start->observedSeconds;
    } else if (const auto *rate = std::get_if<PrintedClockRate>(&item);
               rate != nullptr && rate->hz != 0 && rate->hz != m_hz) {
        if (m_hz) {
            flush(out);
        }
        m_hz = rate->hz;
    } else if (std::holds_alternative<Restart>(item)) {
        flush(out);
        m_totals.restart();
    } else if (const auto *run = std::get_if<StageRun>(&item)) {
        flush(out);
        m_liveSeconds = liveSeconds;
        convertStages(*run, out);
    }
    m_liveSeconds = liveSeconds;
}

void ReportConverter::endReport(Records &out)
{
    PrintedReport ended = std::exchange(m_current, {});
    m_currentNames.clear();
    if (!ended.rows.empty() && !m_previous.mergeRepetition(ended)) {
        convertReport(std::exchange(m_previous, std::move(ended)), out);
    }
}

void ReportConverter::flush(Records &out)
{
    endReport(out);
    convertReport(std::exchange(m_previous, {}), out);
    convertTasks(out);
}

record::DeviceInfo ReportConverter::unitsFor(bool cycles) const
{
    // Without a rate, stages count nanoseconds, and counters count cycles of a clock that only orders them.
    return {.clockHz = m_hz.value_or(cycles ? 1'000'000 : 1'000'000'000),
            .sendsSpans = false,
            .capabilities = {.nesting = false, .uptime = false, .taskTimes = false},
            .countsCycles = m_hz || cycles,
            .rateKnown = m_hz || !cycles,
            .timed = m_liveSeconds.has_value()};
}

void ReportConverter::beginFrame(record::DeviceInfo units, double seconds, Records &out)
{
    if (!m_deviceInfo || units.clockHz != m_deviceInfo->clockHz || units.rateKnown != m_deviceInfo->rateKnown) {
        out.emplace_back(record::Frame{.first = true});
        out.emplace_back(units);
        m_deviceInfo = units;
        m_bootSeconds = m_liveSeconds.value_or(0);
        m_now = 0;
        m_keys.clear();
        m_sent.clear();
        m_taskTotals = {};
        m_statisticsTotals.clear();
        m_selfBeforeAttach.clear();
    } else if (m_deviceInfo->timed && !units.timed) {
        m_deviceInfo = units;
        out.emplace_back(units);
    }
    constexpr record::Ticks lastTick = record::Ticks{1} << 60;
    const auto ticks = [&](double time) { return boundedTicks(time * static_cast<double>(units.clockHz)); };
    m_now = m_liveSeconds ? std::max(m_now + 1, ticks(*m_liveSeconds - m_bootSeconds))
                          : std::min(m_now + ticks(seconds), lastTick);
    out.emplace_back(record::Frame{.sentAt = m_now});
}

record::Key ReportConverter::keyOf(const QString &name, CounterKind kind, Records &out)
{
    const auto [entry, added] =
        m_keys.try_emplace({kind == CounterKind::Task, name}, static_cast<record::Key>(m_keys.size()));
    if (added) {
        out.emplace_back(record::Name{entry->second, kind, name.toStdString()});
    }
    return entry->second;
}

void ReportConverter::convertReport(const PrintedReport &report, Records &out)
{
    if (report.rows.empty()) {
        return;
    }
    if (!m_hz && m_hasPatternTimes) {
        if (const auto megahertz = megahertzOf(std::ranges::max(report.rows, {}, &CounterFigures::mean))) {
            m_hz = boundedTicks(*megahertz * 1e6);
            warnOnce(
                QObject::tr("The log names no clock rate. About %1 MHz follows from its mean times.").arg(*megahertz),
                out);
        } else if (!unitsThatFit(true, out)) {
            return;
        }
    }
    record::DeviceInfo units = unitsFor(true);
    units.timed = units.timed || report.observedSeconds;
    if (m_deviceInfo && units.clockHz != m_deviceInfo->clockHz) {
        // A change of the clock is a new run of the firmware.
        m_totals = {};
    }
    const RunningTotals::Step step = m_totals.add(report, static_cast<double>(units.clockHz));
    beginFrame(units, step.seconds.value_or(1), out);
    for (auto [name, figures] : step.reports) {
        figures.key = keyOf(name, CounterKind::Code, out);
        // How long the first report had been counting is not known, so shares start from it.
        if (m_liveSeconds && !m_reported) {
            m_selfBeforeAttach[figures.key] = figures.self;
        }
        figures.self -= m_selfBeforeAttach[figures.key];
        out.emplace_back(figures);
    }
    m_reported = true;
}

void ReportConverter::addCall(const QString &name, CounterKind kind, record::Ticks end, record::Ticks elapsed,
                              Records &out)
{
    const record::Key key = keyOf(name, kind, out);
    const record::Ticks self = ownsTime(kind) ? elapsed : 0;
    record::Report &sums = m_sent[key];
    sums = {key,
            sums.calls + 1,
            sums.sum + elapsed,
            sums.sum + elapsed,
            sums.net + self,
            sums.self + self,
            sums.calls == 0 ? elapsed : std::min(sums.min, elapsed),
            std::max(sums.max, elapsed),
            elapsed,
            elapsed};
    out.emplace_back(sums);
    out.emplace_back(record::Span{.key = key, .end = end, .elapsed = elapsed, .net = self, .self = self});
}

void ReportConverter::warnOnce(const QString &text, Records &out)
{
    if (!m_warnings.contains(text)) {
        m_warnings.insert(text);
        out.emplace_back(record::Note{.text = text.toStdString()});
    }
}

bool ReportConverter::countsCyclesWithoutRate() const
{
    return !m_hz && (m_deviceInfo ? !m_deviceInfo->rateKnown : !m_current.rows.empty() || !m_previous.rows.empty());
}

std::optional<record::DeviceInfo> ReportConverter::unitsThatFit(bool cycles, Records &out)
{
    if (cycles ? !m_hz && m_deviceInfo && m_deviceInfo->rateKnown : countsCyclesWithoutRate()) {
        warnOnce(cycles
                     ? QObject::tr(
                           "Figures in cycles are left out, because the log began with times and names no clock rate.")
                     : QObject::tr("Times are left out, because the log began with cycles and names no clock rate."),
                 out);
        return std::nullopt;
    }
    m_hasPatternTimes = m_hasPatternTimes || !cycles;
    record::DeviceInfo units = unitsFor(cycles);
    // Reports that say how long they observed give a saved log its times.
    units.timed = units.timed || (m_deviceInfo && m_deviceInfo->timed);
    return units;
}

void ReportConverter::convertCall(const PrintedCall &call, Records &out)
{
    // Where a line has both, the ticks are finer, but may be those of another clock than the CPU's.
    const bool cycles = call.cycles && (!call.seconds || (!m_hz && (!m_deviceInfo || !m_deviceInfo->rateKnown)));
    const std::optional<record::DeviceInfo> units = unitsThatFit(cycles, out);
    if (!units) {
        return;
    }
    const auto hz = static_cast<double>(units->clockHz);
    const record::Ticks elapsed = cycles ? call.cycles.value_or(0) : boundedTicks(call.seconds.value_or(0) * hz);
    // No call takes days, and many such would overflow the sums.
    if (constexpr record::Ticks longest = record::Ticks{1} << 47; elapsed > longest) {
        warnOnce(QObject::tr("A time that is too long for one call is left out."), out);
        return;
    }
    beginFrame(*units, units->timed ? 0 : static_cast<double>(elapsed + 1) / hz, out);
    addCall(call.name, CounterKind::Code, m_now, elapsed, out);
}

void ReportConverter::convertStatistics(Records &out)
{
    const std::vector<PrintedStatistics> rows = std::exchange(m_statistics, {});
    bool begun = false;
    for (const PrintedStatistics &row : rows) {
        const std::optional<record::DeviceInfo> units = unitsThatFit(row.inCycles, out);
        if (!units) {
            continue;
        }
        if (!std::exchange(begun, true)) {
            beginFrame(*units, units->timed ? 0 : 1, out);
        }
        const record::Key key = keyOf(row.name, CounterKind::Code, out);
        const auto [totals, isFirst] = m_statisticsTotals.try_emplace(key);
        record::Report &sent = m_sent[key];
        if (auto report = totals->second.add(row, row.inCycles ? 1 : static_cast<double>(units->clockHz), sent)) {
            report->key = key;
            // How long the first row had been counting is not known, so shares start from it.
            report->self = isFirst && !row.perInterval ? sent.self : report->self;
            out.emplace_back(sent = *report);
            out.emplace_back(
                record::PrintedRow{key, {row.calls.has_value(), row.min.has_value(), row.max.has_value(), row.share}});
        }
    }
}

void ReportConverter::convertStages(const StageRun &run, Records &out)
{
    const record::DeviceInfo units = unitsFor(false);
    std::vector<record::Ticks> lengths;
    record::Ticks whole = 0;
    for (const auto &[name, seconds] : run.stages) {
        lengths.push_back(boundedTicks(seconds * static_cast<double>(units.clockHz)));
        whole += lengths.back();
        if (whole >= maxTicks) {
            out.emplace_back(record::Note{
                .text = QObject::tr("A stage table whose times no clock could count is left out.").toStdString()});
            return;
        }
    }
    beginFrame(units, static_cast<double>(whole + 1) / static_cast<double>(units.clockHz), out);
    // A run that was printed soon after the capture began has started before it.
    record::Ticks end = m_now - whole;
    for (std::size_t index = 0; index < lengths.size(); ++index) {
        end += lengths[index];
        addCall(run.sequence + u'/' + run.stages[index].first, CounterKind::Stage, end, lengths[index], out);
    }
    addCall(run.sequence, CounterKind::Sequence, end, whole, out);
}

void ReportConverter::convertTasks(Records &out)
{
    if (m_tasks.empty()) {
        return;
    }
    // A report that says how long it observed gives its time to the tasks below it.
    if (m_current.observedSeconds) {
        endReport(out);
        convertReport(std::exchange(m_previous, {}), out);
    }
    record::DeviceInfo units = m_deviceInfo.value_or(unitsFor(m_hz.has_value()));
    units.timed = m_liveSeconds.has_value() || (m_deviceInfo && m_deviceInfo->timed);
    beginFrame(units, units.timed ? 0 : 1, out);
    m_taskNames.clear();
    const std::vector<TaskFigures> tasks = std::exchange(m_tasks, {});
    TaskTotals::Step step = m_taskTotals.add(tasks, m_now);
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const TaskFigures &task = tasks[index];
        const record::Key key = keyOf(task.name, CounterKind::Task, out);
        if (std::optional<record::Report> &report = step.reports[index]) {
            report->key = key;
            out.emplace_back(*report);
        }
        out.emplace_back(record::TaskState{.key = key,
                                           .idle = isIdleTask(task.name),
                                           .stackFreeBytes = task.stackFreeBytes.value_or(-1),
                                           .priority = task.priority});
        if (task.share) {
            const bool onlyShare = !task.ticks || !step.sharesFitTicks;
            out.emplace_back(record::PrintedRow{
                key, {.share = onlyShare ? std::optional(std::min(task.share->percent / 100, 1.0)) : std::nullopt}});
        }
    }
    for (const QString &warning : step.warnings) {
        warnOnce(warning, out);
    }
}

std::optional<double> megahertzOf(const CounterFigures &row)
{
    const double megahertz =
        QString::number(static_cast<double>(row.mean) / row.meanMicroseconds.value_or(HUGE_VAL), 'g', 3).toDouble();
    return megahertz >= 1e-6 && megahertz <= 1e5 ? std::optional(megahertz) : std::nullopt;
}

} // namespace cyclesight::console
