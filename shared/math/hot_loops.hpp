#pragma once

// Put STOCKADE_HOT_LOOPS before the definition of a function whose loops take much of a tick. All that it calls is
// inlined. Where the toolchain can, it is also compiled a second time for processors with AVX2, and the loader picks
// one of the two. Both give the same results. Builds with sanitizers have only the plain one, so the tests run both.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(STOCKADE_HOT_ASSERTS)
#define STOCKADE_HOT_LOOPS [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define STOCKADE_HOT_LOOPS [[gnu::flatten]]
#endif
