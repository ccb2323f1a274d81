// A correct game. Each test makes one mistake in a copy of it: see CMakeLists.txt.
#include <string>
#include <vector>

#include <tandem/server.hpp>

namespace {
using namespace tandem;

struct Input {
  bool jump = false;
  TANDEM_FIELDS(jump)
};
struct Frog {
  Real<0, 100, 16> height;
  Int<0, 9> lives;
  Text<16> name;
  TANDEM_FIELDS(height, lives, name)
};
struct Plan {
  bool ambush = false;
  TANDEM_FIELDS(ambush)
};
struct Croak {};

using World = Tables<Table<Frog, Predict::owned, Lag::compensated>>;
using Step = StepOf<World, Input>;

void hop(Frog& frog, Step& s) {
  if (s.input().jump && !s.all<Frog>().empty() && !s.seen<Frog>().empty()) frog.height += 1;
}

using Pond = Game<World, Input, Rules<hop>, Settings{.snapshot_rate = 20}, Commands<Croak>>;
using Host = Authority<Pond, Tables<Table<Plan>>>;

void join(Host& w, Joined event) { w.spawn(event.player, Frog{}, Plan{}); }
void croak(Host& w, Croak /*command*/) { w.destroy_owned(w.sender()); }

}  // namespace

void use_game() { detail::server_info<Server<Host, Rules<join, croak>>>(); }
