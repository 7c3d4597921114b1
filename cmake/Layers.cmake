# Each folder is one target that names the layers it uses, so a wrong dependency fails to link.

# Adds every folder directly under the given ones that has a CMakeLists.txt.
function(stockade_add_folders)
    foreach(parent IN LISTS ARGN)
        file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()

# stockade_layer(NAME [USES public...] [PRIVATE private...]) makes stockade::NAME of all sources in and under
# this folder, except main.cpp and the other system's. A system's sources are in a folder `linux` or `windows`, or
# have names that end in _linux, _x11 or _windows.
function(stockade_layer name)
    cmake_parse_arguments(ARG "" "" "USES;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$")
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "(^|/)linux/|_(linux|x11)\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "(^|/)windows/|_windows\\.cpp$")
    endif()
    add_library(stockade_${name} STATIC ${sources})
    add_library(stockade::${name} ALIAS stockade_${name})
    target_include_directories(stockade_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(stockade_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
    stockade_use_precompiled(stockade_${name} layer_headers)
endfunction()

# The programs of the tests that are labelled "quick".
add_custom_target(quick_tests)

# stockade_tests(NAME [SERIAL] USES layer...) makes tests/NAME_tests of the sources in this folder, and in its
# folder `linux` or `windows`. SERIAL is for tests of real programs in real time, which must not share the processor
# with other tests. All others are quick.
function(stockade_tests name)
    cmake_parse_arguments(ARG "SERIAL" "" "USES" ${ARGN})
    string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${system}/*.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${ARG_USES} stockade::test_support GTest::gmock_main)
    # The time goes into the layers under test; optimising the assertions only slows the build.
    target_compile_options(${name}_tests PRIVATE -O0)
    stockade_use_precompiled(${name}_tests test_headers)
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    set(label serial)
    if(NOT ARG_SERIAL)
        set(label quick)
        add_dependencies(quick_tests ${name}_tests)
    endif()
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         NO_PRETTY_VALUES PROPERTIES TIMEOUT 300 RUN_SERIAL ${ARG_SERIAL} LABELS ${label})
endfunction()

# stockade_fuzzer(NAME USES layer...) makes tests/fuzz_NAME. Its seeds/ folder runs as a test in every build.
function(stockade_fuzzer name)
    cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(fuzz_${name} ${sources})
    target_link_libraries(fuzz_${name} PRIVATE ${ARG_USES})
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(STOCKADE_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(fuzz_${name} PRIVATE stockade_seed_runner)
        add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds)
        set_tests_properties(fuzz.${name} PROPERTIES LABELS quick)
        add_dependencies(quick_tests fuzz_${name})
    endif()
endfunction()
