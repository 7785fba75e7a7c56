#include "platform/error_text.h"

#include <QObject>

#include <new>
#include <system_error>

namespace cyclesight {

QString errorText(const std::exception &error)
{
    // A thread that gets no memory for its stack fails with "try again".
    const auto *system = dynamic_cast<const std::system_error *>(&error);
    if (dynamic_cast<const std::bad_alloc *>(&error) != nullptr ||
        (system != nullptr && (system->code() == std::errc::resource_unavailable_try_again ||
                               system->code() == std::errc::not_enough_memory))) {
        return QObject::tr("There is not enough memory. Close other programs, raise the memory limit, or use a smaller "
                           "input or a shorter time range.");
    }
    return QString::fromUtf8(error.what());
}

} // namespace cyclesight
