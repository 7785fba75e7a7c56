#pragma once

#include "analysis/profile/function_changes.h"
#include "analysis/profile/profile_findings.h"
#include "text/finding_text.h"

#include <QStringList>

namespace cyclesight {

class Session;

/// What stands in the place of a function is in square brackets, except for a context.
QString fullFunctionName(const ProfileFunction &function);
/// The same for people to read. A long C++ name loses its return type, and what stands in its brackets.
QString functionName(const ProfileFunction &function);
/// "fir.c:42", "fir.c", or empty. With `whole`, the file has its folders.
QString sourcePlaceText(const Profile &profile, std::uint32_t file, std::uint32_t line, bool whole = false);
/// The function, the line or the file.
QString profileRowName(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping);
/// What is shown beside that name: the function's definition, the line's function, or the file's folder.
QString profileRowPlace(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping);

/// "41.2 %", or a dash.
QString sampledShareText(const std::optional<SampledShare> &share);
/// "±0.9", in percentage points. Empty without a share.
QString marginText(const std::optional<SampledShare> &share);
/// "12,004 samples from the probe's timer".
QString profileSummaryText(const Profile &profile);
/// For a session without samples.
QString howToSampleText();

/// Why the symbols were not used, or empty.
QString symbolsRefusalText(const Profile &profile);
/// The same for the symbols that a session uses. It reads some of the samples.
QString symbolsRefusalText(const Session &session);
/// What limits the profile, with the refusal first.
QStringList profileWarnings(const Profile &profile);
FindingText profileFindingText(const Profile &profile, const ProfileFinding &finding);

QStringList functionChangeHeadings();
QStringList functionChangeCells(const FunctionChange &change);
/// "Self shares: 1 function grew, 2 shrank…".
QString functionChangesSummary(const std::vector<FunctionChange> &changes);

} // namespace cyclesight
