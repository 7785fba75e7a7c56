#pragma once

#include "sources/debugger/gdb_protocol.h"
#include "sources/debugger/gdb_registers.h"

namespace cyclesight {

/// Takes each sample by halting the core through a GDB server, and reading its registers and stack. It writes to
/// neither. Between two calls the core runs.
class GdbDialogue final : public DebuggerDialogue {
public:
    explicit GdbDialogue(DebuggerWire &wire) : m_wire(wire), m_protocol(wire) {}

    /// Makes the core run, wherever the dialogue stood. Detaching would not: OpenOCD then leaves the core halted.
    static QByteArray lastWords() { return '+' + GdbProtocol::packetOf("c"); }

    void begin() override;
    DebuggerSamples takeSamples() override;
    bool mayHaveHalted() const override { return m_mayHaveHalted; }

private:
    QByteArray fetchDescription(const QByteArray &name);
    /// False for a request of the firmware, which it has answered.
    bool isHalt(const QByteArray &packet, bool haltWanted);
    void resume();
    record::Sample inspect();
    void readStack(std::uint32_t pointer, SampledStack &stack);
    /// As many of the bytes as can be read, from the first on.
    QByteArray readMemory(std::uint32_t address, std::uint32_t count);
    void findMainStack();

    DebuggerWire &m_wire;
    GdbProtocol m_protocol;
    GdbRegisters m_registers;
    std::uint32_t m_bytesPerRead = 128;
    std::optional<std::uint32_t> m_mainStackTop;
    bool m_mayHaveHalted = true; ///< Most servers halt the core when a connection opens.
    std::chrono::microseconds m_usualHalt{};
    std::uint64_t m_turn = 0;
    int m_ownStops = 0; ///< In a row.
};

} // namespace cyclesight
