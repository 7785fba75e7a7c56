find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(probe)
add_subdirectory(console)
add_subdirectory(trace)
