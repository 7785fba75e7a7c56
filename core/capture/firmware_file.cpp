#include "capture/firmware_file.h"

#include "model/input_error.h"
#include "platform/paths.h"
#include "store/attachments/attached_firmware.h"
#include "symbols/elf/elf_file.h"
#include "symbols/footprint/elf_footprint.h"

#include <QFile>
#include <QFileInfo>

namespace cyclesight {
namespace {

/// Empty for a port or a pipe, whose bytes must stay for their reader.
std::string firstBytesOf(const QString &file)
{
    QFile stream(file);
    return QFileInfo(file).isFile() && stream.open(QIODevice::ReadOnly) ? stream.read(16).toStdString() : "";
}

} // namespace

bool isElfFile(const QString &file)
{
    return looksLikeElf(firstBytesOf(file));
}

Footprint footprintOf(const QString &file)
{
    if (!looksLikeSession(firstBytesOf(file))) {
        return measureFootprint(ElfFile(toPath(file)));
    }
    if (std::optional<Footprint> attached = attachedFirmware(openSession(toPath(file)))) {
        return *std::move(attached);
    }
    throw InputError(
        QObject::tr("%1: no firmware is attached to this session. Record with --elf, or give the ELF file itself.")
            .arg(file)
            .toStdString());
}

} // namespace cyclesight
