#include "shared/os/program.hpp"

#include "shared/os/per_system.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace stockade {
namespace {

std::vector<std::string> argumentsIn(const std::vector<std::string>& words) {
    std::vector<std::string> arguments;
    bool flagsEnded = false;
    for (const std::string_view word : words) {
        flagsEnded = flagsEnded || word == "--";
        const bool emptyValue = !flagsEnded && word.starts_with("--") && word.find('=') == word.size() - 1;
        arguments.emplace_back(emptyValue ? word.substr(0, word.size() - 1) : word);
        if (emptyValue) arguments.emplace_back();
    }
    return arguments;
}

} // namespace

int runProgram(const char* name, int argc, char** argv,
               const std::function<int(std::vector<std::string> arguments)>& body) {
    try {
        const int status = body(argumentsIn(startProcess(argc, argv)));
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        throw std::system_error(errno, std::generic_category(), "cannot write");
    } catch (const std::exception& error) {
        // Output that is larger than the stream's buffer fails while it is printed, and the rest when it is flushed.
        const std::string stream = std::ferror(stdout) != 0 ? "standard output: " : "";
        showFailure(name, stream + error.what());
        return dynamic_cast<const BadInput*>(&error) != nullptr ? 2 : 1;
    }
}

} // namespace stockade
