#include "store/attachments/attached_firmware.h"

#include "store/file/block_codec.h"
#include "store/file/session_file.h"
#include "store/read/stored_session.h"
#include "symbols/footprint/memory_layout.h"

namespace cyclesight {

void attachFirmware(const Session &session, const Footprint &footprint)
{
    const Bytes block = encodeBlock(footprint, requireFileOf(session).formatVersion());
    requireFileOf(session).writeAside(
        [&](Database &database) { writeBlock(database, SessionFile::FirmwareKey, {}, block); });
}

std::optional<Footprint> attachedFirmware(const Session &session)
{
    std::optional<Footprint> footprint;
    if (fileOf(session)) {
        fileOf(session)->read([&](Database &database) {
            if (const std::optional<Bytes> block = readBlock(database, SessionFile::FirmwareKey)) {
                footprint = decodeBlock<Footprint>(*block, fileOf(session)->formatVersion());
                requireValid(*footprint);
                applyToolChainRules(*footprint);
            }
        });
    }
    return footprint;
}

} // namespace cyclesight
