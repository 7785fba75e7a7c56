#pragma once

#include "model/units.h"

#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <vector>

/// The primitive encodings of a session's blocks. A struct takes part through a `layout(archive, value)` that lists its
/// fields once, for writing and for reading.
namespace cyclesight {

using Bytes = std::vector<std::uint8_t>;

/// A block whose checksum is wrong, or whose contents make no sense.
class DamagedBlock : public std::exception {};

constexpr std::uint64_t zigzag(std::int64_t value)
{
    return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t value)
{
    return static_cast<std::int64_t>((value >> 1) ^ (0 - (value & 1)));
}

class BlockWriter {
public:
    template <typename Value>
    using Field = const Value &;

    template <typename... Values>
    void operator()(const Values &...values)
    {
        (put(values), ...);
    }
    /// A count that is near an earlier one.
    void change(std::uint64_t value, std::uint64_t earlier) { put(static_cast<std::int64_t>(value - earlier)); }
    void byte(std::uint8_t value) { m_bytes.push_back(value); }
    void varint(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7) {
            byte(static_cast<std::uint8_t>(value | 0x80));
        }
        byte(static_cast<std::uint8_t>(value));
    }
    Bytes &bytes() { return m_bytes; }

private:
    template <typename Value>
    void put(const Value &value)
    {
        if constexpr (std::is_enum_v<Value> || std::is_unsigned_v<Value>) {
            varint(static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_integral_v<Value>) {
            varint(zigzag(value));
        } else if constexpr (requires { value.size(); }) {
            varint(value.size());
            for (const auto &element : value) {
                put(element);
            }
        } else if constexpr (requires { value.second; }) {
            (*this)(value.first, value.second);
        } else {
            layout(*this, value);
        }
    }
    void put(const std::string &text)
    {
        varint(text.size());
        m_bytes.insert(m_bytes.end(), text.begin(), text.end());
    }
    void put(double number)
    {
        if (number >= 0 && number < 0x1p62 && number == std::floor(number)) {
            varint(static_cast<std::uint64_t>(number) + 1);
        } else {
            varint(0);
            varint(std::bit_cast<std::uint64_t>(number));
        }
    }
    void put(Cycles cycles) { put(cycles.count); }
    void put(Seconds moment)
    {
        const auto bits = std::bit_cast<std::uint64_t>(moment.count());
        change(bits, m_lastMoment);
        m_lastMoment = bits;
    }

    Bytes m_bytes;
    std::uint64_t m_lastMoment = 0;
};

/// Throws DamagedBlock instead of reading past the end, or returning a number that does not fit its field.
class BlockReader {
public:
    template <typename Value>
    using Field = Value &;

    explicit BlockReader(std::span<const std::uint8_t> bytes) : m_next(bytes.data()), m_end(m_next + bytes.size()) {}

    template <typename... Values>
    void operator()(Values &...values)
    {
        (get(values), ...);
    }
    void change(std::uint64_t &value, std::uint64_t earlier)
    {
        value = earlier + static_cast<std::uint64_t>(unzigzag(varint()));
    }
    std::uint8_t byte()
    {
        require(m_next != m_end);
        return *m_next++;
    }
    std::uint64_t varint()
    {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint8_t next = byte();
            value |= std::uint64_t{next & 0x7FU} << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw DamagedBlock();
    }
    /// A number of things that follow, each of at least a byte.
    std::size_t length()
    {
        const std::uint64_t count = varint();
        require(count <= static_cast<std::uint64_t>(m_end - m_next));
        return count;
    }
    std::span<const std::uint8_t> take(std::size_t count)
    {
        require(count <= static_cast<std::size_t>(m_end - m_next));
        m_next += count;
        return {m_next - count, count};
    }
    static void require(bool valid)
    {
        if (!valid) {
            throw DamagedBlock();
        }
    }

private:
    template <typename Value>
    void get(Value &value)
    {
        if constexpr (std::is_enum_v<Value> || std::is_unsigned_v<Value>) {
            const std::uint64_t number = varint();
            value = static_cast<Value>(number);
            require(static_cast<std::uint64_t>(value) == number);
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(unzigzag(varint()));
        } else {
            layout(*this, value);
        }
    }
    template <typename Element>
    void get(std::vector<Element> &elements)
    {
        // An element can be far larger in memory than the byte that a false length has to show for it.
        constexpr std::size_t maxReserved = 8192;
        const std::size_t count = length();
        elements.reserve(std::min(count, maxReserved));
        while (elements.size() < count) {
            get(elements.emplace_back());
        }
    }
    /// Another release's array may be longer or shorter.
    template <typename Element, std::size_t size>
    void get(std::array<Element, size> &elements)
    {
        std::vector<Element> stored;
        get(stored);
        stored.resize(size);
        std::ranges::move(stored, elements.begin());
    }
    template <typename Key, typename Mapped>
    void get(std::map<Key, Mapped> &entries)
    {
        for (std::size_t left = length(); left > 0; --left) {
            Key key{};
            get(key);
            get(entries[key]);
        }
    }
    void get(std::string &text)
    {
        const std::span<const std::uint8_t> bytes = take(length());
        text.assign(bytes.begin(), bytes.end());
    }
    void get(double &number)
    {
        const std::uint64_t whole = varint();
        number = whole != 0 ? static_cast<double>(whole - 1) : std::bit_cast<double>(varint());
    }
    void get(Cycles &cycles) { get(cycles.count); }
    void get(Seconds &moment)
    {
        change(m_lastMoment, m_lastMoment);
        moment = Seconds(std::bit_cast<double>(m_lastMoment));
    }

    const std::uint8_t *m_next;
    const std::uint8_t *m_end;
    std::uint64_t m_lastMoment = 0;
};

} // namespace cyclesight
