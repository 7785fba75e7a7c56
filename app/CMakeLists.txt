add_subdirectory(charts)
add_subdirectory(report)
add_subdirectory(serve)
add_subdirectory(gui)
add_subdirectory(cli)

add_executable(cyclesight main.cpp)
target_link_libraries(cyclesight PRIVATE cyclesight_cli)
add_dependencies(cyclesight cyclesight-demo)
