// The answers of a GDB server or of OpenOCD, one per line. Those of a GDB server get their checksum after the mutation.
#include "fuzz/reading.h"
#include "sources/debugger/gdb_dialogue.h"
#include "sources/debugger/openocd_dialogue.h"

namespace cyclesight::fuzz {
namespace {

/// A line that begins with "!" goes out as it is, and one that begins with "?" comes unasked.
class ScriptedWire final : public DebuggerWire {
public:
    ScriptedWire(QByteArrayList lines, bool gdb) : m_lines(std::move(lines)), m_gdb(gdb) {}

    void write(const QByteArray &bytes) override
    {
        const bool changesTheBoard = bytes.size() > 1 && bytes[0] == '$' && QByteArray("GPMXZRkv").contains(bytes[1]);
        require(!changesTheBoard && (!m_gdb || bytes.count('$') <= 1), "The source only reads.");
    }

    QByteArray poll() override { return m_lines.value(0).startsWith('?') ? read() : QByteArray(); }

    QByteArray read() override
    {
        if (m_lines.isEmpty()) {
            throw DebuggerError("closed");
        }
        const QByteArray line = m_lines.takeFirst();
        if (line.startsWith('!')) {
            return line.mid(1);
        }
        return m_gdb ? GdbProtocol::packetOf(line.mid(line.startsWith('?') ? 1 : 0)) : line + '\x1a';
    }

    void pause(std::chrono::microseconds /*mean*/) override {}

private:
    QByteArrayList m_lines;
    bool m_gdb;
};

} // namespace

std::vector<Input> seeds()
{
    const auto described = [](const char *feature, const QByteArrayList &names) {
        QByteArray text =
            "g\nPacketSize=400\nT05\nl<target><xi:include href=\"core.xml\"/></target>\nm<feature name=\"";
        text += feature + QByteArray("\">\nl");
        for (const QByteArray &name : names) {
            text += "<reg name=\"" + name + R"(" bitsize="32"/>)";
        }
        return text + "</feature>\n";
    };
    const QByteArray values = "00010000f0ff00204101000000000000000000000f000001\n";
    const QByteArray stack = "41010000f8ff00200*4\n";
    return inputsOf({described("org.gnu.gdb.arm.m-profile", {"pc", "sp", "lr", "r7", "r11", "xpsr"}) + "O41\nT02\n" +
                         values + "7047\n00000000\n00000120\n" + stack + "?S05\nFwrite,1,100,5\nT02\n" + values +
                         "E01\n",
                     described("org.gnu.gdb.riscv.cpu", {"pc", "sp", "ra", "t0", "fp"}) + "!+$S02#b5\n" + values +
                         "8280\n" + stack + "E14\nW00\n",
                     "o\ncortex_m\nread_memory\n" + QByteArray("0x100 ").repeated(16) + "\n0x4770\n" +
                         QByteArray("0xffffffff 0x0 ").repeated(8) + "\nrunning\nfailed to read memory\n"});
}

void tryInput(std::span<const std::uint8_t> input)
{
    QByteArrayList lines = piecesOf(input).join().split('\n');
    const bool gdb = !lines.takeFirst().startsWith('o');
    ScriptedWire wire(lines, gdb);
    GdbDialogue halting(wire);
    OpenOcdDialogue watching(wire);
    DebuggerDialogue &dialogue = gdb ? static_cast<DebuggerDialogue &>(halting) : watching;
    try {
        for (dialogue.begin();;) {
            for (const record::Sample &sample : dialogue.takeSamples().samples) {
                const std::vector<SampledStack::Word> &words = sample.stack.words;
                require(words.size() <= SampledStack::maxEntries, "A stack fits into a session.");
                require(words.empty() || words.back().place < sample.stack.bytesSeen, "Its words were seen.");
            }
            require(!dialogue.mayHaveHalted(), "The core runs between samples.");
        }
    } catch (const DebuggerError &) {
        return;
    }
}

} // namespace cyclesight::fuzz
