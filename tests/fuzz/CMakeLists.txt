cyclesight_library(fuzz_support USES standard SOURCES fuzzer.cpp)
cyclesight_library(fuzz_open_frames USES standard SOURCES open_frames.cpp LINKS cyclesight_wire)
target_include_directories(fuzz_open_frames PRIVATE "${PROJECT_SOURCE_DIR}/firmware_probe/src")
cyclesight_library(fuzz_reading USES qt SOURCES reading.cpp
    LINKS cyclesight_capture fuzz_support test_impossible_figure)
set_target_properties(fuzz_support fuzz_open_frames fuzz_reading PROPERTIES EXCLUDE_FROM_ALL ON)

# cyclesight_fuzzer(NAME USES kind RUNS count SOURCES file... [LINKS target...] [OPTIONS flag...])
# The program fuzz_NAME, whose sources define what fuzz/fuzzer.h declares. OPTIONS go to libFuzzer. As a test it tries
# RUNS inputs, from its seeds and a fixed random seed. Other presets than address only show its sources to the linter.
function(cyclesight_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES;RUNS" "SOURCES;LINKS;OPTIONS")
    set(program fuzz_${name})
    if(CYCLESIGHT_SANITIZER STREQUAL "address")
        set(folder "${PROJECT_BINARY_DIR}/fuzz")
        add_executable(${program} ${arg_SOURCES})
        target_link_options(${program} PRIVATE -fsanitize=fuzzer)
        set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${folder}")
        list(JOIN arg_OPTIONS "\n" options)
        file(CONFIGURE OUTPUT "${folder}/${name}.options" CONTENT "${options}")
        add_test(NAME ${program} COMMAND "${PROJECT_SOURCE_DIR}/scripts/fuzz" --runs ${arg_RUNS} ${name})
        cyclesight_run_under(address ${program} ${program})
    else()
        add_library(${program} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
    endif()
    target_link_libraries(${program} PRIVATE fuzz_support ${arg_LINKS})
    cyclesight_configure(${program} ${arg_USES})
endfunction()

cyclesight_fuzzer(commands USES standard RUNS 5000 OPTIONS -max_len=512
    SOURCES commands_fuzzer.cpp LINKS fuzz_open_frames test_scripted_board)
cyclesight_fuzzer(frames USES qt RUNS 500 OPTIONS -max_len=2048 "-dict=${CMAKE_CURRENT_SOURCE_DIR}/frames.dict"
    SOURCES frames_fuzzer.cpp LINKS fuzz_open_frames fuzz_reading test_scripted_board)
cyclesight_fuzzer(console USES qt RUNS 500 OPTIONS -max_len=4096 "-dict=${CMAKE_CURRENT_SOURCE_DIR}/console.dict"
    SOURCES console_fuzzer.cpp LINKS fuzz_reading)
cyclesight_fuzzer(patterns USES qt RUNS 500 OPTIONS -max_len=2048 "-dict=${CMAKE_CURRENT_SOURCE_DIR}/patterns.dict"
    SOURCES patterns_fuzzer.cpp LINKS fuzz_reading)
cyclesight_fuzzer(trace USES qt RUNS 500 OPTIONS -max_len=4096 "-dict=${CMAKE_CURRENT_SOURCE_DIR}/trace.dict"
    SOURCES trace_fuzzer.cpp LINKS fuzz_reading)

cyclesight_fuzzer(swo USES qt RUNS 500 OPTIONS -max_len=2048 SOURCES swo_fuzzer.cpp LINKS fuzz_reading)
cyclesight_fuzzer(systemview USES qt RUNS 500 OPTIONS -max_len=2048 SOURCES systemview_fuzzer.cpp LINKS fuzz_reading)
cyclesight_fuzzer(gmon USES qt RUNS 500 OPTIONS -max_len=512 SOURCES gmon_fuzzer.cpp LINKS fuzz_reading)
cyclesight_fuzzer(debugger USES qt RUNS 5000 OPTIONS -max_len=4096 SOURCES debugger_fuzzer.cpp LINKS fuzz_reading)
cyclesight_fuzzer(unwinder USES standard RUNS 5000 OPTIONS -max_len=1024
    SOURCES unwinder_fuzzer.cpp LINKS cyclesight_symbols)
target_compile_definitions(fuzz_unwinder PRIVATE FIRMWARE_FOLDER="${PROJECT_BINARY_DIR}/firmware")
add_dependencies(fuzz_unwinder firmware-demo-mps2-an386 firmware-demo-riscv-virt)

add_subdirectory(session)
