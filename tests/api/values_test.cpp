#include <gtest/gtest.h>

#include <numeric>

#include "rules.hpp"

namespace fair {
namespace {

constexpr double tiny = 1e-9;

TEST(Values, Maths) {
  using namespace maths;
  const SineAndCosine both = sin_cos(pi / 6);
  EXPECT_NEAR(both.sine, maths::sin(tau / 12), tiny);
  EXPECT_NEAR(maths::atan2(both.sine, both.cosine), pi / 6, tiny);
  EXPECT_NEAR(maths::log(maths::exp(2)), maths::pow(maths::sqrt(2), 2) * maths::cos(0), tiny);
  EXPECT_EQ(clamp(maths::lerp(0, 10, 0.7), min(1, 2), max(3, 4)), 4);
  EXPECT_NEAR(easing(1, 1), 0.632, 0.001);
  EXPECT_NEAR(turn_between(0.1, tau - 0.1), -0.2, tiny);
  EXPECT_EQ(to_ms(from_seconds(to_seconds(Duration{1500ms}))), 1500);
}

TEST(Values, Vectors) {
  const Vec v{3, 4};
  EXPECT_EQ(length(v), distance({}, v));
  EXPECT_EQ(dot(v, perpendicular(v)), cross(v, v));
  EXPECT_EQ(lerp({}, v, 2), 2 * v);
  EXPECT_EQ(reflect(v, {0, -1}), (Vec{3, -4}));
  EXPECT_TRUE(within(limit(v, 1), unit(v), tiny));
  EXPECT_TRUE(within(direction(angle_of(v)), v / 5, tiny));
  EXPECT_TRUE(within(rotate(v, maths::pi / 2), perpendicular(v), tiny));

  const Quat quarter = Quat::of_turn({0, 0, maths::pi / 2});
  EXPECT_TRUE(within(rotate({1, 0, 0}, quarter), Vec3d{0, 1, 0}, tiny));
  EXPECT_NEAR((quarter * inverse(quarter)).w, 1, tiny);
  EXPECT_NEAR(alignment(Rotation<>{quarter}.value(), normalised({1, 0, 0, 1})), 1, 1e-6);
  EXPECT_EQ(cross(Vec3d{1, 0, 0}, Vec3d{0, 1, 0}).z, 1);
}

TEST(Values, Ids) {
  EXPECT_EQ(Id::of(Cell{.x = -3, .y = 4}).cell(), (Cell{-3, 4}));
  EXPECT_EQ(Id::of(PlayerId{.number = 9}).player(), PlayerId{9});
  EXPECT_EQ(Id::of(70'000U).key(), 70'000U);
  EXPECT_EQ(sole_id.bits, 0xc000'0000'0001'0000U) << "saves hold it";
  EXPECT_EQ(centre_of(cell_at({-1, 70}, side), side), (Vec{-32, 96}));
  EXPECT_EQ(ChunkWindow<side>::slack, 8);
  EXPECT_EQ(ChunkWindow<side>{}.middle.x, 0);
}

TEST(Values, Fields) {
  Sampler it;
  it.whole += 1000;
  EXPECT_TRUE(it.whole.at_limit() && it.whole.value() == it.whole.max() && it.real.min() == -0.5);
  it.angle = Angle<10, 8>::from_steps(1024 + 512);
  EXPECT_EQ(it.angle.steps(), 512);
  it.timer.start(9s);
  EXPECT_EQ(it.timer.seconds(), 5);
  it.timer.stop();
  EXPECT_TRUE(it.timer.done());
  it.hidden = 12;
  EXPECT_EQ(it.hidden.value(), 12);
  it.word = Name{"ÅÄÖÜÉ"};
  EXPECT_EQ(it.word.view(), "ÅÄÖÜ");
  EXPECT_EQ(it.word.size(), it.word.capacity());

  Array<Int<0, 9>, 3> list{1, 2};
  EXPECT_TRUE(list.insert(0, 5) && list.full() && !list.push_back(7) && list.erase(1));
  EXPECT_EQ(std::accumulate(list.begin(), list.end(), 0), 7);
  EXPECT_EQ(list.index_of(2), 1U);
  EXPECT_TRUE((list == Array<Int<0, 9>, 3>{5, 2}));
  list.clear();
  EXPECT_TRUE(list.empty());
}

TEST(Values, DrawsFollowFromTheSeed) {
  Random random{7};
  std::array deck{0, 1, 2, 3, 4, 5, 6, 7};
  random.shuffle(deck);
  EXPECT_EQ(deck, (std::array{4, 3, 2, 6, 1, 5, 7, 0})) << "recordings depend on it";
  EXPECT_LT(random.index(3), 3U);
  EXPECT_EQ(random.index(0), 0U);
  EXPECT_TRUE(random.chance(1) && Box::centred({}, {4, 4}).contains(random.point(2)));
  EXPECT_EQ(Random{7}.bits(), Random{7}.bits());
}

TEST(Values, Boxes) {
  const Box box = Box::between({4, 2}, {0, 0});
  EXPECT_EQ(box.centre(), box.size() / 2);
  EXPECT_EQ(box.joined(box.moved({1, 1})).high, box.grown(1).high);
  EXPECT_TRUE(Box::everything().overlaps(Box::at(box.low, {1, 1})));
}

TEST(Values, Shapes) {
  const std::array corners{Vec{10, -5}, Vec{20, -5}, Vec{20, 5}, Vec{10, 5}};
  const Shape wall = Shape::polygon(corners);
  EXPECT_TRUE(wall.kind() == Shape::Kind::polygon && wall.points().size() <= Shape::max_points);
  EXPECT_EQ(wall.distance({}), wall.bounds().low.x);
  EXPECT_TRUE(within(wall.normal({}), {-1, 0}, tiny));
  const Shape blob = Shape::blend(std::array{Circle{{0, 50}, 5}, Circle{{8, 50}, 5}}, 2);
  EXPECT_TRUE(blob.kind() == Shape::Kind::circles && blob.softness() == 2);

  const Circle ball{{}, 2};
  const Impact impact = trace(wall, ball, {16, 0}).value();
  EXPECT_NEAR(impact.centre.x, 8 - Impact::skin, 0.01);
  EXPECT_NEAR(impact.share, 0.5, 0.05);

  const Obstacles obstacles({{Id::of(1U), wall}, {Id::of(2U), blob}});
  const Obstacles::Nearest nearest = obstacles.nearest({}, 100);
  const Bump bump = obstacles.trace(ball, {16, 0}).value();
  EXPECT_TRUE(nearest.obstacle == bump.obstacle && nearest.distance == 10);
  const Obstacles::Slide slide = obstacles.slide(std::array{ball}, {16, 2});
  EXPECT_TRUE(slide.first_bump && within(slide.moved, {8, 2}, 0.1));
  static_assert(Obstacles::Slide::max_circles >= 8 && Obstacles::Slide::max_bumps >= 8);
  int found = 0;
  obstacles.for_each_in(Box::centred({0, 50}, {4, 4}), [&](const Obstacle& /*each*/) { ++found; });
  EXPECT_EQ(found, 1);
}

TEST(Values, EveryBarrierHasAReason) {
  for (const Barrier barrier : {Barrier::unknown, Barrier::full, Barrier::down,
                                Barrier::incompatible, Barrier::closed, Barrier::no_guests})
    EXPECT_NE(reason_for(barrier), "");
}

}  // namespace
}  // namespace fair
