#pragma once

#include "slots.hpp"
#include "waves.hpp"

// A run, from the lobby to its end.
namespace towers {

inline void set_pace(Host& w) {
  const Run& run = run_of(w);
  w.set_speed(run.phase == Phase::running && !run.paused ? run.speed.value() : 0);
}

inline void open_room(Host& w, Started /*started*/) {
  w.put(Run{.next_stage = w.options().stage - 1,
            .last_wave = w.options().waves,
            .lives = w.options().lives});
  w.put(Forecast{});
  w.put(Upgrades{});
  w.put(Result{});
  w.put(Books{});
  w.set_speed(0);
}

inline void begin_run(Host& w) {
  w.destroy_all<Tower, Enemy, Projectile, Orb, Spawner>();
  for (const auto [id, owner, player] : w.all<Player>()) {
    if (player.connected) {
      equip(w, owner);
    } else {
      w.destroy(id);
    }
  }
  Run& run = run_of(w);
  run = {.phase = Phase::running,
         .stage = run.next_stage,
         .next_stage = run.next_stage,
         .creator = run.creator,
         .starts = ++run.starts,
         .last_wave = w.options().waves,
         .lives = w.options().lives};
  books_of(w) = {};
  w.edit_at<Upgrades>() = {};
  await_wave(w, waves::first_wait, static_cast<double>(w.players().size()));
  set_pace(w);
}

inline void end_run(Host& w, Phase outcome) {
  run_of(w).phase = outcome;
  set_pace(w);
  const Books& books = books_of(w);
  w.edit_at<Result>() = {books.steps / settings.tick_rate, books.deaths, books.leaks};
  for (const auto [id, owner, tally] : w.all<Tally>()) w.edit_at<Figures>(id) = tally.figures;
  if (outcome != Phase::won) return;
  for (auto [id, visitor, visit] : w.edit<arcade::Visit>()) ++visit.won.towers;
}

inline bool no_run_is_on(const Host& w) { return w.at<Run>().phase != Phase::running; }

/// Enemies at the exit cost lives. The run ends with the last life, or the last enemy.
inline void leak(Host& w) {
  if (!running(w)) return;
  Run& run = run_of(w);
  for (const auto [id, owner, enemy] : w.all<Enemy>()) {
    if (!at_exit(enemy, board_of(run.stage))) continue;
    w.destroy(id);
    ++books_of(w).leaks;
    run.lives -= type_of(enemy.kind).lives;
  }
  if (run.lives == 0) return end_run(w, Phase::lost);
  if (!waves_remain(run) && !run.entering && w.all<Enemy>().empty()) end_run(w, Phase::won);
}

}  // namespace towers
