#pragma once

// SHIM(text): this whole file.
#include "text/comparison_text.h"
