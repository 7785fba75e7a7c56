#pragma once

#include <string_view>
#include <system_error>

/// Standard output and standard error. They take UTF-8, and a file or a pipe gets exactly those bytes.
namespace cyclesight {

std::error_code writeToOutput(std::string_view text);
/// A program that Windows started without a console shows the text in a box when it ends.
void writeToErrors(std::string_view text);
bool errorsGoToTerminal();

} // namespace cyclesight
