#include "shared/os/sockets/local_socket.hpp"
#include "shared/os/sockets/tcp_listener.hpp"
#include "shared/os/sockets/udp_socket.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <array>
#include <fstream>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(IpAddress, IsFourDottedNumbersAndNothingElse) {
    EXPECT_EQ(parseIpAddress("127.0.0.1"), IpAddress::Loopback);
    EXPECT_EQ(toString(Endpoint{parseIpAddress("192.0.2.255").value(), 80}), "192.0.2.255:80");
    for (const char* wrong : {"", "127.1", "256.0.0.1", "1.2.3.4.5", "1.2.3.4 ", "010.0.0.1", "::1", "localhost"}) {
        EXPECT_EQ(parseIpAddress(wrong), std::nullopt) << wrong;
    }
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
    const std::filesystem::path file = folder / std::string(200, 'a') / "socket";
    create_directory(file.parent_path());
    std::optional<LocalListener> listener(file);
    EXPECT_EQ(status(file).permissions(), std::filesystem::perms{0600});
    EXPECT_FALSE(listener->accept());

    const LocalStream caller = connectLocal(file, 60s);
    const LocalStream callee = listener->accept().value();
    std::string received;
    EXPECT_TRUE(callee.receiveInto(received, 100));
    std::string request = "hello";
    EXPECT_TRUE(caller.sendFrom(request));
    EXPECT_EQ(request, "");
    caller.stopSending();
    EXPECT_TRUE(callee.receiveInto(received, 100));
    EXPECT_FALSE(callee.receiveInto(received, 100));
    EXPECT_EQ(received, "hello");

    listener.reset();
    EXPECT_FALSE(exists(file));
    EXPECT_THROW(std::ignore = connectLocal(file, 60s), std::system_error);
}

} // namespace
} // namespace stockade
