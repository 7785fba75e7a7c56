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

    std::string_view take(std::uint64_t count)
    {
        const std::string_view taken = bytesWithin(m_rest, 0, count);
        m_failed = m_failed || taken.size() != count;
        m_rest.remove_prefix(m_failed ? m_rest.size() : taken.size());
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

    std::uint64_t leb128()
    {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = number(1);
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        m_failed = true;
        return 0;
    }

private:
    std::string_view m_rest;
    ElfEncoding m_encoding;
    bool m_failed = false;
};

} // namespace cyclesight
