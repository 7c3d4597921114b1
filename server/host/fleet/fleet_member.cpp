#include "server/host/fleet/fleet_member.hpp"

#include <climits>
#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::seconds retryPause{1};

} // namespace

FleetMember::FleetMember(const HostEnvironment& env, AccessControl& access, Storage& storage, Store& store)
    : env_(env), link_(*env.ledger), access_(access), storage_(storage) {
    store.useOutbox();
    // Nobody may get in before the lists are in force, so what the last run left undelivered is laid over them.
    LedgerLink::News news = link_.takeNews();
    for (const Letter& letter : store.outbox(0, INT_MAX)) {
        if (const auto* change = std::get_if<AccessChange>(&letter.contents)) news.changes.push_back(*change);
    }
    access_.adopt(std::move(news.lists), news.changes);
}

void FleetMember::update() {
    link_.update(env_.now());
    if (settled()) {
        LedgerLink::News news = link_.takeNews();
        access_.adopt(std::move(news.lists), news.changes);
    } else if (!attempting_ && env_.now() >= attemptDue_) {
        readOutbox();
    }
    if (!settled() && healthy()) return;
    for (auto& [question, then] : std::exchange(questions_, {})) link_.request(question, std::move(then));
}

void FleetMember::ask(ledger::Question question, LedgerLink::Then then) {
    questions_.emplace_back(std::move(question), std::move(then));
}

void FleetMember::readOutbox() {
    attempting_ = true;
    const auto letters = std::make_shared<std::vector<Letter>>();
    // Not through Storage::post, whose count would then never stand still.
    storage_.StorageThread::post(
        [letters, after = delivered_](Store& store) { *letters = store.outbox(after, ledger::maxBatch); },
        [this, letters, posted = storage_.posted()](const Storage::Failure& failure) {
            if (!letters->empty()) return deliver(std::move(*letters));
            if (!failure) emptyAfter_ = posted;
            endAttempt(failure);
        });
}

void FleetMember::deliver(std::vector<Letter> letters) {
    const std::int64_t last = letters.back().number;
    link_.request(ledger::Delivery{std::move(letters)}, [this, last](const ledger::Response& response) {
        if (!response.failure) {
            delivered_ = last;
            storage_.post("the outbox", [last](Store& store) { store.dropLetters(last); });
        }
        endAttempt(response.failure);
    });
}

void FleetMember::endAttempt(const Storage::Failure& failure) {
    attempting_ = false;
    if (failure) attemptDue_ = env_.now() + retryPause;
    // The link logs its own troubles.
    if (failure && failure != failure_ && link_.ready()) env_.log.error("not delivered", {{"cause", *failure}});
    failure_ = failure;
}

std::unique_ptr<FleetMember> fleetMemberFor(const HostEnvironment& env, AccessControl& access, Storage& storage,
                                            Store& store) {
    return env.ledger == nullptr ? nullptr : std::make_unique<FleetMember>(env, access, storage, store);
}

} // namespace stockade
