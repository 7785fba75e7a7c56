#pragma once

// SHIM: include "sources/source_factory.h" instead.
#include "sources/source_factory.h"
