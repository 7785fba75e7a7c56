#include "symbols/session_symbols.h"

#include "symbols/firmware_image.h"

#include <algorithm>

namespace cyclesight {

std::shared_ptr<const SessionSymbols> SessionSymbols::read(const std::filesystem::path &file)
{
    std::string bytes = readFirmwareBytes(file);
    if (!looksLikeElf(bytes)) {
        return nullptr;
    }
    const ElfFile elf(file, bytes);
    // A function that runs from RAM may lie in a section of data.
    std::vector<bool> hasFunctions(elf.sections().size());
    for (const ElfSymbol &symbol : elf.symbols()) {
        hasFunctions[symbol.section] = hasFunctions[symbol.section] || symbol.isFunction;
    }
    for (std::size_t index = 0; index < elf.sections().size(); ++index) {
        const ElfSection &section = elf.sections()[index];
        const bool describesCode = section.name.starts_with(".eh_frame") || section.name.starts_with(".ARM.ex") ||
                                   section.name.starts_with(".note") ||
                                   section.name.find("vector") != std::string_view::npos;
        if (section.allocated && !section.executable && !hasFunctions[index] && !describesCode &&
            !section.contents.empty()) {
            std::fill_n(bytes.begin() + static_cast<std::ptrdiff_t>(section.fileOffset), section.contents.size(), 0);
        }
    }
    const std::u8string name = file.filename().u8string();
    return std::make_shared<const SessionSymbols>(std::string(name.begin(), name.end()), std::move(bytes));
}

SessionSymbols::SessionSymbols(std::string name, std::string bytes) : m_name(std::move(name)), m_bytes(std::move(bytes))
{
}

SessionSymbols::~SessionSymbols() = default;

const FirmwareImage &SessionSymbols::image() const
{
    const std::lock_guard lock(m_mutex);
    if (!m_image) {
        m_image = std::make_unique<const FirmwareImage>(std::u8string(m_name.begin(), m_name.end()), m_bytes);
    }
    return *m_image;
}

} // namespace cyclesight
