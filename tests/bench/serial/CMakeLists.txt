add_executable(serial_bench serial_bench.cpp)
target_link_libraries(serial_bench PRIVATE
    cyclesight_analysis cyclesight_capture test_pseudo_terminal test_sample_firmware)
set_target_properties(serial_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
cyclesight_configure(serial_bench qt)
