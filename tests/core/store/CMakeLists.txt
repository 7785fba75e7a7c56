cyclesight_tests(store_tests USES qt
    SUITES
        block_codec_test.cpp boots_test.cpp
        edited_blocks_test.cpp
        many_counters_test.cpp replay_test.cpp
        session_file_test.cpp
        validation_test.cpp
        span_codec_test.cpp
        trimming_test.cpp
    LINKS cyclesight_analysis test_record_script test_varied_session)
target_compile_definitions(store_tests PRIVATE FORMAT_1_SESSION="${PROJECT_SOURCE_DIR}/tests/releases/0.1/session.cys")
