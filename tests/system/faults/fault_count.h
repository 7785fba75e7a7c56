#pragma once

#include <QtGlobal>

namespace cyclesight::test {

/// How often each fault is brought about: a few times, or as CYCLESIGHT_FAULTS says.
inline int faultCount()
{
    const int asked = qEnvironmentVariableIntValue("CYCLESIGHT_FAULTS");
    return asked > 0 ? asked : 4;
}

} // namespace cyclesight::test
