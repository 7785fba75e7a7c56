set(suites last_words_test.cpp open_files_test.cpp)
if(WIN32)
    list(APPEND suites windows_test.cpp)
endif()
cyclesight_tests(platform_tests USES qt SUITES ${suites}
    LINKS cyclesight_capture cyclesight_writers test_record_script test_scratch_folder)
add_dependencies(platform_tests cyclesight-demo)
target_compile_definitions(platform_tests PRIVATE DEMO_PROGRAM="$<TARGET_FILE:cyclesight-demo>")
