#pragma once

// SHIM
#include "charts/describe/counter_charts.h"
#include "charts/describe/named_charts.h"
