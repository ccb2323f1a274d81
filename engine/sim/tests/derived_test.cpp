#include <gtest/gtest.h>

#include <tandem/server.hpp>

namespace tandem {
namespace {

struct NoInput {};
struct Weight {
  Int<0, 99> kilos;
  TANDEM_FIELDS(kilos)
};
struct Scale {
  Int<0, 999> reading;
  TANDEM_FIELDS(reading)
};

int times_made = 0;

struct Total {
  using Source = Weight;
  explicit Total(Rows<const Weight> weights) {
    ++times_made;
    for (const auto [id, owner, weight] : weights) kilos += weight.kilos;
  }
  int kilos = 0;
};

using Goods = Tables<Table<Weight>, Table<Scale>>;
void weigh(Scale& scale, StepOf<Goods, NoInput>& s) { scale.reading = s.derived<Total>().kilos; }
using Shop = Game<Goods, NoInput, Rules<weigh>>;

void open_shop(Authority<Shop>& w, Started /*started*/) {
  for (int i = 0; i < 3; ++i) w.spawn(Scale{});
  w.spawn(Weight{5});
}
/// It looks first, so that a stale value would be there for the next rule to get.
void restock(Authority<Shop>& w) {
  const int total = w.derived<Total>().kilos;
  if (w.tick() == 10) w.edit<Weight>()[0].row.kilos = total + 1;
  if (w.tick() == 20) w.spawn(Weight{10});
  if (w.tick() == 30) w.destroy(w.all<Weight>()[0].id);
}
using ShopServer = Server<Shop, Rules<open_shop, before<weigh, restock>>>;

class Derived : public testing::Test {
 protected:
  Derived() { times_made = 0; }

  int reading_at(detail::World& world, Tick tick) {
    while (world.tick < tick) simulation_.step(world, {});
    return Rows<const Scale>{world.tables[Shop::table_of<Scale>()]}[2].row.reading;
  }

  detail::Simulation simulation_{detail::server_info<ShopServer>()};
  detail::World world_{detail::server_info<ShopServer>().tables};
};

TEST_F(Derived, IsMadeOnceForEachChangeOfItsTable) {
  EXPECT_EQ(reading_at(world_, 9), 5);
  EXPECT_EQ(times_made, 1);
  EXPECT_EQ(reading_at(world_, 10), 6);
  EXPECT_EQ(reading_at(world_, 20), 16);
  EXPECT_EQ(reading_at(world_, 30), 10);
  EXPECT_EQ(reading_at(world_, 100), 10);
  EXPECT_EQ(times_made, 4);
}

TEST_F(Derived, FollowsAWorldThatIsRolledBack) {
  reading_at(world_, 5);
  const detail::World earlier = world_;
  EXPECT_EQ(reading_at(world_, 25), 16);
  world_ = earlier;
  EXPECT_EQ(reading_at(world_, 6), 5);
}

}  // namespace
}  // namespace tandem
