#include "model/input_error.h"

namespace cyclesight {

InputError::InputError(const std::string &message) : std::runtime_error(message) {}

} // namespace cyclesight
