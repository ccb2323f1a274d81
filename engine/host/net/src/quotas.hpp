#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <tandem/core/allowance.hpp>

#include "io/address.hpp"

namespace tandem::detail::host {

/// What a caller can be refused for. See docs/limits.md.
enum class Limit : std::uint8_t {
  sockets,
  connections,
  connections_per_address,
  rooms,
  rooms_per_address,
  watchers,
  requests,
  request_bytes,
  packets,
  packet_bytes,
  guesses,
  new_players,
  banned,
};

inline constexpr std::array<std::string_view, 13> limit_names{
    "sockets",      "connections",       "connections_per_address",
    "rooms",        "rooms_per_address", "watchers",
    "requests",     "request_bytes",     "packets",
    "packet_bytes", "guesses",           "new_players",
    "banned"};

/// What stands for one household: an IPv4 address, or the /64 of an IPv6 one, in which its holder
/// can pick any.
std::string origin_of(const Address& address);

/// Keeps each origin within its share of the server, and counts all refusals. Loopback has no
/// limit.
class Quotas {
 public:
  struct Options {
    int connections = 0;
    int rooms = 0;
    Rate requests;
    Rate guesses;
    Rate new_players;
  };

  /// Counts towards its origin's connections or rooms for as long as it lives.
  using Pass = std::shared_ptr<void>;

  /// Origins beyond these share one account until some have been quiet for long enough.
  static constexpr std::size_t most_origins = 100'000;
  /// Connections past the limit are kept just long enough to be told why, and these are not.
  static constexpr int most_told = 32;

  explicit Quotas(const Options& options) : options_(options) {}

  // Whatever says no has counted the refusal.
  /// Null if it should be dropped without a word. Otherwise ask `allows_connections`.
  Pass open_connection(std::string_view origin, Time now);
  bool allows_connections(std::string_view origin, Time now);
  /// Null if they have too many.
  Pass open_room(std::string_view origin, Time now);
  bool take_request(std::string_view origin, Time now);
  bool take_new_player(std::string_view origin, Time now);
  void give_back_new_player(std::string_view origin, Time now);

  /// Ask before checking any secret, or the answer would still tell a guesser when they are right.
  /// What they have lately got right they may always show again.
  bool may_guess(std::string_view origin, std::string_view secret, Time now);
  void note_right(std::string_view origin, std::string_view secret, Time now);
  void note_wrong(std::string_view origin, Time now);

  void count(Limit limit) { ++refusals_[static_cast<std::size_t>(limit)]; }
  const std::array<std::uint64_t, limit_names.size()>& refusals() const { return refusals_; }
  std::size_t origins() const { return accounts_.size(); }

 private:
  struct Account {
    // Each Pass is a copy of one of these.
    Pass connections = std::make_shared<char>();
    Pass rooms = std::make_shared<char>();
    Allowance requests;
    Allowance guesses;
    Allowance new_players;
    std::array<std::size_t, 8> right_guesses{};  ///< Hashes, the latest first.
  };

  /// Null for loopback.
  Account* account_of(std::string_view origin, Time now);
  void forget_idle_accounts(Time now);
  bool allow(bool allowed, Limit limit);

  Options options_;
  std::map<std::string, Account, std::less<>> accounts_;
  std::string swept_;  ///< The last account that was looked at for being idle.
  Pass free_pass_ = std::make_shared<char>();
  std::array<std::uint64_t, limit_names.size()> refusals_{};
};

}  // namespace tandem::detail::host
