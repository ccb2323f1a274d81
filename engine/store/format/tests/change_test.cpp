// What becomes of saves when their game changes.
#include "support.hpp"

namespace tandem::detail::saves_test {
namespace {

/// The world's record as a later game reads it. An export must lead to the same.
RecordPtr carried_over(const ServerInfo& old_game, std::vector<SavedRow> rows,
                       const ServerInfo& new_game) {
  TestStore store;
  Archive{old_game, store, world_name}.save({record_of({}, std::move(rows))});
  RecordPtr record = Archive{new_game, store, world_name}.load({});

  TestStore imported;
  import_into(new_game, imported, export_of(old_game, store));
  EXPECT_EQ(describe(new_game, *Archive(new_game, imported, world_name).load({})),
            describe(new_game, *record));
  return record;
}

std::string error_at_open(const ServerInfo& old_game, const ServerInfo& new_game) {
  TestStore store;
  Archive{old_game, store, world_name}.save({record_of({}, {})});
  std::string error = error_of([&] { Archive{new_game, store, world_name}; });
  EXPECT_EQ(store.puts, 1);
  return error;
}

template <class... Rows>
ServerInfo game_of(int version = 1) {
  return server_of<Table<Rows, Saved::with_world>...>(version);
}

/// Whatever its field, its name is Box.
template <class Field>
struct Box {
  Field field{};
  TANDEM_FIELDS(field)
};

template <class New, class Old>
New changed(const Old& value) {
  const RecordPtr record =
      carried_over(game_of<Box<Old>>(), {row_of(0, Id{1}, Box<Old>{value})}, game_of<Box<New>>());
  return value_of<Box<New>>(record->rows.at(0)).field;
}

template <class New, class Old>
std::string refusal() {
  return error_at_open(game_of<Box<Old>>(), game_of<Box<New>>());
}

using Small = Int<0, 9>;
using Wide = Int<-1000, 1000>;
using Quarters = Real<-10, 10, 4>;
TANDEM_ENUM(Metal, tin, iron, gold)
TANDEM_ENUM(Alloy, gold, steel, tin)

TEST(Changes, NumbersKeepTheirValueAsNearlyAsTheyCan) {
  EXPECT_EQ(changed<Wide>(Small{7}), 7);
  EXPECT_EQ(changed<Small>(Wide{700}), 9);
  EXPECT_EQ(changed<Small>(Wide{-3}), 0);
  EXPECT_EQ(changed<Quarters>(Wide{-3}), -3.0);
  EXPECT_EQ(changed<Wide>(Quarters{-2.75}), -3);
  EXPECT_EQ((changed<Real<0, 5, 1000>>(Quarters{2.25})), 2.25);
  EXPECT_EQ(changed<Timer<2>>(Timer<60>{1500ms}).seconds(), 1.5);
  EXPECT_EQ(changed<Timer<2>>(Timer<60>{30s}).seconds(), 2);
}

TEST(Changes, AnglesAndCountersWrap) {
  EXPECT_EQ(changed<Angle<8>>(Angle<4>::from_steps(13)).steps(), 13 * 16);
  EXPECT_EQ(changed<Angle<4>>(Angle<8>::from_steps(255)).steps(), 0);
  Counter<4> six;
  for (int i = 0; i < 6; ++i) ++six;
  EXPECT_EQ(changed<Counter<2>>(six).since({}), 2);
}

TEST(Changes, EnumeratorsAreKnownByName) {
  EXPECT_EQ(changed<Alloy>(Metal::tin), Alloy::tin);
  EXPECT_EQ(changed<Alloy>(Metal::gold), Alloy::gold);
  EXPECT_EQ(error_of([] { changed<Alloy>(Metal::iron); }),
            "isle: the record world cannot be read: Box.field was saved as \"iron\", which is no "
            "longer an enumerator: add a migration");
}

TEST(Changes, ListsAndTextsLoadWhereTheyFit) {
  using Two = Array<Small, 2>;
  using Five = Array<Wide, 5>;
  using Three = std::array<Small, 3>;
  const auto numbers = [](const auto& list) { return std::vector<int>(list.begin(), list.end()); };
  EXPECT_THAT(numbers(changed<Five>(Two{1, 2})), ElementsAre(1, 2));
  EXPECT_THAT(numbers(changed<Two>(Five{3})), ElementsAre(3));
  EXPECT_THAT(numbers(changed<Five>(Three{1, 2, 3})), ElementsAre(1, 2, 3));
  EXPECT_THAT(numbers(changed<Three>(Two{4})), ElementsAre(4, 0, 0));
  EXPECT_THAT(numbers(changed<std::array<Small, 4>>(Three{1, 2, 3})), ElementsAre(1, 2, 3, 0));
  EXPECT_EQ(changed<Text<300>>(Text<4>{"Zoë"}).view(), "Zoë");
  EXPECT_EQ(changed<Text<4>>(Text<300>{"Zoë"}).view(), "Zoë");

  EXPECT_THAT(error_of([] { changed<Two>(Five{1, 2, 3}); }),
              HasSubstr("Box.field was saved with 3 elements, and now holds 2: add a migration"));
  EXPECT_THAT(error_of([] { changed<Text<4>>(Text<300>{"Zoës"}); }),
              HasSubstr("Box.field was saved with 5 bytes, and now holds 4: add a migration"));
  EXPECT_THAT((refusal<Two, Three>()), HasSubstr("Box.field was saved with 3 elements"));
}

TEST(Changes, AnotherKindIsRefusedAtOpen) {
  EXPECT_EQ((refusal<Metal, Small>()),
            "the world isle cannot be opened: in its saves of version 1, Box.field was saved as "
            "int, and is now enum: add a migration");
  EXPECT_THAT((refusal<Array<Text<4>, 2>, Array<Small, 2>>()),
              HasSubstr("Box.field[] was saved as int, and is now text"));
  EXPECT_THAT((refusal<Small, Box<Small>>()), HasSubstr("saved as struct, and is now int"));
}

namespace was {
struct Gem {
  Text<5> motto;
  Small size;
  Array<Id, 2> owners;
  Metal setting = Metal::tin;
  TANDEM_FIELDS(motto, size, owners, setting)
};
struct Crown {
  Array<Gem, 3> gems;
  Gem spare;
  PlayerId wearer;
  Id maker;
  bool cursed = false;
  TANDEM_FIELDS(gems, spare, wearer, maker, cursed)
};
}  // namespace was

struct Gem {
  Alloy setting = Alloy::steel;
  Small shine{4};
  Wide size;
  TANDEM_FIELDS(setting, shine, size)
};
struct Crown {
  bool cursed = false;
  Text<8> title{"plain"};
  Id maker;
  PlayerId wearer;
  Array<Gem, 4> gems{Gem{.shine = 1}, Gem{.shine = 2}, Gem{.shine = 3}};
  TANDEM_FIELDS(cursed, title, maker, wearer, gems)
};

TEST(Changes, FieldsAreAddedRemovedAndReorderedAtAnyDepth) {
  const was::Crown old_crown{
      .gems = {was::Gem{"ever", 7, {Id{1}, Id{2}}, Metal::gold}, was::Gem{"", 2}},
      .spare = {"x", 1, {Id{3}}, Metal::iron},
      .wearer = {3},
      .maker = Id::of(9U),
      .cursed = true};
  const Crown expected{
      .cursed = true, .maker = Id::of(9U), .gems = {Gem{Alloy::gold, 4, 7}, Gem{Alloy::tin, 4, 2}}};
  const ServerInfo game = game_of<Crown>();
  const RecordPtr record = carried_over(
      game_of<was::Crown>(), {row_of(0, Id{1}, old_crown), row_of(0, Id{2}, old_crown)}, game);
  EXPECT_EQ(
      describe(game, *record),
      describe(game, *record_of({}, {row_of(0, Id{1}, expected), row_of(0, Id{2}, expected)})));
}

TEST(Changes, RowsComeInTheOrderOfThePresentTables) {
  const ServerInfo game = game_of<Box<Small>, Crown, Gem>();
  const RecordPtr record = carried_over(
      game_of<Gem, Crown>(),
      {row_of(0, Id{1}, Gem{}), row_of(0, Id::of(1U), Gem{}), row_of(1, Id{2}, Crown{})}, game);
  EXPECT_EQ(describe(game, *record),
            describe(game, *record_of({}, {row_of(1, Id{2}, Crown{}), row_of(2, Id{1}, Gem{}),
                                           row_of(2, Id::of(1U), Gem{})})));
}

TEST(Changes, ARowFollowsItsTablesAudienceUnlessItHasItsOwn) {
  const RecordPtr record = carried_over(
      game_of<Gem>(), {row_of(0, Id{1}, Gem{}), row_of(0, Id{2}, Gem{}, Audience::team)},
      server_of<Table<Gem, Audience::owner, Saved::with_world>>());
  EXPECT_EQ(record->rows.at(0).audience, Audience::owner);
  EXPECT_EQ(record->rows.at(1).audience, Audience::team);
}

TEST(Changes, WhatWouldLoseATableIsRefusedAtOpen) {
  const auto gone = HasSubstr("a table Gem, which the game does not save: add a migration");
  EXPECT_THAT(error_at_open(game_of<Gem, Crown>(), game_of<Crown>()), gone);
  EXPECT_THAT(error_at_open(game_of<Gem>(), server_of<Table<Gem>>()), gone);
  EXPECT_THAT(error_at_open(game_of<Gem>(), server_of<Table<Gem, Saved::with_player>>()),
              HasSubstr("Gem was saved with_world, and is now saved with_player: add a migration"));
  EXPECT_THAT(error_at_open(game_of<Gem>(), game_of<Gem, was::Gem>()),
              HasSubstr("two saved tables have a struct named Gem"));
  EXPECT_THAT(error_at_open(server_of<Table<Gem, Cells{32}, Saved::with_chunk>>(),
                            server_of<Table<Gem, Cells{16}, Saved::with_chunk>>()),
              HasSubstr("its chunks have a side of 32, and the game's now have 16"));
  EXPECT_THAT(error_at_open(game_of<Gem, Crown>(3), game_of<Gem>(2)),
              HasSubstr("it was saved by version 3 of the game, and this is version 2"));
}

namespace v1 {
struct Purse {
  Int<0, 999> pennies;
  TANDEM_FIELDS(pennies)
};
struct Ghost {};
}  // namespace v1

namespace v2 {
struct Purse {
  Int<0, 99> shillings;
  Int<0, 11> pennies;
  TANDEM_FIELDS(shillings, pennies)
};
}  // namespace v2

struct Wallet {
  Int<0, 9999> cents;
  TANDEM_FIELDS(cents)
};

v2::Purse count_shillings(const v1::Purse& old) { return {old.pennies / 12, old.pennies % 12}; }
Wallet go_decimal(const v2::Purse& old) { return {(old.shillings * 10) + old.pennies}; }
void lay_to_rest(const v1::Ghost& /*old*/) {}

struct NoInput {};
using Mint = Game<Tables<Table<Wallet, Saved::with_player>>, NoInput, Rules<>>;

using Migrations =
    Rules<migrate<2, go_decimal>, migrate<1, count_shillings>, migrate<2, lay_to_rest>>;
using MintServer = Server<Mint, Migrations, Seats{}, Saves{.version = 3}>;

namespace first {
struct Purse {
  bool torn = false;
  Int<0, 255> pennies;
  TANDEM_FIELDS(torn, pennies)
};
struct Ghost {
  Text<9> name;
  TANDEM_FIELDS(name)
};
}  // namespace first

TEST(Migrations, RunInTheOrderOfTheirVersions) {
  const RecordPtr record = carried_over(
      game_of<first::Ghost, first::Purse>(),
      {row_of(0, Id{4}, first::Ghost{"Marley"}), row_of(1, Id{5}, first::Purse{true, 40})},
      server_info<MintServer>());
  ASSERT_EQ(record->rows.size(), 1U);
  EXPECT_EQ(record->rows[0].table, Mint::table_of<Wallet>());
  EXPECT_EQ(record->rows[0].id, Id{5});
  EXPECT_EQ(value_of<Wallet>(record->rows[0]).cents, 34);
}

TEST(Migrations, ApplyToEachRecordByTheVersionThatSavedIt) {
  const ServerInfo one = game_of<v1::Purse>();
  ServerInfo two = game_of<v2::Purse>(2);
  two.migrations = {describe_migration<count_shillings>(1, count_shillings)};
  const ServerInfo& three = server_info<MintServer>();
  const auto key = RecordKey::of_player;

  TestStore store;
  const auto save = [&](const ServerInfo& game, const char* player, const SavedRow& row) {
    Archive{game, store, world_name}.save({record_of(key(player), {row})});
  };
  save(one, "one", row_of(0, Id{1}, v1::Purse{25}));
  save(two, "two", row_of(0, Id{2}, v2::Purse{5, 6}));
  save(three, "three", row_of(Mint::table_of<Wallet>(), Id{3}, Wallet{77}));

  Archive archive{three, store, world_name};
  EXPECT_EQ(value_of<Wallet>(archive.load(key("one"))->rows.at(0)).cents, 21);
  EXPECT_EQ(value_of<Wallet>(archive.load(key("two"))->rows.at(0)).cents, 56);
  EXPECT_EQ(value_of<Wallet>(archive.load(key("three"))->rows.at(0)).cents, 77);
  EXPECT_THAT(error_of([&] { Archive(two, store, world_name); }), HasSubstr("by version 3"));
}

TEST(Migrations, ThatCannotWorkAreNamed) {
  const Migration decimal = describe_migration<go_decimal>(1, go_decimal);
  ServerInfo game = game_of<Gem>(2);
  game.migrations = {decimal};
  EXPECT_THAT(error_at_open(game_of<v2::Purse>(), game), HasSubstr("there is a table Wallet"));

  game = game_of<Wallet>(2);
  game.migrations = {decimal, decimal};
  EXPECT_THAT(error_at_open(game_of<v2::Purse>(), game),
              HasSubstr("two migrations take Purse from version 1"));

  game.migrations = {decimal};
  const std::vector rows{row_of(0, Id{1}, v2::Purse{}), row_of(1, Id{1}, Wallet{})};
  EXPECT_THAT(error_of([&] { carried_over(game_of<v2::Purse, Wallet>(), rows, game); }),
              HasSubstr("two rows of Wallet have the id 1"));
}

}  // namespace
}  // namespace tandem::detail::saves_test
