add_executable(decode_input decode_input.cpp)
target_link_libraries(decode_input PRIVATE cyclesight_decoders)
set_target_properties(decode_input PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

cyclesight_tests(decoder_work_tests USES qt SUITES linear_work_test.cpp LINKS test_scratch_folder)
add_dependencies(decoder_work_tests decode_input)
