find_package(Qt6 REQUIRED COMPONENTS Network)
find_package(SQLite3 REQUIRED)

# The headers are portable. Each operating system implements them in a folder of its own.
# The store uses the part for files, and does not use Qt.
set(fileSources "${systemFolder}/file_lock.cpp" "${systemFolder}/files.cpp")
cyclesight_library(cyclesight_files USES standard SOURCES ${fileSources} LINKS SQLite::SQLite3)

file(GLOB sources CONFIGURE_DEPENDS *.cpp "${systemFolder}/*.cpp")
list(REMOVE_ITEM sources ${fileSources})
cyclesight_library(cyclesight_platform USES qt SOURCES ${sources} LINKS cyclesight_files cyclesight_model Qt6::Network)
target_compile_definitions(cyclesight_platform PRIVATE CYCLESIGHT_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")

if(WIN32)
    add_executable(cyclesight-last-words windows/last_words_sender.c)
    target_link_libraries(cyclesight-last-words PRIVATE ws2_32)
    target_link_libraries(cyclesight_platform PRIVATE ws2_32)
    add_dependencies(cyclesight_platform cyclesight-last-words)
endif()
