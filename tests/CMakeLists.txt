find_package(Qt6 REQUIRED COMPONENTS Test)

add_custom_target(address_tests)
add_custom_target(thread_tests)

# Has the preset of that sanitizer build the program and run the test.
function(cyclesight_run_under sanitizer program test)
    add_dependencies(${sanitizer}_tests ${program})
    set_property(TEST ${test} APPEND PROPERTY LABELS ${sanitizer})
endfunction()

# cyclesight_tests(PROGRAM USES kind SUITES file... [SOURCES file...] [LINKS target...] [LAUNCHER word...])
# Each of SUITES holds one QTest class, ends in CYCLESIGHT_SUITE, and is one CTest test named after the file.
# Those of core/ and the probe also run under the address preset. Those of core/capture and core/sources, any other
# of core/ that includes <thread>, and those listed below run under the thread preset.
function(cyclesight_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "SUITES;SOURCES;LINKS;LAUNCHER")
    add_executable(${program} ${arg_SUITES} ${arg_SOURCES})
    target_link_libraries(${program} PRIVATE test_main_${arg_USES} ${arg_LINKS})
    # On Windows a test finds the program's helpers only beside itself.
    if(NOT WIN32)
        set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    endif()
    cyclesight_configure(${program} ${arg_USES})
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/tests"
        OUTPUT_VARIABLE folder)
    # Optimising a test takes longer than running it, except for the naive calculations of the analysis. At -O0 the
    # precompiled header of an optimised build could not be used.
    if(CYCLESIGHT_SANITIZER)
        target_compile_options(${program} PRIVATE -fno-sanitize=fuzzer-no-link)
    endif()
    if(NOT folder MATCHES "^core/analysis")
        target_compile_options(${program} PRIVATE $<IF:$<BOOL:${CYCLESIGHT_SANITIZER}>,-O0,$<$<CONFIG:Release>:-Og>>)
    endif()
    foreach(file IN LISTS arg_SUITES)
        cmake_path(GET file STEM suite)
        add_test(NAME ${suite} COMMAND ${arg_LAUNCHER} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}> ${suite})
        if(folder MATCHES "^(core|firmware_probe)")
            cyclesight_run_under(address ${program} ${suite})
        endif()
        file(STRINGS ${file} startsThreads REGEX "^#include <thread>")
        if(folder MATCHES "^core/(capture|sources)" OR (folder MATCHES "^core" AND startsThreads)
           OR suite MATCHES "^(input_decoder|trace_import|window_threads)_test$")
            cyclesight_run_under(thread ${program} ${suite})
        endif()
    endforeach()
endfunction()

# cyclesight_benchmark(PROGRAM USES kind SOURCES file... [LINKS target...])   A program for ./dev bench.
function(cyclesight_benchmark program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "SOURCES;LINKS")
    add_executable(${program} ${arg_SOURCES})
    target_link_libraries(${program} PRIVATE bench_support ${arg_LINKS})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
    cyclesight_configure(${program} ${arg_USES})
endfunction()

# Adds each folder in FOLDER that has a CMakeLists.txt.
function(cyclesight_add_subfolders folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB lists CONFIGURE_DEPENDS "${folder}/*/CMakeLists.txt")
    foreach(file IN LISTS lists)
        cmake_path(GET file PARENT_PATH subfolder)
        add_subdirectory("${subfolder}")
    endforeach()
endfunction()

# The other tests need pseudo-terminals, signals, or the emulators and compilers of packages.txt.
if(WIN32)
    add_subdirectory(support EXCLUDE_FROM_ALL)
    foreach(folder analysis config decoders platform store writers)
        add_subdirectory(core/${folder})
    endforeach()
    return()
endif()

add_subdirectory(support)

add_subdirectory(app)
cyclesight_add_subfolders(core)
add_subdirectory(firmware_probe)
add_subdirectory(fuzz)
add_subdirectory(releases)

add_subdirectory(system)
add_subdirectory(system/debuggers)
add_subdirectory(system/faults)
add_subdirectory(system/frameworks)
add_subdirectory(system/network)
add_subdirectory(system/sampling)
add_subdirectory(system/size)
add_subdirectory(system/window)

cyclesight_add_subfolders(bench)

# Files that other programs wrote are kept outside the repository, with a script that knows their figures.
find_program(SAMPLE_CHECK check.py PATHS "${PROJECT_SOURCE_DIR}/../shared/samples" NO_DEFAULT_PATH)
if(SAMPLE_CHECK)
    add_test(NAME outside_samples COMMAND "${SAMPLE_CHECK}" $<TARGET_FILE:cyclesight>)
endif()
