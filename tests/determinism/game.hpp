// A game whose only point is to use everything that could differ between two platforms.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <tandem/server.hpp>

namespace orrery {
using namespace tandem;

using Pos = Vec2<Real<-2048, 2048, 4096, 16>>;
using Velocity = Vec2<Real<-400.5, 400.5, 1024>>;

TANDEM_ENUM(Phase, calm, charged, spent)

/// Fields round away a difference in a double's last bit, for a long while. This keeps every bit.
struct Residue {
  Int<INT32_MIN, INT32_MAX> bits;
  TANDEM_FIELDS(bits)

  double keep(double value) {
    const auto earlier = static_cast<std::uint32_t>(bits.value());
    bits = static_cast<std::int32_t>(detail::mix(earlier, std::bit_cast<std::uint64_t>(value)));
    return value;
  }
};

struct Input {
  Real<-1, 1, 127> turn;
  bool thrust = false;
  bool fire = false;
  TANDEM_FIELDS(turn, thrust, fire)
};

struct Scar {
  PlayerId from;
  Angle<6> side;
  TANDEM_FIELDS(from, side)
};

struct Probe {
  Pos pos;
  Velocity velocity;
  Angle<16> facing;
  Int<-100, 100> charge;
  Phase phase = Phase::calm;
  bool thrusting = false;
  Counter<5> shots;
  Timer<2> reload;
  Id last_spark;
  Text<12> name;
  Array<Scar, 4> scars;
  std::array<Int<0, 40'000>, 3> steps_in_phase;
  Residue residue;
  TANDEM_FIELDS(pos, velocity, facing, charge, phase, thrusting, shots, reload, last_spark, name,
                scars, steps_in_phase, residue)
};

struct Spark {
  Pos pos;
  Velocity velocity;
  Timer<3> life;
  TANDEM_FIELDS(pos, velocity, life)
};

/// Keyed by cell, on both sides of zero.
struct Scorch {
  Int<0, 255> depth;
  TANDEM_FIELDS(depth)
};

/// Only on the server.
struct Fortune {
  Real<0, 1, 1'000'000> luck;
  TANDEM_FIELDS(luck)
};

// Messages, then commands, then an event.
struct Struck {
  Vec from;
};
struct Fizzled {
  Vec at;
};
struct Flare {
  double strength;
};
struct Rename {
  Text<40> name;
  TANDEM_FIELDS(name)
};
struct SetSpeed {
  Real<0, 4, 100> factor;
  TANDEM_FIELDS(factor)
};
struct Wrecked {
  PlayerId player;
  TANDEM_FIELDS(player)
};

using World = Tables<Table<Probe, Predict::owned, Lag::compensated>, Table<Spark, Predict::owned>,
                     Table<Scorch, Cells{64}>>;
using Step = StepOf<World, Input>;

inline void orbit(Probe& probe, Step& s) {
  Residue& residue = probe.residue;
  const double radius = residue.keep(length(probe.pos)) + 20;
  const double inward = residue.keep(maths::atan2(-probe.pos.y, -probe.pos.x));
  const double pull = residue.keep(40 * maths::pow(radius, 0.3));
  Vec push = Vec{residue.keep(maths::cos(inward)), residue.keep(maths::sin(inward))} * pull;

  probe.facing += s.input().turn * 5 * s.dt();
  probe.thrusting = s.input().thrust;
  if (probe.thrusting) push += direction(probe.facing) * (300 + (10 * maths::log(radius)));
  probe.velocity = (probe.velocity + (push * s.dt())) * residue.keep(maths::exp(-0.4 * s.dt()));
  probe.pos += probe.velocity * s.dt();
  residue.keep(cross(push, probe.velocity));
  ++probe.steps_in_phase[static_cast<std::size_t>(probe.phase)];
}

inline void fire(Probe& probe, Step& s) {
  if (!s.input().fire || !probe.reload.every(130ms)) return;
  const double spread = probe.residue.keep(s.random().real(-0.2, 0.2));
  const Vec velocity = probe.velocity + (direction(probe.facing + spread) * 250);
  probe.last_spark = s.spawn(Spark{probe.pos, velocity, 1700ms});
  ++probe.shots;
}

inline void fly(Spark& spark, Step& s) {
  spark.pos += spark.velocity * s.dt();
  for (const auto [id, owner, probe] : s.seen<Probe>()) {
    if (owner == s.owner() || !within(probe.pos, spark.pos, 30)) continue;
    s.send(id, Struck{spark.pos});
    return s.destroy();
  }
  if (!spark.life.done()) return;
  s.send(Fizzled{spark.pos});
  s.destroy();
}

inline void scar(Probe& probe, Struck struck, Step& s) {
  if (probe.scars.full()) probe.scars.erase(0);
  probe.scars.push_back({s.sender(), angle_of(struck.from - probe.pos)});
  probe.charge -= s.random().integer(5, 30);
}

inline void charge(Probe& probe, Flare flare, Step& /*s*/) {
  probe.charge += flare.strength;  // It saturates.
  probe.phase = probe.charge > 20 ? Phase::charged : Phase::calm;
}

inline void rename(Probe& probe, Rename command, Step& /*s*/) { probe.name = command.name; }

using Orrery = Game<World, Input, Rules<orbit, fire, fly, scar, charge, rename>,
                    Settings{.tick_rate = 70, .snapshot_rate = 14}, Commands<Rename, SetSpeed>,
                    Events<Wrecked>>;
using Host = Authority<Orrery, Tables<Table<Fortune>>>;

inline void join(Host& w, Joined event) {
  const Probe probe{.pos = w.random().point(300), .name = event.name};
  w.spawn(event.player, probe, Fortune{w.secret_random().real()});
}

inline void leave(Host& w, Left event) { w.destroy_owned(event.player); }

inline void set_speed(Host& w, SetSpeed command) { w.set_speed(command.factor); }

inline void flare(Host& w) {
  if (w.secret_random().chance(0.01)) w.broadcast(Flare{w.secret_random().real(0, 25)});
}

inline void scorch(Host& w, Fizzled fizzled) {
  const Cell cell{static_cast<std::int32_t>(std::floor(fizzled.at.x / 64)),
                  static_cast<std::int32_t>(std::floor(fizzled.at.y / 64))};
  const Scorch* earlier = w.find<Scorch>(cell);
  w.put(Id::of(cell), Scorch{earlier ? earlier->depth + 1 : 1});
}

inline void wreck(Probe& probe, Host& w) {
  if (probe.charge > -60 * w.find<Fortune>(w.id())->luck) return;
  probe.pos = w.secret_random().point(300);
  probe.charge = 10;
  probe.phase = Phase::spent;
  w.teleport(w.id());
  w.tell_all(Wrecked{w.owner()});
}

using OrreryServer = Server<Host, Rules<join, leave, set_speed, flare, scorch, wreck>>;

}  // namespace orrery
