#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "membership.hpp"

namespace tandem::detail {

/// Keeps the codes of this server's rooms in the directory, so that no two rooms have one.
class RoomBook {
 public:
  /// Beyond this many questions at once, callers are told to ask again.
  static constexpr std::size_t most_lookups = 64;
  /// Codes that one transaction claims or gives up.
  static constexpr std::size_t batch = 100;

  RoomBook(Context& context, Membership& membership)
      : context_(&context), membership_(&membership) {}

  /// These three are as in Station.
  void find(std::size_t game, const std::string& key, bool claim,
            std::function<void(const Location&)> done);
  void add(std::size_t game, const std::string& key);
  void remove(std::size_t game, const std::string& key);

  /// Writes what has changed, or failed to be written.
  void sync();

 private:
  struct Changes;
  struct OwnRoom {
    std::size_t game;
    std::string key;
  };

  std::string name_of(std::size_t game, const std::string& key) const;
  void finish(const Changes& changes, const Database::Outcome& outcome);

  Context* context_;
  Membership* membership_;
  std::map<std::string, OwnRoom> rooms_;
  std::set<std::string> stale_;  ///< The directory may be wrong about these.
  std::multiset<std::string> sought_;
  std::string claimed_as_;
  bool syncing_ = false;
};

}  // namespace tandem::detail
