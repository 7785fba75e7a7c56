#include "support/scripted_board.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <utility>

// The build moves all the probe's variables into one section, and the linker names its two ends.
extern "C" char probeMemoryStart[] __asm__("__start_probe_memory");
extern "C" char probeMemoryEnd[] __asm__("__stop_probe_memory");

namespace {

cyclesight::test::ScriptedBoard *presentBoard = nullptr;

constexpr double fifoBytes = 64;

/// AddressSanitizer keeps forbidden gaps between the variables. It would check memset, but does not know glibc's call.
void wipeProbeMemory()
{
    const std::size_t size =
        reinterpret_cast<std::uintptr_t>(probeMemoryEnd) - reinterpret_cast<std::uintptr_t>(probeMemoryStart);
#ifdef __GLIBC__
    explicit_bzero(probeMemoryStart, size);
#else
    std::memset(probeMemoryStart, 0, size);
#endif
}

} // namespace

extern "C" std::uint32_t scripted_clock()
{
    return presentBoard->clock();
}

extern "C" unsigned scripted_core()
{
    return presentBoard->core();
}

namespace cyclesight::test {

ScriptedBoard::ScriptedBoard(std::uint32_t hertz, std::uint32_t clockAtBoot)
{
    if (presentBoard != nullptr) {
        throw std::logic_error("There is a ScriptedBoard already.");
    }
    presentBoard = this;
    reboot(hertz, clockAtBoot);
}

ScriptedBoard::~ScriptedBoard()
{
    presentBoard = nullptr;
}

void ScriptedBoard::reboot(std::uint32_t hertz, std::uint32_t clockAtBoot)
{
    wipeProbeMemory();
    m_hertz = hertz;
    m_clockAtBoot = clockAtBoot;
    m_now = 0;
    m_bootedCores.clear();
    switchToCore(0);
    PERF_SetWriter(write);
}

void ScriptedBoard::switchToCore(unsigned core)
{
    m_core = core;
    if (std::ranges::find(m_bootedCores, core) == m_bootedCores.end()) {
        m_bootedCores.push_back(core);
        PERF_InitHz(m_hertz);
    }
}

void ScriptedBoard::onEachCore(const std::function<void()> &action)
{
    const unsigned before = m_core;
    for (const unsigned core : m_bootedCores) {
        m_core = core;
        action();
    }
    m_core = before;
}

void ScriptedBoard::advance(std::uint64_t ticks)
{
    constexpr std::uint64_t quarter = 1U << 30;
    m_linkRoom = std::min(fifoBytes, m_linkRoom + static_cast<double>(ticks) * m_bytesPerSecond / m_hertz);
    while (ticks >= quarter - m_now % quarter) {
        ticks -= quarter - m_now % quarter;
        m_now += quarter - m_now % quarter;
        onEachCore(PERF_Tick);
    }
    m_now += ticks;
}

void ScriptedBoard::span(const std::string &name, std::uint64_t ticks)
{
    PERF_Start(name.c_str());
    advance(ticks);
    PERF_Stop(name.c_str());
}

void ScriptedBoard::idle(std::uint64_t ticks)
{
    do {
        const std::uint64_t step = std::min<std::uint64_t>(ticks, std::max(m_hertz / 1000, 1U));
        advance(step);
        ticks -= step;
        poll();
    } while (ticks != 0);
}

void ScriptedBoard::poll()
{
    onEachCore(PERF_Poll);
}

void ScriptedBoard::flush()
{
    if (m_limited && m_bytesPerSecond == 0) {
        throw std::logic_error("A flush cannot end on a link that takes nothing.");
    }
    onEachCore([this] {
        while (!PERF_Flush()) {
            advance(m_limited ? std::max(m_hertz / 1000, 1U) : 0);
            // Core 0 writes the other cores' frames.
            if (const unsigned core = std::exchange(m_core, 0); core != 0) {
                PERF_Poll();
                m_core = core;
            }
        }
    });
}

void ScriptedBoard::limitLink(std::uint32_t bytesPerSecond)
{
    m_limited = true;
    m_bytesPerSecond = bytesPerSecond;
    m_linkRoom = 0;
}

void ScriptedBoard::send(std::span<const std::uint8_t> bytes)
{
    m_commands.insert(m_commands.end(), bytes.begin(), bytes.end());
    const unsigned core = std::exchange(m_core, 0);
    PERF_SetReader(read);
    m_core = core;
}

std::vector<std::uint8_t> ScriptedBoard::takeBytes()
{
    return std::exchange(m_bytes, {});
}

void ScriptedBoard::saveTo(const std::string &path)
{
    const std::vector<std::uint8_t> bytes = takeBytes();
    std::ofstream file(path, std::ios::binary | std::ios::app);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.write(reinterpret_cast<const char *>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
}

std::size_t ScriptedBoard::write(const std::uint8_t *bytes, std::size_t count)
{
    ScriptedBoard &board = *presentBoard;
    if (board.m_limited) {
        count = std::min(count, static_cast<std::size_t>(board.m_linkRoom));
        board.m_linkRoom -= static_cast<double>(count);
    }
    board.m_bytes.insert(board.m_bytes.end(), bytes, bytes + count);
    return count;
}

std::size_t ScriptedBoard::read(std::uint8_t *bytes, std::size_t capacity)
{
    std::deque<std::uint8_t> &commands = presentBoard->m_commands;
    const auto count = static_cast<std::ptrdiff_t>(std::min(capacity, commands.size()));
    std::copy_n(commands.begin(), count, bytes);
    commands.erase(commands.begin(), commands.begin() + count);
    return count;
}

} // namespace cyclesight::test
