#pragma once

// SHIM
#include "charts/painting/labels.h"
