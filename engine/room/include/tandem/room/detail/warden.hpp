#pragma once

#include <string>
#include <string_view>

namespace tandem::detail {

/// The host's say in who plays in a room. An `origin` is a `Peer::origin`, and an `identity` an
/// `Identity::key`, or empty where the room knows none.
class Warden {
 public:
  struct Standing {
    std::string ban;  ///< If not empty, they are turned away with this sentence.
    bool muted = false;
  };

  Warden() = default;
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;
  virtual ~Warden() = default;

  virtual Standing standing_of(std::string_view origin, std::string_view identity) const = 0;

  /// Before the store is asked about someone who may be new, or guessing. False if there have been
  /// too many from there.
  virtual bool allow_stranger(std::string_view origin) = 0;
  /// The store knew them.
  virtual void recognise(std::string_view origin) = 0;
};

}  // namespace tandem::detail
