#pragma once

// SHIM
#include "charts/describe/counter_charts.h"
