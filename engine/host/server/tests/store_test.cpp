#include <fstream>

#include <gmock/gmock.h>

#include "camping.hpp"
#include "store/data_folder.hpp"
#include "store_contract.hpp"

namespace tandem::detail::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// `store`, run to its end.
struct Store {
  Store(const std::string& data, Arguments arguments, const std::string& input = "/dev/null") {
    arguments.insert(arguments.begin(), {"store", "--data", data});
    Process process(arguments, {.with_world = true, .input = input});
    status = process.wait();
    out = process.out();
    err = process.err();
  }

  Json report() const { return Json::parse(out); }

  int status;
  std::string out;
  std::string err;
};

const Json one_guest{{"ok", true}, {"players", 1}, {"chunks", 9}, {"problems", Json::array()}};

void overwrite(const std::string& path, std::streamoff at, const std::string& bytes) {
  std::fstream(path, std::ios::in | std::ios::out | std::ios::binary).seekp(at) << bytes;
}

void miscount_free_pages(const ScratchFolder& data) {
  constexpr std::streamoff last_byte_of_count = 39;
  overwrite(data.database(), last_byte_of_count, "\x01");
}

/// Runs the statements, and leaves them in the database's log as a crash would.
void crash_after(const ScratchFolder& data, const std::string& statements) {
  const std::string before = read_file(data.database());
  const std::string log = data.database() + "-wal";
  {
    // An open server keeps the log from being folded in.
    const CampSite site(data);
    data.sql(statements);
  }
  ASSERT_GT(fs::file_size(log), 0U);
  ASSERT_EQ(read_file(data.database()), before);
}

void expect_refusal(const ScratchFolder& data, const std::string& reason) {
  SCOPED_TRACE(reason);
  const auto before = data.files();
  Process serve({"serve", "--port", "0", "--data", data.path()}, {.with_world = true});
  EXPECT_EQ(serve.wait(), 1);
  EXPECT_EQ(serve.out(), "");
  EXPECT_THAT(serve.err(), testing::AllOf(HasSubstr(reason), HasSubstr(data.path())));
  EXPECT_EQ(Store(data.path(), {"import"}).status, 1);
  const Store check(data.path(), {"check", "--json"});
  EXPECT_EQ(check.status, 1);
  EXPECT_EQ(check.report()["ok"], false);
  EXPECT_TRUE(data.files() == before);
}

TEST(Sqlite, DoesWhatEveryStoreMust) {
  std::optional<ScratchFolder> data;
  expect_store_contract([&]() -> std::shared_ptr<detail::Store> {
    return host::DataFolder::to_write(data.emplace().path(), {}).writer();
  });
}

TEST(Sqlite, LetsOneConnectionReadAsOfOneMomentWhileAnotherWrites) {
  using store_contract::put;
  const ScratchFolder data;
  const auto folder = host::DataFolder::to_write(data.path(), {});
  const auto writer = folder.writer();
  const auto reader = folder.reader();
  put(*writer, "a", "key", {1});
  reader->transaction([&] {
    writer->transaction([&] {
      put(*writer, "a", "key", {2});
      EXPECT_EQ(reader->get("a", "key"), Buffer{1});
    });
    EXPECT_EQ(reader->get("a", "key"), Buffer{1});
  });
  EXPECT_EQ(reader->get("a", "key"), Buffer{2});
}

TEST(Folder, ThatCannotBeReadIsRefusedAndLeftUntouched) {
  using Harm = std::function<void(const ScratchFolder&)>;
  const auto by_sql = [](const char* sql) -> Harm {
    return [sql](const ScratchFolder& data) { data.sql(sql); };
  };
  const auto by_crash = [](const char* sql) -> Harm {
    return [sql](const ScratchFolder& data) { crash_after(data, sql); };
  };
  const auto cut_to = [](std::size_t size) -> Harm {
    return [size](const ScratchFolder& data) { fs::resize_file(data.database(), size); };
  };
  const char* spoil_world = "UPDATE records SET value = x'00' WHERE key = 'world'";
  const std::pair<Harm, std::string> cases[] = {
      {by_sql("PRAGMA user_version = 2"), "a newer version"},
      {by_crash("PRAGMA user_version = 2"), "a newer version"},
      {by_sql("PRAGMA application_id = 0; PRAGMA journal_mode = DELETE"), "another program's"},
      {by_sql("DROP TABLE records"), "no such table"},
      {by_sql(spoil_world), "cannot be read"},
      {by_crash(spoil_world), "cannot be read"},
      {cut_to(0), "it is empty"},
      {cut_to(5000), "damaged"},
      {[](const ScratchFolder& data) { overwrite(data.database(), 0, "Dear diary"); },
       "is not a database"},
      {miscount_free_pages, "damaged"},
      {[](const ScratchFolder& data) {
         crash_after(data, "DELETE FROM records");
         fs::remove(data.database());
       },
       "it is missing"},
  };
  const ScratchFolder sound;
  leave_two_stones(sound);
  for (const auto& [harm, reason] : cases) {
    const ScratchFolder data;
    fs::copy_file(sound.database(), data.database());
    harm(data);
    expect_refusal(data, reason);
  }
}

TEST(Folder, ThatAServerUsesIsRefusedAndLeftUntouched) {
  const ScratchFolder data;
  const CampSite first(data);
  const auto before = data.files();
  Process second({"serve", "--port", "0", "--set", "server.data=" + data.path()},
                 {.with_world = true});
  const Store import(data.path(), {"import"});
  EXPECT_EQ(second.wait(), 1);
  EXPECT_EQ(import.status, 1);
  for (const std::string& complaint : {second.err(), import.err}) {
    EXPECT_THAT(complaint, HasSubstr(data.path() + " is in use by another server"));
  }
  EXPECT_TRUE(data.files() == before);
}

TEST(Folder, OfVersion1StillOpens) {
  const ScratchFolder data;
  data.sql(read_file(FIXTURE_SAVES "/version-1.sql"));
  EXPECT_EQ(Store(data.path(), {"check", "--json"}).report(), one_guest);
  const CampSite site(data);
  Camper guest(site, {.resume = Resume{{1, 2}}});
  EXPECT_EQ(guest.laid(), 2);
  EXPECT_EQ(guest.stones(), 2);
}

TEST(StoreCommand, ExportsWhileServingAndImportsElsewhere) {
  const ScratchFolder data;
  const ClientOptions ada = leave_two_stones(data);
  const CampSite site(data);
  Camper guest(site, ada);
  ASSERT_EQ(guest.stones(), 2);
  guest.lay();
  ASSERT_TRUE(site.saves());
  EXPECT_EQ(Store(data.path(), {"check", "--json"}).report(), one_guest);
  const Store printed(data.path(), {"export"});
  EXPECT_THAT(printed.err, HasSubstr("1 players, 9 chunks"));
  const ScratchFile file("an earlier export");
  EXPECT_EQ(Store(data.path(), {"export", file.path(), "--json"}).report(), one_guest);
  EXPECT_EQ(read_file(file.path()), printed.out);
  guest.lay();

  const ScratchFolder copy;
  EXPECT_EQ(Store(copy.path(), {"import", "--json"}, file.path()).report(), one_guest);
  EXPECT_EQ(Store(copy.path(), {"check", "--json"}).report(), one_guest);
  EXPECT_EQ(Store(copy.path(), {"import", "--file", file.path()}).status, 1);
  EXPECT_EQ(Store(copy.path(), {"export"}).out, printed.out);
  EXPECT_EQ(Store(copy.path() + "/new/deep", {"import", file.path()}).status, 0);

  const CampSite twin(copy);
  Camper back(twin, ada);
  EXPECT_EQ(back.laid(), 3);
  EXPECT_EQ(back.stones(), 3);
}

TEST(StoreCommand, ReadsWithoutMakingOrChangingAFile) {
  for (const bool crash : {false, true}) {
    const ScratchFolder data;
    leave_two_stones(data, crash);
    const auto before = data.files();
    EXPECT_EQ(Store(data.path(), {"check", "--json"}).report(), one_guest);
    EXPECT_EQ(Store(data.path(), {"export"}).status, 0);
    EXPECT_EQ(Store(data.path(), {"export", data.database()}).status, 2);
    EXPECT_THAT(Store(data.path(), {"export", "/dev/full"}).err, HasSubstr("No space left"));
    EXPECT_TRUE(data.files() == before);
  }
  const ScratchFolder empty;
  EXPECT_THAT(Store(empty.path(), {"check"}).err, HasSubstr("holds no saves"));
  EXPECT_THAT(Store(empty.path() + "/a", {"export"}).err, HasSubstr("No such file"));
  EXPECT_THAT(Store(empty.path() + "/a", {"import", empty.path()}).err, HasSubstr("a directory"));
  EXPECT_THAT(empty.files(), testing::IsEmpty());
}

TEST(StoreCommand, NamesADamagedRecordAndKeepsAnEarlierExport) {
  const ScratchFolder data;
  leave_two_stones(data);
  data.sql("UPDATE records SET value = x'' WHERE key = 'chunk/0,0'");
  const Store check(data.path(), {"check", "--json"});
  EXPECT_EQ(check.status, 1);
  EXPECT_EQ(check.report()["ok"], false);
  EXPECT_THAT(check.report()["problems"].at(0).get<std::string>(), HasSubstr("chunk/0,0"));

  const std::string file = data.path() + "/backup";
  std::ofstream(file) << "earlier";
  EXPECT_EQ(Store(data.path(), {"export", file}).status, 1);
  EXPECT_EQ(read_file(file), "earlier");
  EXPECT_THAT(read_file(file + ".partial"), HasSubstr("Ada"));
}

TEST(StoreCommand, FindsDamageThatNoRecordShows) {
  const ScratchFolder data;
  leave_two_stones(data);
  miscount_free_pages(data);
  const Store check(data.path(), {"check", "--json"});
  EXPECT_EQ(check.status, 1);
  EXPECT_EQ(check.report()["chunks"], 9);
  EXPECT_THAT(check.report()["problems"].at(0).get<std::string>(), testing::StartsWith("SQLite: "));
}

TEST(StoreCommand, ImportsNothingOfAFileWithABadLine) {
  const ScratchFolder data;
  leave_two_stones(data);
  const ScratchFile file(Store(data.path(), {"export"}).out + "{\"half\n");
  const ScratchFolder copy;
  const Store import(copy.path(), {"import", file.path(), "--json"});
  EXPECT_EQ(import.status, 1);
  EXPECT_THAT(import.report()["problems"].at(0).get<std::string>(), HasSubstr("line "));
  EXPECT_THAT(copy.sql("SELECT key FROM records"), testing::IsEmpty());
}

}  // namespace
}  // namespace tandem::detail::test
