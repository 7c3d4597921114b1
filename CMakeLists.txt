cmake_minimum_required(VERSION 3.25)
project(Stockade VERSION 0.2.0 DESCRIPTION "Defend a village against monsters that think" LANGUAGES C CXX)

option(STOCKADE_CLIENT "Build the window. The server and the bot need no SFML" ON)
option(STOCKADE_TESTS "Build the tests and benchmarks" ON)
option(STOCKADE_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)
option(STOCKADE_WERROR "Treat warnings as errors" OFF)
set(STOCKADE_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
include(cmake/Precompiled.cmake)

# Programs look for their assets in ../share/stockade, in the build folder as when installed.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/stockade SYMBOLIC)

stockade_add_folders(shared server client)
add_subdirectory(docker)
include(cmake/Install.cmake)

if(STOCKADE_TESTS)
    enable_testing()
    find_package(rapidcheck REQUIRED)
    include(GoogleTest)
    stockade_add_folders(tests tests/shared tests/server tests/client tests/fuzz)
endif()
