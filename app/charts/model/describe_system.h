#pragma once

// SHIM
#include "charts/describe/system_charts.h"
