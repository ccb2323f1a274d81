// ./dev bench planets: what a match costs, and whether it is fair. docs/planets.md has the method.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>

#include "../figures.hpp"
#include "server.hpp"

namespace planets {
namespace {

using bench::Ledger;

constexpr int players = 16;

/// Keeps everyone alive, and so near the smallest planet that all see each other.
void herd(Character& character, Host& w) {
  const Rows<const Planet> all = w.all<Planet>();
  if (all.empty()) return;
  const Planet& planet = all[all.size() - 1].row;
  constexpr double pen_radius = 540;
  // Its health falls to a hit, as in play, and it is shielded until that is back.
  if (character.health < vitals::full_health) {
    character.shielded = true;
    character.inner.protection.start(10ms);
    if (w.tick() % 40 == 0) character.health = vitals::full_health;
  }
  if (!within(character.pos, planet.pos, pen_radius)) {
    character.pos = planet.pos + unit(character.pos - planet.pos) * pen_radius;
  }
}

/// Steers and aims as the game's bot does, which is anew at every sample, but never stops firing.
Input play_busily(Bot& bot, Sight<Planets>& s) {
  Input input = bot.play(s);
  input.fire = std::fmod(s.seconds() + (s.me().number * 0.031), 0.5) < 0.1;
  return input;
}

struct Load {
  double down = 0;  ///< In kB/s, for the mean client.
  double worst_down = 0;
  double up = 0;
  double in_view = 0;  ///< Characters, one's own included.
  double shots_per_second = 0;
  double core_percent = 0;
  double interleaved_percent = 0;
};

template <class Server>
Load measure(std::uint64_t seed, Duration length) {
  detail::OpenRig<Server> rig{{.seed = seed,
                               .clients = players,
                               .rtt = 100ms,
                               .check_every_snapshot = false,
                               .stopwatch = bench::cpu_time},
                              {.score_limit = 99'999}};
  rig.play_bots(0s);

  Load load;
  const double seconds = to_seconds(length);
  Id newest_shot;
  rig.after_each_tick([&] {
    for (const auto [id, owner, shot] : rig.template all<Shot>()) {
      if (id > newest_shot) load.shots_per_second += 1 / seconds;
      newest_shot = std::max(newest_shot, id);
    }
  });
  for (Duration played{}; played < length; played += 1s) {
    rig.run(1s);
    for (std::size_t i = 0; i < players; ++i) {
      const auto in_view = static_cast<double>(rig.client(i).template all<Character>().size());
      load.in_view += in_view / players / seconds;
    }
  }

  load.down = rig.report().bytes_down_per_client_s / 1000;
  load.up = rig.report().bytes_up_per_client_s / 1000;
  for (std::size_t i = 0; i < players; ++i) {
    const auto bytes = static_cast<double>(rig.client(i).stats().bytes_down);
    load.worst_down = std::max(load.worst_down, bytes / seconds / 1000);
  }
  load.core_percent = 100 * to_seconds(bench::median_time_alone(rig)) / seconds;
  load.interleaved_percent = 100 * to_seconds(rig.server_time()) / seconds;
  return load;
}

/// Each figure is the worst of the seeds'.
template <class Server>
Load worst_of(std::uint64_t seeds, Duration length) {
  Load worst = measure<Server>(1, length);
  for (std::uint64_t seed = 2; seed <= seeds; ++seed) {
    const Load load = measure<Server>(seed, length);
    for (double Load::* figure : {&Load::down, &Load::worst_down, &Load::up, &Load::core_percent,
                                  &Load::interleaved_percent})
      worst.*figure = std::max(worst.*figure, load.*figure);
    for (double Load::* figure : {&Load::in_view, &Load::shots_per_second})
      worst.*figure = std::min(worst.*figure, load.*figure);
  }
  return worst;
}

void report_load(Ledger& ledger, const Load& load, double down_limit, bool timed) {
  ledger.note("shots a second", load.shots_per_second);
  ledger.note("kB/s down, mean client", load.down);
  ledger.at_most("kB/s down, busiest client", load.worst_down, down_limit);
  ledger.at_most("kB/s up, mean client", load.up, 1.5);
  if (!timed) return;
  ledger.at_most("% of a core, alone on it", load.core_percent, 1.5);
  ledger.note("% of a core, taking turns with the clients", load.interleaved_percent);
}

void bench_load(Ledger& ledger, bool timed) {
  const std::uint64_t seeds = timed ? 3 : 1;
  const Duration length = timed ? 120s : 40s;
  std::printf("A match of 16 clients at a 100 ms round trip\n");
  const Load match = worst_of<ServerWith<play_busily>>(seeds, length);
  ledger.note("characters in view", match.in_view);
  report_load(ledger, match, 3, timed);

  std::printf("The same, herded together and kept alive\n");
  const Load crowd = worst_of<ServerWith<herd, play_busily>>(seeds, length);
  ledger.at_least("characters in view", crowd.in_view, players - 0.1);
  report_load(ledger, crowd, 5, timed);
}

void bench_balance(Ledger& ledger) {
  constexpr std::uint64_t seeds = 100;
  std::printf("Bots alone, on 100 seeds\n");
  PerTeam<int> wins;
  std::vector<double> minutes;
  double kills = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    detail::OpenRig<PlanetsServer> rig{{.seed = seed, .clients = 0}};
    do {
      rig.run(1s);
    } while (rig.all<Match>()[0].row.winner == Team::none && rig.now() < 20min);
    if (const Team winner = rig.all<Match>()[0].row.winner; winner != Team::none) ++wins[winner];
    minutes.push_back(to_seconds(rig.now()) / 60);
    for (const auto [id, owner, player] : rig.all<Player>()) kills += player.kills;
  }
  std::ranges::sort(minutes);
  ledger.at_least("minutes, shortest match", minutes.front(), 4);
  ledger.note("minutes, median", minutes[minutes.size() / 2]);
  ledger.at_most("minutes, longest", minutes.back(), 12);
  ledger.note("kills in a match, mean", kills / seeds);
  ledger.at_least("wins of decla", wins.decla, 35);
  ledger.at_least("wins of red", wins.red, 35);
}

int run(std::vector<std::string_view> parts) {
  if (parts.empty()) parts = {"load", "balance"};
  for (const std::string_view part : parts) {
    if (part == "load" || part == "bytes" || part == "balance") continue;
    std::fprintf(stderr,
                 "planets-bench: the parts are load, balance and bytes (a short load, untimed)\n");
    return 2;
  }
  Ledger ledger;
  for (const std::string_view part : parts) {
    if (part == "balance") {
      bench_balance(ledger);
    } else {
      bench_load(ledger, part == "load");
    }
  }
  return ledger.all_hold() ? 0 : 1;
}

}  // namespace
}  // namespace planets

int main(int count, char** arguments) { return planets::run({arguments + 1, arguments + count}); }
