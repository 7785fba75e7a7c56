#include "decoders/patterns/line_patterns.h"

#include "model/input_error.h"

#include <QObject>

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

constexpr std::array fieldKeys{"name", "unit", "duration", "calls", "total", "min",
                               "max",  "mean", "ticks",    "share", "stack", "priority"};

/// µ has two code points. Latin-1 writes it as one byte, and a terminal may have converted it twice.
const std::string microPrefix = R"((?:[uU]|\xC2\xB5|\xCE\xBC|\xB5|\xC3\x82\xC2\xB5|\xEF\xBF\xBD))";

RE2::Options byteOptions()
{
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    return options;
}

std::optional<LineField> fieldNamed(std::string_view key)
{
    const auto *const found = std::ranges::find(fieldKeys, key);
    return found != fieldKeys.end() ? std::optional(static_cast<LineField>(found - fieldKeys.begin())) : std::nullopt;
}

LineField requireField(std::string_view key)
{
    if (const std::optional<LineField> field = fieldNamed(key)) {
        return *field;
    }
    QStringList known;
    std::ranges::copy(fieldKeys, std::back_inserter(known));
    throw InputError(QObject::tr("There is no field \"%1\". The fields are %2.")
                         .arg(QString::fromUtf8(key.data(), std::ssize(key)), known.join(", "))
                         .toStdString());
}

std::string groupFor(LineField field)
{
    const std::string start = std::string("(?P<") + keyOf(field) + '>';
    switch (field) {
    case LineField::Name:
        return start + R"(\S(?:.*?\S)??))";
    case LineField::Unit:
        return start + "(?:" + microPrefix +
               "|[mnMN])?(?i:s(?:ecs?)?)|(?i:(?:nano|micro|milli)?seconds?|micros|millis|cycles))";
    case LineField::Share:
        return start + R"((?:< ?)?\d+(?:[.,]\d+)?))";
    case LineField::Priority:
        return start + R"(-?\d+))";
    default:
        return start + R"(\d+(?:[.,']\d+)*))";
    }
}

/// The key between the braces that open at `at`; empty if they hold anything else, such as a count.
std::string_view keyInBraces(std::string_view text, std::size_t at)
{
    const std::size_t end = text[at] == '{' ? text.find('}', at) : std::string_view::npos;
    const std::string_view key = end != std::string_view::npos ? text.substr(at + 1, end - at - 1) : "";
    const auto isLetter = [](char byte) { return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_'; };
    return key == "*" || std::ranges::all_of(key, isLetter) ? key : "";
}

std::string withGroups(std::string_view regex)
{
    std::string result;
    for (std::size_t at = 0; at < regex.size(); ++at) {
        if (regex[at] == '\\') {
            result += regex.substr(at++, 2);
        } else if (const std::string_view key = keyInBraces(regex, at); !key.empty()) {
            result += key == "*" ? ".*?" : groupFor(requireField(key));
            at += key.size() + 1;
        } else if (regex.substr(at).starts_with("(?<") && regex.find_first_of("=!", at + 3) != at + 3) {
            // This version of RE2 knows only the older spelling of a named group.
            result += "(?P";
            ++at;
        } else {
            result += regex[at];
        }
    }
    return result;
}

re2::StringPiece pieceOf(std::string_view text)
{
    return {text.data(), text.size()};
}

} // namespace

const char *keyOf(LineField field)
{
    return fieldKeys.at(static_cast<std::size_t>(field));
}

std::optional<double> secondsPerUnit(std::string_view unit)
{
    std::string lower(unit);
    std::ranges::transform(lower, lower.begin(),
                           [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte; });
    if (lower == "cycles" || lower == "ticks") {
        return 0;
    }
    std::string_view prefix = lower;
    for (const std::string_view second : {"seconds", "second", "secs", "sec", "s"}) {
        if (prefix.ends_with(second)) {
            prefix.remove_suffix(second.size());
            static const RE2 micro(microPrefix, byteOptions());
            return prefix.empty()                                                                 ? std::optional(1.0)
                   : prefix == "m" || prefix == "milli"                                           ? 1e-3
                   : prefix == "n" || prefix == "nano"                                            ? 1e-9
                   : prefix == "u" || prefix == "micro" || RE2::FullMatch(pieceOf(prefix), micro) ? std::optional(1e-6)
                                                                                                  : std::nullopt;
        }
    }
    return std::nullopt;
}

struct LineExpression::Compiled {
    explicit Compiled(const std::string &text) : regex(text, byteOptions()) {}

    /// Matches from `start` on, and returns the end of the match.
    std::optional<std::size_t> match(std::string_view line, std::size_t start, RE2::Anchor anchor,
                                     LineFields &fields) const
    {
        std::vector<re2::StringPiece> texts(groups.empty() ? 1 : groups.back().first + 1);
        if (!regex.Match(pieceOf(line), start, line.size(), anchor, texts.data(), static_cast<int>(texts.size()))) {
            return std::nullopt;
        }
        fields.reserve(groups.size());
        for (const auto &[number, field] : groups) {
            if (!texts[number].empty()) {
                fields.push_back({field, {texts[number].data(), texts[number].size()}});
            }
        }
        return texts.front().end() - line.data();
    }

    RE2 regex;
    std::vector<std::pair<int, LineField>> groups;
};

LineExpression::LineExpression(std::string_view regex)
{
    // The time for a line grows with this, so it bounds what a pattern can cost.
    constexpr int maxInstructions = 2000;
    auto compiled = std::make_shared<Compiled>(withGroups(regex));
    if (!compiled->regex.ok()) {
        const std::string &error = compiled->regex.error();
        throw InputError(QObject::tr("This is not a valid regular expression: %1.")
                             .arg(QString::fromStdString(error.substr(0, error.find(':'))))
                             .toStdString());
    }
    if (compiled->regex.ProgramSize() > maxInstructions) {
        throw InputError(
            QObject::tr("The pattern is too large. Use smaller counts, or several patterns.").toStdString());
    }
    for (const auto &[number, key] : compiled->regex.CapturingGroupNames()) {
        compiled->groups.emplace_back(number, requireField(key));
    }
    m_compiled = std::move(compiled);
}

LineExpression LineExpression::fromTemplate(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    std::string regex;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (const std::string_view key = keyInBraces(text, at); !key.empty()) {
            // printf pads a field with spaces when it is short, and not when it is long.
            regex += "\\s*{" + std::string(key) + "}\\s*";
            at += key.size() + 1;
        } else if (text[at] == ' ' || text[at] == '\t') {
            regex += regex.ends_with("\\s+") ? "" : "\\s+";
        } else {
            regex += RE2::QuoteMeta(pieceOf(text.substr(at, 1)));
        }
    }
    return LineExpression(regex);
}

bool LineExpression::has(LineField field) const
{
    return std::ranges::any_of(m_compiled->groups, [field](const auto &group) { return group.second == field; });
}

bool LineExpression::hasFields() const
{
    return !m_compiled->groups.empty();
}

LineFields LineExpression::fieldsOf(std::string_view line) const
{
    LineFields fields;
    m_compiled->match(line, 0, RE2::ANCHOR_BOTH, fields);
    return fields;
}

std::vector<LineFields> LineExpression::fieldsOfEach(std::string_view line) const
{
    // Each search may run to the end of the line.
    constexpr std::size_t maxMatches = 64;
    std::vector<LineFields> all;
    for (std::size_t start = 0; start < line.size() && all.size() < maxMatches;) {
        LineFields fields;
        const std::optional<std::size_t> end = m_compiled->match(line, start, RE2::UNANCHORED, fields);
        if (!end) {
            break;
        }
        all.push_back(std::move(fields));
        start = std::max(*end, start + 1);
    }
    return all;
}

struct LinePatterns::Automaton {
    RE2::Set set{byteOptions(), RE2::ANCHOR_BOTH};
};

LinePatterns::LinePatterns(std::vector<LinePattern> patterns)
    : m_patterns(std::move(patterns)), m_automaton(std::make_unique<Automaton>())
{
    for (const LinePattern &pattern : m_patterns) {
        if (pattern.heading) {
            m_automaton->set.Add(pattern.heading->m_compiled->regex.pattern(), nullptr);
            m_hits.push_back({&pattern, true});
        }
        m_automaton->set.Add(pattern.line.m_compiled->regex.pattern(), nullptr);
        m_hits.push_back({&pattern, false});
    }
    if (!m_automaton->set.Compile()) {
        throw InputError(QObject::tr("The patterns together are too large.").toStdString());
    }
}

LinePatterns::~LinePatterns() = default;

std::vector<LinePatterns::Hit> LinePatterns::find(std::string_view line) const
{
    std::vector<Hit> hits;
    // Most lines match nothing, and asking only that is faster.
    if (std::vector<int> numbers;
        m_automaton->set.Match(pieceOf(line), nullptr) && m_automaton->set.Match(pieceOf(line), &numbers)) {
        std::ranges::sort(numbers);
        for (const int number : numbers) {
            hits.push_back(m_hits[number]);
        }
    }
    return hits;
}

} // namespace cyclesight
