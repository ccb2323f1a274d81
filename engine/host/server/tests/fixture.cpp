// The program that the tests drive: one game, served under two names. With
// FIXTURE_WORLD in the environment, it has a persistent one too.

#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <tandem/host/program.hpp>
#include <tandem/server.hpp>

#include "camp.hpp"

namespace tandem::detail::embedded {
detail::EmbeddedFiles test_pages();
}

namespace {
using namespace tandem;

using Pos = Vec2<Real<-512, 512, 16>>;

struct Input {
  Vec2<Real<-1, 1, 16>> move;
  TANDEM_FIELDS(move)
};
struct Dot {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Spark {
  Pos pos;
  TANDEM_FIELDS(pos)
};

TANDEM_ENUM(Mood, calm, wild)

struct Options {
  Int<0, 5000> sparks;
  Mood mood{};
  Pos origin;
  Int<1, 5000> fail_at_players{5000};
  bool fail_on_a_step{};
  bool hidden_state{};
  Int<0, 100> tick_ms;  ///< How long a tick takes, at the least.
  TANDEM_FIELDS(sparks, mood, origin, fail_at_players, fail_on_a_step, hidden_state, tick_ms)
};

using World = Tables<Table<Dot, Predict::owned>, Table<Spark>>;

void walk(Dot& dot, StepOf<World, Input>& s) { dot.pos += s.input().move * 100 * s.dt(); }

using Dots = Game<World, Input, Rules<walk>, Settings{.tick_rate = 30, .snapshot_rate = 30}>;
using Host = Authority<Dots, Tables<>, Options>;

void join(Host& w, Joined e) { w.spawn(e.player, Dot{w.options().origin}); }
void leave(Host& w, Left e) { w.destroy_owned(e.player); }

void tend(Host& w) {
  std::this_thread::sleep_for(w.options().tick_ms.value() * 1ms);
  if (std::cmp_greater_equal(w.players().size(), w.options().fail_at_players.value())) {
    throw std::runtime_error("too many\nplayers");
  }
  for (int i = static_cast<int>(w.all<Spark>().size()); i < w.options().sparks; ++i)
    w.spawn(Spark{});
}

void scatter(Spark& spark, Host& w) {
  if (w.options().mood == Mood::wild) spark.pos = w.random().point(500);
}

void watch(Dot& dot, Host& w) {
  if (w.options().fail_on_a_step && dot.pos != w.options().origin)
    throw std::runtime_error("moved");
}

void drift(Dot& dot, Host& w) {
  static int calls = 0;
  if (w.options().hidden_state) dot.pos.x += (++calls % 5) - 2;
}

using DotsServer = Server<Host, Rules<join, leave, tend, scatter, watch, drift>, Seats{.count = 8}>;

}  // namespace

int main(int argc, char** argv) {
  const auto* server = &detail::server_info<DotsServer>();
  const detail::HostedGame games[] = {
      {"dots", "Dots", "Walk \"about\".", server, detail::embedded::test_pages()},
      {"headless", "Headless", "", server, {}},
      {"camp", "Camp", "", &detail::server_info<camp::CampServer>(),
       detail::embedded::test_pages()}};
  const std::span served(games, std::getenv("FIXTURE_WORLD") != nullptr ? 3 : 2);
  return detail::run_program({"fixture", "1.2.3", served, detail::embedded::test_pages(),
                              &detail::host::make_sctp, &detail::host::postgresql_at},
                             argc, argv);
}
