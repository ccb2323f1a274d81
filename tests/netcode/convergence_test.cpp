#include <tuple>

#include <tandem/rig/detail/view_check.hpp>
#include <tandem/rig/simulate.hpp>

#include "arena.hpp"

namespace arena {
namespace {

const detail::ServerInfo& server_for(Predict policy) {
  if (policy == Predict::none) return detail::server_info<Arena<Predict::none>::Server>();
  if (policy == Predict::owned) return detail::server_info<Arena<Predict::owned>::Server>();
  return detail::server_info<Arena<Predict::visible>::Server>();
}

detail::SimulationResult play(Predict policy, const Options& game, std::uint64_t seed,
                              const Weather& weather) {
  Arena<Predict::none>::script = nullptr;
  Arena<Predict::owned>::script = nullptr;
  Arena<Predict::visible>::script = nullptr;
  detail::SimulationOptions options{.seed = seed, .clients = 4, .length = 20s, .weather = weather};
  options.room.checksum_interval = {};
  options.room.game.resize(sizeof game);
  std::memcpy(options.room.game.data(), &game, sizeof game);
  return detail::simulate(server_for(policy), options);
}

class BadLink : public testing::TestWithParam<std::tuple<Predict, View>> {};

TEST_P(BadLink, ConvergesWithNoMismatch) {
  const auto [policy, view] = GetParam();
  const detail::SimulationResult result =
      play(policy, {.view = view, .drifters = 300, .lively = true}, 1,
           {.rtt = 400ms, .loss_percent = 25});
  EXPECT_TRUE(result.converged) << result.problem;
  EXPECT_EQ(result.seated, 4);
  EXPECT_GT(result.report.checked, 1000U);
  EXPECT_EQ(result.report.mismatches, 0U);
  EXPECT_GT(result.report.visible_rows, 10);
  EXPECT_EQ(result.report.visible_rows > 220, view == View::everything);
}

INSTANTIATE_TEST_SUITE_P(
    EachPolicyAndInterest, BadLink,
    testing::Combine(testing::Values(Predict::none, Predict::owned, Predict::visible),
                     testing::Values(View::everything, View::box, View::chunks, View::predicate)));

constexpr Weather storm{.rtt = 200ms,
                        .jitter = 80ms,
                        .loss_percent = 20,
                        .duplicate_percent = 10,
                        .reorder_percent = 10};

TEST(Convergence, SnapshotsOfManyDatagramsSurviveEveryKindOfWeather) {
  ArenaRig rig{{.clients = 2}, {.drifters = 6000, .lively = true}};
  rig.set_weather(storm);
  int datagrams = 0;
  rig.client().tap([&](detail::Direction way, detail::Bytes datagram) {
    EXPECT_LE(datagram.size(), detail::max_datagram_bytes);
    datagrams += way == detail::Direction::down ? 1 : 0;
    return true;
  });
  rig.play_random_inputs(10s);
  EXPECT_GT(datagrams, 2 * 200);
  EXPECT_CONVERGES(rig);
}

TEST(Convergence, TheSameSeedGivesTheSameRun) {
  const auto run = [](std::uint64_t seed) {
    const detail::SimulationResult result =
        play(Predict::owned, {.drifters = 20, .lively = true}, seed, storm);
    return std::tuple{result.state_hash, result.report.snapshots,
                      result.report.bytes_down_per_client_s};
  };
  EXPECT_EQ(run(5), run(5));
  EXPECT_NE(run(5), run(6));
}

TEST(Convergence, TheCheckerNoticesWrongMissingAndLeakedRows) {
  ArenaRig rig{{.clients = 2}, {.drifters = 3}};
  rig.run(1s);
  detail::World truth = rig.room().world();
  detail::World view = truth;
  const auto& server = server_for(Predict::owned);
  view.tables.resize(server.game->tables.size(), view.tables[0]);
  const auto problem = [&] {
    return detail::check_view(server, truth, rig.client().player(), view);
  };
  EXPECT_NE(problem().find("should be hidden"), std::string::npos);
  view.tables[Host::table_of<Card>()].erase(1);
  EXPECT_EQ(problem(), "");

  detail::TableData& drifters = view.tables[Host::table_of<Drifter>()];
  Rows<Drifter>{drifters}[2].row.pos.y += 1;
  EXPECT_NE(problem().find("has pos.y at"), std::string::npos);
  drifters.erase(0);
  EXPECT_NE(problem().find("is missing"), std::string::npos);
}

}  // namespace
}  // namespace arena
