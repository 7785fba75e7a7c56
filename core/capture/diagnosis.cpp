#include "capture/diagnosis.h"

#include "platform/devices.h"

#include <QObject>

namespace cyclesight {
namespace {

using Cause = Diagnosis::Kind;

QString nameOfSource(const SourceSpec &source)
{
    return source.kind == SourceSpec::Kind::StandardInput ? QObject::tr("standard input") : source.name;
}

Diagnosis diagnoseSilence(const SourceSpec &source, bool hadFrames)
{
    if (source.isSystemView()) {
        return {
            Cause::NoBytes, QObject::tr("No bytes arrive from %1.").arg(nameOfSource(source)),
            QObject::tr("Check that the firmware calls SEGGER_SYSVIEW_Conf, and that the port serves the RTT channel "
                        "named \"SysView\".")};
    }
    if (source.swo) {
        return {Cause::NoBytes, QObject::tr("No bytes arrive from %1.").arg(nameOfSource(source)),
                QObject::tr("Check that the debugger or the firmware has switched on the SWO pin and PC sampling.")};
    }
    if (hadFrames) {
        return {Cause::NoBytes, QObject::tr("No bytes arrive from %1 any more.").arg(nameOfSource(source)),
                QObject::tr("The firmware may be halted, asleep or stuck where it does not call PERF_Poll.")};
    }
    QString advice = QObject::tr("Check that the firmware runs, and calls PERF_SetWriter and PERF_Poll.");
    if (source.kind == SourceSpec::Kind::Serial) {
        advice += ' ' + QObject::tr("Is this the right port, with the board's TX on the adapter's RX?");
        if (!source.serial.dtr) {
            advice += ' ' + QObject::tr("DTR is off, and some USB boards wait for it.");
        }
    }
    if (source.kind == SourceSpec::Kind::Tcp) {
        advice += ' ' + QObject::tr("With OpenOCD, give \"rtt start\" only once the firmware has set up RTT.");
    }
    return {Cause::NoBytes, QObject::tr("No bytes arrive from %1.").arg(nameOfSource(source)), advice};
}

Diagnosis diagnoseGarbage(const SourceSpec &source)
{
    const QString title = QObject::tr("Garbage arrives from %1.").arg(nameOfSource(source));
    if (source.isSystemView()) {
        return {Cause::Garbage, title,
                QObject::tr(
                    "No recording starts. The port must serve the RTT channel named \"SysView\", in both directions.")};
    }
    if (source.swo) {
        return {Cause::Garbage, title,
                QObject::tr("It is not SWO at this rate. The pin's rate follows from the core's clock, so check that "
                            "both are as the debugger or the firmware assumes.")};
    }
    if (source.kind == SourceSpec::Kind::Tcp) {
        return {Cause::Garbage, title,
                QObject::tr("The probe's bytes must come through unchanged. A serial server must be in raw mode, not "
                            "Telnet, and at the firmware's baud rate.")};
    }
    if (source.kind != SourceSpec::Kind::Serial) {
        return {Cause::Garbage, title, QObject::tr("The probe's bytes must come through unchanged.")};
    }
    return {Cause::Garbage, title,
            QObject::tr("The baud rate is likely wrong: it is %1 here, and must match the firmware's UART. If it does, "
                        "check that the writer sends every byte unchanged.")
                .arg(source.serial.baud)};
}

Diagnosis diagnoseUnreachable(const Link &link)
{
    return {
        Cause::Missing, QObject::tr("Cannot connect to %1 (%2).").arg(link.device, link.reason),
        QObject::tr("Check the host and the port, and that the board, serial server or debugger is running. OpenOCD "
                    "needs \"rtt server start\", and J-Link a debug session.")};
}

Diagnosis diagnoseDebugger(const SourceSpec &source, const Link &link)
{
    if (link.state == Link::State::Busy) {
        return {Cause::Busy, QObject::tr("No samples come from %1.").arg(source.name), link.reason};
    }
    return {Cause::Missing, QObject::tr("Cannot connect to %1 (%2).").arg(link.device, link.reason),
            source.kind == SourceSpec::Kind::Gdb
                ? QObject::tr("Check the host and the port, that the GDB server is running, and that no GDB is "
                              "connected to it.")
                : QObject::tr("Check that OpenOCD is running, and that this is its Tcl port, which is usually 6666.")};
}

Diagnosis diagnoseUnbound(const Link &link)
{
    const QString title = QObject::tr("Cannot listen on %1 (%2).").arg(link.device, link.reason);
    if (link.state == Link::State::Busy) {
        return {Cause::Busy, title, QObject::tr("Close the program that listens there, or take another port.")};
    }
    return {Cause::Refused, title, QObject::tr("Take an address of this computer, and a port above 1023.")};
}

Diagnosis diagnoseNoConnection(const Link &link)
{
    const bool loopback = link.device.startsWith("127.") || link.device.startsWith("[::1]");
    return {Cause::NoBytes, QObject::tr("No board has connected to %1.").arg(link.device),
            loopback ? QObject::tr("Only this computer reaches that address. For a board on the network, listen on "
                                   "0.0.0.0 or on this computer's address there.")
                     : QObject::tr("Check the address and the port in the firmware, and this computer's firewall.")};
}

/// Nothing while the link is opening, open or properly ended.
std::optional<Diagnosis> diagnoseLink(const SourceSpec &source, const Link &link, bool wasOpen)
{
    if (source.isDebugger() && (link.state == Link::State::Busy || (link.state == Link::State::Missing && !wasOpen))) {
        return diagnoseDebugger(source, link);
    }
    if (source.kind == SourceSpec::Kind::Tcp && link.state == Link::State::Missing && !wasOpen) {
        return diagnoseUnreachable(link);
    }
    if (source.kind == SourceSpec::Kind::Listen &&
        (link.state == Link::State::Busy || link.state == Link::State::Refused)) {
        return diagnoseUnbound(link);
    }
    switch (link.state) {
    case Link::State::Listening:
        return wasOpen ? std::nullopt : std::optional(diagnoseNoConnection(link));
    case Link::State::Missing:
        if (wasOpen) {
            return Diagnosis{Cause::Unplugged, QObject::tr("%1 was disconnected.").arg(source.name),
                             QObject::tr("The session carries on, with a marked gap, when the board is back.")};
        }
        return Diagnosis{Cause::Missing, QObject::tr("The port %1 does not exist.").arg(source.name),
                         missingPortAdvice()};
    case Link::State::NoPermission:
        return Diagnosis{Cause::NoPermission, QObject::tr("You have no permission to open %1.").arg(link.device),
                         portPermissionAdvice()};
    case Link::State::Busy:
        return Diagnosis{Cause::Busy, QObject::tr("The port %1 is busy.").arg(link.device), busyPortAdvice()};
    case Link::State::Refused:
        return Diagnosis{Cause::Refused,
                         QObject::tr("%1 does not open as a serial port at %2 baud (%3).")
                             .arg(link.device, QString::number(source.serial.baud), link.reason),
                         QObject::tr("Check the name, or try another baud rate.")};
    case Link::State::Failed:
        if (source.kind == SourceSpec::Kind::Demo) {
            return Diagnosis{Cause::SourceFailed, QObject::tr("The demo does not run (%1).").arg(link.reason),
                             QObject::tr("It is the program %1.").arg(link.device)};
        }
        return Diagnosis{Cause::SourceFailed, link.reason,
                         wasOpen ? QObject::tr("What came before is kept.") : QObject::tr("Nothing was recorded.")};
    case Link::State::Opening:
    case Link::State::Open:
    case Link::State::Ended:
        break;
    }
    return std::nullopt;
}

} // namespace

void LinkWatch::noteLink(const Link &link, Moment now)
{
    m_link = link;
    if (link.state == Link::State::Open) {
        m_wasOpen = true;
        restart(now);
    } else if (link.state == Link::State::Listening) {
        m_waitingSince = now;
    }
}

void LinkWatch::noteTraffic(std::uint64_t bytes, const LinkCounts &counts, Moment now)
{
    const bool framesCame = counts.frames > m_latest.counts.frames;
    m_latest = {bytes, counts};
    if (framesCame) {
        restart(now);
    }
}

void LinkWatch::restart(Moment now)
{
    m_atLastFrame = m_latest;
    m_waitingSince = now;
}

std::optional<Diagnosis> LinkWatch::diagnose(const SourceSpec &source, Moment now) const
{
    if (m_link.state == Link::State::Listening && now - m_waitingSince < frameTimeout) {
        return std::nullopt;
    }
    if (m_link.state != Link::State::Open) {
        return diagnoseLink(source, m_link, m_wasOpen);
    }
    if (now - m_waitingSince < frameTimeout) {
        return std::nullopt;
    }
    return diagnoseTraffic(source);
}

std::optional<Diagnosis> LinkWatch::conclude(const SourceSpec &source) const
{
    if (!m_wasOpen || m_link.state == Link::State::Failed) {
        return diagnoseLink(source, m_link, m_wasOpen);
    }
    if (m_latest.counts.frames > 0) {
        return std::nullopt;
    }
    return diagnoseTraffic(source);
}

/// Judges what has arrived since the last valid frame, or since the link came up if that was later.
Diagnosis LinkWatch::diagnoseTraffic(const SourceSpec &source) const
{
    const LinkCounts &now = m_latest.counts;
    const LinkCounts &before = m_atLastFrame.counts;
    const std::uint64_t bytes = m_latest.bytes - m_atLastFrame.bytes;
    if (now.framesOfUnknownVersion > before.framesOfUnknownVersion) {
        return {Cause::UnknownVersion,
                QObject::tr("The probe speaks an unknown protocol version, %1.").arg(now.unknownVersion),
                QObject::tr("Update Cyclesight, or build the firmware with the probe that came with this one.")};
    }
    if (bytes == 0) {
        return diagnoseSilence(source, now.frames > 0);
    }
    // Noise holds printable bytes by chance, so text has to be the greater part.
    // SWO takes two bytes for a character, and its decoder tells noise from packets.
    if (source.swo ? (now.noiseBytes - before.noiseBytes) * 2 > bytes
                   : (now.textBytes - before.textBytes) * 3 < bytes * 2) {
        // A board that stops in the middle of a frame leaves bytes that the decoder has not yet judged.
        const bool unfinishedFrame =
            now.frames > 0 && now.noiseBytes == before.noiseBytes && now.framesDamaged == before.framesDamaged;
        return unfinishedFrame ? diagnoseSilence(source, true) : diagnoseGarbage(source);
    }
    if (source.swo) {
        return {Cause::OnlyText, QObject::tr("Only text arrives from %1, no samples.").arg(nameOfSource(source)),
                QObject::tr("The link works. Switch on PC sampling or exception trace in the register DWT_CTRL.")};
    }
    return {Cause::OnlyText, QObject::tr("Only text arrives from %1, no frames.").arg(nameOfSource(source)),
            QObject::tr("The link works. Check that the firmware calls PERF_Init, PERF_SetWriter and PERF_Poll, and "
                        "that the writer sends to this port.")};
}

} // namespace cyclesight
