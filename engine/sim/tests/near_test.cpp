// The indexed searches of a large table, against brute force.
#include <gtest/gtest.h>

#include <tandem/server.hpp>

namespace midges {
namespace {
using namespace tandem;

struct Midge {
  Vec2<Real<-5000, 5000, 16>> pos;
  TANDEM_FIELDS(pos)
};
struct Input {};

using World = Tables<Table<Midge, Lag::compensated>>;
using Step = StepOf<World, Input>;
using Cloud = Game<World, Input, Rules<>, Settings{.tick_rate = 20, .snapshot_rate = 5}>;
using Host = Authority<Cloud>;

constexpr PlayerId viewer{1};
std::size_t rows_found = 0;

void hatch(Host& w) {
  // One lies far off, and some are in a line, so that strips are uneven.
  if (w.all<Midge>().empty()) w.spawn(Midge{Vec{4000, 0}});
  for (int i = 0; i < 10; ++i) w.spawn(Midge{i < 2 ? Vec{0, i * 7} : w.secret_random().point(100)});
  if (w.tick() % 3 == 2) w.destroy(w.all<Midge>()[w.all<Midge>().size() / 2].id);
}

void flit(Midge& midge, Step& s) { midge.pos += s.random().point(3); }

template <class Rows>
std::vector<Id> ids_within(const Rows& rows, Vec centre, double reach) {
  std::vector<Id> ids;
  for (const auto [id, owner, midge] : rows) {
    if (within(midge.pos, centre, reach)) ids.push_back(id);
  }
  return ids;
}

void search(Host& w) {
  for (int i = 0; i < 20; ++i) {
    const Vec centre = w.secret_random().point(130);
    const double reach = w.secret_random().real(0, 40);
    const std::vector<Id> near = ids_within(w.near<Midge>(centre, reach), centre, 1e9);
    EXPECT_EQ(near, ids_within(w.all<Midge>(), centre, reach));
    rows_found += near.size();

    // A blended row is rounded to its grid after the search, so those on the very edge may differ.
    const SeenRows<Midge> seen = w.seen<Midge>(viewer);
    EXPECT_EQ(ids_within(seen.near(centre, reach + 0.1), centre, reach),
              ids_within(seen, centre, reach));
    EXPECT_EQ(ids_within(seen.near(centre, reach), centre, 1e9),
              ids_within(seen.near(centre, reach), centre, reach + 0.1));
  }
}

TEST(Near, FindsWhatAScanFindsInIdOrder) {
  const detail::ServerInfo& server =
      detail::server_info<Server<Cloud, Rules<hatch, flit, search>>>();
  detail::World world{server.tables};
  detail::Simulation simulation{server};
  const detail::HeldInput<Input> held{.lag = 0.22};
  world.hold_input(viewer, &held);
  for (int tick = 0; tick < 60; ++tick) simulation.step(world, {});
  EXPECT_GT(world.tables.back().size(), 4 * detail::Strips::fewest_points);
  EXPECT_GT(rows_found, 5000U);
}

}  // namespace
}  // namespace midges
