// A fixed seed for Lua's hash of strings.
//
// Lua 5.4 seeds it from addresses and the clock, and has no call to choose one (5.5 has). The seed decides when a table
// grows, and through that the length of a list with holes, and the moment at which memory runs out. So it is
// overwritten while a state is being made: after its first block is filled in, and before its first string exists.
//
// This is the only code that knows Lua's private layout. It writes nothing unless the fields round the seed hold what
// they must, and a test fails if it has not taken effect.
#pragma once

#include <cstddef>
#include <span>

namespace stockade {

/// `block` is the first that lua_newstate allocated, and `owner` the pointer that it was given for its allocator.
void fixStringSeed(std::span<std::byte> block, const void* owner);

} // namespace stockade
