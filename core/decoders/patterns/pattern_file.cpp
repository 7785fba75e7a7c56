#include "decoders/patterns/pattern_file.h"

#include "model/input_error.h"

#include <QCoreApplication>
#include <QFile>
#include <QTextStream>

#include <toml++/toml.h>

#include <algorithm>

namespace cyclesight {
namespace {

constexpr qint64 maxPatternCharacters = 1 << 18;

class PatternReader {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::PatternReader)

public:
    explicit PatternReader(QString title) : m_title(std::move(title)) {}

    std::shared_ptr<const LinePatterns> read(const QString &text) const
    {
        constexpr std::size_t maxPatterns = 100;
        const toml::table document = parse(text);
        std::vector<LinePattern> patterns;
        for (const auto &[key, node] : document) {
            if (key != "pattern" || !node.is_array_of_tables()) {
                fail(key, tr("Each pattern begins with the line [[pattern]]."));
            }
            for (const toml::node &entry : *node.as_array()) {
                if (patterns.size() == maxPatterns) {
                    fail(entry, tr("A file may have up to 100 patterns."));
                }
                patterns.push_back(readPattern(*entry.as_table()));
            }
        }
        if (patterns.empty()) {
            throw InputError(
                tr("%1 holds no patterns. One is [[pattern]], and below it line = \"{name}: {duration} {unit}\".")
                    .arg(m_title)
                    .toStdString());
        }
        try {
            return std::make_shared<const LinePatterns>(std::move(patterns));
        } catch (const InputError &error) {
            throw InputError(m_title.toStdString() + ": " + error.what());
        }
    }

private:
    [[noreturn]] void failAtLine(qint64 line, const QString &reason) const
    {
        throw InputError(tr("%1, line %2: %3").arg(m_title, QString::number(line), reason).toStdString());
    }

    template <typename Place>
    [[noreturn]] void fail(const Place &place, const QString &reason) const
    {
        failAtLine(place.source().begin.line, reason);
    }

    toml::table parse(const QString &text) const
    {
        if (text.size() > maxPatternCharacters) {
            throw InputError(tr("%1 is not a pattern file: it is over 256 KiB.").arg(m_title).toStdString());
        }
        const QStringList lines = text.split(u'\n');
        for (qsizetype index = 0; index < lines.size(); ++index) {
            // The parser recurses once for each part of a dotted key.
            if (lines[index].count(u'.') > 256) {
                failAtLine(index + 1, tr("There are more than 256 dots in this line."));
            }
        }
        try {
            return toml::parse(text.toStdString());
        } catch (const toml::parse_error &error) {
            const QString reason = QString::fromStdString(std::string(error.description()));
            fail(error, reason.contains("escape") ? tr("%1. Text with backslashes goes in single quotes.").arg(reason)
                        : reason.contains("value") && !reason.contains("redefine")
                            ? tr("%1. Text goes in straight quotes.").arg(reason)
                            : reason + u'.');
        }
    }

    std::string textAt(const toml::table &table, const char *key) const
    {
        constexpr std::size_t longest = 1000;
        const toml::node *node = table.get(key);
        if (node == nullptr) {
            return {};
        }
        std::string text = node->value_or(std::string());
        if (text.empty() || text.size() > longest) {
            fail(*node, tr("%1 needs a text in quotes, of 1 to 1,000 bytes.").arg(key));
        }
        return text;
    }

    bool flagAt(const toml::table &table, const char *key) const
    {
        const toml::node *node = table.get(key);
        if (node != nullptr && !node->is_boolean()) {
            fail(*node, tr("%1 is true or false, without quotes.").arg(key));
        }
        return node != nullptr && node->value_or(false);
    }

    std::optional<LineExpression> expressionAt(const toml::table &table, const char *key, bool isTemplate) const
    {
        // Lines are read with ordinary spaces for those that do not break, so patterns must be too.
        const std::string text = QString::fromStdString(textAt(table, key)).replace(QChar::Nbsp, u' ').toStdString();
        try {
            return text.empty() ? std::nullopt
                                : std::optional(isTemplate ? LineExpression::fromTemplate(text) : LineExpression(text));
        } catch (const InputError &error) {
            fail(*table.get(key), QString::fromUtf8(error.what()));
        }
    }

    LinePattern readPattern(const toml::table &table) const
    {
        static const QStringList keys{"line",  "regex", "each",         "heading",  "name",  "unit",
                                      "title", "note",  "per_interval", "cautious", "ignore"};
        for (const auto &[key, value] : table) {
            if (const QString name = QString::fromStdString(std::string(key.str())); !keys.contains(name)) {
                fail(key, tr("\"%1\" is unknown here. The keys are %2.").arg(name, keys.join(", ")));
            }
        }
        const bool isTemplate = table.contains("line");
        const char *const lineKey = isTemplate ? "line" : "regex";
        const std::optional<LineExpression> line = expressionAt(table, lineKey, isTemplate);
        if (!line || (isTemplate && table.contains("regex"))) {
            fail(table, tr("A pattern needs either line or regex."));
        }
        LinePattern pattern{.title = QString::fromStdString(textAt(table, table.contains("title") ? "title" : lineKey)),
                            .line = *line,
                            .each = expressionAt(table, "each", isTemplate),
                            .heading = expressionAt(table, "heading", isTemplate),
                            .name = QString::fromStdString(textAt(table, "name")),
                            .unit = textAt(table, "unit"),
                            .note = QString::fromStdString(textAt(table, "note")),
                            .perInterval = flagAt(table, "per_interval"),
                            .cautious = flagAt(table, "cautious")};
        const toml::node &fieldsNode = *table.get(pattern.each ? "each" : lineKey);
        pattern.kind = flagAt(table, "ignore") ? LinePattern::Kind::Ignored : kindOf(pattern, fieldsNode);
        const bool unitFits = pattern.kind == LinePattern::Kind::Task
                                  ? pattern.unit == "bytes" || pattern.unit == "words"
                                  : secondsPerUnit(pattern.unit).has_value();
        if (!pattern.unit.empty() && !unitFits) {
            fail(*table.get("unit"),
                 tr("The unit of times is ns, us, ms, s or cycles. That of a stack is bytes or words."));
        }
        return pattern;
    }

    LinePattern::Kind kindOf(const LinePattern &pattern, const toml::node &place) const
    {
        using enum LineField;
        const LineExpression &fields = pattern.each ? *pattern.each : pattern.line;
        const auto hasAny = [&](std::initializer_list<LineField> list) {
            return std::ranges::any_of(list, [&](LineField field) { return fields.has(field); });
        };
        const auto need = [&](bool holds, const QString &reason) {
            if (!holds) {
                fail(place, reason);
            }
        };
        const bool call = fields.has(Duration);
        const bool counter = hasAny({Calls, Total, Min, Max, Mean});
        need(call || counter || hasAny({Ticks, Share, Stack, Priority}),
             tr("The pattern has no field for a figure, such as {duration}."));
        need(call || !pattern.each, tr("each needs a {duration}."));
        if (!call && !counter) {
            return LinePattern::Kind::Task;
        }
        need(call ? !counter && !hasAny({Share, Stack, Priority}) : !hasAny({Ticks, Stack, Priority}),
             tr("A line is one call, or statistics of many, or a task. These fields belong to different kinds."));
        need(fields.has(Name) || !pattern.name.isEmpty(),
             tr("The pattern needs a {name}, or name = \"...\" below it."));
        need(fields.has(Unit) || !pattern.unit.empty(), tr("The pattern needs a {unit}, or unit = \"us\" below it."));
        need(call || (fields.has(Total) ? fields.has(Calls) : fields.has(Mean)),
             tr("Statistics need a {mean}, or both {total} and {calls}."));
        return call ? LinePattern::Kind::Call : LinePattern::Kind::Counter;
    }

    QString m_title;
};

} // namespace

std::shared_ptr<const LinePatterns> patternsFromToml(const QString &text, const QString &title)
{
    return PatternReader(title).read(text);
}

QString readPatternText(const std::filesystem::path &file)
{
    QFile input(file);
    if (!input.open(QIODevice::ReadOnly)) {
        throw InputError(QObject::tr("Cannot read %1: %2.").arg(input.fileName(), input.errorString()).toStdString());
    }
    return QTextStream(&input).read(maxPatternCharacters + 1);
}

std::shared_ptr<const LinePatterns> readPatterns(const std::filesystem::path &file)
{
    return file.empty() ? nullptr : patternsFromToml(readPatternText(file), QFile(file).fileName());
}

const LinePatterns &builtInPatterns()
{
    static const std::shared_ptr<const LinePatterns> patterns = readPatterns(":/patterns/built_in.toml");
    return *patterns;
}

} // namespace cyclesight
