#include "tests/loopback/script.hpp"

namespace stockade {

Duration playStep(OctetReader& script, HandmadeEnd& end, Endpoint other) {
    constexpr unsigned kinds = static_cast<unsigned>(ScriptStep::Wait) + 1;
    const auto step = static_cast<ScriptStep>(script.number<std::uint8_t>() % kinds);
    const auto number = script.number<std::uint8_t>();
    const std::size_t length = script.number<std::uint16_t>();
    const ByteView bytes = script.bytes(std::min({length, script.rest().size(), maxMessageBytes}));
    const auto channel = static_cast<Channel>(number % channelCount);
    const bool sealing = end.link && end.link->sealing();
    const ENetPeer& peer = end.peer();
    const auto header = static_cast<std::uint16_t>(peer.outgoingPeerID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME |
                                                   peer.outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    switch (step) {
    case ScriptStep::Datagram: end.host.sendRaw({other}, bytes); break;
    case ScriptStep::EnetCommands:
        end.host.sendRaw({other}, OctetWriter().number(header).number(std::uint16_t{number}).bytes(bytes).take());
        break;
    case ScriptStep::Unsealed: end.sendUnsealed(channel, bytes); break;
    case ScriptStep::Message:
        if (sealing && (channel != Channel::Unreliable || bytes.size() <= end.link->payloadBudget())) {
            end.link->sendMessage(channel, bytes);
        }
        break;
    case ScriptStep::Frame:
        if (sealing) end.link->sendFrame(FrameType{number}, bytes);
        break;
    case ScriptStep::Wait: return number * std::chrono::milliseconds(100);
    }
    end.host.flush();
    return {};
}

} // namespace stockade
