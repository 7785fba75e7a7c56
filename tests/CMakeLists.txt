find_package(Qt6 REQUIRED COMPONENTS Test)

# cyclesight_tests(PROGRAM USES kind SUITES file... [SOURCES file...] [LINKS target...] [LAUNCHER word...])
# Each of SUITES holds one QTest class, ends in CYCLESIGHT_SUITE, and is one CTest test named after the file.
function(cyclesight_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "SUITES;SOURCES;LINKS;LAUNCHER")
    add_executable(${program} ${arg_SUITES} ${arg_SOURCES})
    target_link_libraries(${program} PRIVATE test_main_${arg_USES} ${arg_LINKS})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    cyclesight_configure(${program} ${arg_USES})
    foreach(file IN LISTS arg_SUITES)
        cmake_path(GET file STEM suite)
        add_test(NAME ${suite} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(sources)
