#pragma once

// SHIM(text): this whole file.
#include "config/budgets_toml.h"
