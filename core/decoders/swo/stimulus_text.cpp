#include "decoders/swo/stimulus_text.h"

#include <QByteArray>

#include <algorithm>
#include <string_view>

namespace cyclesight::swo {
namespace {

bool isTextByte(char byte)
{
    return static_cast<unsigned char>(byte) >= ' ' ||
           std::string_view("\t\n\r\x1b").find(byte) != std::string_view::npos;
}

} // namespace

void StimulusText::add(const Packet &packet, Records &out)
{
    constexpr std::size_t longestLine = 4096;
    std::string bytes;
    for (int index = 0; index < packet.size; ++index) {
        bytes += static_cast<char>(packet.value >> (8 * index));
    }
    std::string &line = m_lines[packet.port];
    if (std::ranges::all_of(bytes, isTextByte)) {
        for (const char byte : bytes) {
            line += byte;
            if (byte == '\n' || line.size() >= longestLine) {
                endLine(packet.port, out);
            }
        }
    } else if (packet.size > 1 || packet.port != 0) {
        endLine(packet.port, out);
        line = "0x" + QByteArray::number(packet.value, 16).rightJustified(2 * packet.size, '0').toStdString();
        endLine(packet.port, out);
    }
}

void StimulusText::flush(Records &out)
{
    for (std::size_t port = 0; port < m_lines.size(); ++port) {
        endLine(port, out);
    }
}

void StimulusText::endLine(std::size_t port, Records &out)
{
    std::string &line = m_lines[port];
    if (!line.empty()) {
        const std::string prefix = port == 0 ? "" : "[port " + std::to_string(port) + "] ";
        out.emplace_back(record::Text{prefix + line + (line.ends_with('\n') ? "" : "\n")});
        line.clear();
    }
}

} // namespace cyclesight::swo
