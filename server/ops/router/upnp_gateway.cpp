#include "server/ops/router/upnp_gateway.hpp"

#include "shared/os/sockets/interfaces.hpp"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include <algorithm>

namespace stockade {
namespace {

/// For each of the four kinds of device that the library searches for, until one answers.
constexpr int searchMilliseconds = 1000;
constexpr std::size_t maxDevices = 8;

/// Larger than any text that the library writes for us.
using Text = std::array<char, 128>;

GatewayError errorOf(int result) {
    return result < 0 || result > 999 ? GatewayError::NoAnswer : static_cast<GatewayError>(result);
}

class UpnpGateway final : public Gateway {
public:
    /// Picks the best router among the devices.
    explicit UpnpGateway(UPNPDev* devices) {
        Text inside{};
#if MINIUPNPC_API_VERSION >= 18
        UPNP_GetValidIGD(devices, &urls_, &description_, inside.data(), inside.size(), nullptr, 0);
#else
        UPNP_GetValidIGD(devices, &urls_, &description_, inside.data(), inside.size());
#endif
        inside_ = parseIpAddress(inside.data()).value_or(IpAddress{});
    }
    UpnpGateway(const UpnpGateway&) = delete;
    UpnpGateway& operator=(const UpnpGateway&) = delete;
    ~UpnpGateway() override { FreeUPNPUrls(&urls_); }

    /// False if the devices were only printers, televisions and the like.
    bool isRouter() const { return url() != nullptr && isLanUrl(url()) && *service() != '\0' && inside_.isV4(); }

    IpAddress insideAddress() const override { return inside_; }

    std::optional<IpAddress> outsideAddress() override {
        Text text{};
        if (UPNP_GetExternalIPAddress(url(), service(), text.data()) != 0) return std::nullopt;
        return parseIpAddress(text.data());
    }

    std::optional<Endpoint> targetOf(std::uint16_t port) override {
        Text client{};
        Text clientPort{};
        const int result =
            UPNP_GetSpecificPortMappingEntry(url(), service(), std::to_string(port).c_str(), "UDP", "", client.data(),
                                             clientPort.data(), nullptr, nullptr, nullptr);
        const std::optional<IpAddress> ip = parseIpAddress(client.data());
        if (result != 0 || !ip) return std::nullopt;
        return Endpoint{*ip, static_cast<std::uint16_t>(std::strtoul(clientPort.data(), nullptr, 10))};
    }

    GatewayError forward(std::uint16_t port, Endpoint target, std::chrono::seconds lease) override {
        return errorOf(UPNP_AddPortMapping(url(), service(), std::to_string(port).c_str(),
                                           std::to_string(target.port).c_str(), toString(target.ip).c_str(), "Stockade",
                                           "UDP", "", std::to_string(lease.count()).c_str()));
    }

    GatewayError remove(std::uint16_t port) override {
        return errorOf(UPNP_DeletePortMapping(url(), service(), std::to_string(port).c_str(), "UDP", ""));
    }

private:
    const char* url() const { return urls_.controlURL; }
    const char* service() const { return description_.first.servicetype; }

    UPNPUrls urls_{};
    IGDdatas description_{};
    IpAddress inside_;
};

} // namespace

bool isLanUrl(std::string_view url) {
    constexpr std::string_view scheme = "http://";
    if (!url.starts_with(scheme)) return false;
    url.remove_prefix(scheme.size());
    const std::optional<IpAddress> ip = parseIpAddress(url.substr(0, url.find_first_of(":/")));
    return ip && !ip->isPublic() && !ip->isLoopback() && !ip->isLinkLocal() && !ip->isUnspecified();
}

std::unique_ptr<Gateway> findUpnpGateway(IpAddress local) {
    // Left to the system, the search would go into a VPN that has taken over the default route.
    if (local.isUnspecified()) {
        const std::vector<IpAddress> addresses = reachableAddresses();
        const auto best = std::ranges::find_if(addresses, &IpAddress::isV4);
        if (best == addresses.end()) return nullptr;
        local = *best;
    }
    constexpr const char* noCacheDaemon = "";
    constexpr unsigned char hops = 2;
    const std::unique_ptr<UPNPDev, void (*)(UPNPDev*)> found(
        upnpDiscover(searchMilliseconds, toString(local).c_str(), noCacheDaemon, UPNP_LOCAL_PORT_ANY, 0, hops, nullptr),
        freeUPNPDevlist);

    std::vector<UPNPDev> devices;
    for (const UPNPDev* each = found.get(); each != nullptr && devices.size() < maxDevices; each = each->pNext) {
        if (isLanUrl(each->descURL)) devices.push_back(*each);
    }
    if (devices.empty()) return nullptr;
    for (UPNPDev& device : devices) device.pNext = &device == &devices.back() ? nullptr : &device + 1;
    auto gateway = std::make_unique<UpnpGateway>(devices.data());
    return gateway->isRouter() ? std::move(gateway) : nullptr;
}

} // namespace stockade
