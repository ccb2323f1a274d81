#include <fstream>
#include <iomanip>

#include <tandem/core/utf8.hpp>

#include "../src/packing.hpp"
#include "isle.hpp"
#include "store_contract.hpp"

namespace tandem::detail::saves_test::isle {
namespace {

TEST(MemoryStore, KeepsTheContract) {
  expect_store_contract([] { return std::make_shared<MemoryStore>(); });
}

class Archives : public testing::Test {
 protected:
  Archives() { open().save(sample()); }

  Archive open() { return {server(), store_, world_name}; }
  std::string error_of_opening() {
    return error_of([&] { open(); });
  }

  TestStore store_;
};

TEST_F(Archives, GiveBackWhatWasSavedInOneTransaction) {
  EXPECT_EQ(store_.puts, 1);
  EXPECT_EQ(describe_all(store_), describe_all(sample()));
  for (const RecordPtr& record : sample()) {
    EXPECT_EQ(describe(server(), *open().load(record->key)), describe(server(), *record));
  }
  EXPECT_EQ(open().load(RecordKey::of({7, -3})), nullptr);
  EXPECT_EQ(Archive(server(), store_, "another").load({}), nullptr);
}

TEST_F(Archives, OpenWithTwoReadsAndNoWrite) {
  for (int x = 0; x < 50; ++x) open().save({record_of(RecordKey::of({x, 0}), {})});
  store_.reads = store_.puts = 0;
  EXPECT_FALSE(open().is_new());
  EXPECT_EQ(store_.reads, 2);
  EXPECT_TRUE(Archive(server(), store_, "another").is_new());
  EXPECT_EQ(store_.puts, 0);
}

TEST_F(Archives, WriteTheirSchemaWithTheFirstSaveThatSucceeds) {
  TestStore store;
  Archive archive{server(), store, world_name};
  store.failing = true;
  EXPECT_EQ(error_of([&] { archive.save(sample()); }), "the disk is full");
  store.failing = false;
  archive.save(sample());
  EXPECT_EQ(store.entries(), store_.entries());
  open().save(sample());
  EXPECT_EQ(store.entries(), store_.entries());
}

TEST_F(Archives, ForgetPlayersNumbersAndTheDefaultsOfAnEmptiedList) {
  const Hero lonely{.rival = {7}, .items = {}};
  open().save({record_of(player_key, {row_of(hero, Id{1}, lonely)})});
  EXPECT_EQ(describe(server(), *open().load(player_key)),
            describe(server(), *record_of(player_key, {row_of(hero, Id{1}, Hero{.items = {}})})));
}

TEST_F(Archives, StayReadableWhenAGameCastsAnEnumOutOfRange) {
  open().save({record_of(chunk_key, {row_of(ground, Id{1}, Ground{{Tile{200}, Tile::grass}})})});
  EXPECT_THAT(value_of<Ground>(open().load(chunk_key)->rows.at(0)).tiles,
              ElementsAre(Tile::rock, Tile::grass, Tile::sand, Tile::sand));
}

TEST(RecordNames, HaveOneSpellingEach) {
  for (const RecordKey& key : {RecordKey{}, chunk_key, player_key, RecordKey::of_player("world"),
                               RecordKey::of({-(1 << 30), (1 << 30) - 1})}) {
    EXPECT_TRUE(Archive::key_of(Archive::name_of(key)) == key) << Archive::name_of(key);
  }
  for (const char* name :
       {"", "format", "world/", "chunk/", "chunk/1", "chunk/01,2", "chunk/1,2,3", "chunk/-0,0",
        "chunk/1073741824,0", "chunk/99999999999,0", "player/\xff"}) {
    EXPECT_FALSE(Archive::key_of(name)) << name;
  }
}

TEST_F(Archives, RefuseALaterFormat) {
  store_.set("format", {'2'});
  EXPECT_EQ(error_of_opening(),
            "the world isle cannot be opened: it has format 2, and this engine reads format 1: use "
            "a newer server");
  store_.set("format", {'1', 'x'});
  EXPECT_THAT(error_of_opening(), HasSubstr("damaged"));
}

TEST_F(Archives, NeverTakeAWorldThatLostAnEntryForANewOne) {
  for (const char* lost : {"format", "schemas", "world"}) {
    TestStore store;
    store.copy_from(store_, lost);
    const std::string error = error_of([&] { Archive{server(), store, world_name}.load({}); });
    EXPECT_THAT(error, HasSubstr(lost));
    EXPECT_THAT(error, HasSubstr("missing"));
  }
}

TEST_F(Archives, NoticeEveryFlippedBitAndEveryCut) {
  Archive archive = open();
  for (const RecordPtr& record : sample()) {
    const std::string name = Archive::name_of(record->key);
    const Buffer sound = *store_.get(world_name, name);
    const auto expect_refused = [&](const Buffer& value) {
      store_.set(name, value);
      EXPECT_THAT(error_of([&] { archive.load(record->key); }),
                  testing::AllOf(HasSubstr(name.substr(0, 12)), HasSubstr("it is damaged")));
    };
    for (std::size_t bit = 0; bit < sound.size() * 8; ++bit) {
      Buffer flipped = sound;
      flipped[bit / 8] ^= 1U << (bit % 8);
      expect_refused(flipped);
    }
    for (auto end = sound.begin(); end != sound.end(); ++end) expect_refused({sound.begin(), end});
  }
}

TEST_F(Archives, NoticeARecordUnderAnotherKeyAndAFieldWhoseNameWasDamaged) {
  store_.set("chunk/-3,8", *store_.get(world_name, "chunk/-3,7"));
  EXPECT_EQ(error_of([&] { open().load(RecordKey::of({-3, 8})); }),
            "isle: the record chunk/-3,8 cannot be read: it is damaged: its checksum is wrong");

  Buffer schemas = *store_.get(world_name, "schemas");
  schemas.at(std::string(schemas.begin(), schemas.end()).find("awake")) = 'b';
  store_.set("schemas", schemas);
  EXPECT_THAT(error_of_opening(), HasSubstr("schemas cannot be read: it is damaged"));
}

namespace later {
struct Hero {
  Array<Item, 4> items;
  Vec2<Int<-5, 5>> pos;
  Angle<3> facing;
  TANDEM_FIELDS(items, pos, facing)
};
struct Ground {
  Array<Tile, 9> tiles;
  TANDEM_FIELDS(tiles)
};
}  // namespace later

void expect_in_range(const Layout& layout, const std::byte* row) {
  for (const Leaf& leaf : layout.leaves) {
    ASSERT_TRUE(leaf.load(row) >= leaf.min && leaf.load(row) <= leaf.max);
    if (leaf.kind != Kind::text) continue;
    const std::string_view text(reinterpret_cast<const char*>(row) + (&leaf)[1].offset,
                                leaf.load(row));
    ASSERT_EQ(utf8_prefix(text, text.size()), text);
  }
}

/// With a checksum to match, so that the damage reaches what is behind that.
Buffer corrupted(const std::string& name, Buffer value, Random& random) {
  value.resize(value.size() - 4);
  for (int left = random.integer(1, 3); left > 0; --left) {
    const auto at = value.begin() + random.integer(0, static_cast<int>(value.size()) - 1);
    const auto byte = static_cast<std::uint8_t>(random.bits());
    switch (random.integer(0, 5)) {
      case 0: value.insert(at, random.integer(1, 12), byte); break;
      case 1: value.erase(at); break;
      case 2: *at = byte; break;
      default: *at ^= 1U << (byte % 8);
    }
  }
  return stored::seal(name, std::move(value));
}

TEST_F(Archives, GiveOnlyValuesInRangeOrAnErrorWhateverTheBytes) {
  const ServerInfo changed =
      server_of<Table<later::Hero, Saved::with_player>, Table<Marker, Saved::with_chunk>,
                Table<later::Ground, Cells{2}, Saved::with_chunk>,
                Table<Extremes, Saved::with_world>>();
  const std::map<std::string, Buffer> sound = store_.entries();
  for (const ServerInfo* game : {&server(), &changed}) {
    int read = 0;
    int refused = 0;
    for (std::uint64_t seed = 0; seed < 4000; ++seed) {
      Random random{seed};
      const RecordKey key = std::array{chunk_key, player_key, RecordKey{}}[seed % 3];
      const std::string name = seed % 4 == 0 ? "schemas" : Archive::name_of(key);
      store_.set(name, corrupted(name, sound.at(name), random));
      const std::string error = error_of([&] {
        const RecordPtr record = Archive{*game, store_, world_name}.load(key);
        for (const SavedRow& row : record->rows) {
          expect_in_range(*game->tables.at(row.table).layout, row.value->data());
          ASSERT_LE(row.audience, Audience::nobody);
        }
      });
      ASSERT_EQ(error.find('\n'), std::string::npos) << seed;
      ++(error.empty() ? read : refused);
      store_.set(name, sound.at(name));
    }
    EXPECT_GT(read, 400);
    EXPECT_GT(refused, 400);
  }
}

// A fixture is never written again. A new format gets new ones beside these.
TEST(Fixtures, TheEntriesOfFormat1StillOpen) {
  std::ifstream in{FIXTURES "/format1.entries"};
  TestStore store;
  for (std::string key, hex; in >> std::quoted(key) >> hex;) {
    Buffer value;
    for (std::size_t i = 0; i < hex.size(); i += 2) {
      value.push_back(std::stoi(hex.substr(i, 2), nullptr, 16));
    }
    store.set(key, value);
  }
  EXPECT_EQ(describe_all(store), describe_all(sample()));

  TestStore written;
  Archive{server(), written, world_name}.save(sample());
  EXPECT_EQ(written.entries(), store.entries()) << "other bytes need another format version";
}

TEST(Fixtures, TheExportOfFormat1StillImports) {
  std::ostringstream text;
  text << std::ifstream{FIXTURES "/format1.jsonl"}.rdbuf();
  TestStore store;
  import_into(server(), store, text.str());
  EXPECT_EQ(describe_all(store), describe_all(sample()));
  EXPECT_EQ(export_of(server(), store), text.str()) << "other text needs another format version";
}

}  // namespace
}  // namespace tandem::detail::saves_test::isle
