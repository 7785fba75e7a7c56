#pragma once

#include "support/received.h"

#include <QByteArray>

namespace cyclesight::test {

/// Decodes what a QIODevice read.
inline Received received(const QByteArray &bytes)
{
    return Received({reinterpret_cast<const std::uint8_t *>(bytes.data()), static_cast<std::size_t>(bytes.size())});
}

} // namespace cyclesight::test
