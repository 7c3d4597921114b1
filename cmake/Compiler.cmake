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
