#pragma once

#include <span>
#include <vector>

#include <tandem/replica/server/baselines.hpp>
#include <tandem/replica/server/code_cache.hpp>

namespace tandem::detail {

/// Chooses the rows that fit one viewer's budget. A row that has to wait keeps its priority and
/// gains more, so each gets its turn. Exact rows and removals never wait.
class Budget {
 public:
  struct Situation {
    std::span<CodeCache> codes;
    std::span<const RowPlace> rows;
    std::span<const RowPlace> last_sent;
    Vec focus;
    std::size_t bits;
    int snapshot_rate;
  };

  /// Gives each row an item of its own, and makes those that do not fit `held` or `withheld`.
  void apply(std::vector<Item>& items, const Situation& situation);

  std::size_t backlog() const { return waiting_.size(); }

  /// Whether the client may hold rows that are in view but withheld. It must then not take a row's
  /// absence for its leaving.
  bool rebuilding() const { return rebuilding_snapshots_ > 0; }

 private:
  struct Waiting {
    RowPlace place;
    float priority;
  };
  struct Candidate {
    std::size_t item;
    float priority;
    std::uint32_t bits;
    bool already_sent;
  };

  /// Gives the bits of what cannot wait.
  std::size_t find_candidates(std::vector<Item>& items, const Situation& situation);

  std::vector<Waiting> waiting_;  ///< By place.
  std::vector<Candidate> candidates_;
  int rebuilding_snapshots_ = 0;
};

}  // namespace tandem::detail
