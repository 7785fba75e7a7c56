#include "symbols/footprint/elf_footprint.h"

#include "model/input_error.h"
#include "symbols/elf/elf_file.h"
#include "symbols/footprint/elf_symbols.h"

#include <QFile>
#include <QFileInfo>

namespace cyclesight {
namespace {

[[noreturn]] void refuse(const QString &file, const QString &cause)
{
    throw InputError(QObject::tr("%1: %2").arg(file, cause).toStdString());
}

QString whyNoElf(const QByteArray &start)
{
    if (start.isEmpty()) {
        return QObject::tr("the file is empty.");
    }
    if (start.startsWith("!<arch>")) {
        return QObject::tr("this is a library of object files. Give the linked firmware's ELF file.");
    }
    return QObject::tr("this is not an ELF file. Give the linker's own output (.elf, .axf or .out), not a .hex, .bin "
                       "or .map made from it.");
}

} // namespace

Footprint readFootprint(const QString &file)
{
    QFile stream(file);
    if (!stream.open(QIODevice::ReadOnly)) {
        refuse(file, QFileInfo(file).isDir() ? QObject::tr("this is a folder.") : stream.errorString() + u'.');
    }
    if (const QByteArray start = stream.peek(8); !looksLikeElf(start.toStdString())) {
        refuse(file, whyNoElf(start));
    }
    // Read, not mapped: a build may rewrite the file meanwhile.
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_begin(stream.handle(), ELF_C_READ, nullptr), elf_end);
    GElf_Ehdr header;
    if (gelf_getehdr(elf.get(), &header) == nullptr) {
        refuse(file, QObject::tr("the ELF file is damaged or cut short."));
    }

    Footprint footprint{QFileInfo(file).fileName().toStdString()};
    std::vector<OldElfSection> sections = readSections(elf.get(), header);
    if (!sections.empty()) {
        addSymbols(footprint, elf.get(), header, sections);
    } else {
        sections = readSegments(elf.get(), header);
        footprint.notes.push_back(
            QObject::tr("The section table is missing or damaged; the file may be cut short. The sizes are those "
                        "of its segments, and can include padding and headers.")
                .toStdString());
    }
    constexpr std::uint64_t largestSection = std::uint64_t{1} << 40;
    const auto isWild = [&](const OldElfSection &each) {
        return each.section.bytes > (each.section.inFlash && each.handle != nullptr
                                         ? static_cast<std::uint64_t>(stream.size())
                                         : largestSection);
    };
    if (sections.empty() || std::ranges::any_of(sections, isWild)) {
        refuse(file, QObject::tr("the ELF file is damaged, or holds nothing that is loaded."));
    }
    std::ranges::transform(sections, std::back_inserter(footprint.sections), &OldElfSection::section);
    return footprint;
}

} // namespace cyclesight
