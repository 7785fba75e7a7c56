cyclesight_tests(wire_tests USES qt
    SUITES command_test.cpp frame_decoder_test.cpp
    LINKS test_scripted_board cyclesight_wire)
