// Recordings on the disk, and the commands that write and read them.
#include <fstream>

#include "admin/recordings.hpp"
#include "camping.hpp"
#include "dots.hpp"

namespace tandem::detail::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Outcome {
  explicit Outcome(Arguments arguments) {
    Process process(std::move(arguments));
    status = process.wait();
    err = process.err();
    report = Json::parse(process.out(), nullptr, false);
  }

  int status;
  std::string err;
  Json report;
};

Outcome replay(const std::string& file) { return Outcome({"replay", file, "--json"}); }

Outcome sim(Arguments more) {
  more.insert(more.begin(), {"sim", "--game", "dots", "--seconds", "5", "--json"});
  return Outcome(std::move(more));
}

TEST(ReplayCommand, VerifiesWhatSimRecordedAndSaysWhatIsWrongWithAFile) {
  const ScratchFile file;
  const Outcome played = sim({"--loss", "10", "--record", file.path()});
  const Outcome again = replay(file.path());
  EXPECT_EQ(again.status, 0) << again.err;
  EXPECT_EQ(again.report["state_hash"], played.report["state_hash"]);
  EXPECT_EQ(again.report["ticks"], played.report["ticks"]);
  EXPECT_TRUE(again.report.at("diverged_at").is_null());
  const Outcome shown({"replay", file.path(), "--show", "45"});
  EXPECT_EQ(shown.report["tick"], 45);
  EXPECT_EQ(shown.report["tables"][2]["size"], 4);

  std::string bytes = read_file(file.path());
  const Outcome cut = replay(ScratchFile(bytes.substr(0, bytes.size() / 2)).path());
  EXPECT_EQ(cut.status, 0);
  EXPECT_THAT(cut.err, HasSubstr("cut short"));
  EXPECT_LT(cut.report["ticks"], played.report["ticks"]);

  bytes[bytes.size() / 2] ^= 4;
  const Outcome damaged = replay(ScratchFile(bytes).path());
  EXPECT_EQ(damaged.status, 1);
  EXPECT_THAT(damaged.err, HasSubstr("it is damaged: the block at byte"));
  EXPECT_THAT(replay(ScratchFile("words").path()).err, HasSubstr("not a Tandem recording"));
}

TEST(ReplayCommand, ShowsTheKeyFramesOfAGameThatItLacks) {
  const Outcome refused = replay(FIXTURE_REPLAY);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("it cannot be run again: this program has no such game"));
  const Outcome shown({"replay", FIXTURE_REPLAY, "--show", "180"});
  EXPECT_EQ(shown.report["tables"][2]["name"], "Runner");
  EXPECT_TRUE(shown.report["tables"][2]["rows"][0]["fields"].contains("stamina"));
}

TEST(SimCommand, NamesARuleThatKeepsHiddenState) {
  EXPECT_EQ(sim({"--check-determinism"}).status, 0);
  const Outcome found = sim({"--check-determinism", "--set", "dots.hidden_state=true"});
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.err, HasSubstr("the rule drift gave another result"));
  EXPECT_EQ(found.report["nondeterministic_rules"], Json::array({"drift"}));
}

std::vector<std::string> files_in(const fs::path& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

TEST(Recordings, AWholeMatchIsWrittenAndVerifies) {
  const ScratchFolder data;
  ServerProcess server({"--data", data.path(), "--set", "dots.record=true"});
  Bots bots(server, 2);
  ASSERT_TRUE(bots.playing() && plays_on(server));
  server.signal(SIGTERM);
  ASSERT_EQ(server.wait(), 0);
  const std::vector<std::string> files = files_in(fs::path(data.path()) / "recordings");
  ASSERT_EQ(files.size(), 1U);
  EXPECT_EQ(fs::status(files[0]).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const Outcome again = replay(files[0]);
  EXPECT_EQ(again.status, 0) << again.err;
  EXPECT_EQ(again.report["truncated"], false);
  EXPECT_GE(again.report["ticks"], 45);
}

TEST(Recordings, AnUnexplainedMissIsSavedAndItsReplayNamesTheField) {
  const ScratchFolder data;
  ServerProcess server({"--data", data.path(), "--set", "dots.hidden_state=true"});
  const Bots bots(server, 1);
  ASSERT_TRUE(eventually([&] { return server.err().find("See miss-") != std::string::npos; }))
      << server.err();
  EXPECT_THAT(server.err(),
              HasSubstr("in the rule drift: the same state and input gave another result"));
  server.signal(SIGTERM);
  ASSERT_EQ(server.wait(), 0);
  const Outcome again = replay(files_in(fs::path(data.path()) / "recordings").at(0));
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.report["field"].get<std::string>(), testing::StartsWith("Dot.pos"));
  EXPECT_TRUE(again.report["diverged_at"].is_number());
}

TEST(Recordings, KeepWithinTheirQuotaAndLeaveOtherFilesAlone) {
  const ScratchFolder folder;
  const fs::path path = folder.path();
  for (const char* name : {"keep.replay", "match-20200101-000000-0001-a-B.replay",
                           "miss-20200102-000000-0001-a-B.replay"}) {
    std::ofstream(path / name) << std::string(300, 'x');
  }
  host::Recordings recordings(path, 1000);
  const auto [name, sink] = recordings.begin_match({"dots", "A"});
  const auto names_after = [&, &add = sink](std::size_t bytes) {
    add(Buffer(bytes));
    recordings.finish();
    std::string names;
    for (const std::string& file : files_in(path))
      names += fs::path(file).filename().string().substr(0, 10) + " ";
    return names;
  };
  const std::string own = name.substr(0, 10) + " ";
  EXPECT_EQ(names_after(400), "keep.repla match-2020 " + own + "miss-20200 ");
  EXPECT_EQ(names_after(100), "keep.repla match-2020 " + own) << "clips go first";
  EXPECT_EQ(names_after(400), "keep.repla " + own);
  names_after(400);
  names_after(1);
  EXPECT_EQ(fs::file_size(path / name), 900U) << "it is cut short, with no gap";
}

}  // namespace
}  // namespace tandem::detail::test
