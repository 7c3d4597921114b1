#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

namespace stockade {

/// Stands in for the REST side of the Agones sidecar on a loopback port, with the real one's replies and errors.
class Sidecar {
public:
    struct Facts {
        std::string state = "Scheduled";
        std::set<std::string> players;
        std::size_t capacity = 16;
        std::map<std::string, int> calls;    ///< By path, failed ones too.
        std::map<std::string, int> failures; ///< The status to give for a path, in place of doing anything.
        std::string gameServer;              ///< If not empty, the body to give for /gameserver.
        bool hangs = false;                  ///< Takes each call, and holds its reply back.
    };

    /// Port 0 takes any free one.
    explicit Sidecar(std::uint16_t port = 0);
    Sidecar(const Sidecar&) = delete;
    Sidecar& operator=(const Sidecar&) = delete;
    ~Sidecar();

    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] Facts facts() const;
    void change(const std::function<void(Facts&)>& change);

private:
    class Service;
    std::unique_ptr<Service> service_;
};

} // namespace stockade
