#pragma once

#include <cassert>

// `assert` is on in every build. An invariant inside a loop over every unit or tile uses STOCKADE_HOT_ASSERT instead,
// which is checked only in the builds with sanitizers: those of CI's quick tests, and of the fuzzers.
#ifdef STOCKADE_HOT_ASSERTS
#define STOCKADE_HOT_ASSERT(condition) assert(condition)
#else
#define STOCKADE_HOT_ASSERT(condition) static_cast<void>(sizeof(condition))
#endif
