#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <cassert>
#include <map>

namespace stockade {

/// How many of something each address holds. An IPv6 /64 counts as one address.
class AddressCounts {
public:
    [[nodiscard]] int of(IpAddress ip) const {
        const auto found = counts_.find(ip.network());
        return found == counts_.end() ? 0 : found->second;
    }
    void add(IpAddress ip) { ++counts_[ip.network()]; }
    void remove(IpAddress ip) {
        const auto found = counts_.find(ip.network());
        assert(found != counts_.end());
        if (--found->second == 0) counts_.erase(found);
    }

private:
    std::map<IpAddress, int> counts_;
};

} // namespace stockade
