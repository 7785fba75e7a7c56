# The ESP-IDF component. Its package has the probe in the folder probe/.
idf_component_register(
    SRC_DIRS . probe/src
    INCLUDE_DIRS . probe/include
    PRIV_REQUIRES esp_driver_uart esp_driver_usb_serial_jtag esp_timer freertos
    LDFRAGMENTS linker.lf)

if(CONFIG_ESP_TRACE_ENABLE OR CONFIG_APPTRACE_SV_ENABLE OR CONFIG_FREERTOS_SMP)
    message(FATAL_ERROR "Cyclesight needs the trace hooks of ESP-IDF's own FreeRTOS. In menuconfig, turn off the other "
                        "trace library and the Amazon SMP kernel.")
endif()

# FreeRTOSConfig.h belongs to ESP-IDF, so the hooks reach the kernel through its compiler's options.
idf_component_get_property(kernel freertos COMPONENT_LIB)
target_compile_options(${kernel} PRIVATE "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/perf_esp_hooks.h\"")
target_link_libraries(${COMPONENT_LIB} INTERFACE "-u perf_freertos_created")
