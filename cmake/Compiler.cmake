set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
    -Wno-missing-field-initializers # Designated initialisers leave out what keeps its default.
    -ffp-contract=off # A client must round exactly as the server does, whatever its processor.
    -fno-math-errno -fno-trapping-math)
# GCC 12 reports overlaps inside std::string's operator+ that cannot happen (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # This warns of any call that takes a temporary and returns a reference, such as spawn(world, {...}).
    add_compile_options(-Wno-dangling-reference)
    # This takes the value of an optional that has just been reset for one that is read.
    add_compile_options(-Wno-error=maybe-uninitialized)
    # Newer systems' libraries deprecate calls, such as Expat's, for which those of Debian 12 have no replacement.
    add_compile_options(-Wno-error=deprecated-declarations)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    # A char is signed, as on x86-64, so that text sorts and hashes alike. The notes on the ABI are about GCC 9.
    add_compile_options(-fsigned-char -Wno-psabi)
endif()

if(STOCKADE_WERROR)
    add_compile_options(-Werror)
endif()
if(STOCKADE_SANITIZE)
    add_compile_options(-fsanitize=${STOCKADE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${STOCKADE_SANITIZE})
    add_compile_definitions(STOCKADE_HOT_ASSERTS _GLIBCXX_ASSERTIONS)
endif()
if(STOCKADE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
