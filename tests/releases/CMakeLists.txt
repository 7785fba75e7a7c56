# A folder for each release holds what its users have stored and written. Its files never change, except for the test.
add_executable(keep_session keep_session.cpp)
target_link_libraries(keep_session PRIVATE cyclesight_capture test_varied_session)
set_target_properties(keep_session PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
cyclesight_configure(keep_session qt)

add_subdirectory(0.1)
add_subdirectory(0.2)
