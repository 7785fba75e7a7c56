#pragma once

#include <QByteArray>

#include <cstdint>
#include <initializer_list>

/// Writes the events of SEGGER's SystemView. Each comes `after` ticks after the one before.
namespace cyclesight::test::sysview {

inline QByteArray numbers(std::initializer_list<std::uint32_t> values)
{
    QByteArray bytes;
    for (std::uint32_t value : values) {
        for (; value >= 128; value >>= 7) {
            bytes += static_cast<char>(value | 0x80);
        }
        bytes += static_cast<char>(value);
    }
    return bytes;
}

inline QByteArray string(const QByteArray &text)
{
    const QByteArray high = text.size() >= 255 ? QByteArray("\xFF") + static_cast<char>(text.size() >> 8) : "";
    return high + static_cast<char>(text.size()) + text;
}

inline QByteArray eventOf(std::uint32_t after, std::uint32_t id, const QByteArray &payload = {})
{
    const QByteArray length = id >= 24 ? numbers({static_cast<std::uint32_t>(payload.size())}) : "";
    return numbers({id}) + length + payload + numbers({after});
}

inline QByteArray init(std::uint32_t hertz = 1'000'000)
{
    return eventOf(0, 24, numbers({hertz, hertz, 0x20000000, 2}));
}

inline QByteArray taskName(std::uint32_t task, const QByteArray &name, std::uint32_t priority = 1)
{
    return eventOf(0, 9, numbers({task, priority}) + string(name));
}

/// Names interrupt 15 "SysTick", marker 1 "fir", and tasks 1 and 2 "control" and "logger".
inline QByteArray start(std::uint32_t hertz = 1'000'000)
{
    return QByteArray(10, 0) + eventOf(7777, 10) + init(hertz) + eventOf(0, 14, string("N=demo,I#15=SysTick")) +
           eventOf(0, 31, numbers({1, 1}) + string("fir")) + taskName(1, "control", 5) + taskName(2, "logger");
}

inline QByteArray enter(std::uint32_t after, std::uint32_t interrupt)
{
    return eventOf(after, 2, numbers({interrupt}));
}

inline QByteArray leave(std::uint32_t after)
{
    return eventOf(after, 3);
}

inline QByteArray run(std::uint32_t after, std::uint32_t task)
{
    return eventOf(after, 4, numbers({task}));
}

inline QByteArray ready(std::uint32_t after, std::uint32_t task)
{
    return eventOf(after, 6, numbers({task}));
}

inline QByteArray block(std::uint32_t after, std::uint32_t task)
{
    return eventOf(after, 7, numbers({task, 4}));
}

inline QByteArray idle(std::uint32_t after)
{
    return eventOf(after, 17);
}

inline QByteArray begin(std::uint32_t after, std::uint32_t marker)
{
    return eventOf(after, 15, numbers({marker}));
}

inline QByteArray end(std::uint32_t after, std::uint32_t marker)
{
    return eventOf(after, 16, numbers({marker}));
}

/// One millisecond at 1 MHz, in 8 events: SysTick takes 10 ticks and wakes `control`, which runs `fir` for `work`.
inline QByteArray controlLoop(std::uint32_t work = 200)
{
    return enter(950 - work, 15) + ready(4, 1) + leave(6) + run(10, 1) + begin(10, 1) + end(work, 1) + block(10, 1) +
           idle(10);
}

/// As ESP-IDF joins the recordings of two cores.
inline QByteArray twoCores(const QByteArray &first, const QByteArray &second)
{
    return ";\n; Version     SEGGER SystemViewer V3.60\n; Offset Core0 0\n; Offset Core1 " +
           QByteArray::number(first.size()) + "\n;\n" + first + second;
}

} // namespace cyclesight::test::sysview
