# Language levels, warnings and the tools that keep rebuilds short.

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(MSVC)
    add_compile_options(/W4 /utf-8)
else()
    set(CMAKE_C_FLAGS_RELEASE "-O2")
    set(CMAKE_CXX_FLAGS_RELEASE "-O2")
    # Designated initialisers leave the other members at their defaults on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # An assertion would otherwise carry the path of the checkout into the program.
    add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
    # Only with the compilers that CI runs: a newer one's new warning must not stop a user's build.
    if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)[.]")
        add_compile_options(-Werror)
    endif()
endif()

set(CYCLESIGHT_SANITIZER "" CACHE STRING "address (with undefined behaviour and libFuzzer) or thread; needs Clang")
if(CYCLESIGHT_SANITIZER STREQUAL "address")
    set(sanitizerOptions -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
elseif(CYCLESIGHT_SANITIZER STREQUAL "thread")
    set(sanitizerOptions -fsanitize=thread)
elseif(CYCLESIGHT_SANITIZER)
    message(FATAL_ERROR "CYCLESIGHT_SANITIZER must be address, thread or empty.")
endif()

# Target by target, because the desktop demo uses the compiler's coverage hook as its clock.
function(cyclesight_sanitize target)
    if(CYCLESIGHT_SANITIZER)
        target_compile_options(${target} PRIVATE ${sanitizerOptions} -O1 -gline-tables-only -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE ${sanitizerOptions})
    endif()
endfunction()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_C_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE_PROGRAM}")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fpch-preprocess>)
    endif()
endif()
