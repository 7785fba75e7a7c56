#pragma once

#include "analysis/size/usage.h"

#include <QStringList>

namespace cyclesight {

/// "812 B", "12.4 KiB".
QString sizeText(std::int64_t bytes);
/// "2.1 KiB of flash, 16 B of RAM"; one that is 0 is left out.
QString usageText(Usage usage);
/// "+1,204", "−36", "0".
QString sizeChangeText(std::int64_t bytes);
/// "Flash grew by 1,204 bytes (2.1 %), and RAM is unchanged."
QString sizeChangeSentence(Usage before, Usage after);
/// The row's name, or for a remainder a description in brackets: "[.text without symbols]".
QString sizeRowName(const SizeRow &row);
/// What could not be read of either build, with the file's name.
QStringList sizeNotes(const Footprint &footprint, const Footprint *before);
/// A sentence about a heap that fills the rest of RAM; empty if there is none.
QString freeRamText(const Footprint &footprint);

/// A SizeSaving in words. Its texts are plain.
struct SizeFinding {
    std::string id; ///< For scripts, such as "soft_double".
    QString title;
    QString detail;
    Usage atStake;
};

/// Most at stake first.
std::vector<SizeFinding> makeSizeFindings(const Footprint &footprint);

} // namespace cyclesight
