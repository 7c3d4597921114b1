#pragma once

#include "server/host/admin/command.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade {

/// One command of a program, whose parts are a `Context`.
template <class Context>
struct AdminVerb {
    std::string_view name;
    std::string_view takes;
    std::size_t fewest;
    std::size_t most;
    void (*carryOut)(const Context&, const Command&);
    std::string_view does;
};

inline constexpr std::size_t anyWords = Command::maxBytes;

/// Carries out a command, which may also be `help`, or tells its sender what is wrong with it.
template <class Context>
void obeyVerbs(std::span<const AdminVerb<Context>> verbs, const Context& context, const Command& command) {
    const std::string name = command.words.empty() ? "help" : canonicalName(command.words.front());
    const std::size_t given = std::max<std::size_t>(command.words.size(), 1) - 1;
    try {
        if (name == "help") {
            if (given > 0) throw BadInput("usage: help");
            Rows rows;
            for (const auto& verb : verbs) {
                rows.push_back({{"command", fmt::format("{} {}", verb.name, verb.takes)}, {"does", verb.does}});
            }
            rows.push_back({{"command", std::string("help ")}, {"does", std::string("Show this")}});
            return command.answer({.fields = {{"commands", rows}}});
        }
        const auto verb = std::ranges::find(verbs, name, &AdminVerb<Context>::name);
        if (verb == verbs.end()) throw BadInput(fmt::format("there is no command {}; 'help' lists them", name));
        if (given < verb->fewest || given > verb->most) throw BadInput(fmt::format("usage: {} {}", name, verb->takes));
        verb->carryOut(context, command);
    } catch (const BadInput& fault) {
        command.answer({Verdict::Misused, {{"error", fault.what()}}});
    }
}

} // namespace stockade
