# Options of the compiler and the linker that this system needs.

if(NOT MINGW)
    message(FATAL_ERROR "On Windows, Cyclesight builds with MinGW. See docs/windows.md.")
endif()

# Joined files have more sections than the usual object format can number.
add_compile_options(-Wa,-mbig-obj)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
# As large a stack as Linux gives. Windows commits only the part that is used.
add_link_options(LINKER:--stack,8388608)

# The program reads symbols only from ELF, so the demo gets a copy in that format, with the same fixed addresses.
function(cyclesight_give_demo_symbols demo)
    target_link_options(${demo} PRIVATE LINKER:--image-base,0x400000,--disable-dynamicbase)
    add_custom_command(TARGET ${demo} POST_BUILD
        COMMAND "${CMAKE_OBJCOPY}" -O elf64-x86-64 $<TARGET_FILE:${demo}> "$<TARGET_FILE_DIR:${demo}>/${demo}.elf")
endfunction()
