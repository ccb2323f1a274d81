#pragma once

#include <span>
#include <vector>

#include <tandem/replica/server/ledger.hpp>
#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// What one viewer may know of the latest snapshot. Each list ascends.
struct Selection {
  std::span<const RowPlace> rows;
  std::vector<RowPlace> destroyed;
  /// A bulk row's place has its table where the others have their section.
  std::vector<RowPlace> bulk;
  Vec focus;  ///< Where the viewer is.
};

/// Applies interest, audiences and the game's own filters, and picks the rows to be predicted.
class Selector {
 public:
  Selector(const ServerInfo& server, const Sections& sections, std::span<Ledger> ledgers);

  /// `previous` is what the viewer was last sent. The result is valid until the next call.
  const Selection& select(Simulation& simulation, World& world, PlayerId viewer,
                          std::span<const RowPlace> previous);

 private:
  struct Candidate {
    RowPlace place;
    double rank;
  };

  /// A table's stretch of `places_`, as the last viewer left it.
  struct Listed {
    SlotSet rows;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  /// Writes a table's drawn rows to `places_`, and gives where they end.
  std::size_t list_drawn(std::size_t table, std::size_t begin);
  void find_visible(std::size_t table, const Interest& interest, Simulation& simulation,
                    World& world, PlayerId viewer);
  Vec focus_of(PlayerId viewer, const Interest& interest) const;
  void take_destroyed(std::size_t table, PlayerId viewer, std::span<const RowPlace> previous);
  void propose_exact(std::size_t table);
  double rank_of(RowPlace place, PlayerId viewer, std::span<const RowPlace> previous) const;
  void take_exact(PlayerId viewer, std::span<const RowPlace> previous);

  const ServerInfo* server_;
  const Sections* sections_;
  std::span<Ledger> ledgers_;
  std::vector<SlotSet> visible_;
  std::vector<Listed> listed_;
  std::span<const Ledger::Owned> own_;  ///< The viewer's rows of the table in hand.
  std::vector<Candidate> candidates_;
  std::vector<RowPlace> exact_, places_;
  Selection selection_;
};

}  // namespace tandem::detail
