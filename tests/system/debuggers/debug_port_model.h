#pragma once

#include <QString>

#include <atomic>
#include <cstdint>
#include <thread>

namespace cyclesight::test {

/// A Cortex-M4 in Unicorn behind a JTAG debug port, to which OpenOCD's `remote_bitbang` adapter connects on loopback.
/// It has memory access, halting, the core's registers and the PC sampling register, but no interrupts. It runs on a
/// thread of its own for as long as it lives.
class DebugPortModel {
public:
    explicit DebugPortModel(const QString &image);

    std::uint16_t port() const { return m_port; }

    std::atomic<bool> hasPcRegister = true;
    std::atomic<bool> halted = false;
    std::atomic<int> halts = 0;

private:
    std::uint16_t m_port = 0;
    std::jthread m_thread;
};

} // namespace cyclesight::test
