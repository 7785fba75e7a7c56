#include "symbols/footprint/source_files.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <QDir>
#include <QRegularExpression>

namespace cyclesight {
namespace {

std::string textAttribute(Dwarf_Die &entry, unsigned name)
{
    Dwarf_Attribute attribute;
    const char *text = dwarf_formstring(dwarf_attr(&entry, name, &attribute));
    return text != nullptr ? text : "";
}

std::optional<Dwarf_Addr> fixedAddressOf(Dwarf_Die &variable)
{
    Dwarf_Attribute location;
    Dwarf_Op *operations = nullptr;
    std::size_t count = 0;
    if (dwarf_getlocation(dwarf_attr(&variable, DW_AT_location, &location), &operations, &count) != 0 || count != 1) {
        return std::nullopt;
    }
    if (operations[0].atom == DW_OP_addr) {
        return operations[0].number;
    }
    // Clang keeps addresses in a table.
    Dwarf_Attribute indirect;
    Dwarf_Addr address = 0;
    const bool found = operations[0].atom == DW_OP_addrx &&
                       dwarf_getlocation_attr(&location, operations, &indirect) == 0 &&
                       dwarf_formaddr(&indirect, &address) == 0;
    return found ? std::optional(address) : std::nullopt;
}

/// The folders of two builds may differ, so that only the end of a path can match their files.
void shorten(std::vector<std::string> &paths)
{
    const auto tail = [](const std::string &path, int parts) {
        return QString::fromStdString(path).section(u'/', -parts).toStdString();
    };
    std::vector<std::string> shortened = paths;
    std::vector<bool> settled(paths.size());
    constexpr int maxParts = 6;
    for (int parts = 1; parts <= maxParts; ++parts) {
        std::map<std::string, int> uses;
        for (const std::string &path : paths) {
            ++uses[tail(path, parts)];
        }
        for (std::size_t index = 0; index < paths.size(); ++index) {
            if (const std::string end = tail(paths[index], parts); !settled[index] && uses[end] == 1) {
                shortened[index] = end;
                settled[index] = true;
            }
        }
    }
    paths = std::move(shortened);
}

} // namespace

class SourceFiles::Walk {
public:
    explicit Walk(SourceFiles &files) : m_files(files) {}

    void addUnit(Dwarf_Die &unit)
    {
        if (const std::optional<std::size_t> file = fileOfUnit(unit)) {
            Dwarf_Addr base = 0;
            Dwarf_Addr start = 0;
            Dwarf_Addr end = 0;
            for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&unit, next, &base, &start, &end)) > 0;) {
                if (start > 1) {
                    m_files.m_code[start] = {end, *file};
                }
            }
        }
        addChildren(unit, 0);
    }

private:
    std::optional<std::size_t> fileOfUnit(Dwarf_Die &unit)
    {
        const auto [known, added] = m_filesByUnit.try_emplace(dwarf_dieoffset(&unit));
        const std::string name = added ? textAttribute(unit, DW_AT_name) : "";
        if (!name.empty() && name != "<artificial>") {
            const QDir folder(QString::fromStdString(textAttribute(unit, DW_AT_comp_dir)));
            const std::string path =
                QDir::cleanPath(folder.filePath(QString::fromStdString(name)).replace(u'\\', u'/')).toStdString();
            const auto [file, isNew] = m_filesByPath.try_emplace(path, m_files.m_paths.size());
            if (isNew) {
                m_files.m_paths.push_back(path);
                m_files.m_options.push_back(textAttribute(unit, DW_AT_producer));
            }
            known->second = file->second;
        }
        return known->second;
    }

    void addChildren(Dwarf_Die &parent, int depth)
    {
        constexpr int deepest = 64;
        Dwarf_Die entry;
        int result = depth < deepest ? dwarf_child(&parent, &entry) : 1;
        for (; result == 0; result = dwarf_siblingof(&entry, &entry)) {
            const int tag = dwarf_tag(&entry);
            if (tag == DW_TAG_variable) {
                define(entry, fixedAddressOf(entry));
            } else if (tag == DW_TAG_subprogram) {
                Dwarf_Addr address = 0;
                define(entry, dwarf_lowpc(&entry, &address) == 0 ? std::optional(address) : std::nullopt);
            }
            if (tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block) {
                addChildren(entry, depth + 1);
            }
        }
        m_files.m_damaged = m_files.m_damaged || result < 0;
    }

    void define(Dwarf_Die &entry, std::optional<Dwarf_Addr> address)
    {
        if (!address) {
            return;
        }
        Dwarf_Attribute link;
        Dwarf_Die origin = entry;
        dwarf_formref_die(dwarf_attr(&entry, DW_AT_abstract_origin, &link), &origin);
        Dwarf_Die unit;
        if (dwarf_diecu(&origin, &unit, nullptr, nullptr) == nullptr) {
            return;
        }
        if (const std::optional<std::size_t> file = fileOfUnit(unit)) {
            const char *name = *address == 0 ? dwarf_diename(&entry) : nullptr;
            m_files.m_definitions.insert({*address, {*file, name != nullptr ? name : ""}});
        }
    }

    SourceFiles &m_files;
    std::map<Dwarf_Off, std::optional<std::size_t>> m_filesByUnit;
    std::map<std::string, std::size_t> m_filesByPath;
};

SourceFiles::SourceFiles(Elf *elf)
{
    const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(dwarf_begin_elf(elf, DWARF_C_READ, nullptr), dwarf_end);
    if (!dwarf) {
        return;
    }
    Walk walk(*this);
    Dwarf_CU *unit = nullptr;
    Dwarf_Die root;
    int result = 0;
    while ((result = dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &root, nullptr)) == 0) {
        walk.addUnit(root);
    }
    m_damaged = m_damaged || result < 0;
    // How the toolchain's own libraries were built is not the user's to change.
    const QRegularExpression toolchain("/(newlib[^/]*|picolibc[^/]*|libgloss|libgcc|libstdc\\+\\+[^/]*|compiler-rt)/");
    for (std::size_t index = 0; index < m_paths.size(); ++index) {
        if (QString::fromStdString(m_paths[index]).contains(toolchain)) {
            m_options[index].clear();
        }
    }
    shorten(m_paths);
}

std::string SourceFiles::fileOf(std::uint64_t address, bool isCode, std::string_view name) const
{
    for (auto [definition, end] = m_definitions.equal_range(address); definition != end; ++definition) {
        if (address != 0 || definition->second.name == name.substr(0, name.find('.'))) {
            return m_paths[definition->second.file];
        }
    }
    // Assembly files describe their code only as a whole.
    if (const auto after = m_code.upper_bound(address);
        isCode && after != m_code.begin() && address < std::prev(after)->second.end) {
        return m_paths[std::prev(after)->second.file];
    }
    return {};
}

std::vector<Footprint::Unit> SourceFiles::units() const
{
    std::vector<Footprint::Unit> units;
    for (std::size_t index = 0; index < m_paths.size(); ++index) {
        if (m_options[index].find(" -") != std::string::npos) {
            units.push_back({m_paths[index], m_options[index]});
        }
    }
    return units;
}

} // namespace cyclesight
