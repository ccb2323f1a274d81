#include <tandem/schema/detail/operations.hpp>

#include "isle.hpp"

namespace tandem::detail::saves_test::isle {
namespace {

using testing::StartsWith;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Counting from 1, with its newline.
std::string line_of(const std::string& text, int number) {
  std::istringstream in{text};
  std::string line;
  while (number-- > 0) std::getline(in, line);
  return line + '\n';
}

class Transfers : public testing::Test {
 protected:
  Transfers() {
    save(sample());
    text_ = export_of(server(), store_);
  }

  void save(const Save& records) { Archive{server(), store_, world_name}.save(records); }

  /// It also expects that nothing was imported.
  static std::string refusal_of(const std::string& text) {
    TestStore store;
    std::string error = error_of([&] { import_into(server(), store, text); });
    EXPECT_TRUE(store.entries().empty());
    return error;
  }

  TestStore store_;
  std::vector<StoredWorld> worlds_{{world_name, &server()}};
  std::string text_;
};

TEST_F(Transfers, CheckAndExportCountRecordsAsOfOneMomentAndWriteNothing) {
  store_.puts = store_.reads_outside_transactions = 0;
  std::vector<std::uint64_t> seen;
  const Progress progress = [&](const StoreTally& t) { seen.push_back(t.chunks + t.players); };
  std::ostringstream out;
  for (const StoreTally& tally :
       {check_store(store_, worlds_, progress), export_store(store_, worlds_, out, progress)}) {
    EXPECT_EQ(tally.chunks, 1U);
    EXPECT_EQ(tally.players, 1U);
    EXPECT_THAT(tally.problems, IsEmpty());
  }
  EXPECT_THAT(seen, ElementsAre(1, 2, 2, 1, 2, 2));
  EXPECT_EQ(store_.puts + store_.reads_outside_transactions, 0);
}

TEST_F(Transfers, CheckNamesEachProblemAndGoesOn) {
  store_.set("chunk/0,0", {1, 2, 3, 4, 5});
  store_.set("chunk\n1,1", {});
  const SavedRow own = row_of(hero, Id::of(PlayerId{}), Hero{});
  save({record_of(RecordKey::of({9, 9}), {row_of(marker, Id{5}, Marker{})}),
        record_of(RecordKey::of_player("early"), {own}, (Tick{1} << 40) + 1)});
  EXPECT_THAT(
      check_store(store_, worlds_, {}).problems,
      ElementsAre(HasSubstr("chunk\\u000a1,1 cannot be read: no record has such a key"),
                  HasSubstr("chunk/0,0 cannot be read: it is damaged"),
                  HasSubstr("player/early is of tick 1099511627777, later than the world's"),
                  "isle: the row 5 of Marker is in both chunk/-3,7 and chunk/9,9"));
}

TEST_F(Transfers, CheckNamesAWorldThatIsRefusedOrLacksItsOwnRecord) {
  TestStore store;
  EXPECT_THAT(check_store(store, worlds_, {}).problems, IsEmpty());
  store.copy_from(store_, "world");
  EXPECT_THAT(check_store(store, worlds_, {}).problems,
              ElementsAre("isle: the record world cannot be read: it is missing"));
  EXPECT_THAT(refusal_of(export_of(server(), store)), HasSubstr("the record world is missing"));
  store.set("format", {'9'});
  EXPECT_THAT(check_store(store, worlds_, {}).problems, ElementsAre(HasSubstr("format 9")));
  EXPECT_THAT(error_of([&] { export_of(server(), store); }), HasSubstr("format 9"));
}

TEST_F(Transfers, CheckFindsTheSameTwinsInLittleMemoryAndListsAHundred) {
  for (int x = 0; x < 260; ++x) {
    save({record_of(RecordKey::of({x, 0}), {row_of(marker, Id::of(x / 2U), Marker{})})});
  }
  for (const std::size_t rows_in_memory : {1000, 20}) {
    const StoreTally tally = check_store(store_, worlds_, {}, rows_in_memory);
    EXPECT_EQ(tally.chunks, 261U);
    ASSERT_EQ(tally.problems.size(), 101U);
    EXPECT_THAT(tally.problems[99], HasSubstr("of Marker is in both"));
    EXPECT_EQ(tally.problems[100], "and 30 more");
  }
}

SavedRow random_row(std::size_t table, Id id, Random& random) {
  const Layout& layout = *server().tables[table].layout;
  auto row = std::make_shared<std::vector<std::byte>>(layout.initial);
  const auto choose = [&](std::size_t i) {
    const Leaf& leaf = layout.leaves[i];
    // Any ASCII in a text, controls among it.
    int value = random.integer(leaf.min, leaf.max == 255 ? 127 : leaf.max);
    if (leaf.kind == Kind::player) value = 0;
    leaf.store(row->data(), value);
    return value;
  };
  walk(layout.leaves, 0, layout.leaves.size(), choose,
       [&](std::size_t i) { layout.leaves[i].store(row->data(), layout.leaves[i].initial); });
  return {table, id, static_cast<Audience>(random.integer(0, 4)), row};
}

TEST_F(Transfers, ReproduceEveryValueExactlyInBatches) {
  Random random{1};
  Save records;
  for (int x = 0; x < 300; ++x) {
    std::vector<SavedRow> rows;
    for (const std::size_t table : {ground, hero, extremes}) {
      for (std::uint64_t id = 0; id < 12; ++id) rows.push_back(random_row(table, Id{id}, random));
    }
    records.push_back(record_of(RecordKey::of({x, -x}), std::move(rows)));
  }
  save(records);
  const std::string text = export_of(server(), store_);

  TestStore copy;
  EXPECT_EQ(import_into(server(), copy, text).chunks, 301U);
  EXPECT_TRUE(copy.entries() == store_.entries());
  EXPECT_THAT(copy.puts, testing::AllOf(testing::Gt(1), testing::Lt(5)));
  Archive archive{server(), copy, world_name};
  for (const RecordPtr& record : records) {
    ASSERT_EQ(describe(server(), *archive.load(record->key)), describe(server(), *record));
  }

  // By then, batches have been put.
  const std::string again = line_of(text, 2) + R"({"end")";
  EXPECT_EQ(refusal_of(replaced(text, R"({"end")", again)),
            "line 305: the record chunk/-3,7 comes twice");
}

TEST_F(Transfers, CarrySeveralWorldsOrNone) {
  worlds_.push_back({"empty", &server()});
  worlds_.push_back({"second", &server()});
  Archive{server(), store_, "second"}.save({record_of({}, {}, 77)});
  std::stringstream text;
  export_store(store_, worlds_, text, {});
  EXPECT_EQ(refusal_of(text.str()), "line 5: this server has no persistent world empty");

  TestStore copy;
  import_store(copy, worlds_, text, {});
  EXPECT_EQ(copy.entries(), store_.entries());
  EXPECT_TRUE(Archive(server(), copy, "empty").is_new());
  EXPECT_EQ(Archive(server(), copy, "second").load({})->tick, 77);
}

TEST_F(Transfers, ExportFailsWithItsStream) {
  struct FailsToFlush : std::stringbuf {
    int sync() override { return -1; }
  } buffer;
  std::ostream late{&buffer};
  std::ostream closed{nullptr};
  for (std::ostream* out : {&late, &closed}) {
    EXPECT_THAT(error_of([&] { export_store(store_, worlds_, *out, {}); }),
                HasSubstr("could not be written"));
  }
}

TEST_F(Transfers, AnUnreadableRecordIsGivenUpOnlyByDeletingItsLine) {
  store_.set("chunk/0,0", {});
  std::ostringstream out;
  EXPECT_THAT(export_store(store_, worlds_, out, {}).problems, ElementsAre(HasSubstr("chunk/0,0")));
  EXPECT_THAT(refusal_of(out.str()),
              StartsWith("line 3: the export lacks a record (isle: the record chunk/0,0"));
  EXPECT_EQ(replaced(out.str(), line_of(out.str(), 3), ""), text_);
}

TEST_F(Transfers, ImportLeavesAWorldThatHasRecordsAlone) {
  const auto before = store_.entries();
  EXPECT_EQ(error_of([&] { import_into(server(), store_, replaced(text_, "-3,7", "1,1")); }),
            "line 2: the store already has a world isle: import into an empty one");
  EXPECT_EQ(store_.entries(), before);
}

TEST_F(Transfers, ImportTakesWhatAnEditorOnWindowsMakes) {
  std::string text = "\xef\xbb\xbf\r\n";
  for (const char c : text_) text += c == '\n' ? std::string{"\r\n \t\r\n"} : std::string{c};
  for (const std::string& variant : {text, text_.substr(0, text_.size() - 1)}) {
    TestStore copy;
    import_into(server(), copy, variant);
    EXPECT_EQ(copy.entries(), store_.entries());
  }
}

TEST_F(Transfers, ImportReadsLinesOfAnyLengthUpToItsLimit) {
  const std::size_t header = line_of(text_, 1).size();
  for (std::size_t length = 4093; length < 4100; ++length) {
    TestStore copy;
    EXPECT_EQ(import_into(server(), copy, std::string(length - header, ' ') + text_).chunks, 1U);
  }
  EXPECT_EQ(refusal_of(line_of(text_, 1) + std::string(max_export_line_bytes + 1, ' ')),
            "line 2: it is longer than 64 MiB");
}

TEST_F(Transfers, ImportNoticesACutAnywhereAndALostLine) {
  for (std::size_t size = 0; size + 1 < text_.size(); ++size) {
    ASSERT_THAT(refusal_of(text_.substr(0, size)), HasSubstr("cut short")) << size;
  }
  EXPECT_EQ(refusal_of(replaced(text_, line_of(text_, 2), "")),
            "line 4: the closing line counts 3 records, but the export has 2");
  EXPECT_EQ(refusal_of(replaced(replaced(text_, line_of(text_, 4), ""), "ds\":3", "ds\":2")),
            "line 4: isle ends without the record world");
  EXPECT_THAT(refusal_of(replaced(text_, line_of(text_, 1), "")),
              StartsWith("line 1: expected a world's header"));
  EXPECT_EQ(refusal_of(text_ + text_), "line 6: nothing may follow the closing line");
  EXPECT_EQ(refusal_of(line_of(text_, 1) + text_), "line 2: the world isle comes twice");
}

TEST_F(Transfers, ImportNamesTheLineAndFieldOfAMistake) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  const std::array<std::string, 3> mistakes[] = {
      {R"("format":1)", R"("format":2)", "line 1: it has format 2"},
      {R"("version":1)", R"("version":2)", "line 1: it was saved by version 2 of the game"},
      {R"("steps":10)", R"("steps":0)", "line 1: schema.tables[1].fields[0].fields[0].steps: "},
      {R"("name":"jumps")", R"("name":"pos")", "line 1: schema.tables[1].fields[3].name: \"pos\" "},
      {"chunk/-3,7", "chunk/-3", "line 2: key: expected world, chunk/X,Y or player/KEY"},
      {R"("tick":100)", R"("tick":-1)", "line 2: tick: expected a whole number from 0"},
      {R"("tick":100)", R"("tick":1e999)", "line 2: it has a number that is too large"},
      {R"("tick":100)", R"("tick":)" + deep, "line 2: tick: expected a whole number"},
      {R"("tick":100)", R"("tick";100)", "line 2: it is not JSON, from byte 27"},
      {"{}}]}", std::string{"{}}]}\0?", 7}, "line 2: it is not JSON"},
      {R"("table":"Marker")", R"("table":"Spark")", "line 2: rows[1].table: \"Spark\" is not a "},
      {R"("id":"5")", R"("id":"-5")", "line 2: rows[1].id: expected the digits of a 64-bit number"},
      {R"("audience")", R"("audiense")", "line 2: rows[1]: \"audiense\" is unknown"},
      {R"(["rock",)", R"(["lava",)", "line 2: rows[0].fields.tiles[0]: \"lava\" is not a choice"},
      {R"(["rock",)", "[", "line 2: rows[0].fields.tiles: expected exactly 4 elements, not 3"},
      {"-12.3", "-123", "line 3: rows[0].fields.pos.x: expected a number from -100 to 100"},
      {R"("count":99)", R"("count":100)", "line 3: rows[0].fields.items[0].count: expected a "},
      {R"("label":"")", R"("label":"seventh")", "line 3: rows[0].fields.items[1].label: expected "},
      {R"("awake":true,)", "", "line 3: rows[0].fields: \"awake\" is missing"},
      {R"("awake":true)", R"("awake":1)", "line 3: rows[0].fields.awake: expected true or false"},
      {"Zoë", "Zo\xff", "line 3: it is not JSON"}};
  for (const auto& [from, to, error] : mistakes) {
    EXPECT_THAT(refusal_of(replaced(text_, from, to)), StartsWith(error));
  }
}

}  // namespace
}  // namespace tandem::detail::saves_test::isle
