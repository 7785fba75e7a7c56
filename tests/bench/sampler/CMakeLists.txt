set(sampling "${PROJECT_SOURCE_DIR}/tests/system/sampling")
cyclesight_firmware(timed-library mps2-an386 FLAGS -DTIMED -DPERF_SPANS=0 -DPERF_CLOCK=timer_ticks
    SOURCES "${sampling}/library_calls.c" "${sampling}/sampled_program.h" "${sampling}/sample_timer.h"
        "${PROJECT_SOURCE_DIR}/firmware_probe/examples/demo/link.c")

cyclesight_benchmark(sampler_bench USES qt SOURCES sampler_bench.cpp LINKS test_sampled_run)
add_dependencies(sampler_bench firmware-timed-library-mps2-an386)
