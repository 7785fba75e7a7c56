#pragma once

// SHIM(text): this whole file.
#include "analysis/findings/findings.h"
