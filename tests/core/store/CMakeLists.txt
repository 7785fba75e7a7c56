cyclesight_tests(store_tests USES qt
    SUITES
        boots_test.cpp
        edited_blocks_test.cpp
        replay_test.cpp
        session_file_test.cpp
        validation_test.cpp
        span_codec_test.cpp
        trimming_test.cpp
    LINKS cyclesight_analysis test_record_script test_varied_session)
