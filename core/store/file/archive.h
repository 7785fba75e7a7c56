#pragma once

#include "model/units.h"
#include "store/types/shared_list.h"

#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// The primitive encodings of a session's blocks. A struct takes part through a `layout(archive, value)` that lists its
/// fields once, for writing and for reading.
///
/// A record gains fields through `archive.added(revision, fields...)`. Those of each revision go to a list of bytes of
/// their own, after the block's first fields. So older data leaves them at their defaults, an older reader skips them,
/// and no record needs a length or tags.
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

/// One zstd frame with a checksum. Each part gets entropy tables of its own, so columns of numbers compress well.
Bytes compress(std::span<const Bytes> parts);

/// Throws DamagedBlock.
Bytes decompress(std::span<const std::uint8_t> frame);

class BlockWriter {
public:
    template <typename Value>
    using Field = const Value &;

    template <typename... Values>
    void operator()(const Values &...values)
    {
        (put(values), ...);
    }
    /// Fields that a record gained later. Revisions count from 1.
    template <typename... Values>
    void added(std::size_t revision, const Values &...values)
    {
        m_revisions.resize(std::max(m_revisions.size(), revision));
        std::swap(m_output, m_revisions[revision - 1]);
        (put(values), ...);
        std::swap(m_output, m_revisions[revision - 1]);
    }
    /// Numbers that often equal the first of them. Those that do take one bit.
    template <typename Number, typename... Others>
    void similar(const Number &first, const Others &...others)
    {
        static_assert(sizeof...(Others) <= 8);
        unsigned equal = 0;
        unsigned bit = 1;
        ((equal |= others == first ? bit : 0, bit <<= 1), ...);
        byte(static_cast<std::uint8_t>(equal));
        put(first);
        ((others == first ? void() : put(others)), ...);
    }
    /// Appends all that `other` holds, with its revisions and their lengths.
    void nest(const BlockWriter &other);
    /// Starts again. The first moment will be stored as its distance from `near`.
    void reset(Seconds near)
    {
        m_output.bytes.clear();
        m_output.lastMoment = std::bit_cast<std::uint64_t>(near.count());
        m_revisions.clear();
    }
    /// A count that is near an earlier one.
    void change(std::uint64_t value, std::uint64_t earlier) { put(static_cast<std::int64_t>(value - earlier)); }
    void byte(std::uint8_t value) { m_output.bytes.push_back(value); }
    void varint(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7) {
            byte(static_cast<std::uint8_t>(value | 0x80));
        }
        byte(static_cast<std::uint8_t>(value));
    }
    /// Without the fields of later revisions.
    Bytes &bytes() { return m_output.bytes; }

private:
    struct Output {
        Bytes bytes;
        std::uint64_t lastMoment = 0;
    };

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
    template <typename Value>
    void put(const std::optional<Value> &value)
    {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }
    void put(const std::string &text) { putBytes(text); }
    void put(const Bytes &data) { putBytes(data); }
    template <typename Container>
    void putBytes(const Container &data)
    {
        varint(data.size());
        m_output.bytes.insert(m_output.bytes.end(), data.begin(), data.end());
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
        change(bits, std::exchange(m_output.lastMoment, bits));
    }

    Output m_output;
    std::vector<Output> m_revisions;
};

/// Throws DamagedBlock instead of reading past the end, or returning a number that does not fit its field.
class BlockReader {
public:
    template <typename Value>
    using Field = Value &;

    /// `formatVersion` is that of the file.
    explicit BlockReader(std::span<const std::uint8_t> bytes, int formatVersion = 1)
        : m_input{bytes.data(), bytes.data() + bytes.size()}, m_formatVersion(formatVersion)
    {
    }

    template <typename... Values>
    void operator()(Values &...values)
    {
        (get(values), ...);
    }
    template <typename... Values>
    void added(std::size_t revision, Values &...values)
    {
        if (revision <= m_revisions.size()) {
            std::swap(m_input, m_revisions[revision - 1]);
            (get(values), ...);
            std::swap(m_input, m_revisions[revision - 1]);
        }
    }
    template <typename Number, typename... Others>
    void similar(Number &first, Others &...others)
    {
        unsigned equal = m_formatVersion == 1 ? 0 : byte();
        get(first);
        (((equal & 1) != 0 ? void(others = first) : get(others), equal >>= 1), ...);
    }
    /// Takes what BlockWriter::nest appended. `near` must be what that writer was reset to.
    BlockReader nested(Seconds near = {});
    void skipNested()
    {
        for (std::uint64_t header = 1; (header & 1) != 0;) {
            header = varint();
            take(header >> 1);
        }
    }
    bool atEnd() const { return m_input.next == m_input.end; }
    void change(std::uint64_t &value, std::uint64_t earlier)
    {
        value = earlier + static_cast<std::uint64_t>(unzigzag(varint()));
    }
    std::uint8_t byte()
    {
        require(m_input.next != m_input.end);
        return *m_input.next++;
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
        require(count <= static_cast<std::uint64_t>(m_input.end - m_input.next));
        return count;
    }
    std::span<const std::uint8_t> take(std::size_t count)
    {
        require(count <= static_cast<std::size_t>(m_input.end - m_input.next));
        m_input.next += count;
        return {m_input.next - count, count};
    }
    static void require(bool valid)
    {
        if (!valid) {
            throw DamagedBlock();
        }
    }

private:
    struct Input {
        const std::uint8_t *next = nullptr;
        const std::uint8_t *end = nullptr;
        std::uint64_t lastMoment = 0;
    };

    template <typename Value>
    void get(Value &value)
    {
        if constexpr (std::is_enum_v<Value> || std::is_unsigned_v<Value>) {
            const std::uint64_t number = varint();
            value = static_cast<Value>(number);
            require(static_cast<std::uint64_t>(value) == number);
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(unzigzag(varint()));
        } else if constexpr (requires { value.second; }) {
            (*this)(value.first, value.second);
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
    template <typename Element>
    void get(SharedList<Element> &list)
    {
        std::vector<Element> elements;
        get(elements);
        list = SharedList(std::move(elements));
    }
    template <typename Value>
    void get(std::optional<Value> &value)
    {
        if (varint() != 0) {
            get(value.emplace());
        }
    }
    void get(std::string &text) { getBytes(text); }
    void get(Bytes &data) { getBytes(data); }
    template <typename Container>
    void getBytes(Container &data)
    {
        const std::span<const std::uint8_t> bytes = take(length());
        data.assign(bytes.begin(), bytes.end());
    }
    void get(double &number)
    {
        const std::uint64_t whole = varint();
        number = whole != 0 ? static_cast<double>(whole - 1) : std::bit_cast<double>(varint());
    }
    void get(Cycles &cycles) { get(cycles.count); }
    void get(Seconds &moment)
    {
        change(m_input.lastMoment, m_input.lastMoment);
        moment = Seconds(std::bit_cast<double>(m_input.lastMoment));
    }

    Input m_input;
    std::vector<Input> m_revisions;
    int m_formatVersion;
};

} // namespace cyclesight
