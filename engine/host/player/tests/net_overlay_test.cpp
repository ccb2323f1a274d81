#include <gmock/gmock.h>

#include <tandem/player/net_overlay.hpp>
#include <tandem/rig/detail/open_rig.hpp>

#include "../../../render/tests/stage_fixture.hpp"

namespace tandem::detail::host {
namespace {

using ::testing::Contains;
using ::testing::MatchesRegex;

struct Steering {
  Vec2<Real<-1, 1, 16>> move;
  TANDEM_FIELDS(move)
};
struct Puck {
  Vec2<Real<-9000, 9000, 16>> pos;
  TANDEM_FIELDS(pos)
};
using Rink = Tables<Table<Puck, Predict::owned>>;
void slide(Puck& puck, StepOf<Rink, Steering>& s) { puck.pos += s.input().move * 60 * s.dt(); }
using Hockey = Game<Rink, Steering, Rules<slide>>;
void seat(Authority<Hockey>& w, Joined e) { w.spawn(e.player, Puck{}); }

struct BlankView {
  static Steering input(const Controls& /*controls*/) { return {}; }
  static void draw(const Frame<Hockey>& /*frame*/, Canvas& /*canvas*/) {}
};

struct NetOverlayTest : testing::StageFixture {
  void play(Duration length) {
    for (const Time end = rig.now() + length; rig.now() < end;) {
      rig.run(10ms);
      Client& client = rig.client().client();
      draw([&](Canvas& canvas) {
        overlay.draw(client, client.frame(rig.now()), view, canvas, stage.devices());
      });
    }
  }
  void click(Vec at) {
    stage.devices().mouse(at);
    stage.devices().key(Key::mouse_left, true);
    stage.devices().key(Key::mouse_left, false);
  }

  static constexpr Vec middle_of_delay{164, 278};
  static constexpr Vec end_of_loss{300, 330};

  OpenRig<Server<Hockey, Rules<seat>>> rig{{.rtt = 100ms}};
  HostedViewOf<Hockey, BlankView> view;
  NetOverlay overlay;
};

TEST_F(NetOverlayTest, ShowsTheLinkAndTheClocksOnlyOnceItIsAskedFor) {
  play(3s);
  EXPECT_TRUE(platform.rasterised.empty());
  overlay.toggle();
  play(100ms);
  EXPECT_THAT(platform.rasterised, Contains("100 ± 0 ms"));
  EXPECT_THAT(platform.rasterised, Contains("0 a second, 0 in all"));
  EXPECT_THAT(platform.rasterised, Contains(MatchesRegex(R"(\+[5-9]. ms, [0-9]+ to spare)")));
  EXPECT_THAT(platform.rasterised, Contains(MatchesRegex("-1.. ms, [0-9]+ to spare")));

  click(middle_of_delay);
  EXPECT_TRUE(stage.controls().pressed(Key::mouse_left)) << "there are no sliders for a player";
}

TEST_F(NetOverlayTest, ItsSlidersWorsenTheLinkAndTheGameSeesNoneOfTheirPresses) {
  overlay.toggle();
  overlay.offer_sliders();
  play(1s);
  click(middle_of_delay);
  EXPECT_FALSE(stage.controls().down(Key::mouse_left));
  play(100ms);
  stage.devices().touch(3, detail::TouchPhase::began, end_of_loss - Vec{150, 0});
  stage.devices().touch(3, detail::TouchPhase::moved, end_of_loss + Vec{0, 60});
  EXPECT_FALSE(stage.controls().down(Key::mouse_left));
  stage.devices().touch(3, detail::TouchPhase::ended, end_of_loss + Vec{0, 60});
  play(100ms);
  // They hold while it is hidden.
  overlay.toggle();
  play(30s);
  EXPECT_NEAR(to_ms(rig.client().stats().rtt), 350, 20);
  EXPECT_NEAR(rig.client().stats().loss, 0.3, 0.12);
  click(middle_of_delay);
  EXPECT_TRUE(stage.controls().pressed(Key::mouse_left));

  rig.client().client().set_weather({});
  EXPECT_EQ(rig.heal_and_converge().problem, "");
}

}  // namespace
}  // namespace tandem::detail::host
