#include <gmock/gmock.h>

#include <set>

#include <tandem/explain/detail/detective.hpp>
#include <tandem/rig/simulate.hpp>

#include "park.hpp"

namespace park {
namespace {

using testing::HasSubstr;
using PlainPark = Park<>;

/// Keeps what the server has found out. The first player moves at random, on a link drawn by
/// chance.
template <Flaw Planted = Flaw::none>
struct Trial {
  explicit Trial(std::uint64_t seed, int clients = 2)
      : random(seed),
        link{.rtt = random.integer(40, 200) * 1ms},
        rig({.seed = seed,
             .clients = clients,
             .rtt = link.rtt,
             .room = {
                 .on_explained = [this](const detail::Explanation& miss) { found.push_back(miss); },
                 .explain_all = true}}) {}

  void wander(detail::OpenRigClient<typename Park<Planted>::Game> client) {
    client.play([this] { return Input{random.point(1), random.chance(0.1)}; });
  }

  std::vector<detail::Explanation> found;
  Random random;
  Weather link;
  detail::OpenRig<typename Park<Planted>::Server> rig;
};

struct Fault {
  const char* name;
  detail::Cause cause;
  std::string_view rule;
  /// Gives the row that is to blame, if any, once the fault has taken its course.
  std::function<Id(Trial<>&)> plant;
};

/// Holds up what the first player sends, for a moment.
void hold_up(Trial<>& trial, Duration delay, double loss_percent) {
  trial.rig.client().set_weather(
      {.rtt = trial.link.rtt + (2 * delay), .loss_percent = loss_percent}, trial.link);
  trial.rig.run(delay + 20ms);
  trial.rig.client().set_weather(trial.link);
}

template <class Row>
Id bring(Trial<>& trial, Thing thing, std::optional<std::size_t> index = {}) {
  trial.rig.client(1).send(Bring{thing});
  trial.rig.run(400ms);
  const auto rows = trial.rig.all<Row>();
  return rows[index.value_or(rows.size() - 1)].id;
}

std::vector<Fault> faults() {
  return {
      {"input that is held up", detail::Cause::late_input, "run",
       [](Trial<>& trial) {
         hold_up(trial, trial.random.integer(60, 150) * 1ms, 0);
         return Id{};
       }},
      {"input that is lost", detail::Cause::lost_input, "run",
       [](Trial<>& trial) {
         hold_up(trial, trial.random.integer(100, 200) * 1ms, 100);
         return Id{};
       }},
      {"a command that is held up", detail::Cause::late_command, "leap",
       [](Trial<>& trial) {
         // The last input stands in for those that go missing with it.
         trial.rig.client().hold({.move = trial.random.point(0.3)});
         trial.rig.run(500ms);
         trial.rig.client().send(Leap{trial.random.integer(1, 20)});
         hold_up(trial, trial.random.integer(100, 180) * 1ms, 100);
         return Id{};
       }},
      {"hidden mud", detail::Cause::unseen_row, "tire",
       [](Trial<>& trial) { return bring<Mud>(trial, Thing::hidden_mud); }},
      {"mud that is new", detail::Cause::unseen_row, "tire",
       [](Trial<>& trial) { return bring<Mud>(trial, Thing::mud); }},
      {"a dog that has moved", detail::Cause::remote_row, "jostle",
       [](Trial<>& trial) { return bring<Dog>(trial, Thing::dog, 7); }},
      {"a message from a row that is not predicted", detail::Cause::remote_row, "get_wet",
       [](Trial<>& trial) {
         bring<Sprinkler>(trial, Thing::sprinkler);
         return bring<Sprinkler>(trial, Thing::water, 7);
       }},
      {"another player", detail::Cause::remote_row, "jostle",
       [](Trial<>& trial) {
         trial.rig.client(1).play([&trial] {
           const auto runners = trial.rig.all<Runner>();
           return Input{limit(runners[0].row.pos - runners[1].row.pos, 1)};
         });
         trial.rig.run(5s);
         return trial.rig.all<Runner>()[1].id;
       }},
      {"a sting", detail::Cause::server_rule, "hurt",
       [](Trial<>& trial) { return bring<Wasp>(trial, Thing::wasp); }},
      {"a newcomer", detail::Cause::external, "jostle",
       [](Trial<>& trial) {
         trial.rig.join({.name = "Near"});
         trial.rig.run(400ms);
         return trial.rig.all<Runner>()[2].id;
       }},
  };
}

TEST(Causes, PlantedFaultsGetTheirCauseRowAndRule) {
  constexpr int trials = 25;
  int cases = 0;
  int right = 0;
  for (const Fault& fault : faults()) {
    int right_here = 0;
    std::string wrong;
    for (int seed = 1; seed <= trials; ++seed, ++cases) {
      Trial trial(seed);
      trial.wander(trial.rig.client());
      trial.rig.run(1500ms + (trial.random.integer(0, 1000) * 1ms));
      // Every other trial loses snapshots too, which lengthens the predictions.
      trial.rig.client().tap([&, lossy = seed % 2 == 0](detail::Direction way, detail::Bytes) {
        return !lossy || way == detail::Direction::up || trial.random.chance(0.9);
      });
      const Id culprit = fault.plant(trial);
      trial.rig.run(1s);

      const auto first = std::ranges::find(trial.found, PlayerId{1}, &detail::Explanation::player);
      ASSERT_NE(first, trial.found.end()) << fault.name << ", seed " << seed;
      const bool is_right = first->cause == fault.cause && first->rule == fault.rule &&
                            (first->other ? first->other->id : Id{}) == culprit &&
                            first->row.owner == PlayerId{1};
      right_here += is_right ? 1 : 0;
      if (!is_right) wrong += "\n" + std::to_string(seed) + ": " + first->sentence();
      EXPECT_EQ(trial.rig.room().stats().misses.false_reports, 0U);
    }
    EXPECT_GE(right_here, trials * 8 / 10) << fault.name << wrong;
    right += right_here;
  }
  std::cout << right << " of " << cases << " got the right cause, row and rule\n";
  EXPECT_GE(right * 100, cases * 95);
}

TEST(Causes, AnExplanationGivesTheFirstTickTheValuesAndASentence) {
  Trial trial(1);
  trial.rig.run(2s);
  Tick stung = 0;
  trial.rig.after_each_tick([&] {
    if (stung == 0 && trial.rig.all<Runner>()[0].row.health < 9999) stung = trial.rig.tick();
  });
  const Id wasp = bring<Wasp>(trial, Thing::wasp);
  trial.rig.run(500ms);
  const detail::Explanation& miss = trial.found.at(0);
  EXPECT_EQ(miss.tick, stung);
  EXPECT_EQ(miss.size, miss.noticed - stung + 1);
  EXPECT_EQ(miss.place, Vec{});
  EXPECT_EQ(miss.sentence(),
            "Player 1 predicted health of their Runner as 9999, but it was " +
                std::to_string(9999 - static_cast<int>(miss.size)) + ". It went wrong at tick " +
                std::to_string(stung) +
                ", in the rule hurt: only the server decides that, here because of Wasp " +
                std::to_string(detail::value_of_id(wasp)) + ".");
}

TEST(Causes, ABurstOfCommandsIsNotTakenForNondeterminism) {
  Trial trial(1);
  trial.rig.run(2s);
  bring<Wasp>(trial, Thing::wasp);
  for (int i = 0; i < 50; ++i) trial.rig.client().send(Leap{i % 2 == 0 ? 1 : -1});
  trial.rig.run(1s);
  for (const detail::Explanation& miss : trial.found)
    EXPECT_EQ(miss.cause, detail::Cause::server_rule) << miss.sentence();
  EXPECT_GT(trial.rig.room().stats().misses.dropped_reports, 0U);
}

TEST(Causes, AJumpIsNotBlamedOnAnEarlierMissOfAnotherField) {
  Trial trial(1);
  trial.rig.run(2s);
  bring<Wasp>(trial, Thing::wasp);
  const Id dog = bring<Dog>(trial, Thing::dog, 7);
  trial.rig.run(500ms);
  int jumps = 0;
  for (const detail::Explanation& miss : trial.found) {
    if (miss.field != "pos.y") continue;
    ++jumps;
    EXPECT_EQ(miss.cause, detail::Cause::remote_row) << miss.sentence();
    EXPECT_EQ(miss.other.value().id, dog);
  }
  EXPECT_GT(jumps, 0);
}

template <Flaw Planted, class Build = typename Park<Planted>::Game>
std::set<std::string_view> rules_blamed_live(std::uint64_t seed) {
  Trial<Planted> trial(seed, 0);
  trial.wander(trial.rig.template join<Build>());
  trial.rig.run(5s);
  std::set<std::string_view> rules;
  for (const detail::Explanation& miss : trial.found) {
    EXPECT_EQ(miss.cause, detail::Cause::nondeterminism) << miss.sentence();
    rules.insert(miss.rule);
  }
  return rules;
}

TEST(Nondeterminism, IsNamedWithItsRuleFromAPlayersReports) {
  const std::set<std::string_view> tire{"tire"};
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    EXPECT_EQ(rules_blamed_live<Flaw::static_counter>(seed), tire);
    EXPECT_EQ(rules_blamed_live<Flaw::unlisted_state>(seed), tire);
    EXPECT_EQ((rules_blamed_live<Flaw::none, Park<Flaw::other_constant>::Game>(seed)), tire);
    EXPECT_THAT(rules_blamed_live<Flaw::none>(seed), testing::IsEmpty());
  }
}

template <Flaw Planted>
std::vector<detail::Nondeterminism> check_determinism() {
  return detail::simulate(detail::server_info<typename Park<Planted>::Server>(),
                          {.clients = 1, .length = 3s, .check_determinism = true})
      .nondeterminism;
}

TEST(Nondeterminism, IsNamedWithItsRuleByRunningEachTickAgain) {
  const auto named = [](std::string_view rule, const std::string& field) {
    return testing::ElementsAre(
        testing::AllOf(testing::Field(&detail::Nondeterminism::rule, rule),
                       testing::Field(&detail::Nondeterminism::field, testing::StartsWith(field))));
  };
  EXPECT_THAT(check_determinism<Flaw::static_counter>(), named("tire", "Runner.stamina"));
  EXPECT_THAT(check_determinism<Flaw::unlisted_state>(), named("tire", "Runner.stamina"));
  EXPECT_THAT(check_determinism<Flaw::server_static>(), named("trot", "Dog.velocity"));
  EXPECT_THAT(check_determinism<Flaw::none>(), testing::IsEmpty());
}

TEST(Extrapolation, AStallIsCountedAndTheTurnThatItMissedIsExplained) {
  Trial trial(1);
  trial.rig.client().on_frame([](const auto& /*frame*/) {});
  trial.rig.client(1).hold({.move = {0, 1}});
  trial.rig.run(2s);
  ASSERT_EQ(trial.rig.room().stats().misses.stalls, 0U);

  trial.rig.client(1).hold({.move = {0, -1}});
  trial.rig.client().tap(
      [](detail::Direction way, detail::Bytes) { return way == detail::Direction::up; });
  trial.rig.run(400ms);
  trial.rig.client().tap(nullptr);
  trial.rig.run(1s);
  const detail::MissStats stats = trial.rig.room().stats().misses;
  EXPECT_EQ(stats.stalls, 1U);
  EXPECT_NEAR(stats.stalled_ms, 300, 100);
  ASSERT_EQ(trial.found.size(), 1U);
  const detail::Explanation& miss = trial.found[0];
  EXPECT_EQ(miss.kind, detail::Explanation::Kind::extrapolation);
  EXPECT_EQ(miss.row.owner, PlayerId{2});
  EXPECT_GT(miss.predicted, miss.truth + 5);
  EXPECT_THAT(miss.sentence(), HasSubstr("in the rule run: its owner did something new"));
}

TEST(Reports, AreAFewBytesCountEveryCorrectionAndAreNeverAnswered) {
  const auto run = [](bool investigates) {
    detail::OpenRig<PlainPark::Server> rig{{.clients = 2, .rtt = 100ms}};
    rig.run(2s);
    rig.client(1).send(Bring{Thing::hidden_mud});
    for (int i = 0; i < 600; ++i) {
      rig.run(100ms);
      while (investigates && rig.room().investigate()) {
      }
    }
    const detail::MissStats misses = rig.room().stats().misses;
    EXPECT_NEAR(misses.corrections, rig.client().stats().corrections, 45);
    EXPECT_GT(misses.corrections, 1000U);
    EXPECT_NEAR(misses.count(detail::Explanation::Kind::own, detail::Cause::unseen_row),
                investigates ? 33 : 0, 2);
    EXPECT_LT(rig.client().stats().bytes_up, rig.client(1).stats().bytes_up + (60 * 25));
    return rig.client().stats().bytes_down;
  };
  EXPECT_EQ(run(true), run(false));
}

TEST(Reports, AFloodIsCutToTheLimit) {
  detail::OpenRig<PlainPark::Server> rig{{.clients = 0, .rtt = 100ms}};
  rig.join({.report_interval = {}});
  rig.run(2s);
  rig.client().send(Bring{Thing::hidden_mud});
  int explained = 0;
  for (int i = 0; i < 300; ++i) {
    rig.run(100ms);
    while (rig.room().investigate()) {
    }
  }
  const detail::MissStats misses = rig.room().stats().misses;
  for (const std::uint64_t count : misses.explained[0]) explained += static_cast<int>(count);
  EXPECT_GT(misses.dropped_reports, 300U);
  EXPECT_NEAR(explained, 33, 4);
}

Interest around_own_runner(const PlainPark::Host& w, PlayerId viewer) {
  const Runner* runner = w.find<Runner>(viewer);
  if (runner == nullptr) throw std::logic_error("they have no seat");
  return Interest::centred(runner->pos, {200, 200});
}

TEST(Reports, OfATimeBeforeThePlayerCameAreFalse) {
  const detail::ServerInfo& server = detail::server_info<Server<
      PlainPark::Host, tandem::Rules<PlainPark::join, PlainPark::ignore, around_own_runner>>>();
  detail::World world{server.tables};
  detail::Simulation simulation{server};
  detail::Tape tape{server, world, {.snapshot_rate = 20}};
  for (detail::Arrivals arrivals; world.tick < 20; arrivals.clear()) {
    if (world.tick == 10) arrivals.joined.push_back({PlayerId{1}, "Ada"});
    tape.before_step(world, arrivals);
    simulation.step(world, arrivals);
    tape.after_step(world);
  }
  detail::MissStats stats;
  detail::Detective detective{server, tape, stats, 8, nullptr};
  detective.open(
      {PlayerId{1},
       detail::MissCase{
           {.mistake = {6, PlainPark::Game::table_of<Runner>(), Id{}, detail::Mistake::extra_row},
            .base = 5,
            .inputs = server.tables[detail::input_table].layout->initial}}});
  while (detective.work()) {
  }
  EXPECT_EQ(stats.false_reports, 1U);
}

namespace ruleless {

using Game = tandem::Game<Tables<Table<Runner, Predict::owned>>, Input, tandem::Rules<>>;
bool throws = false;

void join(Authority<Game>& w, Joined e) { w.spawn(e.player, Runner{}); }
void age(Runner& runner, Authority<Game>& /*w*/) {
  if (throws) throw std::runtime_error("not again");
  --runner.health;
}

TEST(Reports, NeedNoSharedRuleAndOutliveARuleThatThrowsWhenItIsRunAgain) {
  detail::OpenRig<Server<Game, tandem::Rules<join, age>>> rig{{.rtt = 100ms}};
  rig.run(3s);
  throws = true;
  EXPECT_THROW(while (rig.room().investigate()){}, std::runtime_error);
  throws = false;
  while (rig.room().investigate()) {
  }
  const detail::MissStats stats = rig.room().stats().misses;
  EXPECT_EQ(stats.dropped_reports, 1U);
  EXPECT_GE(stats.count(detail::Explanation::Kind::own, detail::Cause::server_rule), 3U);
  EXPECT_EQ(rig.heal_and_converge().problem, "");
}

}  // namespace ruleless

TEST(Reports, ThatAreMadeUpOrDamagedAreRefusedOrComeToNothing) {
  const detail::ServerInfo& server = detail::server_info<PlainPark::Server>();
  detail::World world{server.tables};
  world.options = server.options->initial;
  detail::Simulation simulation{server};
  detail::Tape tape{server, world, {.dense = true, .snapshot_rate = 20}};
  const auto step = [&] {
    detail::Arrivals arrivals;
    if (world.tick == 0) arrivals.joined.push_back({PlayerId{1}, "Ada"});
    tape.before_step(world, arrivals);
    simulation.step(world, arrivals);
    tape.after_step(world);
  };
  while (world.tick < 300) step();
  detail::MissStats stats;
  detail::Detective detective{server, tape, stats, 8, nullptr};
  const auto submit = [&](detail::Bytes bytes) {
    detail::BitReader in{bytes};
    detail::MissReport report = detail::MissReport::read(*server.game, world.tick, in);
    if (in.ok()) detective.open({PlayerId{1}, detail::MissCase{std::move(report)}});
    while (detective.work()) {
    }
  };

  const std::size_t table = PlainPark::Game::table_of<Runner>();
  const detail::Layout& input = *server.tables[detail::input_table].layout;
  detail::MissReport lie{.mistake = {123, table, world.tables[table].head(0).id, 0, 5, 9, true},
                         .base = 122,
                         .view = detail::ViewHashes{},
                         .inputs = input.initial,
                         .marks = {{123, 1, 7}}};
  detail::BitWriter out;
  lie.write(*server.game, out);
  submit(out.data());
  EXPECT_EQ(stats.false_reports, 1U);

  Random random{1};
  for (int round = 0; round < 3000; ++round) {
    detail::Buffer bytes(out.data().begin(), out.data().end());
    bytes.resize(bytes.size() + 40);
    for (int i = random.integer(1, 4); i > 0; --i)
      bytes[random.bits() % 24] ^= 1 << random.integer(0, 7);
    submit(bytes);
  }
  EXPECT_GT(stats.false_reports, 100U);
  EXPECT_EQ(stats.count(detail::Explanation::Kind::own, detail::Cause::nondeterminism), 0U);
}

}  // namespace
}  // namespace park
