#include "sources/debugger/openocd_dialogue.h"

#include <QList>
#include <QObject>

#include <algorithm>

namespace cyclesight {
namespace {

constexpr char endOfTclMessage = 0x1A;
constexpr std::uint32_t noPc = 0xFFFFFFFF;

/// The reads of one turn come at the adapter's steady pace, so there are only a few between two random pauses.
constexpr int readsPerTurn = 16;

/// Empty unless every word is a number.
std::vector<std::uint32_t> numbersIn(const QByteArray &answer)
{
    std::vector<std::uint32_t> numbers;
    for (const QByteArray &word : answer.split(' ')) {
        bool isNumber = false;
        numbers.push_back(word.toUInt(&isNumber, 0));
        if (!isNumber) {
            return {};
        }
    }
    return numbers;
}

QString quotable(const QByteArray &answer)
{
    QString text = QString::fromUtf8(answer.left(200)).simplified();
    return text.removeIf([](QChar each) { return !each.isPrint(); });
}

} // namespace

void OpenOcdDialogue::begin()
{
    // On any other processor, the register's address may belong to a peripheral.
    if (const QByteArray type = ask("[target current] cget -type"); type != "cortex_m" && type != "hla_target") {
        throw DebuggerError(QObject::tr("OpenOCD's current target is not a Cortex-M, but \"%1\". Use gdb:// for it.")
                                .arg(quotable(type)),
                            true);
    }
    if (ask("info commands read_memory").isEmpty()) {
        throw DebuggerError(QObject::tr("This OpenOCD is too old. Use version 0.12 or later, or gdb://."), true);
    }
}

DebuggerSamples OpenOcdDialogue::takeSamples()
{
    m_wire.pause(std::chrono::milliseconds(1));
    const QByteArray answer =
        ask("apply {{n} {while {[incr n -1] >= 0} {lappend pcs [read_memory 0xE000101C 32 1]}; return $pcs}} " +
            QByteArray::number(readsPerTurn));
    const std::vector<std::uint32_t> values = numbersIn(answer);
    if (values.size() != readsPerTurn) {
        return {{}, QObject::tr("OpenOCD cannot read from the core (%1).").arg(quotable(answer))};
    }
    if (std::ranges::count(values, 0U) == readsPerTurn) {
        return {{}, QObject::tr("The core has no PC sampling register, or its trace unit is off. Use gdb:// for it.")};
    }
    if (std::ranges::count(values, noPc) != 0 &&
        ask("[target current] arp_poll; [target current] curstate") != "running") {
        return {{}, QObject::tr("The core is halted. Give OpenOCD the command \"resume\".")};
    }
    DebuggerSamples taken;
    for (const std::uint32_t value : values) {
        const bool asleep = value == noPc || value == 0;
        taken.samples.push_back({.asleep = asleep, .stack = {.pc = asleep ? 0 : value & ~1U}});
    }
    if (record::Sample &first = taken.samples.front(); wantsCode(m_turn++) && !first.asleep) {
        first.code = codeAt(first.stack.pc);
    }
    return taken;
}

QByteArray OpenOcdDialogue::ask(const QByteArray &script)
{
    m_wire.write(script + endOfTclMessage);
    qsizetype end = m_received.indexOf(endOfTclMessage);
    while (end < 0) {
        const qsizetype searched = m_received.size();
        if (searched > maxDebuggerAnswer) {
            throw DebuggerError(QObject::tr("It does not answer as OpenOCD's Tcl port does"));
        }
        m_received += m_wire.read();
        end = m_received.indexOf(endOfTclMessage, searched);
    }
    QByteArray answer = m_received.left(end).trimmed();
    m_received.remove(0, end + 1);
    return answer;
}

std::optional<std::uint16_t> OpenOcdDialogue::codeAt(std::uint32_t address)
{
    const std::vector<std::uint32_t> code = numbersIn(ask("read_memory " + QByteArray::number(address) + " 16 1"));
    // Protected flash, and flash that the sleeping core has switched off, read as zero.
    return code.size() == 1 && code[0] != 0 ? std::optional(static_cast<std::uint16_t>(code[0])) : std::nullopt;
}

} // namespace cyclesight
