#pragma once

// SHIM
#include "charts/describe/size_chart.h"
