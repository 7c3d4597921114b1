#include "server/replicate/peer_map.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

TEST(PeerMap, KeepsOneValueForEachPeerInOrderAndWhereItIs) {
    PeerMap<int> map;
    map.assign(PeerId{5}, 50);
    const int* const kept = &map.at(PeerId{5});
    for (const unsigned peer : {9U, 2U, 7U, 2U}) map.assign(PeerId{peer}, static_cast<int>(peer + 10 * map.size()));
    map.erase(PeerId{7});
    map.erase(PeerId{3});

    const auto values = map.values();
    EXPECT_THAT(std::vector(values.begin(), values.end()), testing::ElementsAre(42, 50, 19));
    EXPECT_EQ(&map.at(PeerId{5}), kept);
    EXPECT_FALSE(map.contains(PeerId{7}));
    EXPECT_THROW(std::ignore = map.at(PeerId{3}), std::out_of_range);
}

} // namespace
} // namespace stockade
