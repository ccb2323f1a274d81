#include "draws.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// Small values are as likely as large ones, by their order of magnitude.
int draw_size(Random& random, int least, int most) {
  const double span = static_cast<double>(most) - least + 1;
  return static_cast<int>(least +
                          static_cast<std::int64_t>(maths::pow(span + 1, random.real()) - 1));
}

/// A range may reach what no storm has the time for, so a number stays near its default.
void draw_game_options(Random& random, const Layout& layout, std::vector<std::byte>& options) {
  if (options.size() != layout.size) options = layout.initial;
  const auto draw = [&](std::size_t i) {
    const Leaf& leaf = layout.leaves[i];
    const bool is_default = leaf.load(options.data()) == leaf.load(layout.initial.data());
    if (leaf.element_leaves > 0 || !is_default || random.chance(0.5)) return 0;
    const std::int64_t near =
        std::max<std::int64_t>(2 * std::abs(std::int64_t{leaf.initial}), 1000);
    const auto least = static_cast<int>(std::max<std::int64_t>(leaf.min, -near));
    const auto most = static_cast<int>(std::clamp<std::int64_t>(near, least, leaf.max));
    leaf.store(options.data(), leaf.bits <= 4 ? random.integer(leaf.min, leaf.max)
                                              : draw_size(random, least, most));
    return 0;
  };
  walk(layout.leaves, 0, layout.leaves.size(), draw, [](std::size_t) {});
}

}  // namespace

Duration draw_time(Random& random, Duration longest) {
  return from_seconds(random.real(0, to_seconds(longest)));
}

Weather draw_weather(Random& random) {
  const double harshness = random.chance(0.3) ? 1 : 0.25;
  return {.rtt = from_seconds(random.real(0, 0.8 * harshness)),
          .jitter = from_seconds(random.real(0, 0.1 * harshness)),
          .loss_percent = random.real(0, 40 * harshness),
          .duplicate_percent = random.real(0, 20 * harshness),
          .reorder_percent = random.real(0, 20 * harshness),
          .bytes_per_second = random.chance(0.1) ? draw_size(random, 1000, 100'000) : 0};
}

RoomOptions draw_room(Random& random, const RigGame& game) {
  const ServerInfo& server = *game.server;
  const Settings& settings = server.game->settings;
  const RoomOptions usual;
  RoomOptions room = game.room;
  draw_game_options(random, *server.options, room.game);
  if ((room.seats < 0 || room.seats == server.seats.count) && random.chance(0.2))
    room.seats = random.integer(1, 5);
  if (room.bots < 0 || room.bots == server.seats.bots)
    room.bots = random.integer(0, server.seats.bots);
  if (const int rate = draw_size(random, 5, 60);
      room.snapshot_rate == 0 && settings.allows_snapshot_rate(rate)) {
    room.snapshot_rate = rate;
  }
  if (room.bytes_per_second == usual.bytes_per_second && random.chance(0.3)) {
    room.bytes_per_second = draw_size(random, 1000, 20'000);
  }
  if (room.hold == usual.hold) room.hold = draw_time(random, 6s);
  if (room.timeout == usual.timeout) room.timeout = 6s + draw_time(random, 10s);
  if (random.chance(0.3)) {
    room.first = {.tick = (Tick{1} << random.integer(16, 32)) - random.integer(0, 1000),
                  .sequence = static_cast<std::uint16_t>(-random.integer(1, 300))};
  }
  room.checksum_interval = {};
  return room;
}

std::vector<std::byte> draw_value(Random& random, const Layout& layout) {
  std::vector<std::byte> value = layout.initial;
  std::int32_t letters = 0;
  const auto draw = [&](std::size_t i) {
    const Leaf& leaf = layout.leaves[i];
    const std::int32_t drawn =
        letters > 0 ? random.integer('a', 'z') : random.integer(leaf.min, leaf.max);
    letters = leaf.kind == Kind::text ? drawn : std::max(letters - 1, 0);
    leaf.store(value.data(), drawn);
    return drawn;
  };
  walk(layout.leaves, 0, layout.leaves.size(), draw, [](std::size_t) {});
  return value;
}

void Faults::offer(std::string name, double weight, std::function<void()> strike) {
  if (!faults_.empty() && random_->chance(0.35)) return;
  faults_.push_back({std::move(name), weight, std::move(strike)});
  total_weight_ += weight;
}

void Faults::strike_one() {
  double lot = random_->real(0, total_weight_);
  for (const Fault& fault : faults_) {
    lot -= fault.weight;
    if (lot >= 0) continue;
    ++result_->counts[fault.name];
    return fault.strike();
  }
}

void Faults::undo_until(Time now) {
  while (!undos_.empty() && undos_.begin()->first <= now) undos_.extract(undos_.begin()).mapped()();
}

}  // namespace tandem::detail
