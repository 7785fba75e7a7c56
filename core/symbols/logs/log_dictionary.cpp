#include "symbols/logs/log_dictionary.h"

#include "model/messages.h"
#include "symbols/logs/log_format.h"

namespace cyclesight {
namespace {

/// Such as a line of an imported trace.
bool cameAsText(const record::Log &log)
{
    return log.format == 0 && !log.text.empty();
}

} // namespace

std::string otherBuildMessage()
{
    return Messages::tr(
        "The log dictionary is from another build than the one that the board runs. Give that build's ELF file.");
}

LogDictionary::LogDictionary(const LogFormats &formats) : m_buildMark(formats.buildMark)
{
    for (const std::string &format : formats.formats) {
        const auto [place, added] = m_formats.emplace(logFormatHash(format), format);
        if (!added && place->second != format) {
            place->second =
                Messages::tr("(One of several log lines that the board cannot tell apart. Reword one near its start.)");
        }
    }
}

std::optional<std::string> LogDictionary::textOf(std::optional<std::uint64_t> buildMark, std::uint32_t format,
                                                 std::span<const std::uint32_t> arguments) const
{
    const auto found = m_formats.find(format);
    if (buildMark.value_or(m_buildMark) != m_buildMark || found == m_formats.end()) {
        return std::nullopt;
    }
    return formatLog(found->second, arguments);
}

std::optional<std::string> LogDictionary::restore(Records &records)
{
    bool refused = false;
    for (Record &record : records) {
        // Each frame of log lines begins with the mark, so a board with new firmware is noticed at once.
        if (const auto *build = std::get_if<record::BuildMark>(&record)) {
            m_streamMark = build->mark;
        } else if (auto *log = std::get_if<record::Log>(&record); log != nullptr && !cameAsText(*log)) {
            const std::optional<std::string> text = textOf(m_streamMark, log->format, log->arguments);
            refused = refused || !text;
            log->text = text.value_or("");
        }
    }
    return refused ? std::optional(otherBuildMessage()) : std::nullopt;
}

} // namespace cyclesight
