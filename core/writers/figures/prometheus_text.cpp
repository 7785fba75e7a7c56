#include "writers/figures/prometheus_text.h"

#include "analysis/stats/kernel_rows.h"
#include "writers/figures/figure_fields.h"

#include <QByteArray>

#include <functional>
#include <map>
#include <set>
#include <utility>

namespace cyclesight {
namespace {

template <typename Number>
Figure<double> measured(const Figure<Number> &figure)
{
    return figure.value ? Figure<double>{static_cast<double>(*figure.value), figure.estimated} : Figure<double>{};
}

Figure<double> measured(std::uint64_t count)
{
    return {static_cast<double>(count)};
}

Figure<double> measuredSeconds(const Figure<Cycles> &time, const ClockRate &rate)
{
    return time.value && rate.secondsKnown ? Figure<double>{rate.seconds(*time.value).count(), time.estimated}
                                           : Figure<double>{};
}

/// One label per row. Two tasks can share a name, and Prometheus takes a series only once.
template <typename Row, typename Name = std::string Row::*>
std::vector<std::string> labelsOf(const std::string &key, const std::vector<Row> &rows, Name nameOf = &Row::name)
{
    std::vector<std::string> labels;
    std::set<std::string> taken;
    std::map<std::string, int> repeats;
    for (const Row &row : rows) {
        const std::string name = validUtf8(std::invoke(nameOf, row));
        std::string unique = name;
        while (!taken.insert(unique).second) {
            unique = name + " (" + std::to_string(++repeats[name] + 1) + ')';
        }
        QByteArray escaped = QByteArray::fromStdString(unique);
        escaped.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        labels.push_back(key + "=\"" + escaped.toStdString() + '"');
    }
    return labels;
}

/// Writes one family of series after the other. A name that ends in _total is a counter, and any other a gauge.
class Exposition {
public:
    void single(const std::string &name, const std::string &help, const Figure<double> &figure)
    {
        begin(name, help);
        add({}, figure);
    }

    template <typename Row, typename Pick>
    void family(const std::string &name, const std::string &help, const std::vector<Row> &rows,
                const std::vector<std::string> &labels, Pick pick)
    {
        begin(name, help);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            add(labels[index], pick(rows[index]));
        }
    }

    std::string finish()
    {
        begin("estimated", "Marks a series that is an estimate.");
        for (const std::string &labels : std::exchange(m_estimates, {})) {
            add(labels, {1.0});
        }
        return std::move(m_text);
    }

private:
    void begin(const std::string &name, const std::string &help)
    {
        m_name = "cyclesight_" + name;
        const std::string type = name.ends_with("_total") ? "counter" : "gauge";
        m_heading = "# HELP " + m_name + ' ' + help + "\n# TYPE " + m_name + ' ' + type + '\n';
    }

    void add(const std::string &labels, const Figure<double> &figure)
    {
        const std::string number = figure.value ? numberText(*figure.value) : "";
        if (number.empty()) {
            return;
        }
        m_text += std::exchange(m_heading, {});
        m_text += m_name + (labels.empty() ? "" : '{' + labels + '}') + ' ' + number + '\n';
        if (figure.estimated) {
            m_estimates.push_back(labels + (labels.empty() ? "" : ",") + "metric=\"" + m_name + '"');
        }
    }

    std::string m_text;
    std::string m_name;
    std::string m_heading; ///< Until the family's first series.
    std::vector<std::string> m_estimates;
};

void exposeSession(Exposition &out, const Session &session, const Table &table)
{
    const Status &status = session.status();
    if (table.rate.cyclesKnown && table.rate.secondsKnown) {
        out.single("clock_hertz", "The board's clock rate.", {table.rate.hz});
    }
    out.single("boots_total", "Boots of the board.", measured(status.boots));
    out.single("crashes_total", "Crashes that PERF_Crash reported.", measured(status.board->crashes));
    out.single("silence_seconds", "Time since the board's last frame; 0 under a second.",
               {status.silence >= Seconds(1) ? status.silence.count() : 0});
    out.single("frames_damaged_total", "Frames that failed their check.", measured(status.link.framesDamaged));
    out.single("spans_lost", "Calls whose spans have not arrived.", measured(table.spansLost));
    out.single("measured_ratio", "The sum of the shares.", table.measuredShare);
}

void exposeCounters(Exposition &out, const Table &table)
{
    const std::vector<std::string> labels = labelsOf("counter", table.rows);
    const auto family = [&](const std::string &name, const std::string &help, auto pick) {
        out.family(name, help, table.rows, labels, pick);
    };
    const auto time = [&](const std::string &name, const std::string &help, Figure<Cycles> CounterRow::*member) {
        family(name, help, [&](const CounterRow &row) { return measuredSeconds(row.*member, table.rate); });
    };
    family("calls_total", "Calls.", [](const CounterRow &row) { return measured(row.calls); });
    family("budget_misses_total", "Calls over the budget.", [](const CounterRow &row) { return measured(row.misses); });
    family("elapsed_cycles_total", "Cycles from start to stop, summed.",
           [&](const CounterRow &row) { return inCycles(row.total, table.rate); });
    time("elapsed_seconds_total", "Time from start to stop, summed.", &CounterRow::total);
    time("net_seconds_total", "Elapsed time less that of other contexts.", &CounterRow::net);
    time("self_seconds_total", "Net time less that of nested spans.", &CounterRow::self);
    time("mean_seconds", "The mean call of the session.", &CounterRow::mean);
    time("min_seconds", "The shortest call of the session.", &CounterRow::min);
    time("max_seconds", "The longest call of the session.", &CounterRow::max);
    time("p50_seconds", "The median call of the session.", &CounterRow::p50);
    time("p99_seconds", "The 99th percentile of the session.", &CounterRow::p99);
    time("open_seconds", "How long a call that has not ended has run.", &CounterRow::openFor);
    const auto periodic = [&](const std::string &name, const std::string &help, Figure<Cycles> Periodicity::*member) {
        family(name, help, [&](const CounterRow &row) {
            return row.periodicity.regular ? measuredSeconds(row.periodicity.*member, table.rate) : Figure<double>{};
        });
    };
    periodic("period_max_seconds", "The longest time from one start to the next.", &Periodicity::longest);
    periodic("jitter_seconds", "The standard deviation of the period.", &Periodicity::jitter);
    family("share_ratio", "Self time over the time observed.", [](const CounterRow &row) { return row.share; });
}

void exposeTasks(Exposition &out, const Table &table)
{
    const std::vector<std::string> labels = labelsOf("task", table.tasks);
    out.family("task_run_seconds_total", "Time in which the task ran.", table.tasks, labels,
               [&](const TaskRow &task) { return measuredSeconds(task.run, table.rate); });
    out.family("task_share_ratio", "The task's part of the time observed.", table.tasks, labels,
               [](const TaskRow &task) { return task.share; });
    out.family("task_stack_free_bytes", "The least free stack so far.", table.tasks, labels,
               [](const TaskRow &task) { return measured(Figure<std::int64_t>{task.stackFreeBytes}); });
    out.family("task_ready_max_seconds", "The longest time ready but not running.", table.tasks, labels,
               [&](const TaskRow &task) {
                   return measuredSeconds(task.waits.value_or(TaskWaits{}).readyMax.time, table.rate);
               });
}

void exposeLocksAndQueues(Exposition &out, const Table &table)
{
    const auto nameOf = [](const ObjectRow &row) { return objectName(row.latest); };
    std::vector<ObjectRow> locks = table.objects;
    std::erase_if(locks, [](const ObjectRow &row) { return !row.latest.isLock; });
    const std::vector<std::string> labels = labelsOf("lock", locks, nameOf);
    out.family("lock_hold_max_seconds", "The longest hold, ended or not.", locks, labels,
               [&](const ObjectRow &lock) { return measuredSeconds(lock.holdMax.time, table.rate); });
    out.family("lock_inversions_total", "Waits for a holder of lower priority.", locks, labels,
               [](const ObjectRow &lock) { return measured(lock.inversions); });

    std::vector<ObjectRow> queues = table.objects;
    std::erase_if(queues, [](const ObjectRow &row) { return row.latest.kind != ObjectKind::Queue; });
    out.family("queue_failed_sends_total", "Sends that found the queue full, and gave up.", queues,
               labelsOf("queue", queues, nameOf), [](const ObjectRow &queue) { return measured(queue.failures); });
}

} // namespace

std::string metricsAsText(const Session &session, const Table &table, const std::optional<LinkMetrics> &link)
{
    Exposition out;
    if (link) {
        out.single("link_up", "1 while nothing is wrong with the link to the board.", {link->up ? 1.0 : 0.0});
        out.single("received_bytes_total", "Bytes from the board.", measured(link->bytesReceived));
    }
    exposeSession(out, session, table);
    exposeCounters(out, table);
    exposeTasks(out, table);
    exposeLocksAndQueues(out, table);
    return out.finish();
}

} // namespace cyclesight
