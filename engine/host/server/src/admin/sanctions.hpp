#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/cluster/detail/database.hpp>
#include <tandem/schema/json.hpp>

#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// A ban or a mute. It holds for whoever has its origin or its identity.
struct Sanction {
  std::string id;
  bool bans = false;
  std::string origin;      ///< May be empty,
  std::string identity;    ///< as may this.
  std::string name;        ///< What the player was called, for the operator.
  std::int64_t until = 0;  ///< In seconds since 1970. 0: for good.

  bool lapsed() const;
  Json json() const;
};

/// The operators' bans and mutes, as one JSON document: in a file, or in the database that a
/// network of servers shares.
class Sanctions {
 public:
  static constexpr std::size_t most = 1000;
  static constexpr int version = 1;

  /// Without a database it uses the file, and throws if that is there and cannot be read.
  Sanctions(EventLoop& loop, std::filesystem::path file, detail::Database* shared,
            std::function<void()> on_change);

  const std::vector<Sanction>& all() const { return list_; }
  /// The one that lasts longest; or null.
  const Sanction* find(bool bans, std::string_view origin, std::string_view identity) const;

  /// These throw with the reason, and then change nothing.
  void add(const Sanction& sanction);
  void lift(const std::string& id);

 private:
  using List = std::vector<Sanction>;
  using Change = std::function<void(List&)>;

  void make(const Change& change);
  /// Writes the changes that wait, and reads those of other servers.
  void exchange();

  std::filesystem::path file_;
  detail::Database* shared_;
  std::function<void()> on_change_;
  List list_;
  std::deque<Change> unwritten_;
  std::string problem_;  ///< As last logged.
  bool exchanging_ = false;
  Alarm next_exchange_;
};

}  // namespace tandem::detail::host
