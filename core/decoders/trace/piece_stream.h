#pragma once

#include <QByteArray>

#include <functional>
#include <string_view>

namespace cyclesight::trace {

/// Gives a file's UTF-8 text in pieces, and then an empty one.
using TextPieces = std::function<QByteArray()>;

/// RapidJSON's input stream, over the pieces. The method names are the library's.
class PieceStream {
public:
    using Ch = char;

    explicit PieceStream(const TextPieces &pieces) : m_pieces(pieces) { refill(); }

    char Peek() const { return *m_next; }
    char Take()
    {
        const char taken = *m_next;
        if (++m_next >= m_end) {
            refill();
        }
        return taken;
    }
    std::size_t Tell() const { return m_bytesBefore + static_cast<std::size_t>(m_next - m_piece.constData()); }
    static char *PutBegin() { return nullptr; }
    static void Put(char) {}
    static std::size_t PutEnd(char *) { return 0; }

    bool ended() const { return m_piece.isEmpty(); }
    qsizetype line() const { return m_linesBefore + QByteArrayView(m_piece.constData(), m_next).count('\n') + 1; }

private:
    /// QByteArray::count looks at one byte at a time.
    static qsizetype lineEndsIn(std::string_view text)
    {
        qsizetype count = 0;
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
            ++count;
        }
        return count;
    }

    void refill()
    {
        m_bytesBefore += static_cast<std::size_t>(m_piece.size());
        m_linesBefore += lineEndsIn({m_piece.constData(), static_cast<std::size_t>(m_piece.size())});
        m_piece = m_next == nullptr || !ended() ? m_pieces() : QByteArray();
        // A QByteArray ends in a zero, which is how RapidJSON knows the end.
        m_next = m_piece.constData();
        m_end = m_next + m_piece.size();
    }

    const TextPieces &m_pieces;
    QByteArray m_piece;
    const char *m_next = nullptr;
    const char *m_end = nullptr;
    std::size_t m_bytesBefore = 0;
    qsizetype m_linesBefore = 0;
};

} // namespace cyclesight::trace
