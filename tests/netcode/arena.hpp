// A game with one of everything, which a test can also steer from the server.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <utility>

#include <tandem/rig/detail/open_rig.hpp>

namespace arena {
using namespace tandem;

using Pos = Vec2<Real<-4000, 4000, 240, 16>>;
using Dir = Vec2<Real<-1, 1, 128>>;

inline constexpr double walking_speed = 120;
inline constexpr double bullet_speed = 600;
inline constexpr double wall_x = 3000;

struct Input {
  Dir move;
  bool fire = false;
  TANDEM_FIELDS(move, fire)
};
struct Walker {
  Pos pos;
  Timer<1> reload;
  Int<0, 9999> ammo{9999};
  Int<0, 9999> hits;
  TANDEM_FIELDS(pos, reload, ammo, hits)
};
struct Bullet {
  Pos pos;
  Timer<1> life{500ms};
  TANDEM_FIELDS(pos, life)
};
/// Moved by a shared rule.
struct Drifter {
  Pos pos;
  Vec2<Real<-200, 200, 1>> velocity;
  TANDEM_FIELDS(pos, velocity)
};
/// Changed only by a test.
struct Marker {
  Pos pos;
  Int<0, 1'000'000> value;
  TANDEM_FIELDS(pos, value)
};
/// Like a drifter, but shown now.
struct Comet {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Card {
  Int<0, 1'000'000> rank;
  TANDEM_FIELDS(rank)
};

struct Hit {};
struct Leap {
  Int<-100, 100> distance;
  TANDEM_FIELDS(distance)
};
/// A command, which the server sends back as an event.
struct Note {
  Int<0, 1'000'000> number;
  Text<3000> text;
  TANDEM_FIELDS(number, text)
};

TANDEM_ENUM(View, everything, box, chunks, predicate)

struct Options {
  View view = View::everything;
  Int<0, 10'000> drifters;
  bool lively = false;  ///< Rows come, go and change hands by themselves.
  TANDEM_FIELDS(view, drifters, lively)
};

template <Predict Policy, int PredictedRows = 128>
struct Arena {
  using World =
      Tables<Table<Walker, Policy, Lag::compensated>, Table<Bullet, Policy>, Table<Drifter, Policy>,
             Table<Marker>, Table<Comet, Show::now>, Table<Card, Audience::owner>>;
  using Step = StepOf<World, Input>;

  /// Counts calls of `walk`, so that a test can put a price on steps.
  static inline std::int64_t walks = 0;

  static void walk(Walker& walker, Step& s) {
    ++walks;
    walker.pos += limit(s.input().move, 1) * walking_speed * s.dt();
    if (!s.input().fire || walker.ammo == 0 || !walker.reload.every(200ms)) return;
    --walker.ammo;
    s.spawn(Bullet{walker.pos});
  }
  static void fly(Bullet& bullet, Step& s) {
    bullet.pos.x += bullet_speed * s.dt();
    if (bullet.life.done() || bullet.pos.x >= wall_x) return s.destroy();
    for (auto [id, owner, walker] : s.template seen<Walker>()) {
      if (owner == s.owner() || !within(walker.pos, bullet.pos, 8)) continue;
      s.send(id, Hit{});
      return s.destroy();
    }
  }
  static void drift(Drifter& drifter, Step& s) {
    drifter.pos += drifter.velocity * s.dt();
    if (!within(drifter.pos, {}, 1500) && dot(drifter.pos, drifter.velocity) > 0)
      drifter.velocity *= -1;
  }
  static void leap(Walker& walker, Leap command, Step& /*s*/) { walker.pos.y += command.distance; }

  using Game = tandem::Game<World, Input, Rules<walk, fly, drift, leap>,
                            Settings{.jump_distance = 50, .predicted_rows = PredictedRows},
                            Commands<Leap, Note>, Events<Note>>;
  using Host = Authority<Game, Tables<>, Options>;

  static inline std::function<void(Host&)> script;

  static void add_drifter(Host& w) {
    w.spawn(Drifter{.pos = w.random().point(1000), .velocity = w.random().point(150)});
  }
  static void start(Host& w, Started /*event*/) {
    for (int i = 0; i < w.options().drifters; ++i) add_drifter(w);
  }
  static void join(Host& w, Joined e) {
    w.spawn(e.player, Walker{.pos = Vec{0, 100.0 * (e.player.number % 10)}}, Card{e.player.number});
    w.set_team(e.player, 1 + (e.player.number % 2));
  }
  static void leave(Host& w, Left e) { w.destroy_owned(e.player); }
  static void hurt(Walker& walker, Hit /*hit*/, Step& /*s*/) { ++walker.hits; }
  static void answer(Host& w, const Note& note) { w.tell(w.sender(), note); }
  static void follow_script(Host& w) {
    if (script) script(w);
  }

  static void liven_up(Host& w) {
    if (!w.options().lively) return;
    // A player who leaves takes some along.
    if (static_cast<int>(w.template all<Drifter>().size()) < w.options().drifters)
      return add_drifter(w);
    Random& random = w.random();
    const auto any = [&](auto rows) {
      return rows[random.integer(0, static_cast<int>(rows.size()) - 1)];
    };
    if (random.chance(0.2)) {
      w.destroy(any(w.template all<Drifter>()).id);
      add_drifter(w);
    }
    if (random.chance(0.05)) {
      const auto [id, owner, drifter] = any(w.template edit<Drifter>());
      drifter.pos = random.point(1000);
      w.teleport(id);
    }
    if (w.template all<Card>().empty() || !random.chance(0.1)) return;
    const auto [id, owner, card] = any(w.template edit<Card>());
    ++card.rank;
    w.template set_audience<Card>(id, static_cast<Audience>(random.integer(0, 4)));
    w.set_owner(any(w.template all<Drifter>()).id, random.chance(0.3) ? owner : PlayerId{});
  }

  static Interest interest(const Host& w, PlayerId viewer) {
    const Walker* walker = w.template find<Walker>(viewer);
    const Vec centre = walker != nullptr ? Vec{walker->pos} : Vec{};
    if (w.options().view == View::box) return Interest::centred(centre, {800, 600});
    return w.options().view == View::chunks ? chunks_around(centre, 256) : Interest::everything();
  }
  static bool approaching(const Drifter& drifter, PlayerId viewer, const Host& w) {
    const Walker* walker = w.template find<Walker>(viewer);
    return w.options().view != View::predicate ||
           (walker != nullptr && dot(walker->pos - drifter.pos, drifter.velocity) > 0);
  }

  using Server = tandem::Server<Host, Rules<start, join, leave, hurt, answer, follow_script,
                                            liven_up, interest, approaching>>;
};

/// A rig whose server also does what the test says.
template <Predict Policy = Predict::owned, int PredictedRows = 128>
class ArenaRig : public detail::OpenRig<typename Arena<Policy, PredictedRows>::Server> {
  using Rules = Arena<Policy, PredictedRows>;

 public:
  using Host = typename Rules::Host;

  explicit ArenaRig(const detail::OpenRigOptions& options = {}, const Options& game = {})
      : detail::OpenRig<typename Rules::Server>(options, game) {
    each_tick(nullptr);
  }

  void each_tick(std::function<void(Host&)> action) { Rules::script = std::move(action); }

  /// Runs until the server has done it.
  void once(const std::function<void(Host&)>& action) {
    const Tick next = this->tick() + 1;
    const auto usual = std::exchange(Rules::script, [&](Host& w) {
      if (w.tick() == next) action(w);
    });
    while (this->tick() < next) this->run(1ms);
    Rules::script = usual;
  }

  /// The server's own.
  Walker walker(std::size_t client = 0) {
    return *this->template all<Walker>().find(this->client(client).player());
  }
};

using Host = ArenaRig<>::Host;
using Shown = Frame<Arena<Predict::owned>::Game>;

}  // namespace arena

#define EXPECT_CONVERGES(rig) EXPECT_EQ((rig).heal_and_converge().problem, "")
