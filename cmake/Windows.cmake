# What every target of the Windows build needs. MingwToolchain.cmake names the compiler and the libraries.
enable_language(RC)

# Windows 10 is the oldest. The rest keeps everyday names, such as min, from becoming macros.
add_compile_definitions(_WIN32_WINNT=0x0A00 NTDDI_VERSION=NTDDI_WIN10_19H1 WIN32_LEAN_AND_MEAN NOMINMAX
                        U_STATIC_IMPLEMENTATION)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
# Threads get as much stack as on Linux.
add_link_options(LINKER:--stack,8388608 LINKER:--gc-sections)

# The manifest makes UTF-8 the code page, so that libraries which take a file's name as `char*` can open any file.
add_library(stockade_manifest OBJECT packaging/windows/manifest.rc)
set_source_files_properties(packaging/windows/manifest.rc PROPERTIES
                            OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/packaging/windows/stockade.manifest)
target_include_directories(stockade_manifest PRIVATE packaging/windows)
link_libraries($<TARGET_OBJECTS:stockade_manifest>)

function(stockade_link_assets_beside)
    foreach(folder IN LISTS ARGN)
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/${folder}/assets SYMBOLIC)
        file(CREATE_LINK ${STOCKADE_WINDOWS_LIBRARIES}/bin/OpenAL32.dll ${PROJECT_BINARY_DIR}/${folder}/OpenAL32.dll
             SYMBOLIC)
    endforeach()
endfunction()
