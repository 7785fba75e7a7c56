#include "decoders/trace/trace_events.h"

#include "model/input_error.h"

#include <QObject>

namespace cyclesight::trace {

void Events::addName(Name name)
{
    // Names of values and threads are joined from parts, so a small file can make far more text than it holds.
    constexpr std::size_t maxNameBytes = std::size_t{64} << 20;
    nameBytes += name.text.size();
    if (nameBytes > maxNameBytes) {
        throw InputError(QObject::tr("its names come to more than 64 MiB").toStdString());
    }
    names.push_back(std::move(name));
}

} // namespace cyclesight::trace
