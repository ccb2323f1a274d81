// ./dev bench speed: threads, and how cost grows. docs/performance.md has the method.
#include <cmath>
#include <cstdio>
#include <string_view>

#include "recorded.hpp"

namespace bench {
namespace {

const detail::ServerInfo& the_swarm() { return detail::server_info<swarm::SwarmServer>(); }

/// Its entities never change.
using StillServer =
    Server<swarm::Host, Rules<swarm::start, swarm::join, swarm::interest, swarm::bot>, Seats{}>;

constexpr Workload many_rooms{.rooms = 200, .entities = 50, .clients = 4};
constexpr Workload medium{.entities = 2000, .clients = 100, .view = 512};
constexpr Workload large{.entities = 10'000, .clients = 500, .view = 512};

/// Gives how many times as fast two threads are. Each run with two follows one with one, as the
/// speed of a virtual machine drifts.
double compare_threads(Ledger& ledger, const Workload& workload) {
  const Recorded recorded{the_swarm(), workload};
  struct Pair {
    double one, two;
    double gain() const { return one / two; }
  };
  std::array<Pair, 9> pairs{};
  for (Pair& pair : pairs)
    pair = {recorded.run(1, false).ms_a_tick, recorded.run(2, false).ms_a_tick};
  std::ranges::sort(pairs, {}, &Pair::gain);
  const Pair& median = pairs[pairs.size() / 2];
  ledger.note("ms a tick, one thread", median.one);
  ledger.note("ms a tick, two threads", median.two);
  const bool same = recorded.run(1, true).hash == recorded.run(2, true).hash;
  ledger.at_most("hashes of worlds and bytes that differ", same ? 0 : 1, 0);
  return median.gain();
}

void bench_threads(Ledger& ledger) {
  std::printf("200 rooms of 50 entities and 4 clients\n");
  ledger.at_least("times as fast", compare_threads(ledger, many_rooms), 1.7);
  std::printf("One room of 10,000 entities and 500 clients\n");
  ledger.note("times as fast", compare_threads(ledger, large));
}

void compare_sizes(Ledger& ledger, const char* what, const Workload& small,
                   const Workload& tenfold) {
  std::printf("Ten times the %s\n", what);
  const double before = Recorded{the_swarm(), small}.ms_a_tick();
  const double after = Recorded{the_swarm(), tenfold}.ms_a_tick();
  ledger.note("ms a tick, before", before);
  ledger.note("ms a tick, after", after);
  ledger.at_most("times the cost", after / before, 10);
}

void bench_scale(Ledger& ledger) {
  // The world's size is fixed, so a smaller view stands for a larger world: each sees as many.
  Workload tenfold = medium;
  tenfold.entities *= 10;
  tenfold.view = static_cast<int>(medium.view / std::sqrt(10.0));
  compare_sizes(ledger, "entities of medium, with as many in view", medium, tenfold);

  tenfold = medium;
  tenfold.clients *= 10;
  compare_sizes(ledger, "clients of medium", medium, tenfold);

  tenfold = many_rooms;
  tenfold.rooms *= 10;
  compare_sizes(ledger, "rooms: 200 and 2,000", many_rooms, tenfold);

  std::printf("Next to nothing\n");
  const Workload table{.entities = 4000, .clients = 4};
  const auto ns_a_row = [&](const detail::ServerInfo& server) {
    return Recorded{server, table}.ms_a_tick() * 1e6 / table.entities;
  };
  ledger.note("ns a tick for a row that moves, in 4 views", ns_a_row(the_swarm()));
  ledger.note("ns a tick for an unchanged row, in 4 views",
              ns_a_row(detail::server_info<StillServer>()));
  const Workload empty{.rooms = 2000};
  ledger.note("ns a tick for an empty room",
              Recorded{the_swarm(), empty}.ms_a_tick() * 1e6 / empty.rooms);
}

int run(std::vector<std::string_view> parts) {
  if (parts.empty()) parts = {"threads", "scale"};
  if (std::ranges::any_of(parts, [](auto part) { return part != "threads" && part != "scale"; })) {
    std::fprintf(stderr, "speed-bench: the parts are threads and scale; ./dev has client too\n");
    return 2;
  }
  Ledger ledger;
  for (const std::string_view part : parts)
    part == "threads" ? bench_threads(ledger) : bench_scale(ledger);
  return ledger.all_hold() ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) { return bench::run({arguments + 1, arguments + count}); }
