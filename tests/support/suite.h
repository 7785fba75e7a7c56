#pragma once

#include <QObject>
#include <QTest>

#include <functional>
#include <memory>

/// Lets several QTest classes share a program: `PROGRAM file_stem [QTest arguments]` runs one, `PROGRAM` all.
namespace cyclesight::test {

bool registerSuite(const char *file, std::unique_ptr<QObject> (*make)()) noexcept;
int runSuites(QStringList arguments);

} // namespace cyclesight::test

#define CYCLESIGHT_SUITE(Class)                                                                                        \
    [[maybe_unused]] static const bool registered##Class = cyclesight::test::registerSuite(                            \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); })
