add_subdirectory(charts)
add_subdirectory(report)
add_subdirectory(gui)
add_subdirectory(cli)
