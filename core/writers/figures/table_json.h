#pragma once

// SHIM(text): this whole file.
#include "writers/figures/figures_json.h"
