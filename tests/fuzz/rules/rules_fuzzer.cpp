// The input is a rules file. Rules that are taken must be read back the same from the text that a save keeps.
#include "server/content/rules_file.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    std::shared_ptr<const Rulebook> book;
    try {
        book = parseRules({reinterpret_cast<const char*>(data), size}, "fuzzed");
    } catch (const BadInput& refusal) {
        if (!std::string_view(refusal.what()).starts_with("fuzzed:")) std::abort();
        return 0;
    }
    for (const Kind& kind : book->rules.kinds) {
        const bool sound = !kind.name.empty() && kind.health > 0 && kind.radius > 0 && kind.speed >= 0;
        if (!sound) std::abort();
    }
    if (book->tunings.size() != book->rules.kinds.size()) std::abort();
    if (parseRules(book->text, "saved")->text != book->text) std::abort();
    return 0;
}
