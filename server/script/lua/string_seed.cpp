#include "server/script/lua/string_seed.hpp"

#include "server/script/lua/lua_api.hpp"

#include <cstring>

namespace stockade {
namespace {

struct TaggedValue {
    void* value;
    unsigned char tag;
};

/// The start of `global_State`, in lstate.h.
struct GlobalStateStart {
    lua_Alloc allocator;
    void* owner;
    std::ptrdiff_t totalBytes;
    std::ptrdiff_t debt;
    std::size_t estimate;
    std::size_t lastAtomic;
    void* strings;
    int stringCount;
    int stringSlots;
    TaggedValue registry;
    TaggedValue incomplete; ///< A number until the state is whole.
    unsigned seed;
};

constexpr unsigned fixedSeed = 0x5354'4B44;

} // namespace

void fixStringSeed(std::span<std::byte> block, const void* owner) {
    for (std::size_t at = 0; at + sizeof(GlobalStateStart) <= block.size(); at += alignof(GlobalStateStart)) {
        GlobalStateStart start;
        std::memcpy(&start, &block[at], sizeof start);
        if (start.owner != owner || start.totalBytes != std::ssize(block) || start.strings != nullptr) continue;
        if (start.registry.tag != LUA_TNIL || start.incomplete.tag != LUA_TNUMBER) continue;
        std::memcpy(&block[at + offsetof(GlobalStateStart, seed)], &fixedSeed, sizeof fixedSeed);
        return;
    }
}

} // namespace stockade
