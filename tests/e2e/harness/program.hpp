#pragma once

#include "tests/support/test_files.hpp"

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace stockade {

using Arguments = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

/// How long a test waits for what should happen at once. Only a failing test ever waits it out.
inline constexpr std::chrono::seconds patience{60};

/// Asks until the answer is yes. False if the time ran out first.
[[nodiscard]] bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit = patience);

/// One of the project's programs, such as "stockade-server".
[[nodiscard]] std::string builtProgram(std::string_view name);

/// A running process. It has a scratch HOME and sees no XDG_*, STOCKADE_* or DISPLAY but those it is given. It is
/// killed when this is destroyed, or when the test dies.
class Program {
public:
    /// The first argument is a path, or a name to look for on the PATH.
    explicit Program(const Arguments& command, const Variables& variables = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    [[nodiscard]] pid_t pid() const { return pid_; }
    /// Unless the variables named another.
    [[nodiscard]] std::filesystem::path home() const { return scratch_ / "home"; }
    /// All that it has written so far to standard output, and to standard error.
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;

    /// The first whole line on either stream that holds `text`. Throws, quoting both, if the program ends or
    /// patience runs out without one.
    std::string waitForLine(std::string_view text);
    /// Writes a line to its standard input.
    void type(const std::string& line) const;
    void closeInput();
    void signal(int number) const;

    [[nodiscard]] bool running();
    /// Its exit status, or 128 plus the signal that ended it. Throws if it is still running after `limit`.
    int wait(std::chrono::milliseconds limit = patience);
    /// Sends SIGTERM, and waits.
    int stop();

private:
    ScratchFolder scratch_;
    std::string name_;
    pid_t pid_ = -1;
    int input_ = -1;
    std::optional<int> status_;
};

struct Finished {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs a program to its end, with nothing on its standard input.
[[nodiscard]] Finished runToEnd(const Arguments& command, const Variables& variables = {});

} // namespace stockade
