cmake_minimum_required(VERSION 3.22)
project(plotc VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Compiler and linter for game narrative scripts")

option(PLOTC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PLOTC_UNITY_BUILD "Compile each layer as one file: much faster from scratch, slower after a small edit" ON)
option(PLOTC_BUILD_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)
option(PLOTC_WERROR "Treat warnings as errors" OFF)
set(PLOTC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# The hot layers get their inlining from lib/CMakeLists.txt; -O3 everywhere would only lengthen the first build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(lib)
add_subdirectory(cli)
include(cmake/PlotcBundle.cmake)

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(packaging)
endif()

if(PLOTC_BUILD_TESTS OR PLOTC_BUILD_FUZZERS)
    add_subdirectory(tests/fuzz)
endif()
if(PLOTC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
