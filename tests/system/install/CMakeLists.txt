foreach(test manual_test package_test reference_test structure_test)
    add_test(NAME ${test} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${test}.sh" "${PROJECT_BINARY_DIR}")
endforeach()
