#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include <tandem/replay/detail/playback.hpp>
#include <tandem/replay/detail/tape.hpp>

#include "park.hpp"

namespace park {
namespace {

using detail::Playback;
using detail::Recording;
using testing::HasSubstr;
using PlainPark = Park<>;

const detail::ServerInfo& server() { return detail::server_info<PlainPark::Server>(); }

/// A match with a little of everything that can enter a world.
struct Match {
  explicit Match(Duration length) {
    const auto keep = [this](detail::Bytes piece) {
      file.insert(file.end(), piece.begin(), piece.end());
    };
    detail::OpenRig<PlainPark::Server> rig{
        {.clients = 3,
         .rtt = 80ms,
         .loss_percent = 5,
         .room = {.code = "K7RW2X", .record = keep, .game_name = "park"}}};
    rig.after_each_tick([&] { hashes[rig.tick()] = rig.room().world().hash(); });
    rig.play_random_inputs(length / 3);
    rig.client(1).send(Bring{Thing::wasp});
    rig.client(1).send(Leap{5});
    rig.client(2).drop(1s);
    rig.join({.name = "Zoë"});
    rig.play_random_inputs(length / 3);
    rig.client(1).leave();
    rig.run(length / 3);
    clip = rig.room().clip()->file({.game = "park", .note = "asked for", .player = {1}, .tick = 7});
  }

  detail::Buffer file;
  detail::Buffer clip;
  std::map<Tick, std::uint64_t> hashes;
};

TEST(Replay, AWholeMatchAndTheLastHalfMinuteRunAgainToTheSameHashes) {
  const Match match(75s);
  for (const detail::Buffer* file : {&match.file, &match.clip}) {
    const Recording recording{*file};
    ASSERT_EQ(recording.problem(), "");
    EXPECT_FALSE(recording.truncated());
    EXPECT_EQ(recording.last_tick(), match.hashes.rbegin()->first);
    Playback playback{server(), recording};
    EXPECT_FALSE(playback.verify());
    EXPECT_EQ(playback.problem(), "");
    EXPECT_EQ(playback.world().hash(), match.hashes.rbegin()->second);

    Random random{1};
    for (int i = 0; i < 10; ++i) {
      const Tick tick = random.integer(recording.first_tick() + 1, recording.last_tick() - 1);
      playback.seek(tick);
      EXPECT_EQ(playback.world().hash(), match.hashes.at(tick));
      ASSERT_TRUE(playback.step());
      EXPECT_EQ(playback.world().hash(), match.hashes.at(tick + 1));
    }
  }
  const Recording clip{match.clip};
  EXPECT_THAT(clip.last_tick() - clip.first_tick(),
              testing::AllOf(testing::Ge(30 * 60), testing::Le(42 * 60)));
  EXPECT_EQ(clip.label().note, "asked for");
  EXPECT_EQ(Recording{match.file}.key_frames().size(), 4U);
}

TEST(Replay, OtherRulesOverTheSameFieldsAreFoundOutAtTheirFirstTickAndField) {
  const Match match(6s);
  const Recording recording{match.file};
  const detail::ServerInfo& changed = detail::server_info<Park<Flaw::other_constant>::Server>();
  Playback stepped{changed, recording};
  while (stepped.step() && stepped.world().hash() == match.hashes.at(stepped.world().tick)) {
  }
  const detail::Divergence found = Playback{changed, recording}.verify().value();
  EXPECT_EQ(found.tick, stepped.world().tick);
  EXPECT_EQ(found.field, "Runner.stamina");
  EXPECT_EQ(found.sentence,
            "it first differs at tick " + std::to_string(found.tick) + ": Runner.stamina");

  // A clip has a hash only once a second.
  const Recording clip{match.clip};
  const detail::Divergence roughly = Playback{changed, clip}.verify().value();
  EXPECT_TRUE(roughly.agreed < found.tick && found.tick <= roughly.tick);
  EXPECT_EQ(roughly.field, "Runner.stamina");
}

namespace later {

struct Runner {
  Pos pos;
  Int<0, 9999> health;
  TANDEM_FIELDS(pos, health)
};
using World =
    Tables<Table<Runner, Lag::compensated>, Table<Ball>, Table<Mud>, Table<Dog>, Table<Sprinkler>>;
using Server = tandem::Server<Authority<Game<World, Input, tandem::Rules<>>, Tables<Table<Wasp>>>,
                              tandem::Rules<>>;

}  // namespace later

TEST(Replay, ARecordingOfOtherFieldsShowsItsKeyFramesAndSaysWhyItCannotRun) {
  const Match match(3s);
  const Recording recording{match.file};
  EXPECT_EQ(Playback(detail::server_info<later::Server>(), recording).problem(),
            "Runner no longer has the field \"stamina\"");

  const detail::World shown = recording.show(recording.key_frames().back()).value();
  const detail::World real = recording.load(recording.key_frames().back(), server()).value();
  for (std::size_t t = 0; t < real.tables.size(); ++t) {
    const detail::Layout& layout = shown.tables[t].layout();
    EXPECT_EQ(layout.name, real.tables[t].layout().name);
    EXPECT_EQ(shown.tables[t].hash(0), real.tables[t].hash(0)) << layout.name;
    for (std::size_t i = 0; i < layout.leaves.size(); ++i)
      EXPECT_EQ(layout.leaf_name(i), real.tables[t].layout().leaf_name(i));
  }
}

TEST(Replay, AFileThatIsCutAnywherePlaysAsFarAsItGoes) {
  const Match match(6s);
  Tick furthest = 0;
  for (std::size_t size = 0; size < match.file.size(); size += 37) {
    const Recording recording{detail::Bytes(match.file).first(size)};
    if (!recording.problem().empty()) {
      EXPECT_THAT(recording.problem(), testing::AnyOf("it is not a Tandem recording",
                                                      "it ends before its first key frame"));
      EXPECT_EQ(furthest, 0);
      continue;
    }
    EXPECT_TRUE(recording.truncated());
    if (std::exchange(furthest, recording.last_tick()) == recording.last_tick()) continue;
    Playback playback{server(), recording};
    EXPECT_FALSE(playback.verify());
    EXPECT_EQ(playback.world().hash(), match.hashes.at(furthest));
  }
  EXPECT_EQ(furthest, match.hashes.rbegin()->first);
}

TEST(Replay, AFileThatIsDamagedAnywhereIsRefusedWithTheReason) {
  const Match match(2s);
  for (std::size_t at = 0; at < match.file.size(); ++at) {
    detail::Buffer file = match.file;
    file[at] ^= 1 << (at % 8);
    const char* reason = at < 12 ? "its format is version" : "it is damaged: the block at byte";
    ASSERT_THAT(Recording{file}.problem(), HasSubstr(at < 8 ? "not a Tandem recording" : reason))
        << at;
  }
}

TEST(Replay, AFileThatIsForgedWithRightChecksumsDoesNoHarm) {
  const Match match(2s);
  const auto word_at = [](detail::Buffer& file, std::size_t at) {
    return detail::BitReader{detail::Bytes(file).subspan(at)}.bits(32);
  };
  Random random{1};
  int opened = 0;
  for (int round = 0; round < 1500; ++round) {
    detail::Buffer file = match.file;
    std::size_t block = 12;
    for (int skipped = random.integer(0, 4); skipped > 0; --skipped)
      block += 13 + word_at(file, block + 1);
    const std::span payload = std::span(file).subspan(block + 9, word_at(file, block + 1));
    // Past the length of a stretch, which would only make this slow.
    payload[4 + (random.bits() % (payload.size() - 4))] ^= 1 << random.integer(0, 7);
    std::uint32_t sum = 0x811c9dc5;
    for (const std::uint8_t byte : payload) sum = (sum ^ byte) * 0x01000193;
    std::memcpy(payload.data() + payload.size(), &sum, sizeof sum);

    const Recording recording{file};
    if (!recording.problem().empty()) continue;
    ++opened;
    recording.show(recording.key_frames().back());
    const detail::ServerInfo& without_rules = detail::server_info<PlainPark::Bare>();
    Playback playback{without_rules, recording};
    while (playback.step()) {
    }
  }
  EXPECT_GT(opened, 1000);
}

TEST(Replay, AFileOfVersion1StillOpensAndVerifies) {
  const std::string path = FIXTURES "/version1.replay";
  std::ifstream stream(path, std::ios::binary);
  const detail::Buffer file{std::istreambuf_iterator<char>(stream), {}};
  const Recording recording{file};
  ASSERT_EQ(recording.problem(), "");
  EXPECT_EQ(recording.label().game + " " + recording.label().room, "park K7RW2X");
  Playback playback{server(), recording};
  EXPECT_FALSE(playback.verify());
  EXPECT_EQ(playback.problem(), "");
  EXPECT_EQ(playback.world().tick, 180);
  EXPECT_EQ(playback.world().seat(PlayerId{4})->name, "Zoë");
}

}  // namespace
}  // namespace park
