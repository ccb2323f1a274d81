#include "secret_check.hpp"

#include <algorithm>

#include <tandem/replay/detail/view.hpp>

#include "failure.hpp"

namespace tandem::detail {

void SecretCheck::note(const World& world, const Settings& settings) {
  constexpr std::size_t kept = 4;
  const int interval = settings.ticks_per_snapshot() * std::max(settings.snapshot_rate / 4, 1);
  if (world.tick % interval != 0) return;
  if (worlds_.size() == kept) worlds_.pop_front();
  worlds_.push_back(world);
}

bool SecretCheck::check(Client& client, Tick& checked) {
  const Tick tick = client.stats().newest_snapshot;
  const auto truth = std::ranges::find(worlds_, tick, &World::tick);
  if (tick == checked || truth == worlds_.end()) return false;
  if (!client.decoded_view(view_) || view_.tick != tick) return false;
  checked = tick;

  const PlayerId viewer = client.stats().player;
  const Knowledge knowledge(*server_, simulation_, *truth, viewer);
  for (std::size_t t = first_game_table; t < view_.tables.size(); ++t) {
    const TableData& real = truth->tables[t];
    const TableData& seen = view_.tables[t];
    // The news that a bulk row is out of sight may still be on its way.
    for (std::size_t i = 0; i < seen.size() && !real.info().bulk; ++i) {
      const std::size_t index = real.find(seen.head(i).id);
      if (index == TableData::absent || knowledge.covers(t, real.head(index), real.row(index)))
        continue;
      throw StormFailure{"secrets", "at tick " + std::to_string(tick) + ", player " +
                                        std::to_string(viewer.number) + " knew of " +
                                        std::string{real.layout().name} + " " +
                                        std::to_string(seen.head(i).id.bits)};
    }
  }
  return true;
}

}  // namespace tandem::detail
