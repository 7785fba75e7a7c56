#pragma once

// SHIM(text): this whole file.
#include "config/limit_parser.h"
#include "text/budget_text.h"
