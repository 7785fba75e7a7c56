#pragma once

#include <stdexcept>
#include <string>

namespace cyclesight {

/// A file, port or disk that cannot be used. The message is for the user: where, why, and what to do.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string &message);
};

} // namespace cyclesight
