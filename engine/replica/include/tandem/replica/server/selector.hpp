#pragma once

#include <span>
#include <vector>

#include <tandem/replica/server/ledger.hpp>
#include <tandem/replica/server/row_grid.hpp>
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
  /// Before the first viewer of each snapshot. It may have served another room until now.
  void begin(const ServerInfo& server, const Sections& sections, std::span<const Ledger> ledgers);

  /// `previous` is what the viewer was last sent. The result is valid until the next call.
  const Selection& select(Simulation& simulation, World& world, PlayerId viewer,
                          std::span<const RowPlace> previous);

 private:
  struct Candidate {
    RowPlace place;
    double rank;
  };

  struct Table {
    std::size_t index = 0;
    bool has_ranged_rows = false;
    SlotSet visible;
    RowGrid grid;  ///< Empty until a viewer needs it.
  };

  void find_in_range(Table& table, const Interest& interest) const;
  void find_visible(Table& table, const Interest& interest, Simulation& simulation, World& world,
                    PlayerId viewer);
  Vec focus_of(PlayerId viewer, const Interest& interest) const;
  void take_destroyed(Table& table, PlayerId viewer, std::span<const RowPlace> previous);
  void propose_exact(const Table& table);
  double rank_of(RowPlace place, PlayerId viewer, std::span<const RowPlace> previous) const;
  void take_exact(PlayerId viewer, std::span<const RowPlace> previous);

  const ServerInfo* server_ = nullptr;
  const Sections* sections_ = nullptr;
  std::span<const Ledger> ledgers_;
  std::vector<Table> tables_;           ///< As the ledgers, and maybe more.
  std::vector<Table*> filled_;          ///< Those of the game's that have rows.
  std::span<const Ledger::Owned> own_;  ///< The viewer's rows of the table in hand.
  std::vector<Candidate> candidates_;
  std::vector<RowPlace> exact_, places_;
  Selection selection_;
};

}  // namespace tandem::detail
