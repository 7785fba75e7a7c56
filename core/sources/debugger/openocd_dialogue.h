#pragma once

#include "sources/debugger/debugger_dialogue.h"

#include <optional>

namespace cyclesight {

/// Reads the PC sampling register of a Cortex-M through OpenOCD's Tcl port. It never halts the core and writes nothing
/// to it. OpenOCD's own `profile` is not used, because that leaves its result in a file on OpenOCD's computer, and
/// starts a halted core.
class OpenOcdDialogue final : public DebuggerDialogue {
public:
    explicit OpenOcdDialogue(DebuggerWire &wire) : m_wire(wire) {}

    void begin() override;
    DebuggerSamples takeSamples() override;

private:
    QByteArray ask(const QByteArray &script);
    std::optional<std::uint16_t> codeAt(std::uint32_t address);

    DebuggerWire &m_wire;
    QByteArray m_received;
    std::uint64_t m_turn = 0;
};

} // namespace cyclesight
