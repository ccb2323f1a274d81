#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <tandem/store/detail/record.hpp>
#include <tandem/store/detail/transfer.hpp>

namespace tandem::detail::stored {

/// Keeps a StoreTally within its limit, and reports it.
class Tally {
 public:
  static constexpr std::size_t max_problems = 100;

  explicit Tally(const Progress& progress) : progress_(&progress) {}

  void count(const ServerInfo& server, const RecordKey& key) {
    if (key.kind == Saved::with_chunk) ++tally_.chunks;
    if (key.kind == Saved::with_player) {
      // Each world has bots of its own.
      if (server.has_portals() && !key.player.starts_with("bot:"))
        return count_traveller(key.player);
      ++tally_.players;
    }
    report();
  }
  /// One who is known to several worlds is one player.
  void count_traveller(const std::string& key) {
    travellers_.push_back(std::hash<std::string>{}(key));
    ++tally_.players;
    report();
  }
  void report() const {
    if (*progress_) (*progress_)(tally_);
  }

  void add_problem(std::string problem) {
    if (tally_.problems.size() == max_problems) return add_unlisted(1);
    tally_.problems.push_back(std::move(problem));
  }
  void add_unlisted(std::uint64_t problems) { unlisted_ += problems; }

  StoreTally finish() {
    std::ranges::sort(travellers_);
    tally_.players -= std::ranges::unique(travellers_).size();
    if (unlisted_ > 0) tally_.problems.push_back("and " + std::to_string(unlisted_) + " more");
    return std::move(tally_);
  }

 private:
  const Progress* progress_;
  StoreTally tally_;
  std::uint64_t unlisted_ = 0;
  std::vector<std::size_t> travellers_;
};

}  // namespace tandem::detail::stored
