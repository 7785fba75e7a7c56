#include "support/simulated_kernel.h"

namespace cyclesight::test {

SimulatedKernel::SimulatedKernel(const Options &options) : m_options(options), m_random(options.seed)
{
    for (std::uint8_t core = 0; core < options.cores; ++core) {
        m_core = {.number = core, .sendsSpans = options.shareOfSpansSent > 0};
        m_frames.push_back(
            {record::Frame{.core = core, .first = true}, record::DeviceInfo{static_cast<std::uint64_t>(hz)}});
        runCore();
    }
    std::ranges::stable_sort(m_frames, {},
                             [](const Records &frame) { return std::get<record::Frame>(frame[0]).sentAt; });
}

Session SimulatedKernel::session(const std::filesystem::path &file) const
{
    SessionBuilder builder(file, "kernel");
    for (const Records &frame : m_frames) {
        builder.add(frame);
    }
    return builder.finish();
}

TimeRange SimulatedKernel::randomRange(std::mt19937 &random, const Session &session)
{
    std::uniform_real_distribution<double> unit;
    const Seconds length = session.extent().to * std::pow(10.0, -4 * unit(random));
    const Seconds from = (session.extent().to - length) * unit(random);
    return {from, from + length};
}

void SimulatedKernel::runCore()
{
    const auto reportPeriod = static_cast<record::Ticks>(0.21 * hz);
    record::Ticks reportedAt = 0;
    for (int round = 0; static_cast<double>(m_core.now) < m_options.length.count() * hz; ++round) {
        const double time = static_cast<double>(m_core.now) / hz;
        const double effort = (1.2 + std::sin(time / 2)) / (1 + m_core.number);
        turn("control", [&] {
            call("loop", 30, [&] {
                call("read_sensors", 90, [&] { call("crc", 40); });
                call("motor/fir", 60, [&] { call("dot", 420); });
                call("motor/pid", 160);
            });
        });
        turn("network", [&] { call("receive", 200 * effort, [&] { parse(0); }); });
        if (round % 100 == 7 && m_core.number == 0) {
            turn("storage", [&] { upload(); });
        }
        turn("IDLE", [&] { work(1500 / (0.5 + effort)); });
        const bool reports = m_core.now - reportedAt > reportPeriod;
        if (m_core.number == 0) {
            plot("motor/speed_rpm", 1500 + 300 * std::sin(time) + static_cast<double>(m_random() % 40));
        }
        if (m_core.number == 0 && reports) {
            plot("temperature", -4.5 + time / 3);
            const auto used = static_cast<std::uint64_t>(9000 + 60 * time + static_cast<double>(m_random() % 900));
            m_core.unsent.emplace_back(record::Heap{used, used + 512, time > 4 ? 2U : 0U});
        }
        reportedAt = reports ? m_core.now : reportedAt;
        if (reports || round % 4 == 0) {
            sendFrame(reports);
        }
    }
    sendFrame(true);
}

void SimulatedKernel::parse(int depth)
{
    call("parse", 70, [&] {
        if (chance(0.5)) {
            call("crc", 55);
        }
        while (depth < 3 && chance(0.4)) {
            parse(depth + 1);
        }
    });
}

void SimulatedKernel::upload()
{
    const record::Ticks start = m_core.now;
    const bool first = !m_core.keys.contains("upload");
    key("upload", CounterKind::Sequence);
    const auto stage = [&](const std::string &name, double microseconds) {
        const record::Ticks from = m_core.now;
        call("flash/" + name, microseconds);
        finish("upload/" + name, CounterKind::Stage, {.elapsed = m_core.now - from});
    };
    stage("open", 800);
    if (!first) {
        stage("erase", 9000);
    }
    stage("write", 4000);
    stage("verify", 1500);
    work(200);
    finish("upload", CounterKind::Sequence, {.elapsed = m_core.now - start});
}

void SimulatedKernel::turn(const std::string &task, const std::function<void()> &body)
{
    if (!m_options.tasks) {
        body();
        return;
    }
    const bool known = m_core.keys.contains(task);
    m_core.context = key(task, CounterKind::Task);
    if (!known) {
        const std::int64_t stackFree = task == "network" ? 96 : 100 * std::ssize(task) + 12;
        m_core.unsent.emplace_back(record::TaskState{m_core.context, task == "IDLE", stackFree});
    }
    m_core.stack = {task};
    const record::Ticks start = m_core.now;
    const record::Ticks preempted = m_core.preempted;
    body();
    const record::Ticks elapsed = m_core.now - start;
    finish(task, CounterKind::Task, {.elapsed = elapsed, .net = elapsed - (m_core.preempted - preempted)});
}

void SimulatedKernel::call(const std::string &name, double microseconds, const std::function<void()> &children,
                           CounterKind kind)
{
    key(name, kind);
    const record::Ticks start = m_core.now;
    const record::Ticks preempted = m_core.preempted;
    const record::Ticks inSiblings = std::exchange(m_core.inChildren, 0);
    record::Span span{.depth = static_cast<std::uint8_t>(m_core.stack.size() - 1),
                      .recursive = std::ranges::count(m_core.stack, name) != 0};
    m_core.stack.push_back(name);
    work(microseconds);
    if (children) {
        children();
    }
    span.elapsed = m_core.now - start;
    span.net = span.elapsed - (m_core.preempted - preempted);
    span.self = span.net - m_core.inChildren;
    m_core.inChildren = inSiblings + span.net;
    finish(name, kind, span);
    m_core.stack.pop_back();
}

void SimulatedKernel::work(double microseconds)
{
    m_core.now +=
        static_cast<record::Ticks>(microseconds * std::uniform_real_distribution(0.7, 1.3)(m_random) * hz / 1e6);
    if (m_core.stack.front() != "interrupts" && chance(0.2)) {
        interrupt();
    }
}

void SimulatedKernel::interrupt()
{
    const bool uart = chance(0.3);
    const std::string name = uart ? "uart_irq" : "tick_irq";
    const record::Ticks start = m_core.now;
    const record::Ticks inChildren = m_core.inChildren;
    const record::Key context = std::exchange(m_core.context, key(name, CounterKind::Interrupt));
    const std::vector<std::string> stack = std::exchange(m_core.stack, {"interrupts"});
    const auto checksum = [&] { call("crc", 120); };
    call(name, uart ? 90 : 60, uart ? checksum : std::function<void()>(), CounterKind::Interrupt);
    m_core.stack = stack;
    m_core.context = context;
    m_core.inChildren = inChildren;
    m_core.preempted += m_core.now - start;
}

void SimulatedKernel::finish(const std::string &name, CounterKind kind, record::Span span)
{
    span.key = key(name, kind);
    span.context = m_core.context;
    span.end = m_core.now;
    record::Report &report = m_core.reports[span.key];
    report.key = span.key;
    report.min = report.calls == 0 ? span.elapsed : std::min(report.min, span.elapsed);
    report.max = std::max(report.max, span.elapsed);
    report.recentMin = report.recentMax == 0 ? span.elapsed : std::min(report.recentMin, span.elapsed);
    report.recentMax = std::max(report.recentMax, span.elapsed);
    ++report.calls;
    report.sum += span.elapsed;
    report.total += span.recursive ? 0 : span.elapsed;
    report.net += span.recursive ? 0 : span.net;
    report.self += span.self;
    m_calls.push_back({name, kind, m_core.number, m_core.stack, span});
    span.afterGap = std::exchange(m_core.dropped, !m_core.sendsSpans);
    if (m_core.sendsSpans) {
        m_core.unsent.emplace_back(span);
    }
}

void SimulatedKernel::plot(const std::string &name, double number)
{
    const record::Value value{key(name, CounterKind::Value), m_core.now, number};
    m_core.unsent.emplace_back(value);
    m_points.push_back({name, Seconds(static_cast<double>(m_core.now) / hz), number});
}

void SimulatedKernel::sendFrame(bool withReports)
{
    Records &frame = m_frames.emplace_back(std::exchange(m_core.unsent, {}));
    frame.insert(frame.begin(), record::Frame{.core = m_core.number, .bytes = 100, .sentAt = m_core.now});
    for (auto &[id, report] : m_core.reports) {
        if (withReports) {
            frame.emplace_back(report);
            report.recentMax = 0;
        }
    }
    m_core.sendsSpans = chance(m_options.shareOfSpansSent);
}

record::Key SimulatedKernel::key(const std::string &name, CounterKind kind)
{
    const auto [entry, added] = m_core.keys.try_emplace(name, static_cast<record::Key>(m_core.keys.size()));
    if (added) {
        m_core.unsent.emplace_back(record::Name{entry->second, kind, name});
    }
    return entry->second;
}

} // namespace cyclesight::test
