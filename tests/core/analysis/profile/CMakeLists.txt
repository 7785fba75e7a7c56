# It compiles its firmware.
if(UNIX)
    cyclesight_tests(profile_tests USES qt SUITES profile_test.cpp LINKS cyclesight_writers test_profiled_firmware)
endif()
