#include "shared/net/channel.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace stockade {

void checkMessageSize(Channel channel, std::size_t bytes, std::size_t payloadBudget) {
    const std::size_t most = channel == Channel::Unreliable ? payloadBudget : maxMessageBytes;
    if (bytes > most) {
        throw std::length_error(fmt::format("a message of {} bytes is over its channel's limit of {}", bytes, most));
    }
}

} // namespace stockade
