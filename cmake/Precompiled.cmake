# Most of a source file's compile time goes into library headers, so those are compiled once for the layers and once
# for the tests. The lint compiles without them.

function(stockade_precompiled name)
    cmake_parse_arguments(ARG "" "" "HEADERS;USES" ${ARGN})
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE fmt::fmt ${ARG_USES})
    target_precompile_headers(${name} PRIVATE
        <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric>
        <optional> <ranges> <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector>
        <fmt/format.h> ${ARG_HEADERS})
endfunction()

# A precompiled header is valid only under the flags that made it, which include fmt's.
function(stockade_use_precompiled target name)
    target_link_libraries(${target} PRIVATE fmt::fmt)
    target_precompile_headers(${target} REUSE_FROM ${name})
endfunction()

stockade_precompiled(layer_headers)
if(STOCKADE_TESTS)
    find_package(GTest REQUIRED)
    stockade_precompiled(test_headers HEADERS <gmock/gmock.h> <gtest/gtest.h> USES GTest::gmock_main)
    target_compile_options(test_headers PRIVATE -O0)
endif()
