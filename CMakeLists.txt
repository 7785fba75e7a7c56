# A firmware project that fetches this repository gets the probe alone, and so needs neither Qt nor a C++ compiler.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_subdirectory(firmware_probe)
    return()
endif()

cmake_minimum_required(VERSION 3.25)
project(Cyclesight VERSION 0.2.0 DESCRIPTION "live profiler for microcontroller firmware" LANGUAGES C CXX)

option(CYCLESIGHT_TESTS "Build the tests and benchmarks" OFF)
set(CYCLESIGHT_UNITY_BATCH 12 CACHE STRING "C++ files per translation unit: 1 turns unity builds off, 0 joins a target")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts SerialPort Svg)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

include(cmake/compiler.cmake)
include(cmake/targets.cmake)

add_subdirectory(firmware_probe)
add_subdirectory(firmware_probe/examples)
add_subdirectory(core)
add_subdirectory(app)

set(CPACK_PACKAGE_CONTACT "The Cyclesight authors <maintainers@cyclesight.invalid>")
include(cmake/install.cmake)
include(cmake/packages.cmake)

if(CYCLESIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
