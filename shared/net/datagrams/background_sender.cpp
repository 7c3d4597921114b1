#include "shared/net/datagrams/background_sender.hpp"

#include "shared/os/process/scheduling.hpp"

#include <tuple>
#include <utility>

namespace stockade {

BackgroundSender::BackgroundSender(const UdpSocket& socket) : socket_(socket), thread_([this] { sendBatches(); }) {}

BackgroundSender::~BackgroundSender() {
    const std::scoped_lock lock(mutex_);
    ending_ = true;
    changed_.notify_one();
}

void BackgroundSender::add(Endpoint to, ByteView datagram, IpAddress source) {
    open_.envelopes.push_back({to, source, datagram.size()});
    open_.bytes.insert(open_.bytes.end(), datagram.begin(), datagram.end());
}

void BackgroundSender::endBatch() {
    if (open_.envelopes.empty()) return;
    {
        const std::scoped_lock lock(mutex_);
        if (waiting_.size() < maxWaitingBatches) waiting_.push_back(open_);
    }
    changed_.notify_one();
    open_.envelopes.clear();
    open_.bytes.clear();
}

void BackgroundSender::sendBatches() {
    scheduleAsBatchThread();
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return ending_ || !waiting_.empty(); });
        if (waiting_.empty()) return;
        const DatagramBatch batch = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();

        ByteView rest = batch.bytes;
        for (const auto& [to, source, size] : batch.envelopes) {
            std::ignore = socket_.send(to, rest.first(size), source);
            rest = rest.subspan(size);
        }
    }
}

} // namespace stockade
