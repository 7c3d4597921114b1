#include "shared/os/folders.hpp"
#include "shared/os/sockets/local_socket.hpp"
#include "shared/os/sockets/tcp_listener.hpp"
#include "shared/os/sockets/udp_socket.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <array>
#include <fstream>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(IpAddress, IsReadOnlyFromNumbers) {
    EXPECT_EQ(parseIpAddress("127.0.0.1"), IpAddress::Loopback);
    EXPECT_EQ(toString(Endpoint{parseIpAddress("192.0.2.255").value(), 80}), "192.0.2.255:80");
    for (const char* wrong : {"", "127.1", "256.0.0.1", "1.2.3.4.5", "1.2.3.4 ", "010.0.0.1", "[::1]", ":::", "::1%1",
                              "fe80::1%", "1.2.3.4%1", "localhost"}) {
        EXPECT_EQ(parseIpAddress(wrong), std::nullopt) << wrong;
    }
}

IpAddress ip(const char* text) { return parseIpAddress(text).value(); }

TEST(IpAddress, HasOneSpelling) {
    EXPECT_EQ(toString(Endpoint{ip("2001:0DB8:0:0::0:1"), 80}), "[2001:db8::1]:80");
    EXPECT_EQ(ip("::ffff:127.0.0.1"), IpAddress::Loopback);
    EXPECT_EQ(toString(ip("fe80::1%7")), "fe80::1%7");
    EXPECT_EQ(toString(IpAddress{}), "::");
}

TEST(IpAddress, KnowsItsKind) {
    for (const char* text : {"::", "0.0.0.0"}) EXPECT_TRUE(ip(text).isUnspecified()) << text;
    for (const char* text : {"::1", "127.9.9.9"}) EXPECT_TRUE(ip(text).isLoopback()) << text;
    for (const char* text : {"ff02::1", "239.0.0.1"}) EXPECT_TRUE(ip(text).isMulticast()) << text;
    for (const char* text : {"fe80::1%1", "169.254.0.1"}) EXPECT_TRUE(ip(text).isLinkLocal()) << text;
    for (const char* text :
         {"::", "0.0.0.0", "::1", "127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.0.1", "100.127.0.1", "169.254.0.1",
          "fe80::1", "fd00::1", "ff02::1", "224.0.0.1", "255.255.255.255"}) {
        EXPECT_FALSE(ip(text).isPublic()) << text;
    }
    for (const char* text : {"198.51.100.1", "172.32.0.1", "100.128.0.1", "2001:db8::1"}) {
        EXPECT_TRUE(ip(text).isPublic()) << text;
    }
}

TEST(IpAddress, ANetworkIsAnIpv4AddressOrAnIpv6Prefix) {
    EXPECT_EQ(ip("192.0.2.77").network(), ip("192.0.2.77"));
    EXPECT_EQ(ip("2001:db8:1:2:3:4:5:6").network(), ip("2001:db8:1:2::"));
    EXPECT_EQ(ip("192.0.2.255").masked(27), ip("192.0.2.224"));
    EXPECT_EQ(ip("192.0.2.255").masked(0), ip("0.0.0.0"));
    EXPECT_EQ(ip("2001:db8:ffff::").masked(35), ip("2001:db8:e000::"));
}

TEST(UdpSocket, GivesTheAddressThatWasAskedAndSendsFromTheOneNamed) {
    SKIP_UNDER_WINE("way to send from another loopback address");
    UdpSocket receiver;
    receiver.listen({ip("127.0.0.2"), 0});
    ASSERT_TRUE(UdpSocket().send(receiver.address(), std::array<std::uint8_t, 1>{}, ip("127.0.0.3")));
    receiver.wait(Instant::clock::now() + 60s);
    const UdpSocket::Received received = receiver.receive({}).value();
    EXPECT_EQ(received.local, ip("127.0.0.2"));
    EXPECT_EQ(received.from.ip, ip("127.0.0.3"));
}

TEST(UdpSocket, GivesTheSenderAndTheTrueSizeOfADatagramThatDoesNotFit) {
    UdpSocket receiver;
    UdpSocket sender;
    for (UdpSocket* each : {&receiver, &sender}) each->listen({IpAddress::Loopback, 0});
    std::array<std::uint8_t, 2> buffer{};
    EXPECT_FALSE(receiver.receive(buffer));

    ASSERT_TRUE(sender.send(receiver.address(), std::array<std::uint8_t, 3>{1, 2, 3}));
    receiver.wait(Instant::clock::now() + 60s);
    const UdpSocket::Received received = receiver.receive(buffer).value();
    EXPECT_EQ(received.from, sender.address());
    EXPECT_EQ(received.size, 3);
    EXPECT_THAT(buffer, testing::ElementsAre(1, 2));
}

TEST(UdpSocket, NamesAPortThatIsInUse) {
    UdpSocket first;
    first.listen({IpAddress::Loopback, 0});
    EXPECT_THAT([&] { UdpSocket().listen(first.address()); },
                ThrowsMessage<std::system_error>(HasSubstr("UDP port " + std::to_string(first.address().port))));
}

TEST(UdpSocket, AListenersBufferHoldsATickOfInputFromAThousandClients) {
    long allowed = 0;
    std::ifstream("/proc/sys/net/core/rmem_max") >> allowed;
    UdpSocket socket;
    socket.listen({IpAddress::Loopback, 0});
    EXPECT_GE(socket.receiveBufferBytes(), allowed > 0 ? std::min(allowed, 4L << 20) : 200'000);
}

TEST(TcpListener, DoesNotShareItsPort) {
    const TcpListener first = listenOnTcp({IpAddress::Loopback, 0});
    EXPECT_NE(first.address.port, 0);
    EXPECT_THROW(std::ignore = listenOnTcp(first.address), std::system_error);
}

TEST(LocalSocket, CarriesBytesAndAHangUpUnderAPathOfAnyLength) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder / std::string(150, 'a') / "socket";
    makePrivateFolder(file.parent_path());
    std::optional<LocalListener> listener(file);
    EXPECT_TRUE(isOwnersAlone(file));
    EXPECT_FALSE(listener->accept());

    LocalStream caller = connectLocal(file, 60s);
    const LocalStream callee = listener->accept().value();
    std::string received;
    EXPECT_TRUE(callee.receiveInto(received, 100));
    std::string request = "hello";
    EXPECT_TRUE(caller.sendFrom(request));
    EXPECT_EQ(request, "");
    caller = LocalStream();
    EXPECT_TRUE(callee.receiveInto(received, 100));
    EXPECT_FALSE(callee.receiveInto(received, 100));
    EXPECT_EQ(received, "hello");

    listener.reset();
    EXPECT_FALSE(exists(file));
    EXPECT_THROW(std::ignore = connectLocal(file, 60s), std::system_error);
}

} // namespace
} // namespace stockade
