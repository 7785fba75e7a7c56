# A firmware project that fetches this repository gets the probe alone, and so needs neither Qt nor a C++ compiler.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_subdirectory(firmware_probe)
    return()
endif()

cmake_minimum_required(VERSION 3.25)
project(Cyclesight VERSION 0.2.0 DESCRIPTION "live profiler for microcontroller firmware" LANGUAGES C CXX)

# Boost is found by its own CMake files where CMake no longer has a module for it.
if(POLICY CMP0167)
    cmake_policy(SET CMP0167 NEW)
endif()

option(CYCLESIGHT_TESTS "Build the tests and benchmarks" OFF)
set(CYCLESIGHT_UNITY_BATCH 12 CACHE STRING "C++ files per translation unit: 1 turns unity builds off, 0 joins a target")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts SerialPort Svg)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# All that differs between operating systems is in that system's folder of core/platform.
if(WIN32)
    set(systemFolder "${PROJECT_SOURCE_DIR}/core/platform/windows")
else()
    set(systemFolder "${PROJECT_SOURCE_DIR}/core/platform/posix")
endif()

include(cmake/compiler.cmake)
include("${systemFolder}/options.cmake")
include(cmake/targets.cmake)

add_subdirectory(firmware_probe)
add_subdirectory(firmware_probe/examples)
add_subdirectory(core)
add_subdirectory(app)

set(CPACK_PACKAGE_CONTACT "The Cyclesight authors <maintainers@cyclesight.invalid>")
include(cmake/install.cmake)
if(WIN32)
    include("${systemFolder}/package.cmake")
else()
    include(cmake/packages.cmake)
endif()

if(CYCLESIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
