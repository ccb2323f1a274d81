#pragma once

#include <cstddef>

#include <tandem/server.hpp>

#include "../rules.hpp"

// A sensible player. It gathers orbs, builds where a tower covers the most path, and picks cards by
// rules of thumb. It never rerolls, moves a tower or calls a wave.
namespace towers::bot {

using View = Sight<Towers>;

inline constexpr double cursor_speed = 12;
/// Between two intents. A client's view has caught up with the first by then.
inline constexpr double thinking_seconds = 0.8;
inline constexpr double end_screen_seconds = 8;

struct Memory {
  Vec cursor{field_width / 2, field_height / 2};
  Id orb;
  double thought = 0;  ///< Seconds since its last intent.
  double waited = 0;   ///< Seconds between runs.
};

/// The tiles of path that a tower would cover. Each counts less for every one of its kind there.
inline double coverage(const Tower& tower, const Board& board, const View& s) {
  const Stats stats = stats_of(tower.kind, *s.find<Upgrades>());
  const Vec origin = centre_of(tower.tile);
  const Vec along = direction(tower.aim);
  double covered = 0;
  for (const Lane& lane : board.lanes) {
    for (const Cell cell : lane) {
      const Vec to = centre_of(cell) - origin;
      const bool in_line = dot(to, along) > 0 && std::abs(cross(to, along)) < 0.5;
      if (within(to, {}, stats.range) && (in_line || type_of(tower.kind).attack != Attack::beam))
        ++covered;
    }
  }
  // Chills and fires do not add up.
  for (const auto [id, owner, other] : s.all<Tower>()) {
    const bool lingers = stats.chill > 0 || stats.burn > 0;
    if (lingers && other.kind == tower.kind && within(centre_of(other.tile), origin, 4))
      covered /= 2;
  }
  return covered;
}

inline void build(TowerKind kind, const Board& board, View& s) {
  Tower best;
  double most = -1;
  const int aims = type_of(kind).attack == Attack::beam ? 4 : 1;
  for (int i = 0; i < field_width * field_height; ++i) {
    const Tile tile{i % field_width, i / field_width};
    if (obstacle_on(tile, board, s.all<Tower>())) continue;
    for (int aim = 0; aim < aims; ++aim) {
      const Tower tower{.kind = kind, .tile = tile, .aim = aim * maths::tau / 4};
      const double covered = coverage(tower, board, s) * s.random().real(0.85, 1);
      if (covered <= most) continue;
      most = covered;
      best = tower;
    }
  }
  if (most >= 0) s.send(PlaceTower{best.tile, best.aim});
}

/// Roughly, in towers.
inline double appeal_of(const Card& card, const View& s) {
  if (card.grants > 0) return card.grants;
  const Perks& perks = card.perks;
  const double for_player =
      perks.reach + perks.learning + perks.fortune + perks.rerolls + perks.lives;
  if (for_player > 0) return 0.5;
  double served = 0;
  for (const auto [id, owner, tower] : s.all<Tower>()) served += upgrades(card, tower.kind) ? 1 : 0;
  const bool broad = card.for_all || !card.tower;
  return served * (broad ? 0.11 : 0.3) * (1 + (0.4 * static_cast<int>(card.rarity)));
}

inline void pick(const Hand& hand, View& s) {
  std::size_t best = 0;
  double most = 0;
  for (std::size_t place = 0; place < hand.offer.size(); ++place) {
    const double appeal = appeal_of(card_of(hand.offer[place]), s) * s.random().real(0.8, 1.2);
    if (appeal <= most) continue;
    most = appeal;
    best = place;
  }
  s.send(PickCard{hand.deal, best});
}

inline void act(Memory& memory, const Run& run, const Hand& hand, View& s) {
  if (run.phase != Phase::running) {
    memory.waited += thinking_seconds;
    const double patience = over(run) ? end_screen_seconds : 1;
    if (memory.waited >= patience && may_start(s, s.me())) s.send(Start{});
    return;
  }
  memory.waited = 0;
  if (!hand.queue.empty()) build(hand.queue[0], board_of(run.stage), s);
  if (!hand.offer.empty()) pick(hand, s);
}

/// Like a hand, it is never still.
inline void move_cursor(Memory& memory, View& s) {
  const double phase = s.seconds() + (s.me().number * 1.7);
  Vec goal = Vec{field_width, field_height} / 2 +
             Vec{7 * maths::sin(phase * 0.6), 4 * maths::sin(phase * 0.83)};
  if (const auto* orb = s.find<Orb>(memory.orb)) {
    goal = orb->pos;
  } else {
    double least = field_width + field_height;
    for (const auto [id, owner, other] : s.all<Orb>()) {
      const double away = distance(other.pos, memory.cursor) * s.random().real(0.6, 1);
      if (away >= least) continue;
      least = away;
      memory.orb = id;
    }
  }
  goal += direction(phase * 7) * 0.4;
  memory.cursor += limit((goal - memory.cursor) * 0.25, cursor_speed * View::dt());
}

inline Input play(Memory& memory, View& s) {
  const auto* run = s.find<Run>();
  const auto* hand = s.find<Hand>(s.me());
  if (run == nullptr || hand == nullptr || s.find<Upgrades>() == nullptr) return {};
  arcade::tire_of_visit(s);
  memory.thought += View::dt();
  if (memory.thought >= thinking_seconds) {
    memory.thought = 0;
    act(memory, *run, *hand, s);
  }
  move_cursor(memory, s);
  return {memory.cursor, true};
}

}  // namespace towers::bot
