#pragma once

#include "text/size_text.h" // SHIM: this whole file
