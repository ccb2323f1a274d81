// A game in which a test can plant each cause of a miss.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>

namespace park {
using namespace tandem;

using Pos = Vec2<Real<-4000, 4000, 64, 16>>;

struct Input {
  Vec2<Real<-1, 1, 64>> move;
  bool throws = false;
  TANDEM_FIELDS(move, throws)
};
struct Runner {
  Pos pos;
  Int<0, 9999> health{9999};
  Int<0, 9999> stamina{9999};
  Timer<1> reload;
  TANDEM_FIELDS(pos, health, stamina, reload)
};
struct Ball {
  Pos pos;
  Timer<1> life{400ms};
  TANDEM_FIELDS(pos, life)
};
/// It tires those near it, and only some are shown to them.
struct Mud {
  Pos pos;
  bool hidden = false;
  TANDEM_FIELDS(pos, hidden)
};
/// The server moves it. It shoves those near it.
struct Dog {
  Pos pos;
  Vec2<Real<-100, 100, 1>> velocity;
  TANDEM_FIELDS(pos, velocity)
};
/// Clients do not run it. It sprays those near it while it is on.
struct Sprinkler {
  Pos pos;
  bool on = false;
  TANDEM_FIELDS(pos, on)
};
/// Only the server knows of it. It stings those near it.
struct Wasp {
  Pos pos;
  Array<Int<0, 99>, 4> stung;
  Text<8> name;
  TANDEM_FIELDS(pos, stung, name)
};

struct Leap {
  Int<-100, 100> distance;
  TANDEM_FIELDS(distance)
};
TANDEM_ENUM(Thing, mud, hidden_mud, dog, sprinkler, water, wasp)
/// Brings a thing to the first player. As a command, it is in the room's recording.
struct Bring {
  Thing thing{};
  TANDEM_FIELDS(thing)
};
struct Spray {};
struct Sting {};

inline constexpr double reach = 60;

enum class Flaw : std::uint8_t {
  none,
  static_counter,
  other_constant,
  unlisted_state,
  server_static
};

template <Flaw Planted = Flaw::none>
struct Park {
  using World = Tables<Table<Runner, Predict::owned, Lag::compensated>, Table<Ball, Predict::owned>,
                       Table<Mud>, Table<Dog>, Table<Sprinkler>>;
  using Step = StepOf<World, Input>;

  static void run(Runner& runner, Step& s) {
    runner.pos += limit(s.input().move, 1) * 60 * s.dt();
    if (s.input().throws && runner.reload.every(200ms)) s.spawn(Ball{runner.pos});
  }
  static void tire(Runner& runner, Step& s) {
    runner.stamina -= static_cast<int>(s.template near<Mud>(runner.pos, reach).size());
    if constexpr (Planted == Flaw::static_counter) {
      static int calls = 0;
      if (++calls % 7 == 0) --runner.stamina;
    } else if constexpr (Planted == Flaw::unlisted_state) {
      static std::map<Id, Vec> was;
      if (runner.pos.x > std::exchange(was[s.id()], runner.pos).x) --runner.stamina;
    } else if constexpr (Planted == Flaw::other_constant) {
      if (s.input().move.x > 0.5) --runner.stamina;
    }
  }
  static void jostle(Runner& runner, Step& s) {
    runner.pos.y += static_cast<double>(s.template near<Dog>(runner.pos, reach).size());
    for (const auto other : s.template near<Runner>(runner.pos, reach)) {
      if (other.owner != s.owner()) runner.pos.x += 1;
    }
  }
  static void roll(Ball& ball, Step& s) {
    ball.pos.x += 200 * s.dt();
    if (ball.life.done()) s.destroy();
  }
  static void sprinkle(Sprinkler& sprinkler, Step& s) {
    if (!sprinkler.on) return;
    for (const auto runner : s.template near<Runner>(sprinkler.pos, reach))
      s.send(runner.id, Spray{});
  }
  static void get_wet(Runner& runner, Spray /*spray*/, Step& /*s*/) { --runner.stamina; }
  static void leap(Runner& runner, Leap command, Step& /*s*/) { runner.pos.y += command.distance; }

  using Game = tandem::Game<World, Input, Rules<run, tire, jostle, roll, sprinkle, get_wet, leap>,
                            Settings{}, Commands<Leap, Bring>>;
  using Host = Authority<Game, Tables<Table<Wasp>>>;

  static void start(Host& w, Started /*started*/) {
    // Bystanders, none of which is ever to blame.
    const auto far_off = [&w] { return w.random().point(400) + Vec{1500, 0}; };
    for (int i = 0; i < 20; ++i) {
      w.spawn(Mud{far_off(), i % 2 == 0});
      w.spawn(Dog{far_off(), w.secret_random().point(20)});
      w.spawn(Sprinkler{far_off(), true});
    }
    w.spawn(Wasp{far_off(), {1, 2}, "Zoë"});
  }
  static void join(Host& w, Joined e) {
    const Runner* first = w.template find<Runner>(PlayerId{1});
    w.spawn(e.player,
            Runner{e.name == "Near" && first != nullptr ? Vec{first->pos}
                                                        : Vec{-200.0 * (e.player.number - 1), 0}});
  }
  static void leave(Host& w, Left e) { w.destroy_owned(e.player); }
  static void trot(Dog& dog, Host& w) {
    dog.pos += dog.velocity * w.dt();
    if constexpr (Planted == Flaw::server_static) {
      static int calls = 0;
      if (++calls % 1009 == 0) dog.velocity *= -1;
    }
  }
  static void buzz(Wasp& wasp, Host& w) {
    for (const auto runner : w.template near<Runner>(wasp.pos, reach)) w.send(runner.id, Sting{});
  }
  static void hurt(Runner& runner, Sting /*sting*/, Host& /*w*/) { --runner.health; }
  static void bring(Host& w, Bring command) {
    const Pos there = w.template find<Runner>(PlayerId{1})->pos;
    switch (command.thing) {
      case Thing::mud: w.spawn(Mud{there}); break;
      case Thing::hidden_mud: w.spawn(Mud{there, true}); break;
      case Thing::dog: w.template edit<Dog>()[7].row = {there}; break;
      case Thing::sprinkler: w.template edit<Sprinkler>()[7].row = {there}; break;
      case Thing::water: w.template edit<Sprinkler>()[7].row.on = true; break;
      case Thing::wasp: w.template edit<Wasp>()[0].row.pos = there; break;
    }
  }
  static bool shown(const Mud& mud, PlayerId /*viewer*/, const Host& /*w*/) { return !mud.hidden; }

  /// The same fields, with no rule that trusts a row to be there.
  static void ignore(Host& /*w*/, Bring /*command*/) {}
  using Bare = tandem::Server<Host, Rules<join, ignore>>;
  using Server = tandem::Server<Host, Rules<start, join, leave, trot, buzz, hurt, bring, shown>>;
};

}  // namespace park
