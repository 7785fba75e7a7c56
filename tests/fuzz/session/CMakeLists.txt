cyclesight_fuzzer(session USES qt RUNS 500 OPTIONS -max_len=96 -len_control=0 -entropic=0
    SOURCES session_fuzzer.cpp LINKS test_varied_session)
