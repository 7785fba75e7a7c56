#include "analysis/budgets/nearest_name.h"

#include <numeric>

namespace cyclesight {
namespace {

qsizetype editsBetween(const QString &first, const QString &second)
{
    std::vector<qsizetype> edits(second.size() + 1);
    std::iota(edits.begin(), edits.end(), 0);
    for (const QChar character : first) {
        qsizetype diagonal = edits[0]++;
        for (qsizetype index = 0; index < second.size(); ++index) {
            const qsizetype replaced = diagonal + (character == second[index] ? 0 : 1);
            diagonal = edits[index + 1];
            edits[index + 1] = std::min({replaced, edits[index] + 1, diagonal + 1});
        }
    }
    return edits.back();
}

} // namespace

std::optional<QString> nearestName(const QString &typed, const QStringList &names)
{
    const QString wanted = typed.toCaseFolded();
    const qsizetype maxEdits = std::max<qsizetype>(2, wanted.size() / 2);
    std::optional<QString> nearest;
    qsizetype fewest = std::numeric_limits<qsizetype>::max();
    for (const QString &name : names) {
        const QString candidate = name.toCaseFolded();
        // People leave out the module, or the end of a long name.
        const qsizetype edits =
            std::min({editsBetween(wanted, candidate), editsBetween(wanted, candidate.section('/', -1)),
                      candidate.contains(wanted) ? qsizetype{2} : maxEdits + 1});
        if (edits <= maxEdits && edits < fewest) {
            nearest = name;
            fewest = edits;
        }
    }
    return nearest;
}

} // namespace cyclesight
