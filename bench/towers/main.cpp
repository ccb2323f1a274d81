// ./dev bench towers: what a run costs, and how hard it is. docs/towers.md has the method.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>

#include "../figures.hpp"
#include "siege.hpp"

namespace towers {
namespace {

using bench::Ledger;

template <class Server>
const Run& run_in(detail::OpenRig<Server>& rig) {
  return *rig.template all<Run>().find(sole_id);
}

/// In kB/s, for the busiest client while `play` runs.
template <class Server, class Play>
double busiest_download(detail::OpenRig<Server>& rig, std::size_t clients, Play play) {
  std::vector<std::uint64_t> bytes(clients);
  for (std::size_t i = 0; i < clients; ++i) bytes[i] = rig.client(i).stats().bytes_down;
  const detail::Time start = rig.now();
  play();
  for (std::size_t i = 0; i < clients; ++i) bytes[i] = rig.client(i).stats().bytes_down - bytes[i];
  return static_cast<double>(std::ranges::max(bytes)) / to_seconds(rig.now() - start) / 1000;
}

void bench_siege(Ledger& ledger, bool timed) {
  std::printf("2,000 enemies, 200 towers and 32 players, at a 100 ms round trip\n");
  detail::OpenRig<siege::Server> rig{{.clients = siege::players,
                                      .rtt = 100ms,
                                      .check_every_snapshot = false,
                                      .stopwatch = bench::cpu_time}};
  rig.run(1s);
  rig.client().send(Start{});
  rig.play_bots(timed ? 10s : 5s);

  const Duration length = timed ? 40s : 4s;
  const double seconds = to_seconds(length);
  const Duration warm_up = timed ? bench::median_time_alone(rig) : Duration{};
  const Duration warm_up_in_turns = rig.server_time();
  const Books before = *rig.all<Books>().find(sole_id);
  std::map<Id, Counter<3>> counters;
  std::set<Id> firing;
  double shots = 0;
  double crowd = 0;
  rig.after_each_tick([&] {
    crowd += static_cast<double>(rig.all<Enemy>().size()) / seconds / settings.tick_rate;
    for (const auto [id, owner, tower] : rig.all<Tower>()) {
      auto& last = counters.try_emplace(id, tower.shots).first->second;
      const int fired = tower.shots.since(std::exchange(last, tower.shots));
      if (fired > 0) firing.insert(id);
      shots += fired;
    }
  });
  const double down = busiest_download(rig, siege::players, [&] { rig.run(length); });
  const Books& after = *rig.all<Books>().find(sole_id);

  ledger.at_least("enemies, mean", crowd, siege::enemies - 1);
  ledger.at_least("replaced a second",
                  (after.deaths + after.leaks - before.deaths - before.leaks) / seconds, 49);
  ledger.at_least("towers that fire", static_cast<double>(firing.size()), siege::towers);
  ledger.note("attacks a second", shots / seconds);
  ledger.at_most("rows held back by a budget", static_cast<double>(rig.room().stats().backlog_rows),
                 0);
  ledger.at_most("failed checksums", static_cast<double>(rig.report().mismatches), 0);
  ledger.at_most("kB/s down, busiest client", down, 40);
  if (!timed) return;
  const double ticks = after.steps - before.steps;
  ledger.at_most("ms a tick, alone on a core",
                 to_ms(bench::median_time_alone(rig) - warm_up) / ticks, 1.5);
  ledger.note("ms a tick, taking turns with the clients",
              to_ms(rig.server_time() - warm_up_in_turns) / ticks);
}

void bench_wave_ten(Ledger& ledger, std::uint64_t seeds) {
  constexpr int players = 4;
  std::printf("Four players in wave 10, at a 100 ms round trip\n");
  double most_down = 0;
  double towers = 0;
  double reached = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    detail::OpenRig<TowersServer> rig{
        {.seed = seed, .clients = players, .rtt = 100ms, .check_every_snapshot = false}};
    const auto play_until_wave = [&rig](int wave) {
      while (run_in(rig).wave < wave && !over(run_in(rig))) rig.run(100ms);
    };
    rig.play_bots(1s);
    play_until_wave(10);
    if (over(run_in(rig))) continue;
    ++reached;
    most_down = std::max(most_down, busiest_download(rig, players, [&] { play_until_wave(11); }));
    towers += static_cast<double>(rig.all<Tower>().size());
  }
  ledger.at_least("runs that get there", reached, 1);
  ledger.note("towers, mean", towers / reached);
  ledger.at_most("kB/s down, busiest client of any run", most_down, 4);
}

/// Starts the run, and does nothing else.
Input stand_by(bot::View& s) {
  if (s.find<Run>()->phase == Phase::lobby) s.send(Start{});
  return {};
}

struct Outcomes {
  double won_percent = 0;
  std::vector<double> waves, minutes, levels;
};

template <class Server>
Outcomes play_runs(int stage, int players, std::uint64_t seeds) {
  Outcomes outcomes;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    detail::OpenRig<Server> rig{{.seed = seed, .clients = 0, .room = {.bots = players}},
                                {.stage = stage + 1}};
    do {
      rig.run(1s);
    } while (!over(run_in(rig)) && rig.now() < 1h);
    if (run_in(rig).phase == Phase::won) outcomes.won_percent += 100.0 / static_cast<double>(seeds);
    outcomes.waves.push_back(run_in(rig).wave);
    outcomes.minutes.push_back(to_seconds(rig.now()) / 60);
    outcomes.levels.push_back(rig.template all<Progress>()[0].row.level);
  }
  for (auto* list : {&outcomes.waves, &outcomes.minutes, &outcomes.levels})
    std::ranges::sort(*list);
  return outcomes;
}

double median(const std::vector<double>& sorted) { return sorted[sorted.size() / 2]; }

void bench_balance(Ledger& ledger) {
  std::printf("One bot on the first stage, on 50 seeds\n");
  const Outcomes sensible = play_runs<TowersServer>(0, 1, 50);
  ledger.at_least("% won by the sensible bot", sensible.won_percent, 30);
  ledger.at_most("% won by the sensible bot", sensible.won_percent, 80);
  ledger.note("its worst wave", sensible.waves.front());
  ledger.note("minutes, median", median(sensible.minutes));
  ledger.note("level, median", median(sensible.levels));
  const Outcomes idle = play_runs<ServerWith<stand_by>>(0, 1, 50);
  ledger.at_most("% won by an idle bot", idle.won_percent, 0);
  ledger.note("its best wave", idle.waves.back());
}

void bench_teams() {
  std::printf("Sensible bots on 20 seeds: %% won (worst and median wave)\n");
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    std::printf("       %-10s", std::string{stages[stage].name}.c_str());
    for (const int players : {1, 2, 4, 8}) {
      const Outcomes team = play_runs<TowersServer>(static_cast<int>(stage), players, 20);
      std::printf("  %d: %3.0f (%2.0f, %2.0f)", players, team.won_percent, team.waves.front(),
                  median(team.waves));
    }
    std::printf("\n");
  }
}

int run(std::vector<std::string_view> parts) {
  Ledger ledger;
  const std::map<std::string_view, std::function<void()>> known{
      {"siege", [&] { bench_siege(ledger, true); }},
      {"wave", [&] { bench_wave_ten(ledger, 10); }},
      {"balance", [&] { bench_balance(ledger); }},
      {"teams", bench_teams},
      {"bytes", [&] {
         bench_siege(ledger, false);
         bench_wave_ten(ledger, 1);
       }}};
  if (parts.empty()) parts = {"siege", "wave", "balance", "teams"};
  if (!std::ranges::all_of(parts, [&](std::string_view part) { return known.contains(part); })) {
    std::fprintf(stderr,
                 "towers-bench: the parts are siege, wave, balance, teams and bytes (the first "
                 "two, short and untimed)\n");
    return 2;
  }
  for (const std::string_view part : parts) known.at(part)();
  return ledger.all_hold() ? 0 : 1;
}

}  // namespace
}  // namespace towers

int main(int count, char** arguments) { return towers::run({arguments + 1, arguments + count}); }
