// What those get who only look at a row: other clients, their views, and `seen`.
#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <set>

#include <tandem/rig/detail/open_rig.hpp>

namespace tandem {
namespace {

struct Input {
  Vec2<Real<-1, 1, 64>> push;
  bool hop = false;
  TANDEM_FIELDS(push, hop)
};
struct Works {
  Vec2<Real<-500, 500, 16>> velocity;
  Array<Int<0, 9>, 3> gears;
  Int<0, 999> wear{7};
  TANDEM_FIELDS(velocity, gears, wear)
};
struct Top {
  Vec2<Real<-300, 300, 64, 2>> pos;
  Undrawn<Works> works;
  Angle<12, 4> spin;
  TANDEM_FIELDS(pos, works, spin)
};

using World = Tables<Table<Top, Predict::owned, Lag::compensated>>;
using Step = StepOf<World, Input>;

struct Tally {
  int near = 0;
  int far = 0;
  int disagreements = 0;
} tally;

void roll(Top& top, Step& s) {
  top.works.velocity += s.input().push * 20 - top.pos * 0.02;
  top.pos += top.works.velocity * s.dt();
  top.spin += 0.05;
  ++top.works.wear;
  if (!top.works.gears.push_back(3)) top.works.gears.clear();
  if (!s.input().hop || !s.random().chance(0.05)) return;
  top.pos = s.random().point(300);
  s.teleport();
}

void look_around(Top& top, Step& s) {
  constexpr double reach = 200;
  std::set<Id> found;
  for (const auto [id, owner, other] : s.seen<Top>().near(top.pos, reach)) found.insert(id);
  for (const auto [id, owner, other] : s.seen<Top>()) {
    const double away = distance(other.pos, top.pos);
    ++(away < reach ? tally.near : tally.far);
    const bool too_close_to_call = std::abs(away - reach) < 0.02;
    if (!too_close_to_call && found.contains(id) != (away < reach)) ++tally.disagreements;
  }
}

using Tops = Game<World, Input, Rules<roll, look_around>>;
void join(Authority<Tops>& w, Joined e) { w.spawn(e.player, Top{.pos = w.random().point(200)}); }
void leave(Authority<Tops>& w, Left e) { w.destroy_owned(e.player); }
using TopsServer = Server<Tops, Rules<join, leave>>;

TEST(Onlooker, GetsNoUndrawnFieldAndACoarseAngle) {
  detail::OpenRig<TopsServer> rig{{.clients = 2, .rtt = 100ms, .loss_percent = 10}};
  rig.play_random_inputs(1s);
  std::set<int> spins;
  for (int i = 0; i < 200; ++i) {
    rig.run(50ms);
    const Top& own = *rig.client(0).all<Top>().find(rig.client(0).player());
    const Top& other = *rig.client(0).all<Top>().find(rig.client(1).player());
    ASSERT_GT(own.works.wear, 7);
    ASSERT_EQ(other.works.wear, 7);
    ASSERT_EQ(Vec{other.works.velocity}, Vec{});
    ASSERT_TRUE(other.works.gears.empty());
    ASSERT_EQ(other.spin.steps() % 256, 0);
    spins.insert(other.spin.steps());
  }
  EXPECT_EQ(spins.size(), 16U);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

TEST(Onlooker, FindsAroundAPlaceWhatAScanFinds) {
  tally = {};
  detail::OpenRig<TopsServer> rig{{.clients = 5, .rtt = 150ms, .jitter = 20ms}};
  rig.play_random_inputs(5s);
  rig.client(1).leave();
  rig.join();
  rig.play_random_inputs(5s);
  EXPECT_GT(std::min(tally.near, tally.far), 1000);
  EXPECT_EQ(tally.disagreements, 0);
}

TEST(Onlooker, HasOneLookForEachRowWhileItIsShown) {
  struct Look {
    explicit Look(const Top& top) : first_place(std::make_shared<Vec>(top.pos)) {}
    std::shared_ptr<Vec> first_place;
    int frames = 0;
  };
  detail::OpenRig<TopsServer> rig{{.clients = 3}};
  Looks<Top, Look> looks;
  std::map<Id, int> frames;
  std::map<PlayerId, std::weak_ptr<Vec>> lives;
  rig.client(0).on_frame([&](const Frame<Tops>& frame) {
    for (const auto [id, owner, top, look] : looks.of(frame)) {
      EXPECT_TRUE(look.frames > 0 || *look.first_place == Vec{top.pos});
      EXPECT_EQ(++look.frames, ++frames[id]);
      EXPECT_EQ(looks.find(id), &look);
      lives[owner] = look.first_place;
    }
  });
  rig.play_random_inputs(1s);
  const PlayerId leaver = rig.client(1).player();
  EXPECT_FALSE(lives[leaver].expired());
  rig.client(1).leave();
  rig.join();
  rig.run(1s);
  EXPECT_TRUE(lives[leaver].expired());
  EXPECT_EQ(frames.size(), 4U);
}

}  // namespace
}  // namespace tandem
