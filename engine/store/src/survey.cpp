// Finds the record that each saved row belongs in, and which records have changed.
#include <tandem/store/detail/keeper.hpp>

#include <algorithm>
#include <cstring>

#include <tandem/sim/chunks.hpp>

namespace tandem::detail {
namespace {

Id saved_id(Id id, PlayerId player) {
  return player && id == Id::of(player) ? Id::of(PlayerId{}) : id;
}

PlayerId player_of_row(const RowHead& head) {
  const bool keyed = head.id == Id::of(head.id.player());
  return !head.owner && keyed ? head.id.player() : head.owner;
}

/// A row without a position is where the first saved row with its id is.
std::optional<Vec> place_of(const World& world, std::size_t table, std::size_t index) {
  const TableData& own = world.tables[table];
  const Id id = own.head(index).id;
  if (own.info().placed()) return own.info().place(id, own.row(index));
  for (const TableData& other : world.tables) {
    if (other.info().saved != Saved::with_chunk || !other.info().placed()) continue;
    const std::size_t found = other.find(id);
    if (found != TableData::absent) return other.info().place(id, other.row(found));
  }
  return {};
}

bool is_same(const SavedRow& saved, const TableData& table, std::size_t index, PlayerId player) {
  const RowHead& head = table.head(index);
  const void* row = table.row(index);
  return saved.id == saved_id(head.id, player) && saved.audience == head.audience &&
         (saved.value->data() == row ||
          std::memcmp(saved.value->data(), row, table.layout().size) == 0);
}

}  // namespace

Keeper::Holding& Keeper::holding_of(const World& world, std::size_t table, std::size_t index) {
  // A row whose chunk or player is not in the world goes in the world's own record meanwhile.
  const TableData& rows = world.tables[table];
  if (rows.info().saved == Saved::with_player) {
    const auto owner = seated_.find(player_of_row(rows.head(index)).number);
    const bool present = owner != seated_.end() && owner->second->state == Holding::State::in_world;
    return present ? *owner->second : rest_;
  }
  if (rows.info().saved != Saved::with_chunk || chunk_side_ == 0) return rest_;
  const std::optional<Vec> place = place_of(world, table, index);
  if (!place) return rest_;
  const Cell cell = cell_at(*place, chunk_side_);
  const auto chunk = chunks_.find(Id::of(cell).bits);
  if (chunk != chunks_.end() && chunk->second.state == Holding::State::in_world)
    return chunk->second;
  want_chunk(cell, world.tick);
  return rest_;
}

void Keeper::survey(const World& world) {
  surveyed_ = world.tick;
  // Rows that were put away at this tick are still in the tables, and already in their records.
  std::ranges::sort(withdrawn_);
  placed_.clear();
  for (std::size_t t = first_game_table; t < world.tables.size(); ++t) {
    const TableData& table = world.tables[t];
    if (table.info().saved == Saved::no) continue;
    for (std::size_t i = 0; i < table.size(); ++i) {
      const Arrivals::Withdrawn row{table.head(i).id, t};
      if (!std::ranges::binary_search(withdrawn_, row))
        placed_.push_back({t, i, &holding_of(world, t, i)});
    }
  }

  surveyed_holdings_.clear();
  const auto include = [this](auto& holdings) {
    for (auto& [name, holding] : holdings) {
      if (holding.state == Holding::State::in_world) surveyed_holdings_.push_back(&holding);
    }
  };
  include(chunks_);
  include(players_);
  surveyed_holdings_.push_back(&rest_);
  take_changed(world, surveyed_holdings_);
}

void Keeper::survey_leaver(const World& world, Holding& leaver) {
  placed_.clear();
  for (std::size_t t = first_game_table; t < world.tables.size(); ++t) {
    const TableData& table = world.tables[t];
    if (table.info().saved != Saved::with_player) continue;
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (player_of_row(table.head(i)) == leaver.player) placed_.push_back({t, i, &leaver});
    }
  }
  take_changed(world, std::array{&leaver});
}

void Keeper::take_changed(const World& world, std::span<Holding* const> holdings) {
  for (Holding* holding : holdings) {
    holding->matched = 0;
    holding->changed = !holding->last;
  }
  for (const auto& [table, index, holding] : placed_) {
    if (holding->changed) continue;
    const std::vector<SavedRow>& last = holding->last->rows;
    const std::size_t at = holding->matched++;
    holding->changed = at == last.size() || last[at].table != table ||
                       !is_same(last[at], world.tables[table], index, holding->player);
  }

  for (Holding* holding : holdings) {
    // The world's record comes last. It holds the tick and the next id, so it is in every save.
    const bool is_rest = holding == &rest_;
    const bool same = !holding->changed && holding->matched == holding->last->rows.size();
    if (same && (!is_rest || (unsaved_.empty() && !owes_save_))) continue;
    holding->taken = std::make_shared<Record>(
        Record{.key = holding->key, .tick = world.tick, .next_id = is_rest ? world.next_id : 0});
    unsaved_[holding->key] = holding->last = holding->taken;
  }
  for (const auto& [table, index, holding] : placed_) {
    if (!holding->taken) continue;
    const RowHead& head = world.tables[table].head(index);
    holding->taken->rows.push_back({table, saved_id(head.id, holding->player), head.audience,
                                    world.tables[table].share(index)});
  }
  for (Holding* holding : holdings) holding->taken.reset();
}

}  // namespace tandem::detail
