add_subdirectory(model)
add_subdirectory(store)
add_subdirectory(analysis)
add_subdirectory(sources)
