#pragma once

// SHIM(text): this whole file.
#include <QString>

#include <string>

namespace cyclesight {

/// Stands for std::string while some callers still take it for a QString.
struct ShimString : QString {
    ShimString() = default;
    ShimString(const char *text) : QString(QString::fromUtf8(text)) {}
    ShimString(const QString &text) : QString(text) {}
    ShimString(const std::string &text) : QString(QString::fromStdString(text)) {}
    operator std::string() const { return toStdString(); }
};

struct Warning;
struct Finding;
struct BudgetResult;
struct CallNode;
struct CounterComparison;
struct RunComparison;
void fillShim(Warning &warning);
void fillShim(Finding &finding);
void fillShim(BudgetResult &result);
void fillShim(CallNode &node);
void fillShim(CounterComparison &comparison);
void fillShim(RunComparison &comparison);

} // namespace cyclesight
