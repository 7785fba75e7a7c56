#pragma once

#include <QString>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Formats of console lines, as data. docs/patterns.md describes them for users.
namespace cyclesight {

enum class LineField : std::uint8_t {
    Name,
    Unit,
    Duration,
    Calls,
    Total,
    Min,
    Max,
    Mean,
    Ticks,
    Share,
    Stack,
    Priority
};

/// What stands in braces for it.
const char *keyOf(LineField field);

struct FieldText {
    LineField field{};
    std::string_view text; ///< Within the line.
};

/// The fields of one call or one row, in the order of the line.
using LineFields = std::vector<FieldText>;

/// A regular expression of RE2, whose time is linear in a line's length whatever a user writes. It matches bytes. A
/// field's key in braces stands for a group that captures the field. Any thread may use it.
class LineExpression {
public:
    /// Throws InputError, with a reason that names neither file nor line.
    explicit LineExpression(std::string_view regex);
    /// From literal text with fields in braces. A space matches any white space, and `{*}` any text.
    static LineExpression fromTemplate(std::string_view text);

    bool has(LineField field) const;
    bool hasFields() const;
    /// Empty unless the whole line matches.
    LineFields fieldsOf(std::string_view line) const;
    /// Of each place in the line that matches.
    std::vector<LineFields> fieldsOfEach(std::string_view line) const;

private:
    friend class LinePatterns;
    struct Compiled;
    std::shared_ptr<const Compiled> m_compiled;
};

struct LinePattern {
    enum class Kind : std::uint8_t {
        Call,    ///< A line is one call, or with `each` several.
        Counter, ///< A row of a table, with the statistics of many calls.
        Task,    ///< A row of a table of tasks. Without a name, it adds to the row before.
        Ignored, ///< Neither figures nor a fault in a table.
    };

    Kind kind = Kind::Call;
    QString title;
    LineExpression line;
    std::optional<LineExpression> each;    ///< Finds the fields, in a line that matches `line`.
    std::optional<LineExpression> heading; ///< The pattern holds only below such a line.
    QString name;                          ///< If the line has none.
    std::string unit;                      ///< Likewise.
    QString note;                          ///< A warning to show once the pattern has given figures.
    bool perInterval = false;              ///< Each table starts from 0.
    bool cautious = false;                 ///< Ordinary text can match it by chance.
};

/// The patterns of one file. It never changes, and any thread may use it.
class LinePatterns {
public:
    struct Hit {
        const LinePattern *pattern = nullptr;
        bool isHeading = false;
    };

    /// Throws InputError if they are too large to compile.
    explicit LinePatterns(std::vector<LinePattern> patterns);
    ~LinePatterns();

    const std::vector<LinePattern> &all() const { return m_patterns; }
    /// Those that match the whole line, in their order. One pass over the line serves all.
    std::vector<Hit> find(std::string_view line) const;

private:
    struct Automaton;
    std::vector<LinePattern> m_patterns;
    std::vector<Hit> m_hits; ///< By the automaton's numbers.
    std::unique_ptr<Automaton> m_automaton;
};

/// The length of a unit of time in seconds, 0 for cycles or ticks, and no value for any other text.
std::optional<double> secondsPerUnit(std::string_view unit);

} // namespace cyclesight
