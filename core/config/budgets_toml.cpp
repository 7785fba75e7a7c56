#include "config/budgets_toml.h"

#include "analysis/budgets/nearest_name.h"
#include "config/limit_parser.h"
#include "model/input_error.h"
#include "text/budget_text.h"

#include <QCoreApplication>
#include <QFile>
#include <QTextStream>

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace cyclesight {
namespace {

constexpr qint64 maxBudgetCharacters = 1 << 20;

class BudgetReader {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::BudgetReader)

public:
    explicit BudgetReader(QString title) : m_title(std::move(title)) {}

    Budgets read(const QString &text) const
    {
        Budgets budgets;
        const toml::table document = parse(text);
        for (const auto &[key, node] : document) {
            const std::ptrdiff_t section = indexAmong(key, {"counter", "task", "lock", "size"},
                                                      tr("[counter.NAME], [task.NAME], [lock.NAME] or [size]"));
            const std::array lists{&budgets.counters, &budgets.tasks, &budgets.locks};
            const bool isSize = section == std::ssize(lists);
            const auto subject = static_cast<BudgetSubject>(isSize ? 0 : section);
            for (const auto &[innerKey, value] : tableAt(key, node, isSize ? "[size]" : headingOf(subject))) {
                if (isSize) {
                    readSize(budgets.size, innerKey, value);
                } else {
                    lists.at(indexOf(subject))->push_back(readLimits(subject, innerKey, value));
                }
            }
        }
        if (budgets.isEmpty()) {
            throw InputError(tr("%1 holds no budgets. One is [counter.NAME], and below it max = \"800 us\".")
                                 .arg(m_title)
                                 .toStdString());
        }
        for (std::vector<CounterBudget> *list : {&budgets.counters, &budgets.tasks, &budgets.locks}) {
            std::ranges::stable_sort(*list, {}, &CounterBudget::line);
        }
        return budgets;
    }

private:
    static QString headingOf(BudgetSubject subject) { return u'[' + keyOf(subject) + ".NAME]"; }
    static QString textOf(std::string_view text) { return QString::fromUtf8(text.data(), std::ssize(text)); }

    [[noreturn]] void fail(qint64 line, const QString &reason) const
    {
        throw InputError(tr("%1, line %2: %3").arg(m_title, QString::number(line), reason).toStdString());
    }

    toml::table parse(const QString &text) const
    {
        const QStringList lines = text.split(u'\n');
        for (qsizetype index = 0; index < lines.size(); ++index) {
            // The parser recurses once for each part of a dotted key.
            if (lines[index].count(u'.') > 256) {
                fail(index + 1, tr("There are more than 256 dots in this line."));
            }
        }
        try {
            return toml::parse(text.toStdString());
        } catch (const toml::parse_error &error) {
            const qint64 line = error.source().begin.line;
            const QString reason = textOf(error.description());
            const QString advice = lines.value(line - 1).trimmed().startsWith(u'[')
                                       ? tr("A name with a slash, space or colon goes in straight quotes: "
                                            "[counter.\"motor/pid\"].")
                                       : tr("A budget goes in straight quotes: max = \"800 us\".");
            const bool quotesWouldNotHelp =
                reason.contains("redefine") || reason.contains("\\r") || reason.contains("expected space");
            fail(line, quotesWouldNotHelp ? reason + u'.' : tr("%1. %2").arg(reason, advice));
        }
    }

    std::ptrdiff_t indexAmong(const toml::key &key, const std::vector<std::string> &known,
                              const QString &expected) const
    {
        const auto found = std::ranges::find(known, key.str());
        if (found == known.end()) {
            const QString reason = tr("\"%1\" is unknown here; expected %2.").arg(textOf(key.str()), expected);
            const std::optional<std::string> nearest = nearestName(key.str(), known);
            fail(key.source().begin.line,
                 nearest ? tr("%1 Did you mean \"%2\"?").arg(reason, textOf(*nearest)) : reason);
        }
        return found - known.begin();
    }

    const toml::table &tableAt(const toml::key &key, const toml::node &node, const QString &heading) const
    {
        const toml::table *table = node.as_table();
        if (table == nullptr) {
            fail(key.source().begin.line, tr("Budgets go below a heading such as %1.").arg(heading));
        }
        return *table;
    }

    /// A bare number goes to `convert` as text, so that the error names the unit that is missing.
    template <typename Convert>
    auto readValue(const toml::node &node, Convert convert) const
    {
        if (!node.is_string() && !node.is_number()) {
            fail(node.source().begin.line, tr("A budget is a number with a unit, in quotes."));
        }
        try {
            return convert(node.is_string() ? textOf(node.value_or(std::string_view()))
                                            : QString::number(node.value_or(0.0), 'g', 16));
        } catch (const InputError &error) {
            fail(node.source().begin.line, QString::fromUtf8(error.what()));
        }
    }

    CounterBudget readLimits(BudgetSubject subject, const toml::key &name, const toml::node &node) const
    {
        CounterBudget budget{.name = std::string(name.str()), .line = name.source().begin.line};
        const std::span<const BudgetFigure> figures = budgetFiguresOf(subject);
        std::vector<std::string> keys;
        std::ranges::transform(figures, std::back_inserter(keys),
                               [](BudgetFigure figure) { return keyOf(figure).toStdString(); });
        const QString expected =
            std::array{tr("max, mean, p99, share, period or jitter"), tr("share, ready or stack_free"), tr("hold")}.at(
                indexOf(subject));
        for (const auto &[key, value] : tableAt(name, node, headingOf(subject))) {
            if (value.is_table()) {
                fail(key.source().begin.line, tr("A name with a dot goes in quotes: [%1.\"%2.%3\"].")
                                                  .arg(keyOf(subject), textOf(name.str()), textOf(key.str())));
            }
            const BudgetFigure figure = figures[static_cast<std::size_t>(indexAmong(key, keys, expected))];
            budget[figure] = readValue(value, [figure](const QString &text) { return readLimit(text, figure); });
        }
        if (budget.isEmpty()) {
            fail(budget.line, tr("\"%1\" has no budget. Give it %2.").arg(textOf(name.str()), expected));
        }
        return budget;
    }

    void readSize(SizeBudget &size, const toml::key &key, const toml::node &value) const
    {
        const bool isFlash = indexAmong(key, {"flash", "ram"}, tr("flash or ram")) == 0;
        (isFlash ? size.flashBytes : size.ramBytes) = readValue(value, readByteLimit);
    }

    QString m_title;
};

std::string tomlString(const QString &text)
{
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text.toStdString()), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

} // namespace

Budgets budgetsFromToml(const QString &text, const QString &title)
{
    return BudgetReader(title).read(text);
}

Budgets readBudgets(const std::filesystem::path &file)
{
    QFile input(file);
    if (!input.open(QIODevice::ReadOnly)) {
        throw InputError(QObject::tr("Cannot read %1: %2.").arg(input.fileName(), input.errorString()).toStdString());
    }
    const QString text = QTextStream(&input).read(maxBudgetCharacters + 1);
    if (text.size() > maxBudgetCharacters) {
        throw InputError(QObject::tr("%1 is not a budget file: it is over 1 MiB.").arg(input.fileName()).toStdString());
    }
    return budgetsFromToml(text, input.fileName());
}

std::string budgetsAsToml(const Budgets &budgets)
{
    std::string toml;
    const auto startTable = [&toml](const std::string &name) { toml += (toml.empty() ? "[" : "\n[") + name + "]\n"; };
    for (const auto &[subject, list] : {std::pair{BudgetSubject::Counter, &budgets.counters},
                                        {BudgetSubject::Task, &budgets.tasks},
                                        {BudgetSubject::Lock, &budgets.locks}}) {
        for (const CounterBudget &budget : *list) {
            startTable(keyOf(subject).toStdString() + '.' + tomlString(QString::fromStdString(budget.name)));
            for (const BudgetFigure figure : budgetFiguresOf(subject)) {
                if (const std::optional<Limit> &limit = budget[figure]) {
                    toml += keyOf(figure).toStdString() + " = " + tomlString(limitText(*limit)) + '\n';
                }
            }
        }
    }
    if (!budgets.size.isEmpty()) {
        startTable("size");
    }
    for (const auto &[key, bytes] : {std::pair{"flash", budgets.size.flashBytes}, {"ram", budgets.size.ramBytes}}) {
        if (bytes) {
            toml += std::string(key) + " = " + tomlString(byteLimitText(*bytes)) + '\n';
        }
    }
    return toml;
}

} // namespace cyclesight
