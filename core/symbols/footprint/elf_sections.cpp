#include "symbols/footprint/elf_sections.h"

namespace cyclesight {
namespace {

struct Candidate {
    OldElfSection found;
    bool writable = false;
    bool copied = false; ///< It is loaded at one address and used at another.
};

std::vector<GElf_Phdr> loadedSegments(Elf *elf)
{
    std::vector<GElf_Phdr> segments;
    std::size_t count = 0;
    elf_getphdrnum(elf, &count);
    GElf_Phdr segment;
    for (std::size_t index = 0; index < count && gelf_getphdr(elf, static_cast<int>(index), &segment) != nullptr;
         ++index) {
        if (segment.p_type == PT_LOAD) {
            segments.push_back(segment);
        }
    }
    return segments;
}

/// Flags alone mislead: tables of constructors make sections in flash writable. So on a chip whose RAM lies apart from
/// the code that it starts in, what lies beside that code stays out of RAM.
std::vector<OldElfSection> placeInRam(const std::vector<Candidate> &candidates, std::uint64_t entryPoint)
{
    const auto besideStart = [&](const Candidate &candidate) {
        return candidate.found.section.address >> 24 == entryPoint >> 24;
    };
    const bool ramLiesApart = std::ranges::any_of(candidates, [&](const Candidate &candidate) {
        return !candidate.found.section.inFlash && !besideStart(candidate);
    });
    std::vector<OldElfSection> sections;
    for (const Candidate &candidate : candidates) {
        Footprint::Section &section = sections.emplace_back(candidate.found).section;
        const bool surelyFlash = ramLiesApart && besideStart(candidate) && entryPoint != 0;
        section.inRam = !section.inFlash || (!surelyFlash && (candidate.writable || candidate.copied));
    }
    return sections;
}

} // namespace

std::vector<OldElfSection> readSections(Elf *elf, const GElf_Ehdr &header)
{
    const std::vector<GElf_Phdr> segments = loadedSegments(elf);
    std::size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    std::vector<Candidate> candidates;
    for (Elf_Scn *handle = nullptr; (handle = elf_nextscn(elf, handle)) != nullptr;) {
        GElf_Shdr section;
        if (gelf_getshdr(handle, &section) == nullptr) {
            return {};
        }
        if ((section.sh_flags & SHF_ALLOC) == 0 || section.sh_size == 0) {
            continue;
        }
        const bool copied = std::ranges::any_of(segments, [&](const GElf_Phdr &segment) {
            return segment.p_paddr != segment.p_vaddr && section.sh_offset - segment.p_offset < segment.p_filesz;
        });
        const char *name = elf_strptr(elf, names, section.sh_name);
        candidates.push_back({{{name != nullptr ? name : "section " + std::to_string(elf_ndxscn(handle)),
                                section.sh_addr, section.sh_size, section.sh_type != SHT_NOBITS},
                               handle},
                              (section.sh_flags & SHF_WRITE) != 0,
                              copied});
    }
    return placeInRam(candidates, header.e_entry);
}

std::vector<OldElfSection> readSegments(Elf *elf, const GElf_Ehdr &header)
{
    std::vector<Candidate> candidates;
    int number = 0;
    for (const GElf_Phdr &segment : loadedSegments(elf)) {
        const std::string name = "segment " + std::to_string(number++);
        if (segment.p_filesz != 0) {
            candidates.push_back({{{name, segment.p_vaddr, segment.p_filesz, true}},
                                  (segment.p_flags & PF_W) != 0,
                                  segment.p_paddr != segment.p_vaddr});
        }
        if (segment.p_memsz > segment.p_filesz) {
            candidates.push_back(
                {{{name + " (zeroed)", segment.p_vaddr + segment.p_filesz, segment.p_memsz - segment.p_filesz}}});
        }
    }
    return placeInRam(candidates, header.e_entry);
}

} // namespace cyclesight
