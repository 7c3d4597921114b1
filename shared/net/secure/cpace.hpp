// CPace, a password-authenticated key exchange: draft-irtf-cfrg-cpace, with ristretto255 and SHA-512.
//
// It is Diffie-Hellman on a generator that is a hash of the password. Two ends with the same password reach the same
// key. What each sends is a random point whatever the password is, so an exchange tests one guess, and no record of it
// can test another.
#pragma once

#include "shared/net/bytes.hpp"

#include <array>
#include <optional>

namespace stockade {

using CpaceScalar = std::array<std::uint8_t, 32>;
using CpaceShare = std::array<std::uint8_t, 32>;
using CpaceTag = std::array<std::uint8_t, 32>;

/// Both ends must give the same inputs. The comment on each is its name in the draft.
struct CpaceInputs {
    ByteView password;      ///< PRS
    ByteView channel;       ///< CI
    ByteView session;       ///< sid
    ByteView initiatorData; ///< ADa
    ByteView responderData; ///< ADb
};

/// The key, and the tags by which each end confirms to the other that it has the same.
struct CpaceResult {
    std::array<std::uint8_t, 64> key{}; ///< ISK
    CpaceTag initiatorTag{};
    CpaceTag responderTag{};
};

/// One end of one exchange.
class Cpace {
public:
    enum class Role { Initiator, Responder };

    /// The scalar must be secret, random, and never used again.
    Cpace(Role role, const CpaceInputs& inputs, const CpaceScalar& scalar);
    Cpace(const Cpace&) = default;
    Cpace& operator=(const Cpace&) = default;
    ~Cpace();

    /// What to send to the other end.
    [[nodiscard]] const CpaceShare& share() const { return share_; }
    /// Empty if the other end's share is not a point of the group, or is the neutral one.
    [[nodiscard]] std::optional<CpaceResult> finish(const CpaceShare& other) const;

private:
    Role role_;
    CpaceScalar scalar_;
    CpaceShare share_{};
    Bytes session_;
    Bytes initiatorData_;
    Bytes responderData_;
};

} // namespace stockade
