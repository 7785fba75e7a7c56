#include "sources/debugger/gdb_registers.h"

#include "sources/debugger/debugger_dialogue.h"

#include <QObject>
#include <QStringList>
#include <QXmlStreamReader>

#include <map>

namespace cyclesight {
namespace {

/// The registers of a description, in all its files.
class TargetDescription {
public:
    explicit TargetDescription(const std::function<QByteArray(const QByteArray &)> &fetch) : m_fetch(fetch)
    {
        read("target.xml");
    }

    bool hasFeature(const QString &name) const { return m_features.contains(name); }

    /// Of the first of these registers that exists, if it has 32 bits. "g" gives them by rising number, without gaps.
    std::optional<qsizetype> offsetOf(const QStringList &names) const
    {
        qsizetype offset = 0;
        for (const auto &[number, each] : m_registers) {
            if (names.contains(each.name, Qt::CaseInsensitive)) {
                return each.bits == 32 ? std::optional(offset) : std::nullopt;
            }
            offset += each.bits / 8;
        }
        return std::nullopt;
    }

private:
    struct Register {
        QString name;
        std::uint16_t bits = 0;
    };

    void read(const QByteArray &file)
    {
        constexpr int maxFiles = 32;
        if (++m_files > maxFiles) {
            return;
        }
        const QByteArray text = m_fetch(file);
        // Entities could make a short file very long.
        QXmlStreamReader xml(text.contains("<!ENTITY") ? QByteArray() : text);
        // Servers use the prefix "xi" without declaring it.
        xml.setNamespaceProcessing(false);
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            const QXmlStreamAttributes attributes = xml.attributes();
            if (xml.qualifiedName() == u"reg") {
                m_next = attributes.hasAttribute("regnum") ? attributes.value("regnum").toUInt() : m_next;
                m_registers[m_next++] = {attributes.value("name").toString(), attributes.value("bitsize").toUShort()};
            } else if (xml.qualifiedName() == u"feature") {
                m_features += attributes.value("name").toString();
            } else if (xml.qualifiedName() == u"xi:include") {
                read(attributes.value("href").toLatin1());
            }
        }
    }

    const std::function<QByteArray(const QByteArray &)> &m_fetch;
    int m_files = 0;
    std::uint32_t m_next = 0;
    QStringList m_features;
    std::map<std::uint32_t, Register> m_registers;
};

} // namespace

GdbRegisters describeGdbRegisters(const std::function<QByteArray(const QByteArray &name)> &fetch)
{
    const TargetDescription description(fetch);
    const std::optional<qsizetype> pc = description.offsetOf({"pc", "r15"});
    if (!pc) {
        throw DebuggerError(QObject::tr("The GDB server does not describe a processor with a PC of 32 bits."), true);
    }
    GdbRegisters registers{.pc = *pc};
    std::vector<std::pair<std::uint32_t, QStringList>> wanted;
    if (description.hasFeature("org.gnu.gdb.arm.m-profile")) {
        registers.family = GdbRegisters::Family::CortexM;
        registers.xpsr = description.offsetOf({"xpsr"});
        wanted = {{13, {"sp", "r13"}}, {14, {"lr", "r14"}}, {7, {"r7"}}, {11, {"r11"}}};
    } else if (description.hasFeature("org.gnu.gdb.riscv.cpu")) {
        registers.family = GdbRegisters::Family::RiscV;
        // With -msave-restore, t0 holds a return address too.
        wanted = {{2, {"sp", "x2"}}, {1, {"ra", "x1"}}, {5, {"t0", "x5"}}, {8, {"fp", "s0", "x8"}}};
    }
    for (const auto &[number, names] : wanted) {
        const std::optional<qsizetype> offset = description.offsetOf(names);
        if (!offset) {
            registers.forUnwinding.clear();
            break;
        }
        registers.forUnwinding.emplace_back(number, *offset);
    }
    return registers;
}

} // namespace cyclesight
