#include "config/limit_parser.h"

#include "model/input_error.h"
#include "text/phrases.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace cyclesight {
namespace {

/// By Limit::Unit.
const std::array<QStringList, 6> &unitSpellings()
{
    static const std::array<QStringList, 6> spellings{
        {{"ns", "nsec"}, {"us", "μs", "usec"}, {"ms", "msec"}, {"s", "sec"}, {"cycles", "cycle", "cy"}, {"%"}}};
    return spellings;
}

[[noreturn]] void refuseLimit(const QString &text, const QString &reason)
{
    constexpr qsizetype longestQuote = 40;
    const QString quote = text.size() > longestQuote ? text.left(longestQuote) + u'…' : text;
    throw InputError(Phrases::tr("\"%1\" %2").arg(quote, reason).toStdString());
}

struct Amount {
    double number = 0;
    QString unit;
};

Amount readAmount(const QString &text, const QString &example)
{
    // The compatibility form turns no-break spaces, the micro sign and full-width digits into plain ones.
    const QString plain = text.normalized(QString::NormalizationForm_KC).simplified();
    static const QRegularExpression form(
        R"(^\+?((?:\d{1,3}(?:[ '’]\d{3})+|\d+(?:_\d+)*|(?=\.\d))(?:\.\d*)?(?:[eE][-+]?\d+)?) ?([\p{L}%]*)$)");
    const QRegularExpressionMatch match = form.match(plain);
    if (!match.hasMatch() && plain.contains(u',')) {
        refuseLimit(text, Phrases::tr("has a comma, which can mean two things. Write 1500 or 1.5."));
    }
    static const QRegularExpression grouping("[ '’_]");
    const double number = match.captured(1).remove(grouping).toDouble();
    if (!(number > 0 && number < 1e18)) {
        refuseLimit(text, Phrases::tr("is not a number above 0 with a unit, such as \"%1\".").arg(example));
    }
    return {number, match.captured(2)};
}

} // namespace

Limit readLimit(const QString &text, BudgetFigure figure)
{
    if (figure == BudgetFigure::StackFree) {
        return {static_cast<double>(readByteLimit(text)), Limit::Unit::WholeBytes};
    }
    const bool isShare = figure == BudgetFigure::Share;
    const Amount amount = readAmount(text, isShare ? "25 %" : "800 us");
    const auto &spellings = unitSpellings();
    const auto found = std::ranges::find_if(
        spellings, [&](const QStringList &names) { return names.contains(amount.unit, Qt::CaseInsensitive); });
    const Limit limit{amount.number, static_cast<Limit::Unit>(found - spellings.begin())};
    if (isShare && (limit.unit != Limit::Unit::Percent || limit.amount > 100)) {
        refuseLimit(text, Phrases::tr("is not a share. Write up to 100 with a per cent sign, such as \"25 %\"."));
    }
    if (!isShare && (found == spellings.end() || limit.unit == Limit::Unit::Percent)) {
        refuseLimit(text, Phrases::tr("needs one of the units ns, us, ms, s or cycles, as in \"800 us\"."));
    }
    return limit;
}

std::uint64_t readByteLimit(const QString &text)
{
    // K and M are as in a linker script.
    static const std::map<QString, double> units{
        {"", 1},         {"b", 1},    {"byte", 1}, {"bytes", 1}, {"k", 0x1p10},   {"kib", 0x1p10}, {"m", 0x1p20},
        {"mib", 0x1p20}, {"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9},  {"gib", 0x1p30}, {"g", 0x1p30}};
    const Amount amount = readAmount(text, "256 KiB");
    const auto unit = units.find(amount.unit.toLower());
    if (unit == units.end()) {
        refuseLimit(text, Phrases::tr("needs one of the units B, KiB, MiB, kB or MB."));
    }
    if (unit->first == "kb" && amount.unit != "kB") {
        refuseLimit(text, Phrases::tr("can mean two things. Write KiB for 1024 bytes, or kB for 1000."));
    }
    const double bytes = amount.number * unit->second;
    if (bytes < 1 || bytes > 0x1p50 || (unit->second == 1 && bytes != std::floor(bytes))) {
        refuseLimit(text, Phrases::tr("is not a size that a memory could have."));
    }
    return static_cast<std::uint64_t>(bytes + 1e-6);
}

} // namespace cyclesight
