#include "gui/hot_spots/source_search.h"

#include <QRegularExpression>

namespace cyclesight {
namespace {

int lineAtOffset(const QString &source, qsizetype offset)
{
    return static_cast<int>(QStringView(source).first(offset).count(u'\n')) + 1;
}

/// How many characters of the text the format's fixed parts give, or 0 if it cannot give that text.
qsizetype fixedCharactersIn(const QString &text, QString format)
{
    static const QRegularExpression lineEnd(R"((\\[rn])+$)");
    static const QRegularExpression variable(R"(%[-+ #0-9.*hlzjt]*[a-zA-Z%]|\\.)");
    const QStringList parts = format.remove(lineEnd).split(variable);
    if (!text.startsWith(parts.front()) || !text.endsWith(parts.back()) || (parts.size() == 1 && text != format)) {
        return 0;
    }
    qsizetype next = 0;
    for (const QString &part : parts) {
        next = text.indexOf(part, next);
        if (next < 0) {
            return 0;
        }
        next += part.size();
    }
    return parts.join(QString()).size();
}

} // namespace

SourceMatch findMarker(const QString &source, const QString &counter)
{
    const QString name = QRegularExpression::escape(counter);
    const QString function = QRegularExpression::escape(counter.section(u'(', 0, 0).section("::", -1));
    const QStringList patterns{'"' + name + '"', R"(\b)" + function + R"(\s*\([^;{}]*\{[^{}]*?\KPERF_FUNCTION)",
                               R"(\bPERF_(?!\w*(STOP|Stop|END|Set|Get))\w+\s*\(\s*(")" + name + "\"|" + name +
                                   R"()\s*[,)])"};
    for (qsizetype certainty = patterns.size(); certainty > 0; --certainty) {
        if (const QRegularExpressionMatch match = QRegularExpression(patterns[certainty - 1]).match(source);
            match.hasMatch()) {
            return {lineAtOffset(source, match.capturedStart()), certainty};
        }
    }
    return {};
}

SourceMatch findLogCall(const QString &source, const QString &text)
{
    static const QRegularExpression call(R"re((?:LOG|print|puts)\w*\s*\(\s*"((?:[^"\\\n]|\\.)*+)")re");
    SourceMatch best;
    for (const QRegularExpressionMatch &match : call.globalMatch(source)) {
        if (const qsizetype fixed = fixedCharactersIn(text, match.captured(1)); fixed > best.certainty) {
            best = {lineAtOffset(source, match.capturedStart()), fixed};
        }
    }
    return best;
}

} // namespace cyclesight
