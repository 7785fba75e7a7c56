set(sampledImages)

# sampled_firmware(PROGRAM BOARD SOURCE [FLAG...])
function(sampled_firmware program board source)
    cyclesight_firmware(${program} ${board} FLAGS ${ARGN}
        SOURCES ${source} sampled_program.h sample_timer.h "${PROJECT_SOURCE_DIR}/firmware_probe/examples/demo/link.c")
    set(sampledImages ${sampledImages} firmware-${program}-${board} PARENT_SCOPE)
endfunction()

foreach(board mps2-an386 microbit mps2-an521 riscv-virt)
    sampled_firmware(split ${board} known_split.c)
endforeach()
sampled_firmware(split-O0 mps2-an386 known_split.c -O0 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -DPERF_BASEPRI=0x40)
sampled_firmware(bursts mps2-an386 known_split.c -DBURSTS -DBOARD_BAUD=115200 -DSAMPLES=80000
    -DPERF_CLOCK=timer_ticks)
sampled_firmware(deep-stack mps2-an386 deep_stack.c -DSAMPLES=1000)
sampled_firmware(sampled-tasks mps2-an386 "sampled_tasks.c;../firmware/switcher.c")
sampled_firmware(library mps2-an386 library_calls.c -DBOARD_BAUD=115200 -DSAMPLES=5000)
sampled_firmware(library-O0 microbit library_calls.c -O0 -DSAMPLES=3000)
sampled_firmware(library-O0 riscv-virt library_calls.c -O0 -DSAMPLES=3000)

cyclesight_library(test_sampled_run USES qt SOURCES sampled_run.cpp
    LINKS cyclesight_symbols cyclesight_wire test_emulated_board)
add_dependencies(test_sampled_run ${sampledImages})

cyclesight_tests(sampler_tests USES qt SUITES sampler_test.cpp
    LINKS test_program test_sampled_run test_scratch_folder)
add_dependencies(sampler_tests cyclesight cyclesight-demo)
