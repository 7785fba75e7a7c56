# The probe alone, for add_subdirectory. Give its settings with
#   target_compile_definitions(perf_probe PUBLIC PERF_MAX_COUNTERS=64)
cmake_minimum_required(VERSION 3.13)
project(PerfProbe LANGUAGES C)

file(GLOB probeSources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/src/*.c")
add_library(perf_probe STATIC ${probeSources})
target_include_directories(perf_probe PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/include")

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # With --gc-sections the linker then drops the parts that a program never calls.
    target_compile_options(perf_probe PRIVATE -ffunction-sections -fdata-sections)
endif()

# For the Pico SDK, in place of perf_probe. As with the SDK's own libraries, each program that links it compiles it,
# with that program's definitions.
if(PICO_PLATFORM)
    add_library(perf_probe_pico INTERFACE)
    target_sources(perf_probe_pico INTERFACE ${probeSources} "${CMAKE_CURRENT_SOURCE_DIR}/ports/pico/perf_pico.c")
    target_include_directories(perf_probe_pico
        INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/ports/pico")
    set_target_properties(perf_probe PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(UNIX OR MINGW) # The Pico SDK sets UNIX too.
    find_package(Threads REQUIRED)
    target_link_libraries(perf_probe PUBLIC Threads::Threads)
endif()
