#include "decoders/swo/packet_converter.h"

#include <QObject>

#include <algorithm>
#include <array>
#include <utility>

namespace cyclesight::swo {
namespace {

bool isStamp(const Packet &packet)
{
    return packet.kind == Packet::Kind::Timestamp || packet.kind == Packet::Kind::LateTimestamp;
}

bool isMeasurement(const Packet &packet)
{
    return packet.kind >= Packet::Kind::PcSample && packet.kind <= Packet::Kind::ExceptionResume;
}

std::string exceptionName(std::uint32_t number)
{
    constexpr std::array<std::string_view, 16> names{
        "", "Reset", "NMI", "HardFault", "MemManage",    "BusFault", "UsageFault", "SecureFault",
        "", "",      "",    "SVCall",    "DebugMonitor", "",         "PendSV",     "SysTick"};
    if (number >= names.size()) {
        return "IRQ " + std::to_string(number - names.size());
    }
    return names[number].empty() ? "exception " + std::to_string(number) : std::string(names[number]);
}

} // namespace

void PacketConverter::convert(std::span<const Packet> packets, std::size_t bytes, ArrivalTime arrival)
{
    constexpr record::Ticks lastTick = record::Ticks{1} << 60;
    chooseTime(packets, arrival);
    if (m_time == Time::NotStarted) {
        return;
    }
    if (m_time == Time::Arrival && arrival && m_firstArrival) {
        const auto elapsed = std::chrono::floor<std::chrono::microseconds>(*arrival - *m_firstArrival).count();
        m_now = std::max(m_now, static_cast<record::Ticks>(std::max<std::int64_t>(elapsed, 0)));
    }
    for (const Packet &packet : packets) {
        if (m_time != Time::Stamps) {
            m_now += m_time == Time::Order && isMeasurement(packet) ? 1000 : 0;
            take(packet);
        } else if (isStamp(packet)) {
            m_now = std::min(m_now + packet.value, lastTick);
            takeWaiting(packet.kind == Packet::Kind::LateTimestamp);
        } else if (packet.kind != Packet::Kind::Stimulus) {
            m_waiting.push_back(packet);
        }
    }
    m_out.emplace_back(record::Frame{.bytes = static_cast<std::uint32_t>(bytes), .sentAt = m_now});
}

void PacketConverter::finish()
{
    // An interrupt whose end has no time cannot be measured.
    std::erase_if(m_waiting, [](const Packet &packet) {
        return packet.kind >= Packet::Kind::ExceptionEnter && packet.kind <= Packet::Kind::ExceptionResume;
    });
    takeWaiting(false);
    m_spans.loseEvents();
    m_exception = 0;
}

/// Firmware may switch time stamps on or off at any time, and a damaged byte may look like one.
void PacketConverter::chooseTime(std::span<const Packet> packets, ArrivalTime arrival)
{
    constexpr std::size_t mostWithoutStamp = 256;
    const auto measurements = std::ranges::count_if(packets, isMeasurement);
    const auto stamps = std::ranges::count_if(packets, isStamp);
    const bool stamped = stamps * 4 >= measurements && stamps >= (m_time == Time::NotStarted ? 1 : 8);
    if (m_time == Time::Stamps ? m_waiting.size() > mostWithoutStamp
                               : measurements != 0 && (stamped || m_time == Time::NotStarted)) {
        const Time otherwise = arrival ? Time::Arrival : Time::Order;
        beginBoot(stamped && m_time != Time::Stamps ? Time::Stamps : otherwise, arrival);
    }
}

void PacketConverter::beginBoot(Time time, ArrivalTime arrival)
{
    constexpr std::uint64_t standInHz = 100'000'000;
    const bool stamps = time == Time::Stamps;
    if (m_time != Time::NotStarted) {
        m_spans.loseEvents();
    }
    m_time = time;
    m_now = 0;
    m_firstArrival = arrival;
    m_named.reset();
    m_out.emplace_back(record::Frame{.first = true});
    m_out.emplace_back(record::DeviceInfo{.clockHz = stamps ? m_settings.clockHz.value_or(standInHz) : 1'000'000,
                                          .sendsSpans = stamps,
                                          .capabilities = {.totals = false, .uptime = false},
                                          .countsCycles = stamps && !m_settings.clockHz,
                                          .rateKnown = !stamps || m_settings.clockHz,
                                          .timed = time != Time::Order});
    m_samplingSent = false;
    if (stamps && !m_settings.clockHz) {
        noteOnce(Remark::NoClock);
    }
    takeWaiting(false);
}

void PacketConverter::takeWaiting(bool doubtful)
{
    m_spans.advance(m_now, doubtful);
    for (const Packet &packet : m_waiting) {
        if (doubtful && (packet.kind == Packet::Kind::ExceptionEnter || packet.kind == Packet::Kind::ExceptionExit)) {
            noteOnce(Remark::LateStamps);
        }
        take(packet);
    }
    m_waiting.clear();
}

void PacketConverter::take(const Packet &packet)
{
    using enum Packet::Kind;
    if (packet.kind == PcSample || packet.kind == SleepSample) {
        if (!std::exchange(m_samplingSent, true)) {
            m_out.emplace_back(record::Sampling{SamplingMethod::Swo});
        }
        const record::Key context = m_exception != 0 ? keyOf(m_exception) : record::mainContext;
        m_out.emplace_back(record::Sample{.at = m_now,
                                          .context = context,
                                          .exception = static_cast<std::uint16_t>(m_exception),
                                          .asleep = packet.kind == SleepSample,
                                          .stack = {.pc = packet.value}});
    } else if (isMeasurement(packet)) {
        takeException(packet);
    } else if (packet.kind == Overflow) {
        noteOnce(Remark::Overflowed);
        loseEvents();
    } else if (packet.kind == Unreadable) {
        noteOnce(Remark::Damaged);
        loseEvents();
    }
}

void PacketConverter::takeException(const Packet &packet)
{
    m_exception = packet.kind == Packet::Kind::ExceptionExit ? 0 : packet.value;
    if (m_time != Time::Stamps) {
        noteOnce(Remark::NoStamps);
        return;
    }
    const std::optional<record::Key> innermost = m_spans.innermostInterrupt(0);
    if (packet.kind == Packet::Kind::ExceptionEnter) {
        // No exception interrupts itself.
        if (innermost == record::Key{packet.value}) {
            loseEvents();
        }
        if (!m_spans.enterInterrupt(keyOf(packet.value))) {
            loseEvents();
        }
        m_exception = packet.value;
    } else if (innermost && innermost != record::Key{packet.value}) {
        loseEvents();
    } else if (packet.kind == Packet::Kind::ExceptionExit) {
        m_spans.leaveInterrupt();
    }
}

void PacketConverter::loseEvents()
{
    m_exception = 0;
    if (m_time == Time::Stamps) {
        m_spans.loseEvents();
        if (!std::exchange(m_lostEvents, true)) {
            m_out.emplace_back(record::Note{record::Note::Kind::EventsLost});
        }
    }
}

record::Key PacketConverter::keyOf(std::uint32_t exception)
{
    if (!m_named[exception]) {
        m_named[exception] = true;
        m_out.emplace_back(record::Name{record::Key{exception}, CounterKind::Interrupt, exceptionName(exception)});
    }
    return record::Key{exception};
}

void PacketConverter::noteOnce(Remark remark)
{
    if (!m_noted[indexOf(remark)]) {
        m_noted[indexOf(remark)] = true;
        m_out.emplace_back(record::Note{.text = textOf(remark).toStdString()});
    }
}

QString PacketConverter::textOf(Remark remark)
{
    switch (remark) {
    case Remark::NoClock:
        return QObject::tr("SWO does not tell how fast its time stamps count, so their ticks are shown as "
                           "cycles. Give the rate with --swo-clock to get times.");
    case Remark::LateStamps:
        return QObject::tr("Some time stamps had to wait for the SWO pin, so the times of their "
                           "interrupts are estimates. Raise the pin's rate, or send less.");
    case Remark::Overflowed:
        return QObject::tr("The board dropped SWO packets, so code that runs while the pin is busy has "
                           "too few samples. Raise the pin's rate, or send less.");
    case Remark::Damaged:
        return QObject::tr("Some SWO bytes were lost or damaged on their way, and are left out.");
    case Remark::NoStamps:
        return QObject::tr("The SWO stream has interrupts but no time stamps, so interrupts are not "
                           "timed. Set the bit TSENA in the register ITM_TCR.");
    }
    return {};
}

} // namespace cyclesight::swo
