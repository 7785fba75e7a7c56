#pragma once

#include "decoders/probe/framing.h"
#include "model/records.h"

namespace cyclesight::wire {

/// Reads the fields of a frame or a record in order. Past the end it gives zeros and remembers the failure.
class FieldReader {
public:
    explicit FieldReader(Bytes bytes) : m_at(bytes.data()), m_end(bytes.data() + bytes.size()) {}

    bool atEnd() const { return m_at == m_end; }
    bool valid() const { return m_valid; }
    void require(bool condition) { m_valid = m_valid && condition; }

    std::uint8_t byte()
    {
        require(!atEnd());
        return atEnd() ? 0 : *m_at++;
    }

    std::uint64_t number()
    {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint8_t next = byte();
            value |= std::uint64_t{next & 0x7Fu} << shift;
            if (next < 0x80) {
                return value;
            }
        }
        m_valid = false;
        return 0;
    }

    /// For fields that a record may leave out.
    std::uint64_t numberOrZero() { return atEnd() ? 0 : number(); }
    std::uint8_t byteOrZero() { return atEnd() ? 0 : byte(); }

    std::uint64_t numberUpTo(std::uint64_t limit)
    {
        const std::uint64_t value = number();
        require(value <= limit);
        return value;
    }

    record::Ticks ticks()
    {
        const std::uint8_t low = byte();
        return number() << 8 | low;
    }

    record::Key key() { return record::Key{static_cast<std::uint32_t>(numberUpTo(0xFFFF))}; }

    Bytes take(std::size_t count)
    {
        require(count <= left());
        const Bytes taken(m_at, m_valid ? count : 0);
        m_at += taken.size();
        return taken;
    }

    std::string text(std::size_t length)
    {
        const Bytes bytes = take(length);
        return {bytes.begin(), bytes.end()};
    }

    std::size_t left() const { return m_end - m_at; }

private:
    const std::uint8_t *m_at;
    const std::uint8_t *m_end;
    bool m_valid = true;
};

} // namespace cyclesight::wire
