# ICU's own build can only cross-compile after a whole native build, and makes all of the library. This makes the
# common library, the spoof checker, and the few data files that docker/small_icu.sh also keeps.
cmake_minimum_required(VERSION 3.25)
project(SmallIcu LANGUAGES C CXX ASM)
set(ICU "" CACHE PATH "The folder `source` of ICU")

find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)
file(GLOB all_data ${ICU}/data/in/icudt*l.dat)
cmake_path(GET all_data STEM data)
string(REGEX REPLACE "l$" "_dat" symbol ${data})
execute_process(COMMAND ${ICUPKG} --list ${all_data}
                COMMAND grep -Ev "\\.(icu|nrm|cfu)$|^brkitr/(char\\.brk|root\\.res)$"
                OUTPUT_FILE ${PROJECT_BINARY_DIR}/unused.txt COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${ICUPKG} --ignore-deps --remove unused.txt ${all_data} ${data}.dat
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${PROJECT_BINARY_DIR}/data.s
     ".section .rdata\n.balign 16\n.globl ${symbol}\n${symbol}:\n.incbin \"${PROJECT_BINARY_DIR}/${data}.dat\"\n")

file(GLOB common ${ICU}/common/*.cpp)
file(GLOB spoof ${ICU}/i18n/uspoof.cpp ${ICU}/i18n/uspoof_impl.cpp ${ICU}/i18n/scriptset.cpp ${ICU}/i18n/ucln_in.cpp)
add_library(icuuc STATIC ${common} ${PROJECT_BINARY_DIR}/data.s)
add_library(icuin STATIC ${spoof})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)
foreach(library icuuc icuin)
    target_include_directories(${library} PRIVATE ${ICU}/common ${ICU}/i18n)
    target_compile_definitions(${library} PRIVATE U_STATIC_IMPLEMENTATION UCONFIG_NO_FILE_IO=1
                                                  UCONFIG_NO_LEGACY_CONVERSION=1 UCONFIG_NO_IDNA=1)
endforeach()
install(TARGETS icuuc icuin)
install(DIRECTORY ${ICU}/common/unicode ${ICU}/i18n/unicode DESTINATION include)
