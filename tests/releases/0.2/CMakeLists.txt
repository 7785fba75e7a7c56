set(flags -UPERF_SYSTICK "-I${CMAKE_CURRENT_SOURCE_DIR}" "-DPERF_USER_HEADER=<settings.h>")
# The session keeps the debug information, which is therefore small and has no path of this checkout.
cyclesight_firmware(release-0.2 mps2-an386 SOURCES firmware.c settings.h
    FLAGS ${flags} -g1 "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=." "-ffile-prefix-map=${PROJECT_BINARY_DIR}=build")
# It is built, and not run.
cyclesight_firmware(release-0.2-small riscv-virt SOURCES firmware.c settings.h FLAGS ${flags} -g0 -DRELEASE_SMALL)

cyclesight_tests(release_0_2_tests USES widgets
    SUITES release_0_2_test.cpp
    LINKS test_emulated_board test_loopback test_program test_scratch_folder test_varied_session test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
add_dependencies(release_0_2_tests cyclesight firmware-release-0.2-mps2-an386 firmware-release-0.2-small-riscv-virt)
