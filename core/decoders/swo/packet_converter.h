#pragma once

#include "decoders/decoder.h"
#include "decoders/events/span_maker.h"
#include "decoders/swo/itm_parser.h"

#include <QString>

#include <bitset>
#include <span>

namespace cyclesight::swo {

/// Turns the DWT's packets into samples and spans. Time is that of the time stamps if there are any, or else that of
/// the arrival. In a file without time stamps it only puts the samples in order.
class PacketConverter {
public:
    /// Appends to `out`, which must outlive it.
    PacketConverter(const SwoSettings &settings, Records &out)
        : m_settings(settings), m_out(out), m_spans(std::span(&out, 1))
    {
    }

    /// The packets in the next `bytes` bytes of the stream.
    void convert(std::span<const Packet> packets, std::size_t bytes, ArrivalTime arrival);
    /// The stream has ended or was interrupted.
    void finish();

private:
    enum class Time : std::uint8_t { NotStarted, Stamps, Arrival, Order };
    enum class Remark : std::uint8_t { Overflowed, Damaged, NoStamps, NoClock, LateStamps };

    void chooseTime(std::span<const Packet> packets, ArrivalTime arrival);
    void beginBoot(Time time, ArrivalTime arrival);
    void takeWaiting(bool doubtful);
    void take(const Packet &packet);
    void takeException(const Packet &packet);
    void loseEvents();
    record::Key keyOf(std::uint32_t exception);
    void noteOnce(Remark remark);
    static QString textOf(Remark remark);

    SwoSettings m_settings;
    Records &m_out;
    SpanMaker m_spans;
    Time m_time = Time::NotStarted;
    record::Ticks m_now = 0;
    ArrivalTime m_firstArrival;
    std::vector<Packet> m_waiting; ///< For their time stamp.
    std::uint32_t m_exception = 0; ///< The one that is running, or 0.
    std::bitset<512> m_named;
    std::bitset<8> m_noted;
    bool m_samplingSent = false;
    bool m_lostEvents = false;
};

} // namespace cyclesight::swo
