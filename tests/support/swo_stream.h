#pragma once

#include <QByteArray>

#include <cstdint>
#include <vector>

/// Writes what the trace pin of a Cortex-M sends.
namespace cyclesight::test::itm {

inline QByteArray packet(int header, std::uint32_t payload)
{
    QByteArray bytes(1, static_cast<char>(header));
    for (int index = 0; index < ((header & 3) == 3 ? 4 : header & 3); ++index) {
        bytes += static_cast<char>(payload >> (8 * index));
    }
    return bytes;
}

inline QByteArray pc(std::uint32_t address)
{
    return packet(0x17, address);
}

inline QByteArray asleep()
{
    return packet(0x15, 0);
}

inline QByteArray overflow()
{
    return packet(0x70, 0);
}

enum Action : std::uint8_t { Enter = 1, Exit = 2, Resume = 3 };

inline QByteArray exception(Action action, std::uint32_t number)
{
    return packet(0x0E, action << 12 | number);
}

inline QByteArray text(const QByteArray &characters, int port = 0)
{
    QByteArray bytes;
    for (const char each : characters) {
        bytes += packet(port << 3 | 1, static_cast<std::uint8_t>(each));
    }
    return bytes;
}

/// Follows the packet that it times.
inline QByteArray stamp(std::uint32_t ticks, bool late = false)
{
    if (ticks >= 1 && ticks <= 6 && !late) {
        return {1, static_cast<char>(ticks << 4)};
    }
    QByteArray bytes(1, static_cast<char>(late ? 0xD0 : 0xC0));
    for (; ticks >= 128; ticks >>= 7) {
        bytes += static_cast<char>(ticks | 0x80);
    }
    return bytes + static_cast<char>(ticks);
}

/// An interrupt of thread mode that begins `after` ticks from the previous stamp.
inline QByteArray interrupt(std::uint32_t number, std::uint32_t after, std::uint32_t length)
{
    return exception(Enter, number) + stamp(after) + exception(Exit, number) + stamp(length) + exception(Resume, 0) +
           stamp(1);
}

/// In TPIU frames, taking turns with other bytes in stream 2, as from an ETM.
inline QByteArray framed(const QByteArray &bytes, int stream = 1)
{
    struct Item {
        int stream;
        char byte;
    };
    std::vector<Item> items;
    for (qsizetype index = 0; index < bytes.size(); ++index) {
        items.push_back({stream, bytes[index]});
        for (qsizetype other = 0; index % 37 == 36 && other < 2 + index % 5; ++other) {
            items.push_back({2, static_cast<char>(index * 89 + other * 57)});
        }
    }
    const std::size_t count = items.size();
    items.resize(count + 32, {0, 0});
    QByteArray frames;
    int selected = 0;
    for (std::size_t next = 0; next < count;) {
        int spareBits = 0;
        for (int pair = 0; pair < 8; ++pair) {
            if (items[next].stream != selected) {
                selected = items[next].stream;
                frames += static_cast<char>(selected << 1 | 1);
            } else if (pair < 7 && items[next + 1].stream != selected) {
                // The next byte still belongs to the old stream.
                selected = items[next + 1].stream;
                frames += static_cast<char>(selected << 1 | 1);
                spareBits |= 1 << pair;
            } else {
                spareBits |= (items[next].byte & 1) << pair;
                frames += static_cast<char>(items[next++].byte & ~1);
            }
            frames += pair < 7 ? items[next++].byte : static_cast<char>(spareBits);
        }
    }
    return frames;
}

} // namespace cyclesight::test::itm
