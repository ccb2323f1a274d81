// Plays a fixed script and compares the hash of every tick's world with a pinned one. Each
// toolchain builds this same file, so it uses no test framework.
#include <array>
#include <cinttypes>
#include <cstdio>

#include "game.hpp"

namespace {
using namespace orrery;

/// It changes when the simulation or the game does. If every toolchain then agrees, pin theirs.
constexpr std::uint64_t pinned_hash = 0x5d266c9898f906df;

constexpr Tick ticks = 6000;
constexpr std::uint16_t seats = 6;

struct Outcome {
  std::uint64_t hash = 0;  ///< Of every tick's world.
  std::uint64_t last_hash = 0;
  std::size_t sparks_ended = 0;
  std::size_t wrecks = 0;
  std::size_t scorched_cells = 0;
};

class Script {
 public:
  /// At `slip`, one player turns one step more than the script says.
  explicit Script(Tick slip) : slip_(slip) {}

  /// Puts the next tick's input into `world`, and gives the rest of what arrives.
  const detail::Arrivals& next(Tick tick, detail::World& world) {
    arrivals_.clear();
    if (tick % 1000 == 999) arrivals_.left.push_back({PlayerId{oldest_++}});
    if (tick % 40 == 0 && newest_ + 1 - oldest_ < seats) {
      arrivals_.joined.push_back({PlayerId{++newest_}, "Zoë of the outer ring"});
    }
    if (tick % 700 == 350) command(PlayerId{newest_}, rename_);
    if (tick % 300 == 299) {
      constexpr std::array speeds{0.37, 2.5, 0.0, 1.0, 4.0, 1.0};
      set_speed_.factor = speeds[static_cast<std::size_t>(tick / 300) % speeds.size()];
      command(PlayerId{oldest_}, set_speed_);
    }
    for (std::uint16_t number = oldest_; number <= newest_; ++number) {
      detail::HeldInput<Input> held{.lag = random_.real(0, 0.4),
                                    .input = {.turn = random_.real(-0.5, 0.9),
                                              .thrust = random_.chance(0.4),
                                              .fire = random_.chance(0.3)}};
      if (tick == slip_ && number == newest_) held.input.turn += 1.0 / 127;
      world.hold_input(PlayerId{number}, &held);
    }
    return arrivals_;
  }

 private:
  template <class Command>
  void command(PlayerId sender, const Command& value) {
    arrivals_.commands.push_back({sender, detail::index_in<Command, Orrery::CommandTypes>, &value});
  }

  Tick slip_;
  Random random_{2024};
  std::uint16_t oldest_ = 1;
  std::uint16_t newest_ = 0;
  Rename rename_{"星の旅人さん"};  // Its bytes are negative where char is signed, and it gets cut.
  SetSpeed set_speed_;
  detail::Arrivals arrivals_;
};

Outcome play(Script script) {
  const detail::ServerInfo& server = detail::server_info<OrreryServer>();
  detail::World world{server.tables};
  world.tick = (Tick{1} << 32) - (ticks / 2);  // WebAssembly's size_t and long end at 2^32.
  world.seed = 7;
  world.secret = detail::KeyedRandom{{0x0123'4567'89ab'cdef, 0xfedc'ba98'7654'3210}};
  detail::Simulation simulation{server};

  // Clients of any platform must also agree with the server about the schema.
  Outcome outcome{.hash = server.game->schema_hash()};
  for (Tick tick = 0; tick < ticks; ++tick) {
    simulation.step(world, script.next(tick, world));
    outcome.hash = detail::mix(outcome.hash, world.hash());
    outcome.sparks_ended += simulation.destroyed()[Orrery::table_of<Spark>()].size();
    outcome.wrecks += simulation.events().size();
  }
  outcome.last_hash = world.hash();
  outcome.scorched_cells = world.tables[Orrery::table_of<Scorch>()].size();
  return outcome;
}

}  // namespace

int main() {
  const Outcome scripted = play(Script{-1});
  const Outcome slipped = play(Script{ticks - 100});
  std::printf("hash 0x%016" PRIx64 " (after one slip: 0x%016" PRIx64 ")\n", scripted.hash,
              slipped.hash);
  std::printf("%zu sparks, %zu wrecks, %zu scorched cells\n", scripted.sparks_ended,
              scripted.wrecks, scripted.scorched_cells);

  int failures = 0;
  const auto expect = [&](bool holds, const char* problem) {
    if (holds) return;
    std::printf("FAILED: %s\n", problem);
    ++failures;
  };
  expect(scripted.hash == pinned_hash, "the hash is not the pinned one");
  expect(slipped.last_hash != scripted.last_hash, "a change of input leaves no trace");
  expect(scripted.wrecks > 0 && scripted.scorched_cells > 0, "the script leaves rules unused");
  return failures == 0 ? 0 : 1;
}
