#include <gtest/gtest.h>

#include <limits>
#include <map>
#include <string>

#include <tandem/core/random.hpp>
#include <tandem/schema/detail/operations.hpp>
#include <tandem/schema/fields.hpp>

namespace tandem {
namespace {

using namespace detail;

TANDEM_ENUM(Suit, clubs, hearts, spades)

struct Card {
  Suit suit = Suit::hearts;
  Int<1, 13> rank{7};
  TANDEM_FIELDS(suit, rank)
  bool operator==(const Card&) const = default;
};

struct Everything {
  bool flag = false;
  Int<-5, 300> count;
  Int<-2'147'483'648, 2'147'483'647> wide;
  Vec2<Real<-0.5, 100, 64, 4>> pos;
  Angle<8> heading;
  Counter<3> shots;
  Timer<2> wait;
  Id target;
  PlayerId friend_of;
  Text<6> name;
  Array<Card, 3> hand;
  std::array<Array<Int<0, 9>, 2>, 2> piles;
  TANDEM_FIELDS(flag, count, wide, pos, heading, shots, wait, target, friend_of, name, hand, piles)
  bool operator==(const Everything&) const = default;
};

const Layout& layout() { return detail::layout_of<Everything>(); }

Everything random_row(Random& random) {
  Everything row;
  const auto draw = [&](std::size_t i) {
    const Leaf& leaf = layout().leaves[i];
    const int value = leaf.kind == Kind::text ? 0 : random.integer(leaf.min, leaf.max);
    leaf.store(&row, value);
    return value;
  };
  walk(layout().leaves, 0, layout().leaves.size(), draw, [](std::size_t) {});
  row.name = random.chance(0.5) ? "añb" : "x";
  return row;
}

TEST(Fields, WritesRoundAndSaturate) {
  Int<0, 3> hp{3};
  EXPECT_EQ(++hp, 3);
  EXPECT_EQ(hp -= 10, 0);
  EXPECT_EQ((Int<5, 9>{}), 5);

  Real<-2, 2, 4> x = 0.13;
  EXPECT_EQ(x, 0.25);
  EXPECT_EQ(x = -0.13, -0.25);
  EXPECT_EQ(x += std::numeric_limits<double>::quiet_NaN(), -0.25);
  EXPECT_EQ(x -= std::numeric_limits<double>::infinity(), -2);
  EXPECT_EQ(x = std::numeric_limits<double>::quiet_NaN(), 0);
}

TEST(Fields, APositionIsExactFarFromTheOrigin) {
  Vec2<Real<0, 4096 * 1024, 256>> pos = Vec{4'000'000, 4'000'000};
  const Vec start = pos;
  for (int i = 0; i < 256; ++i) pos += Vec{1.0 / 256, 0};
  EXPECT_EQ(pos - start, (Vec{1, 0}));
}

TEST(Fields, AnglesAndCountersWrap) {
  EXPECT_EQ(Angle<8>{-maths::pi / 2}.steps(), 192);
  Counter<2> now;
  ++now;
  const Counter<2> was = ++now;
  for (int i = 0; i < 3; ++i) ++now;
  EXPECT_EQ(now.since(was), 3);
}

TEST(Fields, ContainersKeepToTheirBounds) {
  EXPECT_EQ(Text<4>{"aéé"}, "aé");
  Array<Int<0, 9>, 3> list{1, 3};
  EXPECT_TRUE(list.insert(1, 2));
  EXPECT_FALSE(list.push_back(4));
  EXPECT_TRUE(list.erase(0));
  EXPECT_EQ(list.index_of(3), 1U);
  EXPECT_FALSE(list.erase(list.index_of(0))) << "that is only what its spare place holds";
  EXPECT_EQ(std::vector<int>(list.begin(), list.end()), (std::vector{2, 3}));
}

TEST(Fields, ADefaultedComparisonSeesEveryField) {
  static_assert(std::equality_comparable<Rotation<64>> && std::equality_comparable<Undrawn<Card>>);
  Random random{2};
  Everything row = random_row(random);
  row.name = "Ada";
  Everything other = row;
  EXPECT_TRUE(other == row);
  other.name = "Bob";
  EXPECT_FALSE(other == row);
  other = row;
  if (!other.piles[1].erase(0)) other.piles[1].push_back(0);
  EXPECT_FALSE(other == row);
}

TEST(Schema, RowsAndTheirChangesSurviveTheWire) {
  Random random{1};
  Everything received;
  Everything base;
  for (int i = 0; i < 2000; ++i) {
    const Everything row = random_row(random);
    BitWriter out;
    write_object(layout(), &row, out);
    write_changes(layout(), &base, &row, out);

    BitReader in{out.data()};
    read_object(layout(), in, &received);
    ASSERT_TRUE(equal_objects(layout(), &row, &received));
    ASSERT_EQ(hash_object(layout(), &row), hash_object(layout(), &received));
    ASSERT_NE(hash_object(layout(), &row), hash_object(layout(), &base));
    read_changes(layout(), in, &base);
    ASSERT_TRUE(in.finished());
    ASSERT_TRUE(equal_objects(layout(), &row, &base));
  }
}

TEST(Schema, NoiseNeverGivesAValueOutOfRange) {
  Random random{2};
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    detail::Buffer noise(64);
    for (auto& byte : noise) byte = static_cast<std::uint8_t>(random.bits());
    Everything row;
    BitReader in{noise};
    (i % 2 == 0 ? read_object : read_changes)(layout(), in, &row);
    refused += in.ok() ? 0 : 1;
    for (const Leaf& leaf : layout().leaves)
      ASSERT_EQ(leaf.load(&row), confine(leaf, leaf.load(&row)));
    if (in.ok()) {
      ASSERT_EQ(utf8_prefix(row.name, 6), row.name.view());
    }
  }
  EXPECT_GT(refused, 1000);
}

TEST(Schema, DifferencesAreNamed) {
  const Everything a{.hand = {Card{}, Card{}}};
  Everything b = a;
  b.pos.y = 1;
  b.hand[1].rank = 8;
  b.piles[1].push_back(0);
  std::map<std::string, int> found;
  for_each_difference(layout(), &a, &b, [&](std::size_t leaf, int was, int now) {
    found[layout().leaf_name(leaf)] = now - was;
  });
  EXPECT_EQ(found,
            (std::map<std::string, int>{{"pos.y", 64}, {"hand[1].rank", 1}, {"piles[1].size", 1}}));
  EXPECT_EQ(layout().name, "Everything");
}

TEST(Schema, BlendsWhatIsContinuous) {
  const Everything from{
      .count = 1, .pos = {0, 10}, .heading = Angle<8>::from_steps(250), .wait = 1s};
  const Everything to{.count = 9, .pos = {8, 10}, .heading = Angle<8>::from_steps(10), .wait = 2s};
  Everything out;
  blend_objects(layout(), &from, &to, 0.75, &out);
  EXPECT_EQ(out.pos.x, 6);
  EXPECT_EQ(out.heading.steps(), 6);
  EXPECT_EQ(out.count, 1);
  EXPECT_EQ(out.wait.seconds(), 1);  // It was started again; it did not run backwards.
  blend_objects(layout(), &from, &to, 2, &out);
  EXPECT_EQ(out.pos.x, 16);
  EXPECT_EQ(out.count, 9);
}

struct Pose {
  Vec3<Real<-10, 10, 100>> pos;
  Rotation<1000> rotation;
  TANDEM_FIELDS(pos, rotation)
};

TEST(Space, RotationsComposeAndUndo) {
  const Quat about_z = Quat::of_turn({0, 0, maths::pi / 2});
  const Quat about_x = Quat::of_turn({maths::pi / 2, 0, 0});
  EXPECT_TRUE(within(rotate({1, 0, 0}, about_z), {0, 1, 0}, 1e-9));
  EXPECT_TRUE(within(rotate({1, 0, 0}, about_x * about_z), {0, 0, 1}, 1e-9));
  EXPECT_TRUE(within(rotate({1, 2, 3}, inverse(about_z) * about_z), {1, 2, 3}, 1e-9));
  EXPECT_EQ(cross({1, 0, 0}, {0, 1, 0}), (Vec3d{0, 0, 1}));
  EXPECT_EQ(Rotation<>{(Quat{0, 0, 0, 0})}.value().w, 1);
}

TEST(Space, APoseSurvivesTheWireAndBlendsTheShortWayRound) {
  const Layout& poses = detail::layout_of<Pose>();
  const Pose from{{1.004, -2, 30}, Quat::of_turn({0, 0, 3})};
  EXPECT_EQ(Vec3d{from.pos}, (Vec3d{1, -2, 10}));
  Pose to = from;
  to.pos += {2, 0, 0};
  to.rotation = Quat::of_turn({0, 0, -3});

  BitWriter out;
  write_object(poses, &to, out);
  BitReader in{out.data()};
  Pose received;
  read_object(poses, in, &received);
  EXPECT_TRUE(equal_objects(poses, &to, &received));

  Pose between;
  blend_objects(poses, &from, &to, 0.5, &between);
  EXPECT_EQ(between.pos.x, 2);
  EXPECT_TRUE(within(rotate({1, 0, 0}, between.rotation), {-1, 0, 0}, 0.005));
}

template <int Max>
struct Point {
  Int<0, Max> x, y;
  TANDEM_FIELDS(x, y)
};
struct Size {
  Int<0, 5> width, height;
  TANDEM_FIELDS(width, height)
};

TEST(Schema, ItsHashFollowsFieldNamesAndRangesOnly) {
  using Pair = Vec2<Int<0, 5>>;
  EXPECT_EQ(detail::layout_of<Point<5>>().hash(), detail::layout_of<Pair>().hash());
  EXPECT_NE(detail::layout_of<Point<5>>().hash(), detail::layout_of<Point<6>>().hash());
  EXPECT_NE(detail::layout_of<Point<5>>().hash(), detail::layout_of<Size>().hash());
}

}  // namespace
}  // namespace tandem
