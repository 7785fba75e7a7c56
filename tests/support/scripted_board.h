#pragma once

#include <perf_probe.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace cyclesight::test {

/// The real probe in this process, on a clock that moves only when told. While a board exists, every PERF_ call and
/// macro acts on it. Only one can exist at a time. It has room for 256 counters and 4 cores, and a board's rings.
class ScriptedBoard {
public:
    explicit ScriptedBoard(std::uint32_t hertz = 168'000'000, std::uint32_t clockAtBoot = 0);
    ~ScriptedBoard();
    ScriptedBoard(const ScriptedBoard &) = delete;
    ScriptedBoard &operator=(const ScriptedBoard &) = delete;

    /// Wipes the probe as a reset would, and calls PERF_InitHz. A frame that was half written stays cut.
    void reboot(std::uint32_t hertz, std::uint32_t clockAtBoot = 0);
    void reboot() { reboot(m_hertz); }

    /// Later calls run on this core, which boots on its first turn. All cores share the clock and the link.
    void switchToCore(unsigned core);

    /// Moves the clock on, with a PERF_Tick every quarter of a wrap.
    void advance(std::uint64_t ticks);

    /// Writes to the clock behind the probe's back. No time passes.
    void setClock(std::uint32_t reading) { m_clockAtBoot += reading - clock(); }

    /// Ticks since the boot.
    std::uint64_t now() const { return m_now; }

    /// One span of that length.
    void span(const std::string &name, std::uint64_t ticks);

    /// Moves the clock on, with a poll after each millisecond and at the end.
    void idle(std::uint64_t ticks);

    void poll();

    /// Flushes each core. On a limited link this moves the clock on, and otherwise it does not.
    void flush();

    /// Bytes a second of board time, through a FIFO of 64 bytes; 0 takes nothing. 115,200 baud is 11,520.
    void limitLink(std::uint32_t bytesPerSecond);
    void unlimitLink() { m_limited = false; }

    /// Puts bytes on the link behind the probe's back, as a direct printf does.
    void print(const std::string &text) { m_bytes.insert(m_bytes.end(), text.begin(), text.end()); }

    /// Offers bytes on the return wire, which the first call connects.
    void send(std::span<const std::uint8_t> bytes);
    std::size_t unreadBytes() const { return m_commands.size(); }

    /// What the link has carried since the last call.
    std::vector<std::uint8_t> takeBytes();

    /// Appends takeBytes() to the file.
    void saveTo(const std::string &path);

    /// For the probe's callbacks.
    std::uint32_t clock() const { return static_cast<std::uint32_t>(m_clockAtBoot + m_now); }
    unsigned core() const { return m_core; }

private:
    static std::size_t write(const std::uint8_t *bytes, std::size_t count);
    static std::size_t read(std::uint8_t *bytes, std::size_t capacity);
    void onEachCore(const std::function<void()> &action);

    std::uint32_t m_hertz = 0;
    std::uint32_t m_clockAtBoot = 0;
    std::uint64_t m_now = 0;
    unsigned m_core = 0;
    std::vector<unsigned> m_bootedCores;
    bool m_limited = false;
    std::uint32_t m_bytesPerSecond = 0;
    double m_linkRoom = 0;
    std::vector<std::uint8_t> m_bytes;
    std::deque<std::uint8_t> m_commands;
};

} // namespace cyclesight::test
