#include "shared/os/per_system.hpp"
#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/windows/win32.hpp"

#include <iphlpapi.h>

namespace stockade {
namespace {

template <class Visit>
void forEachAdapter(Visit visit) {
    constexpr ULONG wanted = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    std::vector<IP_ADAPTER_ADDRESSES> table;
    ULONG bytes = 16 * 1024;
    ULONG result = ERROR_BUFFER_OVERFLOW;
    while (result == ERROR_BUFFER_OVERFLOW) {
        table.resize(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
        result = GetAdaptersAddresses(AF_UNSPEC, wanted, nullptr, table.data(), &bytes);
    }
    if (result != NO_ERROR) return;
    for (const IP_ADAPTER_ADDRESSES* each = table.data(); each != nullptr; each = each->Next) visit(*each);
}

} // namespace

std::set<std::string> interfacesWithDefaultRoute() {
    std::set<std::string> names;
    forEachAdapter([&](const IP_ADAPTER_ADDRESSES& adapter) {
        if (adapter.FirstGatewayAddress != nullptr) names.insert(toUtf8(adapter.FriendlyName));
    });
    return names;
}

std::set<IpAddress> shortLivedAddresses() {
    std::set<IpAddress> addresses;
    forEachAdapter([&](const IP_ADAPTER_ADDRESSES& adapter) {
        for (const auto* each = adapter.FirstUnicastAddress; each != nullptr; each = each->Next) {
            const IpAddress ip{endpointOf(*each->Address.lpSockaddr).ip.bytes};
            const bool lasts = each->SuffixOrigin != IpSuffixOriginRandom && each->DadState == IpDadStatePreferred;
            if (!ip.isV4() && !lasts) addresses.insert(ip);
        }
    });
    return addresses;
}

std::uint32_t interfaceNamed(const std::string& name) {
    std::uint32_t index = 0;
    forEachAdapter([&, wanted = toUtf16(name)](const IP_ADAPTER_ADDRESSES& adapter) {
        if (lstrcmpiW(adapter.FriendlyName, wanted.c_str()) == 0) index = adapter.Ipv6IfIndex;
    });
    return index;
}

} // namespace stockade
