#include "sources/debugger/gdb_dialogue.h"

#include <QList>
#include <QObject>
#include <QtEndian>

#include <algorithm>
#include <cctype>

namespace cyclesight {
namespace {

/// The top of a task's stack is not known, and each further read makes the halt longer.
constexpr std::uint32_t mainStackBytes = 4096;
constexpr std::uint32_t otherStackBytes = 2048;

/// Nothing if the server has no value, which it says with "x" or an error.
std::optional<std::uint32_t> wordInHex(const QByteArray &hex, qsizetype byteOffset)
{
    const QByteArray digits = hex.mid(2 * byteOffset, 8);
    bool isNumber = false;
    const std::uint32_t value = digits.toUInt(&isNumber, 16);
    return isNumber && digits.size() == 8 ? std::optional(qbswap(value)) : std::nullopt;
}

QByteArray hexRange(qsizetype first, qsizetype count)
{
    return QByteArray::number(first, 16) + ',' + QByteArray::number(count, 16);
}

/// Reading a peripheral's register can change it.
bool isPeripheralOfCortexM(std::uint32_t address)
{
    return (address >= 0x40000000 && address < 0x60000000) || address >= 0xE0000000;
}

} // namespace

void GdbDialogue::begin()
{
    m_wire.write("+");
    for (const QByteArray &feature : m_protocol.ask("qSupported").split(';')) {
        if (feature.startsWith("PacketSize=")) {
            const std::uint32_t size = feature.mid(feature.indexOf('=') + 1).toUInt(nullptr, 16);
            m_bytesPerRead = std::clamp(size / 2, 48U, 1040U) / 16 * 16 - 16;
        }
    }
    m_protocol.send("?");
    isHalt(m_protocol.receive(), true);
    m_registers = describeGdbRegisters([this](const QByteArray &name) { return fetchDescription(name); });
    resume();
}

QByteArray GdbDialogue::fetchDescription(const QByteArray &name)
{
    // The name comes from the server, and goes back inside a packet.
    const auto isPlain = [](char each) {
        return std::isalnum(static_cast<unsigned char>(each)) != 0 || QByteArray("._-/").contains(each);
    };
    constexpr int maxParts = 4096;
    QByteArray text;
    for (int part = 0; part < maxParts && text.size() <= maxDebuggerAnswer && std::ranges::all_of(name, isPlain);
         ++part) {
        const QByteArray answer =
            m_protocol.ask("qXfer:features:read:" + name + ':' + hexRange(text.size(), 2 * m_bytesPerRead));
        text += answer.mid(1);
        if (answer.startsWith('l')) {
            return text;
        }
        if (!answer.startsWith('m')) {
            break;
        }
    }
    return {};
}

DebuggerSamples GdbDialogue::takeSamples()
{
    using namespace std::chrono_literals;
    constexpr int maxRequests = 100;
    // The core runs for about four fifths of the time.
    m_wire.pause(std::clamp<std::chrono::microseconds>(4 * m_usualHalt, 4ms, 500ms));
    if (const std::optional<QByteArray> packet = m_protocol.poll()) {
        // A stop that was not asked for is no fair sample.
        m_mayHaveHalted = true;
        if (isHalt(*packet, false)) {
            resume();
            m_ownStops = std::min(m_ownStops + 1, 3);
        }
        m_mayHaveHalted = false;
        return {{},
                m_ownStops == 3 ? QObject::tr("The core keeps stopping by itself, as at a breakpoint.") : QString()};
    }
    m_ownStops = 0;

    const auto start = std::chrono::steady_clock::now();
    m_mayHaveHalted = true;
    m_wire.write("\x03");
    for (int requests = 0; !isHalt(m_protocol.receive(), true); ++requests) {
        if (requests == maxRequests) {
            throw DebuggerError(QObject::tr("The core does not halt"));
        }
    }
    DebuggerSamples taken{{inspect()}};
    resume();
    // An average, so that the pause does not depend on the depth of the stack that was just read.
    m_usualHalt +=
        (std::chrono::floor<std::chrono::microseconds>(std::chrono::steady_clock::now() - start) - m_usualHalt) / 16;
    return taken;
}

bool GdbDialogue::isHalt(const QByteArray &packet, bool haltWanted)
{
    if (packet.startsWith('F')) {
        // Semihosting, which the server leaves to its client. Output is dropped, and any other call fails.
        const QByteArray length = QByteArray::number(packet.mid(packet.lastIndexOf(',') + 1).toUInt(nullptr, 16), 16);
        m_protocol.send((packet.startsWith("Fwrite,") ? 'F' + length + ",0" : QByteArray("F-1,1")) +
                        (haltWanted ? ",C" : ""));
        return false;
    }
    if (!GdbProtocol::isStopReply(packet)) {
        throw DebuggerError(QObject::tr("The GDB server has no running program"));
    }
    return true;
}

void GdbDialogue::resume()
{
    m_protocol.send("c");
    m_mayHaveHalted = false;
}

record::Sample GdbDialogue::inspect()
{
    const QByteArray values = m_protocol.ask("g");
    const std::optional<std::uint32_t> pc = wordInHex(values, m_registers.pc);
    if (!pc) {
        throw DebuggerError(QObject::tr("The GDB server cannot read the registers"));
    }
    record::Sample sample{.stack = {.pc = *pc}};
    if (m_registers.xpsr) {
        sample.exception = static_cast<std::uint16_t>(wordInHex(values, *m_registers.xpsr).value_or(0) & 0x1FF);
    }
    if (wantsCode(m_turn++)) {
        // Some servers answer with zeros where they cannot read.
        if (const QByteArray code = readMemory(*pc, 2); code.size() == 2 && code.count('\0') != 2) {
            sample.code = qFromLittleEndian<std::uint16_t>(code.constData());
        }
        // A boot loader and its application have a stack each.
        findMainStack();
    }
    for (const auto &[number, offset] : m_registers.forUnwinding) {
        const std::optional<std::uint32_t> value = wordInHex(values, offset);
        if (!value) {
            break;
        }
        sample.stack.registers.push_back({number, *value});
    }
    if (!sample.stack.registers.empty()) {
        sample.stack.form = SampledStack::Form::Raw;
        readStack(sample.stack.registers.front().value, sample.stack);
    }
    return sample;
}

void GdbDialogue::findMainStack()
{
    constexpr std::uint32_t vectorTableRegister = 0xE000ED08;
    const auto wordAt = [this](std::uint32_t address) { return wordInHex(readMemory(address, 4).toHex(), 0); };
    if (m_registers.family == GdbRegisters::Family::CortexM) {
        const std::uint32_t table = wordAt(vectorTableRegister).value_or(0);
        m_mainStackTop = isPeripheralOfCortexM(table) ? std::nullopt : wordAt(table);
    }
}

void GdbDialogue::readStack(std::uint32_t pointer, SampledStack &stack)
{
    const bool cortexM = m_registers.family == GdbRegisters::Family::CortexM;
    const bool onMainStack =
        m_mainStackTop && *m_mainStackTop >= pointer && *m_mainStackTop - pointer <= mainStackBytes;
    const std::uint32_t wanted = onMainStack ? *m_mainStackTop - pointer : otherStackBytes;
    if (pointer % 4 != 0 || pointer > UINT32_MAX - wanted ||
        (cortexM && (isPeripheralOfCortexM(pointer) || isPeripheralOfCortexM(pointer + wanted - 1)))) {
        return;
    }
    const QByteArray bytes = readMemory(pointer, wanted);
    stack.bytesSeen = static_cast<std::uint32_t>(bytes.size()) / 4 * 4;
    stack.reachesTop = onMainStack && stack.bytesSeen == wanted;
    for (std::uint32_t place = 0; place < stack.bytesSeen; place += 4) {
        // Only what can be a return address or a saved frame pointer is kept.
        const auto value = qFromLittleEndian<std::uint32_t>(bytes.constData() + place);
        if ((value > 0x40 && value % 2 == (cortexM ? 1 : 0)) || value - pointer <= wanted) {
            stack.words.push_back({place, value});
        }
    }
}

QByteArray GdbDialogue::readMemory(std::uint32_t address, std::uint32_t count)
{
    // A read that crosses the end of RAM fails whole, and RAM ends at a multiple of this.
    constexpr std::uint32_t page = 1024;
    QByteArray bytes;
    while (count != 0) {
        const std::uint32_t asked = std::min({count, m_bytesPerRead, page - address % page});
        const QByteArray answer = m_protocol.ask('m' + hexRange(address, asked));
        const QByteArray part = QByteArray::fromHex(answer);
        // An error is "E" and two digits.
        if (answer.size() != 2 * part.size() || part.size() != asked) {
            break;
        }
        bytes += part;
        address += asked;
        count -= asked;
    }
    return bytes;
}

} // namespace cyclesight
