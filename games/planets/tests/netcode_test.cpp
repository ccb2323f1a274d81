#include <map>
#include <set>

#include <tandem/link/detail/handshake.hpp>
#include <tandem/link/detail/link.hpp>
#include <tandem/replica/client/snapshot_reader.hpp>

#include "stage.hpp"

namespace planets {
namespace {

/// Decodes every row that the server sends a client, whatever the client then does with it.
class Eavesdropper final : detail::Transport {
 public:
  using Heard =
      std::function<void(std::size_t table, Tick tick, Id id, const void* row, bool gone)>;

  explicit Eavesdropper(Heard heard) : heard_(std::move(heard)) {}

  void overhear(detail::Bytes datagram) {
    detail::BitReader in{datagram};
    if (detail::read_kind(in) != detail::PacketKind::data) return;
    const auto incoming = link_.open(in, {});
    ASSERT_TRUE(incoming);
    if (!incoming->has_payload) return;
    ASSERT_EQ(reader_.read(in), detail::SnapshotReader::Result::decoded);
    const detail::DecodedPart& part = reader_.part();
    for (const auto& row : part.rows) tell(row, sections_.tick_of(part.snapshot), false);
    for (const auto& gone : part.destroyed) tell(gone.row, gone.tick, true);
  }

 private:
  void send(detail::Bytes /*datagram*/) override {}

  void tell(const detail::DecodedPart::Row& row, Tick tick, bool gone) {
    const detail::Section& section = sections_.all[detail::section_of(row.place)];
    std::vector<std::byte> value = section.info->layout->initial;
    section.to_row(&reader_.part().states[row.state], value.data());
    heard_(section.table, tick, row.id, value.data(), gone);
  }

  Heard heard_;
  detail::Sections sections_{detail::game_info<Planets>()};
  /// Its numbering starts high, so that it takes the server's acknowledgements for its own.
  detail::Link link_{*this, 1 << 16, 30'000};
  detail::SnapshotReader reader_{sections_, 0};
};

/// Worked out afresh, so that the game's own box is checked too. Drawn rows are rounded by up to 1.
bool in_interest(Vec at, Vec eye, double aspect) {
  const double height = std::sqrt(4.0 * 1920 * 1080 * 1.2 / aspect);
  return std::abs(at.x - eye.x) <= (height * aspect / 2) + 1 &&
         std::abs(at.y - eye.y) <= (height / 2) + 1;
}

class Secrecy : public testing::TestWithParam<double> {};

TEST_P(Secrecy, TrafficHoldsNoPositionFromOutsideTheInterestBox) {
  const double aspect = Aspect{GetParam()};
  detail::OpenRig<PlanetsServer> rig{{.seed = 3, .rtt = 100ms, .loss_percent = 5}};
  Random random{1};
  Input input{.aspect = aspect};
  rig.client().play([&] {
    if (random.chance(0.02)) input.move = direction(random.angle());
    input.aim = random.angle();
    input.fire = random.chance(0.5);
    return input;
  });

  struct Viewpoint {
    Vec eye;
    double aspect;
  };
  std::map<Tick, Viewpoint> viewpoints;
  std::set<Id> own_characters;
  rig.after_each_tick([&] {
    for (const auto [id, owner, character] : rig.all<Character>()) {
      if (!rig.all<Player>().find(owner)->bot) own_characters.insert(id);
    }
    for (const auto [id, owner, lookout] : rig.all<Lookout>()) {
      if (rig.all<Player>().find(id)->bot) continue;
      viewpoints[rig.tick()] = {eye_of(rig.all<Character>().find(owner), lookout), lookout.aspect};
    }
  });

  std::map<std::size_t, int> heard;
  int near_the_edge = 0;
  Eavesdropper spy{[&](std::size_t table, Tick tick, Id id, const void* row, bool gone) {
    ++heard[table];
    Vec at;
    if (table == Planets::table_of<Character>()) {
      const auto& character = *static_cast<const Character*>(row);
      at = character.pos;
      EXPECT_TRUE(own_characters.contains(id) || Vec{character.inner.velocity} == Vec{});
    } else if (table == Planets::table_of<Shot>()) {
      at = static_cast<const Shot*>(row)->pos;
    } else {
      return;
    }
    // A row's end is told if its last place was in the box then, or is as this is sent.
    const Viewpoint then = viewpoints.lower_bound(tick)->second;
    const Viewpoint now = viewpoints.at(rig.tick() - 1);
    const bool told_now = gone && in_interest(at, now.eye, now.aspect);
    EXPECT_TRUE(in_interest(at, then.eye, then.aspect) || told_now) << "tick " << tick;
    near_the_edge += in_interest(then.eye + (at - then.eye) * 1.02, then.eye, then.aspect) ? 0 : 1;
  }};
  // The tap sees a snapshot before the rig's hook has seen its tick.
  std::vector<detail::Buffer> waiting;
  rig.client().tap([&](detail::Direction direction, detail::Bytes datagram) {
    if (direction == detail::Direction::down)
      waiting.emplace_back(datagram.begin(), datagram.end());
    return true;
  });
  while (rig.now() < 90s && !HasFailure()) {
    rig.run(5ms);
    for (const detail::Buffer& datagram : std::exchange(waiting, {})) spy.overhear(datagram);
  }

  EXPECT_EQ(viewpoints.rbegin()->second.aspect, aspect);
  EXPECT_GT(near_the_edge, 20);
  EXPECT_GT(heard[Planets::table_of<Shot>()], 1000);
  EXPECT_GT(heard[Planets::table_of<Bearing>()], 10'000);
  EXPECT_LE(heard[Planets::table_of<Lookout>()], 90 * settings.snapshot_rate) << "only its own";
}

INSTANTIATE_TEST_SUITE_P(Screens, Secrecy, testing::Values(16.0 / 9, 0.46, 100.0));

TEST(Sight, TheViewHasOneAreaInAnyShape) {
  for (const double reported : {0.01, 0.5, 1.0, 16.0 / 9, 50.0}) {
    const Aspect aspect = reported;
    const Box box = view_box({}, aspect);
    const Vec size = box.high - box.low;
    EXPECT_NEAR(size.x * size.y, 4 * 1920 * 1080, 1);
    EXPECT_NEAR(size.x / size.y, std::clamp(reported, 0.42, 2.4), 0.011);
  }
}

TEST(Sight, SwitchingShapesQuicklyShowsNoMore) {
  Stage stage{1};
  bool wide = false;
  stage.client().play([&] { return Input{.aspect = (wide = !wide) ? 2.4 : 0.42}; });
  int changes = 0;
  double aspect = 0;
  stage.after_each_tick([&] {
    const double now = stage.all<Lookout>()[0].row.aspect;
    changes += std::exchange(aspect, now) != now ? 1 : 0;
  });
  stage.run(5s);
  EXPECT_LE(changes, 6);
}

TEST(Sight, APlayerBecomesAnArrowBeyondNinetyPercentOfTheArea) {
  Stage stage{2};
  const auto seen_at = [&](Vec offset) {
    stage.put(1, Stage::open_space + offset);
    stage.run(200ms);
    return std::pair{stage.client(0).all<Character>().size() - 1,
                     stage.client(0).all<Bearing>().size()};
  };
  using Seen = std::pair<std::size_t, std::size_t>;
  EXPECT_EQ(seen_at({0, 1015}), Seen(1, 0));
  EXPECT_EQ(seen_at({0, 1035}), Seen(1, 1));
  EXPECT_EQ(seen_at({0, 1175}), Seen(1, 1));
  EXPECT_EQ(seen_at({0, 1195}), Seen(0, 1));
  EXPECT_EQ(seen_at({-2000, -2000}), Seen(0, 1));
  const Bearing arrow = stage.client(0).all<Bearing>()[0].row;
  EXPECT_NEAR(arrow.direction, maths::pi * 1.25, 0.03);
  EXPECT_EQ(arrow.team, Team::red);

  stage.client(1).leave();
  stage.run(200ms);
  EXPECT_TRUE(stage.all<Bearing>().empty());
}

TEST(Prediction, ALonePlayerIsNeverCorrected) {
  detail::OpenRig<PlanetsServer> rig{{.rtt = 150ms, .room = {.bots = 0}}};
  Random random{4};
  Input input;
  rig.client().play([&] {
    if (random.chance(0.02)) input.move = direction(random.angle());
    if (random.chance(0.1)) input.fire = !input.fire;
    input.aim = random.angle();
    input.leap = random.chance(0.01);
    return input;
  });
  int grounded = 0;
  int bouncing = 0;
  rig.after_each_tick([&] {
    for (const auto [id, owner, character] : rig.all<Character>())
      grounded += character.grounded ? 1 : 0;
    for (const auto [id, owner, shot] : rig.all<Shot>()) bouncing += shot.bounces;
  });
  rig.run(2min);
  EXPECT_EQ(rig.report().corrections, 0U);
  EXPECT_GT(grounded, 500);
  EXPECT_GT(bouncing, 500);
}

TEST(Prediction, JostlingATeammateIsForeseen) {
  Stage stage{2, 150ms};
  stage.put(1, Stage::open_space + Vec{0, 300}, Team::decla);
  stage.run(1s);
  const std::uint64_t before = stage.report().corrections;
  for (const std::size_t i : {0U, 1U}) {
    stage.client(i).play([&stage, i] {
      return Input{.move = unit(stage.character(1 - i).pos - stage.character(i).pos)};
    });
  }
  double nearest = 300;
  stage.after_each_tick([&] {
    nearest = std::min(nearest, distance(stage.character(0).pos, stage.character(1).pos));
  });
  stage.run(10s);
  EXPECT_LT(nearest, 100);
  EXPECT_EQ(stage.report().corrections, before);
}

TEST(Prediction, AShotHitsWhereTheShooterSawItsTarget) {
  Stage stage{2, 200ms};
  stage.put(1, Stage::open_space + Vec{220, -1100});
  stage.client(1).hold({.move = {0, 1}});
  stage.client(0).hold({.fire = true});
  double lead = 0;
  stage.client(0).on_frame([&](const Frame<Planets>& frame) {
    const auto* target = frame.find<Character>(stage.player(1));
    if (lead != 0 || target == nullptr || std::abs(target->pos.y + 40) > 10) return;
    lead = stage.character(1).pos.y - target->pos.y;
    stage.client(0).hold({});
  });
  stage.run(4s);
  EXPECT_GT(lead, 80) << "and 45 more by the time that the input arrives: wide of the target";
  EXPECT_LT(stage.character(1).health, 30);
}

TEST(Prediction, AMatchConvergesOnABadLink) {
  detail::OpenRig<PlanetsServer> rig{{.seed = 9,
                                      .clients = 4,
                                      .rtt = 400ms,
                                      .jitter = 40ms,
                                      .loss_percent = 25,
                                      .reorder_percent = 5},
                                     {.score_limit = 60}};
  std::set<Id> matches;
  rig.after_each_tick([&] { matches.insert(rig.all<Match>()[0].id); });
  rig.play_bots(60s);
  EXPECT_GE(matches.size(), 2U);
  const Verdict verdict = rig.heal_and_converge();
  EXPECT_TRUE(verdict) << verdict.problem;
}

}  // namespace
}  // namespace planets
