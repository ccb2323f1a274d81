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
struct Splash {};

using World = Tables<Table<Frog, Predict::owned, Lag::compensated>>;
using Step = StepOf<World, Input>;

void hop(Frog& frog, Step& s) {
  if (s.input().jump && !s.all<Frog>().empty() && !s.seen<Frog>().empty()) frog.height += 1;
}

using Pond =
    Game<World, Input, Rules<hop>, Settings{.snapshot_rate = 20}, Commands<Croak>, Events<Splash>>;
using Host = Authority<Pond, Tables<Table<Plan>>>;

void join(Host& w, Joined event) { w.spawn(event.player, Frog{}, Plan{}); }
void croak(Host& w, Croak /*command*/) { w.tell(w.sender(), Splash{}); }

Input bot(Sight<Pond>& s) { return {s.send(Croak{})}; }

using PondServer = Server<Host, Rules<join, croak, bot, from_outside<Plan>>>;

struct Rain {
  void tick(Door<PondServer>& door) { door.set(sole_id, Plan{}); }
};

}  // namespace

void use_game() { detail::server_info<PondServer, Rain>(); }
