#include "support/suite.h"

#include <QFileInfo>

#include <map>

namespace cyclesight::test {
namespace {

std::map<QString, std::unique_ptr<QObject> (*)()> &suites()
{
    static std::map<QString, std::unique_ptr<QObject> (*)()> byFileStem;
    return byFileStem;
}

} // namespace

bool registerSuite(const char *file, std::unique_ptr<QObject> (*make)()) noexcept
{
    return suites().emplace(QFileInfo(file).baseName(), make).second;
}

int runSuites(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qCritical("There is no suite %s in this program.", qPrintable(wanted));
        return 2;
    }
    // After a first suite, QTest's handler hands an abort to itself for ever.
    arguments << "-nocrashhandler";
    int failures = 0;
    for (const auto &[name, make] : suites()) {
        if (wanted.isEmpty() || name == wanted) {
            failures += QTest::qExec(make().get(), arguments);
        }
    }
    return failures == 0 ? 0 : 1;
}

} // namespace cyclesight::test
