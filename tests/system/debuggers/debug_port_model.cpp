#include "system/debuggers/debug_port_model.h"

#include "symbols/elf/elf_file.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <unicorn/unicorn.h>

#include <array>
#include <future>
#include <map>
#include <random>
#include <utility>

namespace cyclesight::test {
namespace {

/// The core, as its debug bus sees it.
class DebuggedCore {
public:
    DebuggedCore(const QString &image, DebugPortModel &model) : m_model(model)
    {
        uc_open(UC_ARCH_ARM, static_cast<uc_mode>(UC_MODE_THUMB + UC_MODE_MCLASS), &m_engine);
        uc_ctl_set_cpu_model(m_engine, UC_CPU_ARM_CORTEX_M4);
        for (const std::uint64_t start : {0x00000000U, 0x20000000U, systemSpace}) {
            uc_mem_map(m_engine, start, 4 << 20, UC_PROT_ALL);
        }
        const ElfFile elf(image.toStdString());
        for (const ElfSegment &segment : elf.segments()) {
            uc_mem_write(m_engine, segment.loadAddress, segment.contents.data(), segment.contents.size());
        }
        const std::uint32_t stack = read(0);
        const std::uint32_t entry = read(4);
        uc_reg_write(m_engine, UC_ARM_REG_SP, &stack);
        uc_reg_write(m_engine, UC_ARM_REG_PC, &entry);
        run(100'000);
    }
    ~DebuggedCore() { uc_close(m_engine); }
    DebuggedCore(const DebuggedCore &) = delete;
    DebuggedCore &operator=(const DebuggedCore &) = delete;

    void run(std::size_t instructions)
    {
        if (!m_model.halted) {
            uc_emu_start(m_engine, coreRegister(15) | 1, UINT32_MAX, 0, instructions);
        }
    }

    std::uint32_t read(std::uint32_t address)
    {
        constexpr std::uint32_t registerReady = 1 << 16;
        constexpr std::uint32_t isHalted = 1 << 17;
        switch (address) {
        case cpuId:
            return 0x410FC241;
        case haltingControl:
            return (m_debugSpace[address] & 0xF) | registerReady | (m_model.halted ? isHalted : 0);
        case haltReason:
            return m_model.halted ? 1 : 0;
        case pcSample:
            runForARandomTime();
            return !m_model.hasPcRegister ? 0 : m_model.halted ? UINT32_MAX : coreRegister(15);
        default:
            break;
        }
        std::uint32_t value = 0;
        uc_mem_read(m_engine, address, &value, 4);
        return address >= systemSpace ? m_debugSpace[address] : value;
    }

    /// `lanes` has the bytes at their places within a word.
    void write(std::uint32_t address, std::uint32_t lanes, std::size_t size)
    {
        if (address < systemSpace) {
            const std::uint32_t value = lanes >> (address % 4 * 8);
            uc_mem_write(m_engine, address, &value, size);
            return;
        }
        m_debugSpace[address] = lanes;
        if (address == haltingControl) {
            const bool halt = (lanes & 3) == 3;
            if (halt && !m_model.halted) {
                runForARandomTime();
                ++m_model.halts;
            }
            m_model.halted = halt;
        } else if (address == registerSelector && lanes <= 0xFFFF) {
            m_debugSpace[registerData] = coreRegister(lanes);
        }
    }

private:
    static constexpr std::uint32_t systemSpace = 0xE0000000;
    static constexpr std::uint32_t pcSample = 0xE000101C;
    static constexpr std::uint32_t cpuId = 0xE000ED00;
    static constexpr std::uint32_t haltReason = 0xE000ED30;
    static constexpr std::uint32_t haltingControl = 0xE000EDF0;
    static constexpr std::uint32_t registerSelector = 0xE000EDF4;
    static constexpr std::uint32_t registerData = 0xE000EDF8;

    void runForARandomTime() { run(1 + m_random() % 4000); }

    std::uint32_t coreRegister(std::uint32_t number) const
    {
        constexpr std::array special{UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC, UC_ARM_REG_XPSR, UC_ARM_REG_SP};
        std::uint32_t value = 0;
        if (number < 13) {
            uc_reg_read(m_engine, UC_ARM_REG_R0 + static_cast<int>(number), &value);
        } else if (number - 13 < special.size()) {
            uc_reg_read(m_engine, special[number - 13], &value);
        }
        return value;
    }

    DebugPortModel &m_model;
    uc_engine *m_engine = nullptr;
    std::map<std::uint32_t, std::uint32_t> m_debugSpace;
    std::mt19937 m_random{1};
};

/// Arm's debug port, with one memory access port.
class DebugAccessPort {
public:
    explicit DebugAccessPort(DebuggedCore &core) : m_core(core) {}

    std::uint32_t accessDebugPort(std::uint32_t address, bool reads, std::uint32_t value)
    {
        constexpr std::uint32_t powerRequests = 0x50000000;
        if (!reads && address == 4) {
            m_power = value & powerRequests;
        } else if (!reads && address == 8) {
            m_select = value;
        }
        return address == 4 ? m_power | m_power << 1 : 0;
    }

    std::uint32_t accessMemoryPort(std::uint32_t offset, bool reads, std::uint32_t value)
    {
        const std::uint32_t address = (m_select & 0xFF0000F0) | offset;
        if (address == 0x00) {
            // There are no packed transfers.
            return m_control = reads ? m_control : value & ~0x20U;
        }
        if (address == 0x04) {
            return m_target = reads ? m_target : value;
        }
        if (address != 0x0C && address >> 4 != 1) {
            return address == 0xFC ? 0x24770011 : 0;
        }
        const std::uint32_t size = 1U << (m_control & 3);
        const std::uint32_t target = address == 0x0C ? m_target : (m_target & ~0xFU) | offset;
        m_target += address == 0x0C && (m_control & 0x10) != 0 ? size : 0;
        if (reads) {
            return m_core.read(target & ~3U);
        }
        m_core.write(target, value, size);
        return 0;
    }

private:
    DebuggedCore &m_core;
    std::uint32_t m_power = 0;
    std::uint32_t m_select = 0;
    std::uint32_t m_control = 0;
    std::uint32_t m_target = 0;
};

/// The JTAG state machine in front of it.
class TestAccessPort {
public:
    explicit TestAccessPort(DebuggedCore &core) : m_port(core) {}

    /// A digit sets TCK, TMS and TDI, and R asks for TDO.
    QByteArray answer(const QByteArray &requests)
    {
        QByteArray levels;
        for (const char request : requests) {
            if (request == 'R') {
                levels += (m_shift & 1) != 0 ? '1' : '0';
            } else if (request >= '0' && request <= '7') {
                const bool high = (request & 4) != 0;
                if (!std::exchange(m_clockHigh, high) && high) {
                    clock((request & 2) != 0, request & 1);
                }
            }
        }
        return levels;
    }

private:
    /// The states for the instruction register are those for data, with `m_inInstruction` set.
    enum State : std::uint8_t {
        Reset,
        Idle,
        SelectData,
        SelectInstruction,
        Capture,
        Shift,
        Exit1,
        Pause,
        Exit2,
        Update
    };
    enum Instruction : std::uint8_t { Abort = 0x8, DebugAccess = 0xA, MemoryAccess = 0xB, Identify = 0xE };

    void clock(bool mode, std::uint64_t input)
    {
        constexpr std::array<std::array<State, 2>, 10> next{{{Idle, Reset},
                                                             {Idle, SelectData},
                                                             {Capture, SelectInstruction},
                                                             {Capture, Reset},
                                                             {Shift, Exit1},
                                                             {Shift, Exit1},
                                                             {Pause, Update},
                                                             {Pause, Exit2},
                                                             {Shift, Update},
                                                             {Idle, SelectData}}};
        const bool accesses = m_instruction == Abort || m_instruction == DebugAccess || m_instruction == MemoryAccess;
        const int bits = m_inInstruction ? 4 : accesses ? 35 : m_instruction == Identify ? 32 : 1;
        if (m_state == SelectData || m_state == SelectInstruction) {
            m_inInstruction = m_state == SelectInstruction;
        } else if (m_state == Capture) {
            m_shift = bits == 4 ? 1 : bits == 35 ? std::uint64_t{m_result} << 3 | 2 : bits == 32 ? 0x4BA00477 : 0;
        } else if (m_state == Shift) {
            m_shift = m_shift >> 1 | input << (bits - 1);
        }
        m_state = next[m_state][mode ? 1 : 0];
        if (m_state == Reset) {
            m_instruction = Identify;
        } else if (m_state == Update) {
            update();
        }
    }

    void update()
    {
        const auto address = static_cast<std::uint32_t>((m_shift & 6) << 1);
        const auto value = static_cast<std::uint32_t>(m_shift >> 3);
        if (m_inInstruction) {
            m_instruction = m_shift & 0xF;
        } else if (m_instruction == DebugAccess) {
            m_result = m_port.accessDebugPort(address, (m_shift & 1) != 0, value);
        } else if (m_instruction == MemoryAccess) {
            m_result = m_port.accessMemoryPort(address, (m_shift & 1) != 0, value);
        }
    }

    DebugAccessPort m_port;
    State m_state = Reset;
    bool m_inInstruction = false;
    bool m_clockHigh = false;
    std::uint64_t m_instruction = Identify;
    std::uint64_t m_shift = 0;
    std::uint32_t m_result = 0;
};

} // namespace

DebugPortModel::DebugPortModel(const QString &image)
{
    std::promise<std::uint16_t> listening;
    std::future<std::uint16_t> chosenPort = listening.get_future();
    m_thread = std::jthread([this, image, ready = std::move(listening)](const std::stop_token &stop) mutable {
        DebuggedCore core(image, *this);
        TestAccessPort pins(core);
        QTcpServer server;
        server.listen(QHostAddress::LocalHost);
        ready.set_value(server.serverPort());
        while (!stop.stop_requested()) {
            QTcpSocket *adapter = server.waitForNewConnection(20) ? server.nextPendingConnection() : nullptr;
            while (adapter != nullptr && adapter->state() == QTcpSocket::ConnectedState && !stop.stop_requested()) {
                if (adapter->waitForReadyRead(2)) {
                    adapter->setSocketOption(QAbstractSocket::LowDelayOption, 1);
                    adapter->write(pins.answer(adapter->readAll()));
                    adapter->flush();
                } else {
                    core.run(2000);
                }
            }
        }
    });
    m_port = chosenPort.get();
}

} // namespace cyclesight::test
