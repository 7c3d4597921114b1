#pragma once

// Put STOCKADE_HOT_LOOPS before the definition of a function whose loops take much of a tick. It inlines every call
// that it can. With GCC on x86-64 Linux, the function is also compiled a second time for processors with AVX2, and the
// loader picks one of the two. Both give the same results. Builds with sanitizers leave the second out, so that between
// them and the release build the tests run both.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(STOCKADE_HOT_ASSERTS)
#define STOCKADE_HOT_LOOPS [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define STOCKADE_HOT_LOOPS [[gnu::flatten]]
#endif
