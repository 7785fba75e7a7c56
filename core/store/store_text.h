#pragma once

#include <initializer_list>
#include <string>

namespace cyclesight {

/// The store's messages for the user. It has no Qt, so it is given the function that translates them; lupdate finds
/// each `StoreText::tr` as it does Qt's own. Any thread may call these.
struct StoreText {
    using Translator = std::string (*)(const char *english);

    static std::string tr(const char *english);
    static void translateWith(Translator translator);
};

/// Puts the arguments in the places of %1, %2 and so on.
std::string withArguments(const std::string &text, std::initializer_list<std::string> arguments);

} // namespace cyclesight
