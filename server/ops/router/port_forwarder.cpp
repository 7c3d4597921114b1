#include "server/ops/router/port_forwarder.hpp"

#include "shared/os/process/signals.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace stockade {

struct PortForwarder::Shared {
    void run(Endpoint listening, const GatewayFinder& findGateway, Duration interval) {
        PortMapping mapping(listening, [&](IpAddress local) { return unlessStopping(findGateway(local)); });
        std::optional<RouterState> last;
        for (bool stop = false; !stop;) {
            const RouterState state = mapping.refresh();
            std::unique_lock lock(mutex);
            mayHoldPort = mapping.holdsPort();
            if (std::exchange(last, state) != state) change = state;
            stop = changed.wait_for(lock, interval, [this] { return stopping; });
        }
        Removal outcome = Removal::NothingHeld;
        if (mapping.holdsPort()) outcome = mapping.remove() ? Removal::Removed : Removal::Failed;
        const std::scoped_lock lock(mutex);
        removal = outcome;
        changed.notify_all();
    }

    /// Nobody waits for a search that outlasts the server, so it must not go on to open the port.
    std::unique_ptr<Gateway> unlessStopping(std::unique_ptr<Gateway> gateway) {
        const std::scoped_lock lock(mutex);
        if (stopping || !gateway) return nullptr;
        mayHoldPort = true;
        return gateway;
    }

    std::mutex mutex;
    std::condition_variable changed;
    bool stopping = false;
    bool mayHoldPort = false;
    std::optional<RouterState> change;
    std::optional<Removal> removal; ///< Set when the thread has finished.
};

PortForwarder::PortForwarder(Endpoint listening, GatewayFinder findGateway, Duration interval)
    : shared_(std::make_shared<Shared>()) {
    std::thread([shared = shared_, listening, findGateway = std::move(findGateway), interval] {
        blockSignalsOnThisThread();
        shared->run(listening, findGateway, interval);
    }).detach();
}

PortForwarder::~PortForwarder() { stop(); }

std::optional<RouterState> PortForwarder::takeChange() {
    const std::scoped_lock lock(shared_->mutex);
    return std::exchange(shared_->change, std::nullopt);
}

PortForwarder::Removal PortForwarder::stop(Duration limit) {
    std::unique_lock lock(shared_->mutex);
    if (std::exchange(shared_->stopping, true)) return Removal::NothingHeld;
    shared_->changed.notify_all();
    if (!shared_->mayHoldPort) return Removal::NothingHeld;
    shared_->changed.wait_for(lock, limit, [this] { return shared_->removal.has_value(); });
    return shared_->removal.value_or(Removal::Failed);
}

} // namespace stockade
