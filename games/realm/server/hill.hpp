#pragma once

#include <algorithm>

#include "host.hpp"

// What runs the realm as a whole: the hill, its boards, and the glitches.
namespace realm {

/// The hill keeps this near the middle of the world, where what players have built stays of use.
inline constexpr double hill_range = 160;

/// The most open of a few sites that are a short walk away.
inline Vec next_hill(const Terrain& terrain, Vec from, SecretRandom& random) {
  Vec best = world_centre;
  int most_open = -1;
  for (int tries = 0; tries < 24; ++tries) {
    const double away = random.real(40, 75);
    const Vec site = from + (direction(random.angle()) * away);
    if (!within(site, world_centre, hill_range) || solid(terrain.at(tile_at(site)))) continue;
    int open = 0;
    for (int i = 0; i < 81; ++i) {
      const Tile tile = terrain.at(tile_at(site + Vec{(i % 9) - 4, (i / 9) - 4}));
      open += solid(tile) || tile == Tile::water ? 0 : 1;
    }
    // A little cover is welcome.
    if (std::min(open, 72) <= most_open) continue;
    most_open = std::min(open, 72);
    best = centre_of(tile_at(site));
  }
  return best;
}

inline void open_realm(Host& w, Started /*message*/) {
  if (w.find<Land>() != nullptr) return;
  const Options& options = w.options();
  const Land land{options.land_seed > 0 ? options.land_seed.value()
                                        : w.secret_random().integer(1, Serial::max()),
                  options.biome};
  const Terrain terrain{land.seed, land.biome};
  Hill hill{.centre = next_hill(terrain, world_centre, w.secret_random()),
            .moves_in = options.hill_seconds.value() * 1s,
            .reign = 1};
  hill.next = next_hill(terrain, hill.centre, w.secret_random());
  w.put(land);
  w.put(hill);
  w.put(Boards{});
  // Each biome numbers its items from another half of the range, as they mingle.
  w.put(Census{.next_serial = land.biome == Biome::tundra ? 1 << 29 : 0,
               .next_glitch = options.glitch_interval_seconds.value() * 500ms});
}

template <class Ranks>
void post(Ranks& ranks, const Rank& rank) {
  const auto index_of = [&](auto matches) {
    return static_cast<std::size_t>(std::ranges::find_if(ranks, matches) - ranks.begin());
  };
  ranks.erase(index_of([&](const Rank& other) { return other.hero == rank.hero; }));
  const std::size_t place = index_of([&](const Rank& other) { return other.points < rank.points; });
  if (place == ranks.capacity()) return;
  if (ranks.full()) ranks.erase(ranks.size() - 1);
  ranks.insert(place, rank);
}

inline void reward(Host& w, const Hill& hill) {
  Standing& standing = w.edit_at<Standing>(Id::of(hill.holder));
  if (standing.reign != hill.reign) standing.reign_points = 0;
  standing.reign = hill.reign;
  const Name& name = w.at<Badge>(Id::of(hill.holder)).name;
  Boards& boards = w.edit_at<Boards>();
  post(boards.reign, {standing.hero, name, ++standing.reign_points});
  post(boards.all_time, {standing.hero, name, ++standing.points});
}

inline void rule_hill(Hill& hill, Host& w) {
  if (hill.moves_in.every(w.options().hill_seconds.value() * 1s)) {
    hill.centre = hill.next;
    hill.next = next_hill(terrain_of(w), hill.centre, w.secret_random());
    ++hill.reign;
    w.edit_at<Boards>().reign.clear();
    w.teleport(sole_id);
  }
  int present = 0;
  for (const auto [id, player, hero] : w.near<Hero>(hill.centre, hill_radius)) {
    if (hero.health == 0) continue;
    ++present;
    hill.holder = player;
  }
  hill.contested = present > 1;
  if (present != 1) hill.holder = {};
  hill.holder_name = hill.holder ? w.at<Badge>(Id::of(hill.holder)).name : Name{};
  if (hill.holder && w.tick() % settings.tick_rate == 0) reward(w, hill);
}

inline GlitchKind draw_glitch_kind(Host& w) {
  using enum GlitchKind;
  const bool frozen = w.at<Land>().biome == Biome::tundra;
  return static_cast<GlitchKind>(w.secret_random().integer(
      static_cast<int>(frozen ? undertow : ice), static_cast<int>(frozen ? blizzard : overclock)));
}

/// Every other glitch is by the hill, and the rest are by some hero.
inline void start_glitches(Census& census, Host& w) {
  if (!census.next_glitch.every(w.options().glitch_interval_seconds.value() * 1s)) return;
  const auto heroes = w.all<Hero>();
  Vec centre = w.at<Hill>().centre;
  if (++census.glitches % 2 == 0 && !heroes.empty()) {
    const int chosen = w.secret_random().integer(0, static_cast<int>(heroes.size()) - 1);
    centre = heroes[static_cast<std::size_t>(chosen)].row.pos;
  }
  // On a whole tile, which those who only draw it also get exactly.
  Glitch glitch{.centre = centre_of(tile_at(centre + w.secret_random().point(8)))};
  glitch.radius = w.secret_random().integer(12, 18);
  glitch.kind = draw_glitch_kind(w);
  glitch.left.start((glitch_seconds + glitch_warning_seconds) * 1s);
  w.spawn(glitch);
}

inline void end_glitch(Glitch& glitch, Host& w) {
  if (glitch.left.done()) w.destroy(w.id());
}

}  // namespace realm
