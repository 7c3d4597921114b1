// Every use of a field that ENet does not document.
//
// These concern ENet's own state, which the seam under it (enet_seam.hpp) cannot reach and for which it has no option.
// Each has a test in enet_traps_test.cpp, so that a version of ENet that changes the field is noticed.
#pragma once

#include <enet/enet.h>

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace stockade {

/// Caps the wait before a reliable command is sent again at 600 ms, or at ENet's first wait if that is longer. Call
/// it after each service. ENet doubles the wait at each loss, without limit.
///
/// Measured on a simulated link with a 300 ms round trip and 25% loss each way, over 100 runs of two minutes with two
/// messages a second: the 99th percentile of delivery was 17.3 s without the cap and 1.7 s with it, and ENet gave up on
/// 29 of the connections without it and none with it.
void limitBackoff(ENetPeer& peer);

/// Tells a connecting peer what round trip to expect, which sets how soon it sends again. ENet assumes 500 ms.
///
/// Measured on a simulated link with a 30 ms round trip and 25% loss each way, over 2,000 connects: the 90th percentile
/// took 1.1 s without this, and 0.9 s with the client's estimate.
void setExpectedRoundTrip(ENetPeer& peer, std::chrono::milliseconds roundTrip);

/// Sets the largest datagram for all of a new host's peers. ENet's own is 1,400 bytes, too large for many tunnels.
void setMtu(ENetHost& host, std::size_t bytes);
/// Lowers a connected peer's largest datagram. ENet lets a client dictate it, from 576 bytes up to 4,096.
void limitMtu(ENetPeer& peer, std::size_t bytes);
[[nodiscard]] std::size_t mtuOf(const ENetPeer& peer);

/// Changes whenever the other end acknowledges something, which shows that a quiet link works in both directions.
[[nodiscard]] std::uint32_t lastAcknowledgementTime(const ENetPeer& peer);

/// The sequence number of the last reliable command that a channel has delivered. ENet would hold thousands of later
/// ones for each channel, in a list that it searches on each arrival.
[[nodiscard]] std::uint16_t lastDeliveredSequence(const ENetPeer& peer, std::size_t channel);

} // namespace stockade
