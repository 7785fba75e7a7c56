#include "decoders/console/console_line.h"

#include "decoders/decimal_number.h"

#include <QRegularExpression>

#include <re2/re2.h>

#include <algorithm>

namespace cyclesight::console {
namespace {

/// The length of the match at the start of the line, or 0.
std::size_t leadingMatch(const RE2 &regex, std::string_view line)
{
    re2::StringPiece match;
    return regex.Match({line.data(), line.size()}, 0, line.size(), RE2::ANCHOR_START, &match, 1) ? match.size() : 0;
}

} // namespace

QString undecorated(const QString &line)
{
    std::string bytes = line.toStdString();
    const std::string_view plain = undecorate(bytes);
    return QString::fromUtf8(plain.data(), std::ssize(plain));
}

std::string_view undecorate(std::string &line)
{
    static const RE2 colour(R"(\x1b(?:\[[0-9;?]*[ -/]*[@-~]|[()][A-Z0-9])|\xEF\xBB\xBF)", RE2::Latin1);
    static const RE2 unbreakableSpace(R"(\xC2\xA0)", RE2::Latin1);
    static const RE2 stamp(
        R"([ \t]*\[\d[-\d/. T]*[-:]\d\d[-:]\d\d(?:[.,:]\d+)?\]\b|)"
        R"((?:\[(?:[A-Z][a-z]{2} ){0,2} *\d[-\d/:., T+Z]*(?:[AP]M| \d{4})?\](?::?(?:[ \t]|$))?)" // [12:00:01.5],
                                                                                                 // [  3.20]
        R"(|(?:\(?(?:\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T])?\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?:Z|[+-]\d\d:?\d\d)?\)?(?: ?(?:->|[>:|]))?)"
        R"(|\d\d>)" // RTT Viewer's channel
        R"()(?:[ \t]|$)){1,2})",
        RE2::Latin1);
    if (line.find('\x1b') != std::string::npos || line.find("\xEF\xBB\xBF") != std::string::npos) {
        RE2::GlobalReplace(&line, colour, "");
    }
    // Text that went through a web page or a chat has these for spaces.
    if (line.find("\xC2\xA0") != std::string::npos) {
        RE2::GlobalReplace(&line, unbreakableSpace, " ");
    }
    std::string_view rest = line;
    if (const std::string_view text = withoutIndent(rest);
        !text.empty() && ((text.front() >= '0' && text.front() <= '9') || text.front() == '[' || text.front() == '(')) {
        rest.remove_prefix(leadingMatch(stamp, rest));
    }
    return rest.substr(0, rest.find_last_not_of(" \t\v\f\r\n") + 1);
}

std::string_view withoutIndent(std::string_view line)
{
    return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

LoggedLine splitLogPrefix(std::string_view line)
{
    static const RE2 level(R"([EWIDV] \([\d:.]+\) )"                             // ESP-IDF
                           R"(|<(?:err|wrn|inf|dbg|error|warning|info|debug)> )" // Zephyr, nRF5 SDK
                           R"(|\[[EWIDV]\](?:\[[^\]]*\])?:? ?)"                  // Arduino's ESP32 core, ESPHome
                           R"(|[EWID]: )"                                        // Zephyr's minimal form
                           R"(|\[(?i:error|warn|warning|info|debug|trace) *\]:? *)"
                           R"(|(?:ERROR|WARN|INFO|DEBUG|TRACE):? +)",
                           RE2::Latin1);
    static const RE2 tag(R"([A-Za-z_][\w./()-]*(?: [\w./()-]+)?: |\[[^\]]+\]:? )", RE2::Latin1);
    const std::size_t levelLength = leadingMatch(level, line);
    const std::string_view fromTag = withoutIndent(line.substr(levelLength));
    const std::size_t tagLength = levelLength != 0 ? leadingMatch(tag, fromTag) : 0;
    // In "motor: took 4 ms", the tag is all the name there is.
    if (fromTag.substr(tagLength).starts_with("took ")) {
        return {fromTag, {}, fromTag};
    }
    std::string_view name = fromTag.substr(0, tagLength);
    name = name.substr(0, name.find_last_not_of(" :]") + 1);
    return {fromTag, name.substr(name.starts_with('[') ? 1 : 0), withoutIndent(fromTag.substr(tagLength))};
}

std::optional<double> decimalNumber(std::string_view text)
{
    std::string digits(text);
    if (digits.find_first_of(",'") != std::string::npos || std::ranges::count(digits, '.') > 1) {
        static const RE2 ambiguous(R"([1-9]\d{0,2},\d{3})");
        static const RE2 decimalComma(R"(\d+,\d+|\d{1,3}(?:\.\d{3})+,\d+)");
        static const RE2 groups(R"(\d{1,3}(?:[,']\d{3})+(?:\.\d+)?)");
        static const RE2 groupsByPoints(R"(\d{1,3}(?:\.\d{3})+)");
        if (RE2::FullMatch(digits, ambiguous)) {
            return std::nullopt;
        }
        if (RE2::FullMatch(digits, decimalComma) || RE2::FullMatch(digits, groupsByPoints)) {
            std::erase(digits, '.');
            std::ranges::replace(digits, ',', '.');
        } else if (RE2::FullMatch(digits, groups)) {
            std::erase_if(digits, [](char byte) { return byte == ',' || byte == '\''; });
        }
    }
    const std::optional<double> number = finiteNumberOf(digits);
    return number && *number >= 0 && *number < 0x1p62 ? number : std::nullopt;
}

std::optional<std::uint64_t> wholeNumber(const QString &text)
{
    static const QRegularExpression form(
        R"(^(\d{1,3}(?:([.,' \x{A0}\x{202F}\x{2019}])\d{3})(?:\2\d{3})*|\d+)(?:[.,]0+)?$)");
    const QRegularExpressionMatch match = form.match(text.trimmed());
    bool fits = false;
    const qulonglong number = match.captured(1).remove(match.captured(2)).toULongLong(&fits);
    return fits && number < std::uint64_t{1} << 62 ? std::optional<std::uint64_t>(number) : std::nullopt;
}

} // namespace cyclesight::console
