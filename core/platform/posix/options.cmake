# Options of the compiler and the linker that this system needs.

# The last -fPIC makes programs and libraries agree, so that they can share one precompiled header. Alone, it would
# forbid inlining any function that another file can call.
add_compile_options(-fPIC)
if(APPLE)
    # Its C++ library has std::jthread only behind this option.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
    add_link_options($<$<LINK_LANGUAGE:CXX>:-fexperimental-library>)
else()
    add_compile_options(-fno-semantic-interposition)
endif()

# The demo's samples must have the addresses that its ELF file has.
function(cyclesight_give_demo_symbols demo)
    if(NOT APPLE)
        target_link_options(${demo} PRIVATE -no-pie)
    endif()
endfunction()
