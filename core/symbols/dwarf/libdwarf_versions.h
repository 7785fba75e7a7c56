#pragma once

#include <dwarf.h>
#include <libdwarf.h>

#include <string_view>

/// What differs between libdwarf 20210528, which Debian 12 has, and the releases that are numbered from 0.1.0 on.
///
/// `Methods` are the functions through which libdwarf reads an object file. `makeMethods` takes them from the static
/// members of `File`, whose argument is the first member of `Access`.
namespace cyclesight::libdwarf {

#ifdef DW_LIBDWARF_VERSION

using Access = Dwarf_Obj_Access_Interface_a;
using Methods = Dwarf_Obj_Access_Methods_a;

template <typename File>
Methods makeMethods()
{
    return {.om_get_section_info =
                [](void *file, auto index, auto *info, int *) {
                    const auto &section = File::sectionAt(file, index);
                    *info = {.as_name = section.name, .as_addr = section.address, .as_size = section.size};
                    return DW_DLV_OK;
                },
            .om_get_byte_order = [](void *file) -> Dwarf_Small {
                return File::isBigEndian(file) ? DW_END_big : DW_END_little;
            },
            .om_get_length_size = File::offsetBytes,
            .om_get_pointer_size = File::addressBytes,
            .om_get_filesize = File::totalBytes,
            .om_get_section_count = File::sectionCount,
            .om_load_section = File::loadSection};
}

inline void finish(Dwarf_Debug debug)
{
    dwarf_object_finish(debug);
}

inline Dwarf_Unsigned offsetOf(const Dwarf_Regtable_Entry3 &rule)
{
    return rule.dw_offset;
}

inline std::string_view expressionOf(const Dwarf_Regtable_Entry3 &rule)
{
    return {static_cast<const char *>(rule.dw_block.bl_data), rule.dw_block.bl_len};
}

#else

using Access = Dwarf_Obj_Access_Interface;
using Methods = Dwarf_Obj_Access_Methods;

template <typename File>
Methods makeMethods()
{
    return {.get_section_info =
                [](void *file, auto index, auto *info, int *) {
                    const auto &section = File::sectionAt(file, index);
                    *info = {.addr = section.address, .size = section.size, .name = section.name};
                    return DW_DLV_OK;
                },
            .get_byte_order = [](void *file) { return File::isBigEndian(file) ? DW_OBJECT_MSB : DW_OBJECT_LSB; },
            .get_length_size = File::offsetBytes,
            .get_pointer_size = File::addressBytes,
            .get_section_count = File::sectionCount,
            .load_section = File::loadSection};
}

inline void finish(Dwarf_Debug debug)
{
    Dwarf_Error error = nullptr;
    dwarf_object_finish(debug, &error);
}

inline Dwarf_Unsigned offsetOf(const Dwarf_Regtable_Entry3 &rule)
{
    return rule.dw_offset_or_block_len;
}

inline std::string_view expressionOf(const Dwarf_Regtable_Entry3 &rule)
{
    return {static_cast<const char *>(rule.dw_block_ptr), rule.dw_offset_or_block_len};
}

#endif

} // namespace cyclesight::libdwarf
