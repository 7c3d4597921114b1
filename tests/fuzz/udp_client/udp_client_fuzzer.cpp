// A real client on loopback. The first byte says how far its server lets it join properly, and the rest is that
// server's script.
#include "tests/loopback/script.hpp"

#include <cstdlib>

namespace stockade {
namespace {

class FaultyServer {
public:
    explicit FaultyServer(unsigned stages) {
        turnUntil([this] { return end_.query.has_value(); });
        if (stages == 0) return;
        const auto [asker, token] = *end_.query;
        end_.host.sendRaw(
            {asker},
            encodeAnswer({.token = token, .status = {.protocol = protocolVersion, .key = identity_.publicKey()}}));
        turnUntil([this] { return !end_.payloads.empty(); });
        if (stages == 1) return;
        const Challenge challenge = answerOffer(end_.payloads[0], EphemeralKey(), identity_, {}).value();
        end_.link->sendInTheClear(challenge.message);
        end_.link->startSealing(challenge.agreement.keys);
        turnUntil([this] { return end_.payloads.size() == 2; });
        if (stages == 2) return;
        end_.link->sendFrame(FrameType::Welcome, {});
        turnUntil([this] { return client_->progress() == LinkProgress::Connected; });
    }

    void play(OctetReader& script) {
        now_ += playStep(script, end_, end_.query->first);
        turn();
        client_->send(Channel::Unreliable, Bytes(client_->payloadBudget()));
        const std::string& text = client_->failure().text;
        const bool explained =
            !text.empty() && std::ranges::none_of(text, [](unsigned char byte) { return byte < ' '; });
        if (explained != (client_->progress() == LinkProgress::Closed)) std::abort();
    }

private:
    void turn() {
        for (const ReceivedMessage& message : client_->receive(now_)) {
            if (message.bytes.size() > maxMessageBytes + 1) std::abort();
        }
        end_.turn(now_);
    }

    void turnUntil(const std::function<bool()>& condition) {
        const auto attempt = [&] {
            turn();
            return condition();
        };
        if (!keepTrying(attempt)) std::abort();
    }

    Instant now_;
    Identity identity_ = Identity::generate();
    HandmadeEnd end_;
    std::unique_ptr<ClientTransport> client_ =
        udpDialer({{"127.0.0.1", end_.host.address().port}, identity_})({}, now_);
};

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    stockade::OctetReader script({data, size});
    stockade::FaultyServer server(script.number<std::uint8_t>() % 4);
    for (int steps = 0; steps < 64 && !script.rest().empty(); ++steps) server.play(script);
    return 0;
}
