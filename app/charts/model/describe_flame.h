#pragma once

// SHIM
#include "charts/describe/flame_charts.h"
