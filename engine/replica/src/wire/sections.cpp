#include <tandem/replica/wire/sections.hpp>

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

Section::Section(const TableInfo& table_info, std::size_t table_index, bool is_exact,
                 std::size_t number)
    : info(&table_info),
      index(number),
      table(table_index),
      exact(is_exact),
      leaves(table_info.layout->leaves) {
  std::size_t array_end = 0;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    Leaf& leaf = leaves[i];
    if (exact) leaf.draw_step = 1;
    coarse |= leaf.draw_step != 1;
    leaf.min = to_draw_grid(leaf, leaf.min);
    // An array's capacity also says where the leaves after it are.
    if (leaf.element_leaves == 0) leaf.max = to_draw_grid(leaf, leaf.max);
    leaf.initial = to_draw_grid(leaf, leaf.initial);
    leaf.bits = static_cast<std::uint8_t>(bits_for(static_cast<std::uint64_t>(leaf.span() - 1)));

    // An array's elements come and go, so they have no rate of change.
    if (leaf.element_leaves > 0) {
      const std::size_t elements =
          std::size_t{leaf.element_leaves} * static_cast<std::size_t>(leaf.max);
      array_end = std::max(array_end, i + 1 + elements);
    }
    if (i >= array_end && leaf.draw_step != 0 && tunable.size() < max_tunable_leaves) {
      tunable.push_back(static_cast<std::uint32_t>(i));
    }
  }
  leaves.push_back({.max = 0xffff, .bits = 16, .kind = Kind::player});
  leaves.push_back({.max = RowHead::last_warp, .bits = 4, .kind = Kind::counter});
}

void Section::to_row(const std::int32_t* values, void* row) const {
  for (const Leaf& leaf : info->layout->leaves) {
    leaf.store(row, coarse ? from_draw_grid(leaf, *values) : *values);
    ++values;
  }
}

Sections::Sections(const GameInfo& game_info)
    : game(&game_info),
      exact_of_table(game_info.tables.size(), none),
      drawn_of_table(game_info.tables.size(), none),
      oldest_baseline(std::max(game_info.settings.snapshot_rate * 3 / 2, 4)) {
  const auto add = [this](std::size_t table, bool exact) {
    has_bulk |= game->tables[table].bulk;
    if (game->tables[table].bulk) return;
    (exact ? exact_of_table : drawn_of_table)[table] = all.size();
    all.emplace_back(game->tables[table], table, exact, all.size());
  };
  // Predicting other players' rows takes their input.
  if (game->predicts(Predict::visible)) add(input_table, true);
  for (std::size_t t = first_game_table; t < game->tables.size(); ++t) add(t, true);
  first_drawn = place_of(all.size());
  for (std::size_t t = first_game_table; t < game->tables.size(); ++t) add(t, false);
  end = place_of(all.size());
}

}  // namespace tandem::detail
