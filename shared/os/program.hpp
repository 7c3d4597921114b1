#pragma once

#include <functional>
#include <string>
#include <vector>

namespace stockade {

/// Runs `body` as main(). It gets the arguments after the program's name, with `--flag=` split into `--flag` and
/// an empty value, since CLI11 would take the next argument for the value. An exception is printed after `name`, and
/// gives status 2 for BadInput and 1 for the rest. So does standard output that could not be written.
[[nodiscard]] int runProgram(const char* name, int argc, char** argv,
                             const std::function<int(std::vector<std::string> arguments)>& body);

} // namespace stockade
