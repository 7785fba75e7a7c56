#include "store/write/boot_tracker.h"

namespace cyclesight {
namespace {

/// A boot counts as a second PERF_Init if one of its cores says so. But if its start was not seen, the board may have
/// been reset as well.
void takeDeviceInfo(Boot &boot, const record::DeviceInfo &deviceInfo)
{
    const bool followsInit = (boot.probe.followsInit || deviceInfo.followsInit) && boot.unseen == Seconds{};
    boot.probe = deviceInfo;
    boot.probe.followsInit = followsInit;
}

} // namespace

void BootTracker::add(const Record &record, Arrival arrival)
{
    if (const auto *deviceInfo = std::get_if<record::DeviceInfo>(&record)) {
        add(*deviceInfo, arrival);
    } else if (!m_held.empty()) {
        hold(record, arrival);
    } else if (const auto *frame = std::get_if<record::Frame>(&record)) {
        add(*frame, arrival);
    } else if (m_current != nullptr) {
        m_roundsChanged = m_roundsChanged || !std::holds_alternative<record::Span>(record);
        const auto take = [this](const auto &each) {
            if constexpr (requires { m_current->add(each); }) {
                return m_current->add(each);
            } else {
                return true;
            }
        };
        if (!std::visit(take, record)) {
            m_frame.first = false;
            hold(m_frame, arrival);
            hold(record, arrival);
        }
    }
}

void BootTracker::add(const record::Frame &frame, Arrival arrival)
{
    const auto core = m_cores.find(frame.core);
    const bool known = core != m_cores.end();
    if (!known || restarted(core->second, frame, arrival)) {
        // The cores of a board start one after another, and make one boot.
        const std::vector<Boot> &boots = m_recording.catalog().boots;
        if (!boots.empty() && (!known || core->second.boot + 1 < boots.size())) {
            beginCore(frame, m_timebase, m_recording.now());
        } else if (m_deviceInfo) {
            beginBoot(frame, arrival);
        } else {
            hold(frame, arrival);
            return;
        }
    }
    advance(frame, arrival);
}

void BootTracker::add(const record::DeviceInfo &deviceInfo, Arrival arrival)
{
    if (deviceInfo.clockHz == 0) {
        return;
    }
    if (m_held.empty() && m_current != nullptr) {
        if (Boot &boot = m_recording.catalog().boots.back(); deviceInfo.clockHz == boot.probe.clockHz) {
            takeDeviceInfo(boot, deviceInfo);
            return;
        }
        hold(m_frame, arrival);
    }
    replayHeld(deviceInfo);
}

void BootTracker::hold(const Record &record, Arrival arrival)
{
    // Spans are the bulk, and the figures do not need them. If even that is not enough, the host attaches later.
    constexpr std::size_t maxHeld = 200'000;
    if (m_held.size() >= 2 * maxHeld && std::holds_alternative<record::Frame>(record)) {
        m_held.clear();
    }
    if (m_held.size() < maxHeld || (m_held.size() < 3 * maxHeld && !std::holds_alternative<record::Span>(record))) {
        m_held.emplace_back(record, arrival);
    }
    m_recording.link().framesBeforeDeviceInfo += std::holds_alternative<record::Frame>(record) ? 1 : 0;
}

void BootTracker::replayHeld(const record::DeviceInfo &deviceInfo)
{
    const std::size_t bootsBefore = m_recording.catalog().boots.size();
    // Earlier boots may have to borrow this info, but how the last one began says nothing about them.
    m_deviceInfo = deviceInfo;
    m_deviceInfo->followsInit = false;
    m_recording.link().framesBeforeDeviceInfo = 0;
    // Holding starts at the frame that begins a boot, and may start again during the replay.
    while (!m_held.empty()) {
        const std::vector<std::pair<Record, Arrival>> held = std::exchange(m_held, {});
        const auto &first = std::get<record::Frame>(held.front().first);
        beginBoot(first, held.front().second);
        advance(first, held.front().second);
        for (const auto &[record, arrival] : std::span(held).subspan(1)) {
            add(record, arrival);
        }
    }
    m_deviceInfo.reset();
    if (m_recording.catalog().boots.size() > bootsBefore) {
        takeDeviceInfo(m_recording.catalog().boots.back(), deviceInfo);
    }
    if (m_recording.catalog().boots.size() > bootsBefore + 1) {
        m_recording.note({record::Note::Kind::ClockRateBorrowed});
    }
}

bool BootTracker::restarted(const Core &core, const record::Frame &frame, Arrival arrival) const
{
    if (frame.first || frame.sentAt < core.sentAt) {
        return true;
    }
    // A board that was unplugged may have booted and run for longer than before. Then its whole uptime fits into the
    // silence, and the time that its clock claims for the silence falls short.
    const Seconds silence = m_hostClock.silence(arrival);
    const Seconds uptime = m_timebase.moment(static_cast<std::int64_t>(frame.sentAt));
    const Seconds claimed = m_timebase.moment(static_cast<std::int64_t>(frame.sentAt - core.sentAt));
    return m_linkLost && frame.missed != 0 && uptime < silence && claimed < silence * 0.9 - Seconds(1);
}

void BootTracker::beginBoot(const record::Frame &frame, Arrival arrival)
{
    Catalog &catalog = m_recording.catalog();
    const record::DeviceInfo deviceInfo = m_deviceInfo.value_or(record::DeviceInfo{.clockHz = 1});
    const auto hz = static_cast<double>(deviceInfo.clockHz);
    if (catalog.boots.empty()) {
        catalog.rate = {hz, true, true};
    }
    catalog.rate.cyclesKnown = catalog.rate.cyclesKnown && deviceInfo.countsCycles && hz == catalog.rate.hz;
    catalog.rate.secondsKnown = catalog.rate.secondsKnown && deviceInfo.rateKnown;
    release(true);
    noteRounds();
    const Timebase timebase{hz, catalog.rate.hz / hz};
    if (timebase != m_timebase) {
        m_cores.clear();
    }
    m_timebase = timebase;
    m_recording.setTimebase(timebase);
    m_recording.board().openSpans.clear();

    const Seconds uptime = timebase.moment(static_cast<std::int64_t>(frame.sentAt));
    const Seconds seen = frame.first ? uptime : Seconds{};
    Seconds start = m_recording.now() + std::max(m_hostClock.silence(arrival) - seen, Seconds{});
    if (catalog.boots.empty() && start < Seconds(1)) {
        // The moments of a session then agree with those of a raw capture of the same bytes.
        start = {};
        m_recording.setNow(start);
    }
    start = timebase.moment(timebase.ticks(start) + (catalog.boots.empty() ? 0 : 1));
    if (!catalog.boots.empty()) {
        catalog.gaps.push_back({m_recording.now(), start});
    }
    catalog.boots.push_back({start, start, start, uptime - seen, 0, deviceInfo});
    m_linkLost = false;
    m_roundsChanged = true;
    m_hostClock.restart();
    if (deviceInfo.capabilities.uptime) {
        m_hostClock.skipPause();
    }
    beginCore(frame, timebase, start + seen);
}

void BootTracker::beginCore(const record::Frame &frame, const Timebase &timebase, Seconds frameTime)
{
    const Boot &boot = m_recording.catalog().boots.back();
    CoreClock clock{frame.core, timebase, timebase.ticks(frameTime) - static_cast<std::int64_t>(frame.sentAt),
                    frame.first};
    if (frame.first) {
        clock.offset = std::max(clock.offset, timebase.ticks(boot.start));
    }
    clock.reports = boot.probe.capabilities.totals;
    clock.start = clock.moment(frame.first ? 0 : frame.sentAt);
    Core &core = m_cores[frame.core];
    if (core.ingest) {
        core.ingest->finish();
    }
    core = {std::make_unique<CoreIngest>(m_recording, clock, m_paths), SIZE_MAX, frame.sentAt};
}

void BootTracker::advance(const record::Frame &frame, Arrival arrival)
{
    Core &core = m_cores.at(frame.core);
    Boot &boot = m_recording.catalog().boots.back();
    const Seconds frameTime = core.ingest->clock().moment(frame.sentAt);
    if (std::exchange(core.boot, m_recording.catalog().boots.size() - 1) != m_recording.catalog().boots.size() - 1) {
        ++boot.cores;
    }
    if (frameTime > m_recording.now() && m_recording.now() >= m_nextStatus) {
        constexpr Seconds replayStep(0.1);
        release(false);
        noteRounds();
        m_recording.markStatus();
        m_nextStatus = m_recording.now() + replayStep;
    }
    if (std::exchange(m_linkLost, false)) {
        m_recording.catalog().gaps.push_back({m_recording.now(), std::max(frameTime, m_recording.now())});
    }
    m_recording.setNow(std::max(m_recording.now(), frameTime));
    boot.end = m_recording.now();
    boot.lastFrames[frame.core] = frameTime;
    if (!core.ingest->clock().reports) {
        boot.reportedTo = boot.end;
    }
    if (!boot.probe.capabilities.uptime) {
        m_hostClock.restart();
    }
    m_hostClock.noteFrame(arrival);
    core.sentAt = frame.sentAt;
    m_frame = frame;
    m_current = core.ingest.get();
    m_current->add(frame);
}

void BootTracker::markLinkLost()
{
    m_linkLost = !m_cores.empty();
    m_hostClock.skipPause();
    m_hostClock.restart();
    for (auto &[number, core] : m_cores) {
        core.ingest->noteLoss();
    }
}

void BootTracker::release(bool all)
{
    if (all) {
        for (auto &[number, core] : m_cores) {
            core.ingest->finish();
        }
    }
    m_paths.release(all ? TimeRange::always().to : m_recording.now() - Seconds(0.75));
}

void BootTracker::noteRounds()
{
    std::vector<Boot> &boots = m_recording.catalog().boots;
    if (!std::exchange(m_roundsChanged, false) || boots.empty()) {
        return;
    }
    Boot &boot = boots.back();
    if (!boot.probe.capabilities.uptime || !boot.probe.capabilities.totals) {
        return;
    }
    RoundTimes rounds{boot.reportedTo, boot.reportedTo};
    for (const auto &[number, core] : m_cores) {
        if (const auto own = core.boot + 1 == boots.size() ? core.ingest->counterTotals().rounds() : std::nullopt) {
            rounds = {std::min(rounds.allReportedTo, own->allReportedTo),
                      std::min(rounds.latestStart, own->latestStart)};
        }
    }
    boot.rounds = rounds;
}

void BootTracker::finish()
{
    if (!m_held.empty() && !m_recording.catalog().boots.empty()) {
        m_recording.note({record::Note::Kind::ClockRateBorrowed});
        record::DeviceInfo borrowed = m_recording.catalog().boots.back().probe;
        borrowed.followsInit = false;
        replayHeld(borrowed);
    }
    release(true);
}

std::vector<CounterAddress> BootTracker::addresses() const
{
    std::vector<CounterAddress> all;
    for (const auto &[number, core] : m_cores) {
        std::ranges::copy(core.ingest->counterTotals().addresses(), std::back_inserter(all));
    }
    return all;
}

} // namespace cyclesight
