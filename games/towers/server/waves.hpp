#pragma once

#include <algorithm>
#include <cstddef>

#include "enemies.hpp"
#include "orbs.hpp"

// Planning waves, and the system that spawns them.
namespace towers {

/// Each counts by their level, as a share of the highest. So a latecomer is no burden, and one who
/// has left counts on, as their towers do.
inline double team_size(const Host& w) {
  double sum = 0;
  double highest = 1;
  for (const auto [id, owner, progress] : w.all<Progress>()) {
    sum += progress.level;
    highest = maths::max(highest, progress.level);
  }
  return maths::max(sum / highest, 1);
}

/// One that is not in the forecast yet. A kind comes for certain in its first wave.
inline EnemyKind draw_kind(Host& w, int wave, const Forecast& forecast) {
  Array<EnemyKind, enemy_types.size()> kinds;
  for (std::size_t i = 0; i < enemy_types.size(); ++i) {
    const auto kind = EnemyKind(i);
    const int first = type_of(kind).first_wave;
    if (std::ranges::find(forecast.groups, kind, &Group::kind) != forecast.groups.end()) continue;
    if (first == wave) return kind;
    if (first > 0 && first < wave) kinds.push_back(kind);
  }
  return kinds[w.secret_random().index(kinds.size())];
}

inline Forecast plan_wave(Host& w, int wave, double players) {
  const Stage& stage = stages[static_cast<std::size_t>(run_of(w).stage.value())];
  Forecast forecast{.toughness = waves::toughness(wave, players) * stage.toughness};
  const bool has_boss = wave % waves::boss_every == 0;
  const double each = waves::size(wave, players) * (has_boss ? 0.6 : 1) / waves::kinds_in(wave);
  for (int i = 0; i < waves::kinds_in(wave); ++i) {
    const EnemyKind kind = draw_kind(w, wave, forecast);
    forecast.groups.push_back({kind, maths::max(each / type_of(kind).worth, 1)});
  }
  if (has_boss) {
    const auto turn = static_cast<std::size_t>((wave / waves::boss_every) - 1);
    forecast.groups.push_back({waves::bosses[turn % waves::bosses.size()], maths::sqrt(players)});
  }
  return forecast;
}

inline bool waves_remain(const Run& run) { return run.endless || run.wave < run.last_wave; }

inline void await_wave(Host& w, double seconds, double players) {
  Run& run = run_of(w);
  const bool coming = waves_remain(run);
  w.edit_at<Forecast>() = coming ? plan_wave(w, run.wave + 1, players) : Forecast{};
  books_of(w).next_wave.start(seconds * 1s);
  run.countdown = coming ? seconds : 0;
}

inline void send_wave(Host& w) {
  const Forecast& forecast = w.at<Forecast>();
  // Each group has its turn, and overlaps the next.
  const double turn = waves::entry_seconds / static_cast<double>(forecast.groups.size() + 1);
  double start = 0;
  for (const Group& group : forecast.groups) {
    w.spawn(Spawner{group, forecast.toughness, 2 * turn / group.count, start});
    start += turn;
  }
  ++run_of(w).wave;
  run_of(w).entering = true;
  await_wave(w, waves::wait, team_size(w));
}

/// The time that it saves is paid as experience, at the entrance.
inline void call_wave_early(Host& w) {
  const double saved = books_of(w).next_wave.seconds();
  drop_orbs(w, point_on(board_of(w).lanes[0], 2), saved / 5, 4);
  send_wave(w);
}

inline void spawn(Host& w) {
  if (!running(w)) return;
  Run& run = run_of(w);
  Books& books = books_of(w);
  ++books.steps;

  std::size_t room = room_for_enemies(w);
  const auto lanes = static_cast<int>(board_of(w).lanes.size());
  run.entering = !w.all<Spawner>().empty();
  for (auto [id, owner, spawner] : w.edit<Spawner>()) {
    Group& group = spawner.waiting;
    for (spawner.wait -= w.dt(); spawner.wait <= 0 && group.count > 0 && room > 0; --room) {
      spawn_enemy(w, group.kind, spawner.toughness, (--group.count + run.wave) % lanes);
      spawner.wait += spawner.gap;
    }
    if (group.count == 0) w.destroy(id);
  }

  if (!waves_remain(run)) return;
  const bool clear = run.wave > 0 && !run.entering && w.all<Enemy>().empty();
  if (clear && books.next_wave.seconds() > waves::breather)
    books.next_wave.start(waves::breather * 1s);
  run.countdown = maths::max(std::ceil(books.next_wave.seconds()), 1);
  if (books.next_wave.done() && !run.entering) send_wave(w);
}

}  // namespace towers
