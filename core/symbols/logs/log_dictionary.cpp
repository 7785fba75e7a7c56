#include "symbols/logs/log_dictionary.h"

#include "model/messages.h"
#include "symbols/logs/log_format.h"

namespace cyclesight {

LogDictionary::LogDictionary(const LogFormats &formats) : m_buildMark(formats.buildMark)
{
    for (const std::string &format : formats.formats) {
        const auto [place, added] = m_formats.emplace(logFormatHash(format), format);
        if (!added && place->second != format) {
            place->second = "(One of several log lines that the board cannot tell apart. Reword one near its start.)";
        }
    }
}

std::optional<std::string> LogDictionary::restore(Records &records)
{
    bool refused = false;
    for (Record &record : records) {
        // Each frame of log lines begins with the mark, so a board that is flashed anew is noticed at once.
        if (const auto *build = std::get_if<record::BuildMark>(&record)) {
            m_otherBuild = build->mark != m_buildMark;
        } else if (auto *log = std::get_if<record::Log>(&record)) {
            const auto format = m_formats.find(log->format);
            if (m_otherBuild || format == m_formats.end()) {
                refused = true;
            } else {
                log->text = formatLog(format->second, log->arguments);
            }
        }
    }
    if (!refused) {
        return std::nullopt;
    }
    return Messages::tr(
        "The log dictionary is from another build than the one that the board runs. Give that build's ELF file.");
}

} // namespace cyclesight
