find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
stockade_layer(os USES stockade::world PRIVATE fmt::fmt Threads::Threads ICU::uc PkgConfig::UV)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS STOCKADE_VERSION="${PROJECT_VERSION}")

add_library(stockade_allocator INTERFACE)
add_library(stockade::allocator ALIAS stockade_allocator)
if(WIN32)
    target_link_libraries(stockade_os PRIVATE iphlpapi winmm ws2_32)
    target_link_libraries(stockade_allocator INTERFACE stockade::os)
    return()
endif()

# mimalloc takes the place of malloc in the programs that link this. The C++ library comes first, because its
# operator new throws when memory runs out, and mimalloc's aborts.
find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
target_link_libraries(stockade_allocator INTERFACE stockade::os stdc++ ${MIMALLOC_LIBRARY})
