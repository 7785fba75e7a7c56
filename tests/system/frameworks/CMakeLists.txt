foreach(test arduino_test esp_idf_test pico_test)
    add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${test}.sh" "${PROJECT_BINARY_DIR}")
endforeach()
