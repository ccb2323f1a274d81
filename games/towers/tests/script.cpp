// Plays one script of intents through a server, and as single player does. It prints both hashes
// and what the single player's client sent, which script.test.mjs hands to the shipped solo.wasm.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <utility>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"

namespace towers {
namespace {

constexpr std::uint64_t seed = 7;
constexpr Tick first_tick = 90;
constexpr Tick last_tick = 3600;
constexpr std::array<Tile, 8> sites{
    {{4, 4}, {5, 3}, {7, 4}, {3, 8}, {5, 8}, {8, 8}, {4, 2}, {12, 3}}};

/// The deal on offer is among these, and the rest are refused as stale.
template <class Make>
void for_every_deal(Outbox<Towers>& outbox, Make intent) {
  std::array<Deal, 24> deals;
  for (std::size_t i = 1; i < deals.size(); ++i) ++(deals[i] = deals[i - 1]);
  for (std::size_t i = deals.size(); i-- > 0;) outbox.send(intent(deals[i]));
}

Input follow_script(Tick tick, Outbox<Towers>& outbox) {
  const Tick at = tick - first_tick;
  if (at < 0) return {};
  const auto site = static_cast<std::size_t>(at / 200) % sites.size();
  if (at == 0) outbox.send(Start{});
  if (at == 10) for_every_deal(outbox, [](Deal deal) { return Reroll{deal}; });
  if (at == 20) for_every_deal(outbox, [](Deal deal) { return Banish{deal, 1}; });
  if (at % 200 == 30) for_every_deal(outbox, [](Deal deal) { return PickCard{deal, 0}; });
  if (at % 200 == 40) outbox.send(ReorderQueue{TowerKind::lens});
  if (at % 200 == 50) outbox.send(PlaceTower{sites[site]});
  if (at % 200 == 60) outbox.send(AimTower{sites[site], maths::pi / 2});
  if (at == 100) outbox.send(NextWave{1});
  if (at == 900 || at == 2000) outbox.send(CycleSpeed{});
  if (at == 1500 || at == 1600) outbox.send(Pause{at == 1500});
  if (at == 1550) outbox.send(MoveTower{sites[0], {5, 5}});
  const auto time = static_cast<double>(at);
  return {{5 + (4 * maths::sin(time / 20)), 6 + (4 * maths::sin(time / 33))}, true};
}

/// Prints the outcome as the members of a JSON object.
void play(const detail::OpenRigOptions& link, bool local) {
  detail::OpenRig<TowersServer> rig{link};
  detail::OpenRigClient<Towers> client = rig.join({.local = local});
  // The statistics are as of the update before this sample.
  client.play(
      [&] { return follow_script(static_cast<Tick>(client.stats().input_tick) + 2, client); });
  std::printf(R"("sent": [)");
  const char* comma = "";
  client.tap([&](detail::Direction way, detail::Bytes datagram) {
    if (!local || way == detail::Direction::down) return true;
    std::printf(R"(%s[%lld, ")", std::exchange(comma, ", "),
                static_cast<long long>(rig.now().count()));
    for (const std::uint8_t byte : datagram) std::printf("%02x", byte);
    std::printf("\"]");
    return true;
  });
  while (rig.tick() < last_tick) rig.run(1ms);
  std::printf(R"(], "end": %lld, "hash": "%)" PRIu64 R"(", "towers": %zu, "deaths": %d)",
              static_cast<long long>(rig.now().count()), rig.room().world().hash(),
              rig.all<Tower>().size(), rig.all<Books>()[0].row.deaths.value());
}

}  // namespace
}  // namespace towers

int main() {
  using namespace towers;
  std::printf(R"({"seeds": ["%)" PRIu64 R"(", "%)" PRIu64 R"(", "%)" PRIu64 R"("], "alone": {)",
              seed, detail::mix(seed, 1), detail::mix(seed, 2));
  play({.seed = seed, .clients = 0, .check_every_snapshot = false}, true);
  std::printf(R"(}, "online": {)");
  play({.seed = seed, .clients = 0, .rtt = 150ms, .jitter = 5ms, .duplicate_percent = 10}, false);
  std::printf("}}\n");
}
