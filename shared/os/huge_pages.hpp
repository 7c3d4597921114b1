#pragma once

namespace stockade {

/// Asks for the heap to be on huge pages once it is large. A horde and its viewers are read all over on every tick,
/// and looking up small pages for them takes a tenth of the time or more. Call it first thing in main(), and link
/// the program with stockade::allocator.
void preferHugePages();

} // namespace stockade
