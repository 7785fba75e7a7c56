#include "capture/capture.h"

#include "capture/ingest.h"
#include "capture/message_translation.h"
#include "decoders/probe/command.h"

namespace cyclesight {
namespace {

QByteArray asByteArray(const std::vector<std::uint8_t> &frame)
{
    return {reinterpret_cast<const char *>(frame.data()), static_cast<qsizetype>(frame.size())};
}

/// One name can be a counter on several cores, under a different key on each.
template <typename MakeFrame>
bool sendToCounter(Ingest &ingest, CounterId counter, MakeFrame makeFrame)
{
    QByteArray frames;
    for (const CounterAddress &address : ingest.addresses()) {
        if (address.counter == counter) {
            frames += asByteArray(makeFrame(address.core, address.key));
        }
    }
    return ingest.sendCommands(frames);
}

} // namespace

bool holdsNothing(const Session &session)
{
    return session.status().link.frames == 0 && session.status().lines == 0;
}

Capture::Capture(CaptureOptions options)
{
    translateMessages();
    m_ingest = std::make_unique<Ingest>(std::move(options));
}

Capture::~Capture() = default;

CaptureState Capture::state() const
{
    return m_ingest->state();
}

void Capture::stop()
{
    m_ingest->stop();
}

void Capture::saveAs(const std::filesystem::path &file)
{
    m_ingest->saveAs(file);
}

void Capture::configure(const SerialSettings &settings)
{
    m_ingest->configure(settings);
}

void Capture::setDictionary(const std::filesystem::path &file)
{
    m_ingest->setLogFormats(readLogFormats(file));
}

bool Capture::resetCounters(std::optional<CounterId> only)
{
    if (only) {
        return sendToCounter(*m_ingest, *only, command::reset);
    }
    const std::vector<Boot> boots = state().session.boots();
    QByteArray frames;
    for (std::uint8_t core = 0; !boots.empty() && core < boots.back().cores; ++core) {
        frames += asByteArray(command::reset(core, std::nullopt));
    }
    return m_ingest->sendCommands(frames);
}

bool Capture::setEnabled(CounterId counter, bool enabled)
{
    return sendToCounter(*m_ingest, counter, [enabled](std::uint8_t core, record::Key key) {
        return command::setEnabled(core, key, enabled);
    });
}

bool Capture::setBudget(CounterId counter, Cycles budget)
{
    const Session session = state().session;
    if (session.status().boots == 0) {
        return false;
    }
    // The running boot's clock need not be that of the first, in which Cycles count.
    const double speedUp = static_cast<double>(session.boots().back().probe.clockHz) / session.rate().hz;
    const double ticks = budget.count > 0 ? std::max(1.0, std::round(budget.count * speedUp)) : budget.count;
    const bool fits = ticks >= 0 && ticks <= std::numeric_limits<std::uint32_t>::max();
    return fits && sendToCounter(*m_ingest, counter, [ticks](std::uint8_t core, record::Key key) {
               return command::setBudget(core, key, static_cast<std::uint32_t>(ticks));
           });
}

} // namespace cyclesight
