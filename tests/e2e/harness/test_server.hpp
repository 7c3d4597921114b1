#pragma once

#include "tests/e2e/harness/lab.hpp"
#include "tests/e2e/harness/program.hpp"

namespace stockade {

/// A real stockade-server on a free loopback port. It is listening by the time it has been constructed.
class TestServer : public Program {
public:
    /// Its data folder is under its HOME, unless a flag names another.
    explicit TestServer(const Arguments& flags = {}, const Variables& variables = {});
    /// On a machine of a Lab instead, where it listens on its default addresses and port.
    explicit TestServer(const LabHost& host, const Arguments& flags = {}, const Variables& variables = {});

    [[nodiscard]] int port() const { return port_; }
    /// As its own machine reaches it.
    [[nodiscard]] std::string address() const;
    /// The JSON of `stockade-server status`.
    [[nodiscard]] std::string status() const;
    /// Runs `stockade-server admin` against it.
    [[nodiscard]] Finished admin(const Arguments& words) const;

private:
    void awaitListening();

    Arguments program_; ///< The start of a command line for stockade-server on the same machine.
    int port_ = 0;
    std::string dataFolder_;
};

/// The value of a field in a log line of either format. The value must have no space, comma or quote in it.
[[nodiscard]] std::string fieldOf(const std::string& line, std::string_view name);

/// `first`, followed by `rest`.
[[nodiscard]] Arguments joined(Arguments first, const Arguments& rest);

} // namespace stockade
