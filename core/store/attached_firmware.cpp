#include "store/attached_firmware.h"

#include "model/input_error.h"
#include "store/file/block_codec.h"
#include "store/file/session_file.h"
#include "store/stream.h"

namespace cyclesight {

void attachFirmware(const Session &session, const Footprint &footprint)
{
    if (!session.streams().spans.file) {
        throw InputError("Nothing has been recorded yet.");
    }
    session.streams().spans.file->writeAside(SessionFile::Single::Firmware, encodeBlock(footprint));
}

std::optional<Footprint> attachedFirmware(const Session &session)
{
    const std::shared_ptr<SessionFile> &file = session.streams().spans.file;
    const Bytes block = file ? file->read(static_cast<std::int64_t>(SessionFile::Single::Firmware)) : Bytes();
    if (block.empty()) {
        return std::nullopt;
    }
    try {
        return decodeBlock<Footprint>(block);
    } catch (const DamagedBlock &) {
        file->throwDamaged();
    }
}

} // namespace cyclesight
