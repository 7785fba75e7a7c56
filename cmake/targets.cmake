# The shape that every C++ target shares. USES names the precompiled header: standard, qt or widgets.

set(standardHeaders <algorithm> <array> <chrono> <cmath> <cstdint> <filesystem> <functional> <map> <memory> <mutex>
    <optional> <span> <string> <unordered_map> <variant> <vector>)
set(qtHeaders ${standardHeaders} <QCoreApplication> <QDateTime> <QDir> <QObject> <QStringList> <QTimer>)
set(widgetsHeaders ${qtHeaders} <QAbstractItemView> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel>
    <QMouseEvent> <QPainter> <QPushButton> <QWidget>)
set(qtLibraries Qt6::Core)
set(widgetsLibraries Qt6::Widgets)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "")
foreach(kind standard qt widgets)
    add_library(precompiled_${kind} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/precompiled.cpp")
    target_precompile_headers(precompiled_${kind} PRIVATE ${${kind}Headers})
    target_link_libraries(precompiled_${kind} PRIVATE ${${kind}Libraries})
endforeach()

function(cyclesight_configure target uses)
    target_precompile_headers(${target} REUSE_FROM precompiled_${uses})
    # Compiling a dozen files as one halves a whole build, and costs an edit a few seconds.
    if(NOT CYCLESIGHT_UNITY_BATCH EQUAL 1)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${CYCLESIGHT_UNITY_BATCH})
    endif()
    cyclesight_sanitize(${target})
    # Optimising the window takes far longer than the few tests that run it under a sanitizer.
    if(CYCLESIGHT_SANITIZER AND uses STREQUAL "widgets")
        target_compile_options(${target} PRIVATE -O0)
    endif()
    if(NOT uses STREQUAL "standard")
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
    endif()
endfunction()

# The C++ files in the current folder and below, except in folders that have a CMakeLists.txt of their own.
function(cyclesight_folder_sources result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    file(GLOB others RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
    foreach(other IN LISTS others)
        cmake_path(GET other PARENT_PATH folder)
        list(FILTER sources EXCLUDE REGEX "^${folder}/")
    endforeach()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# cyclesight_library(NAME USES kind [SOURCES file...] LINKS target...)
# Without SOURCES, it has all the files of its folder. Headers are included by folder, as "model/ids.h".
function(cyclesight_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "SOURCES;LINKS")
    set(includeRoot "${CMAKE_CURRENT_SOURCE_DIR}/..")
    if(CMAKE_CURRENT_SOURCE_DIR MATCHES "^(.*/core)/" AND CMAKE_MATCH_1 STREQUAL "${PROJECT_SOURCE_DIR}/core")
        set(includeRoot "${CMAKE_MATCH_1}")
    endif()
    if(NOT arg_SOURCES)
        cyclesight_folder_sources(arg_SOURCES)
    endif()
    add_library(${name} STATIC ${arg_SOURCES})
    target_include_directories(${name} PUBLIC "${includeRoot}")
    target_link_libraries(${name} PUBLIC ${arg_LINKS})
    cyclesight_configure(${name} ${arg_USES})
endfunction()

# For a library that every span passes through, in a dozen small functions of as many files: one translation unit lets
# the compiler inline them.
function(cyclesight_optimise_whole target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    if(NOT MSVC AND NOT CYCLESIGHT_SANITIZER)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>)
    endif()
endfunction()

function(cyclesight_link_rapidjson target)
    pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)
    target_link_libraries(${target} PRIVATE PkgConfig::RapidJSON)
    if(CYCLESIGHT_SANITIZER STREQUAL "address")
        target_compile_options(${target} PRIVATE "-fsanitize-blacklist=${PROJECT_SOURCE_DIR}/cmake/rapidjson.ignore")
    endif()
endfunction()
