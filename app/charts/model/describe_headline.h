#pragma once

// SHIM
#include "charts/describe/headline_figures.h"
