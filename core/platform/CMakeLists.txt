find_package(Qt6 REQUIRED COMPONENTS Network)

# The headers are portable. Each operating system implements them in a folder of its own.
set(system posix)

# The store uses this part, and does not use Qt.
cyclesight_library(cyclesight_locks USES standard SOURCES ${system}/file_lock.cpp)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp ${system}/*.cpp)
list(REMOVE_ITEM sources ${system}/file_lock.cpp)
cyclesight_library(cyclesight_platform USES qt SOURCES ${sources} LINKS cyclesight_model Qt6::Network)
