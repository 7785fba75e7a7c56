cyclesight_tests(formats_tests USES qt SUITES table_formats_test.cpp LINKS cyclesight_formats)
