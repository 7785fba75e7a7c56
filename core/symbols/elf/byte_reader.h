#pragma once

#include <cstdint>
#include <string_view>

namespace cyclesight {

/// How an ELF file stores its numbers.
struct ElfEncoding {
    bool bigEndian = false;
    std::size_t addressBytes = 4;
};

/// The `count` bytes at `offset`, or nothing unless all of them are there.
inline std::string_view bytesWithin(std::string_view bytes, std::uint64_t offset, std::uint64_t count)
{
    return offset <= bytes.size() && count <= bytes.size() - offset ? bytes.substr(offset, count) : std::string_view();
}

/// Empty unless a terminated string lies there.
inline std::string_view stringAt(std::string_view table, std::uint64_t offset)
{
    const std::size_t end = table.find('\0', offset);
    return end != std::string_view::npos ? table.substr(offset, end - offset) : std::string_view();
}

/// Reads the fields of an ELF or DWARF structure one after another. Past the end, it gives zeros and has `failed`.
class ByteReader {
public:
    ByteReader(std::string_view bytes, ElfEncoding encoding, std::uint64_t offset = 0)
        : m_rest(bytes), m_encoding(encoding)
    {
        take(offset);
    }

    bool failed() const { return m_failed; }
    bool atEnd() const { return m_rest.empty(); }

    /// For a field that makes no sense.
    void fail()
    {
        m_failed = true;
        m_rest = {};
    }

    std::string_view take(std::uint64_t count)
    {
        const std::string_view taken = bytesWithin(m_rest, 0, count);
        m_rest.remove_prefix(taken.size());
        if (taken.size() != count) {
            fail();
        }
        return taken;
    }

    /// An unsigned number of up to 8 bytes.
    std::uint64_t number(std::size_t size)
    {
        const std::string_view bytes = take(size);
        std::uint64_t value = 0;
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            value = value << 8 | static_cast<std::uint8_t>(bytes[m_encoding.bigEndian ? index : size - 1 - index]);
        }
        return value;
    }

    std::uint64_t address() { return number(m_encoding.addressBytes); }

    std::string_view terminatedString()
    {
        const std::string_view text = take(m_rest.find('\0'));
        take(1);
        return text;
    }

    std::uint64_t leb128() { return readLeb128(false); }
    /// In two's complement, so that it can be added to an unsigned number.
    std::uint64_t signedLeb128() { return readLeb128(true); }

private:
    std::uint64_t readLeb128(bool isSigned)
    {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = number(1);
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) {
                return isSigned && byte >= 0x40 ? value | UINT64_MAX << shift << 7 : value;
            }
        }
        fail();
        return 0;
    }

    std::string_view m_rest;
    ElfEncoding m_encoding;
    bool m_failed = false;
};

} // namespace cyclesight
