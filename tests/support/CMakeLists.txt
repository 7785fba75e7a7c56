cyclesight_library(test_suite USES qt SOURCES suite.cpp LINKS Qt6::Test)
target_compile_definitions(test_suite PUBLIC
    CYCLESIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    CYCLESIGHT_BINARY_DIR="${PROJECT_BINARY_DIR}")

cyclesight_library(test_main_qt USES qt SOURCES console_main.cpp LINKS test_suite)
cyclesight_library(test_main_widgets USES widgets SOURCES widgets_main.cpp LINKS test_suite Qt6::Widgets)

set(qtPost _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
set(qtStart _ZN7QThread5startENS_8PriorityE)
set(qtWait _ZN7QThread4waitE14QDeadlineTimer)
add_library(test_qt_thread_order OBJECT EXCLUDE_FROM_ALL qt_thread_order.cpp)
target_link_libraries(test_qt_thread_order PRIVATE Qt6::Core)
target_compile_definitions(test_qt_thread_order PRIVATE
    QT_POST_SYMBOL="${qtPost}" QT_START_SYMBOL="${qtStart}" QT_WAIT_SYMBOL="${qtWait}")
if(CYCLESIGHT_SANITIZER STREQUAL "thread")
    foreach(main test_main_qt test_main_widgets)
        target_link_libraries(${main} INTERFACE $<TARGET_OBJECTS:test_qt_thread_order>)
        target_link_options(${main} INTERFACE "LINKER:--wrap=${qtPost},--wrap=${qtStart},--wrap=${qtWait}")
        add_dependencies(${main} test_qt_thread_order)
    endforeach()
endif()

cyclesight_library(test_pseudo_terminal USES qt SOURCES pseudo_terminal.cpp LINKS test_suite)
cyclesight_library(test_browser USES qt SOURCES browser.cpp LINKS Qt6::Core)
cyclesight_library(test_program USES qt SOURCES program.cpp LINKS test_suite)
cyclesight_library(test_record_script USES standard SOURCES record_script.cpp LINKS cyclesight_store)

# All the probe's variables start as zeros. They are gathered in one section, so that a reboot can wipe them.
file(GLOB probeSources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/firmware_probe/src/*.c")
add_library(test_scripted_probe STATIC ${probeSources})
target_include_directories(test_scripted_probe PUBLIC "${PROJECT_SOURCE_DIR}/firmware_probe/include" "..")
target_compile_definitions(test_scripted_probe PUBLIC PERF_USER_HEADER="support/scripted_probe_settings.h")
cyclesight_sanitize(test_scripted_probe)
add_custom_command(TARGET test_scripted_probe POST_BUILD
    COMMAND "${CMAKE_OBJCOPY}" --rename-section .bss=probe_memory $<TARGET_FILE:test_scripted_probe>)
cyclesight_library(test_scripted_board USES standard SOURCES scripted_board.cpp LINKS test_scripted_probe)
cyclesight_library(test_loop_board USES standard SOURCES loop_board.cpp
    LINKS cyclesight_store cyclesight_wire test_scripted_board)
cyclesight_library(test_rtos_board USES standard SOURCES rtos_board.cpp
    LINKS cyclesight_store cyclesight_wire test_scripted_board)

# Brings the default board's firmware with it. A test that boots another adds firmware-PROGRAM-BOARD as a dependency.
cyclesight_library(test_emulated_board USES qt SOURCES emulated_board.cpp LINKS test_suite)
add_dependencies(test_emulated_board firmware-demo-mps2-an386)
cyclesight_library(test_scratch_folder USES qt SOURCES scratch_folder.cpp LINKS Qt6::Core)
cyclesight_library(test_profiled_firmware USES qt SOURCES profiled_firmware.cpp
    LINKS test_record_script test_scratch_folder)
cyclesight_library(test_sample_firmware USES qt SOURCES sample_firmware.cpp LINKS test_scripted_board Qt6::Core)
cyclesight_library(test_simulated_kernel USES qt SOURCES simulated_kernel.cpp LINKS cyclesight_store test_suite)
cyclesight_library(test_simulated_run USES standard SOURCES simulated_run.cpp LINKS test_record_script)
cyclesight_library(test_varied_session USES qt
    SOURCES every_answer.cpp session_editor.cpp small_blocks.cpp varied_session.cpp
    LINKS cyclesight_text test_loop_board)
