#pragma once

#include <QDataStream>
#include <QIODevice>

#include <vector>

namespace cyclesight::test {

struct GmonHistogram {
    quint32 low = 0;
    quint32 high = 0;
    std::vector<quint16> bins;
};

/// A gmon.out file, with one call arc after each histogram.
inline QByteArray gmonFile(const std::vector<GmonHistogram> &histograms,
                           QDataStream::ByteOrder order = QDataStream::LittleEndian)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(order);
    out.writeRawData("gmon", 4);
    out << 1 << 0 << 0 << 0;
    for (const GmonHistogram &histogram : histograms) {
        out << quint8{0} << histogram.low << histogram.high << static_cast<quint32>(histogram.bins.size()) << 1000;
        out.writeRawData("seconds\0\0\0\0\0\0\0\0s", 16);
        for (const quint16 count : histogram.bins) {
            out << count;
        }
        out << quint8{1} << histogram.low << histogram.high << 7;
    }
    return bytes;
}

} // namespace cyclesight::test
