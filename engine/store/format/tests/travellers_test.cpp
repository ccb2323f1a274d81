#include <tandem/store/detail/travellers.hpp>

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include <tandem/server.hpp>
#include <tandem/store/detail/transfer.hpp>

namespace tandem::detail::travellers {
namespace {

using Outcome = Entered::Outcome;
using testing::HasSubstr;

struct Flag {
  bool raised{};
  TANDEM_FIELDS(raised)
};
struct Bag {
  Int<0, 99> coins;
  TANDEM_FIELDS(coins)
};
namespace later {
struct Bag {
  Int<0, 9> gems{3};
  Int<0, 9999> coins;
  TANDEM_FIELDS(gems, coins)
};
}  // namespace later
namespace unlike {
struct Bag {
  Text<8> coins;
  TANDEM_FIELDS(coins)
};
}  // namespace unlike

template <Saved Kept>
using Host = Authority<Game<Tables<Table<Flag, Kept>>, Flag, Rules<>>>;
template <Saved Kept, class Cargo>
void take(Host<Kept>& /*w*/, Arrived<Cargo> /*arrived*/) {}
template <Saved Kept, class Cargo = Bag>
const ServerInfo* taker() {
  return &server_info<Server<Host<Kept>, Rules<take<Kept, Cargo>>>>();
}

struct TimedStore final : MemoryStore {
  Time now() override { return clock; }
  Time clock{};
};

class Travellers : public testing::Test {
 protected:
  Entered visit(const std::string& place, const ServerInfo* server = taker<Saved::with_world>()) {
    return enter(store, {.place = place, .server = server, .person = ada});
  }
  Entered show(const SecretKey& shown, const std::string& place = "cove") {
    return enter(store, {.place = place, .server = taker<Saved::with_world>(), .ticket = shown});
  }
  /// From the isle to the cove, with 42 coins.
  Crossing crossing() {
    const Bag bag{42};
    const auto bytes = std::as_bytes(std::span(&bag, 1));
    return {
        1,
        "isle",
        {ada, visit("isle").visit, "cove", {{5, &layout_of<Bag>(), {bytes.begin(), bytes.end()}}}},
        ticket};
  }
  template <class Cargo>
  static Cargo first_parcel(const Entered& entered) {
    Cargo cargo;
    std::memcpy(&cargo, entered.parcels.at(0).value.data(), sizeof cargo);
    return cargo;
  }
  std::string exported() {
    std::ostringstream out;
    export_store(store, {}, out, {});
    return out.str();
  }

  const Person ada{"guest:ada", "Ada", {1234567, 7654321}};
  const SecretKey ticket{11111111, 22222222};
  TimedStore store;
};

TEST_F(Travellers, ATicketAdmitsItsPlayerToItsPlaceOnce) {
  ASSERT_TRUE(hand_off(store, crossing()));
  EXPECT_EQ(show({11111111, 1}).outcome, Outcome::bad_ticket);
  EXPECT_EQ(show(ticket, "isle").outcome, Outcome::bad_ticket);
  const Entering bob{"cove", taker<Saved::with_world>(), "", {"login:bob"}, true, ticket};
  EXPECT_EQ(enter(store, bob).outcome, Outcome::bad_ticket);

  const Entered entered = show(ticket);
  ASSERT_EQ(entered.outcome, Outcome::admitted);
  EXPECT_EQ(entered.person.key + " " + entered.person.name + " " + entered.place,
            "guest:ada Ada isle");
  EXPECT_EQ(entered.person.token, ada.token);
  EXPECT_EQ(first_parcel<Bag>(entered).coins, 42);
  EXPECT_EQ(show(ticket).outcome, Outcome::bad_ticket);
}

TEST_F(Travellers, ATicketRunsOutAndWhatItCarriedWaitsForItsPlayer) {
  hand_off(store, crossing());
  store.clock += ticket_life + 1ms;
  EXPECT_EQ(show(ticket).outcome, Outcome::bad_ticket);
  EXPECT_EQ(first_parcel<Bag>(visit("isle")).coins, 42);
}

TEST_F(Travellers, TheStoreHoldsNeitherATicketNorAToken) {
  hand_off(store, crossing());
  std::string all;
  for (const char* world : {"@travellers", "@tickets"}) {
    store.scan(world, "", [&](std::string_view key, Bytes value) {
      all.append(key).append(value.begin(), value.end());
    });
  }
  ASSERT_THAT(all, HasSubstr("\"token\""));
  for (const char* secret : {"1234567", "7654321", "11111111", "22222222"})
    EXPECT_THAT(all, Not(HasSubstr(secret)));
}

TEST_F(Travellers, AHandoffThatIsRepeatedPacksOnceEvenAfterItsParcelHasBeenTaken) {
  const Crossing first = crossing();
  EXPECT_TRUE(hand_off(store, first));
  EXPECT_TRUE(hand_off(store, first));
  ASSERT_EQ(show(ticket).parcels.size(), 1U);
  unpack(store, ada.key, std::array<std::uint64_t, 1>{5});
  EXPECT_FALSE(hand_off(store, first));
  EXPECT_TRUE(visit("cove").parcels.empty());
}

TEST_F(Travellers, ARoomThatHasLostItsPlayerCannotMoveThemAndLosesNothingThatItPacked) {
  const Crossing late = crossing();
  visit("reef");
  EXPECT_FALSE(hand_off(store, late));
  EXPECT_EQ(show(ticket).outcome, Outcome::bad_ticket);
  EXPECT_EQ(first_parcel<Bag>(visit("reef")).coins, 42);
}

TEST_F(Travellers, AParcelThatAWorldHasYetToSaveGoesToNoOther) {
  hand_off(store, crossing());
  ASSERT_EQ(show(ticket).parcels.size(), 1U);
  EXPECT_TRUE(visit("reef").parcels.empty());
  EXPECT_EQ(visit("cove").parcels.size(), 1U);
}

TEST_F(Travellers, AMatchOnlyBorrowsAndCannotReturnWhatAWorldHasTakenBack) {
  Crossing back = crossing();
  hand_off(store, back);
  back.id = 2;
  back.handoff.visit = visit("arena", taker<Saved::no>()).visit;
  back.handoff.borrowed = {5};
  back.handoff.packed[0].id = 6;
  ASSERT_EQ(visit("isle").parcels.size(), 1U);
  EXPECT_FALSE(hand_off(store, back));
  EXPECT_EQ(visit("isle").parcels.size(), 1U);
}

TEST_F(Travellers, OneWhoIsInAnotherWorldIsSentThere) {
  visit("cove");
  const Entered sent = enter(store, {.place = "isle",
                                     .server = taker<Saved::with_world>(),
                                     .person = ada,
                                     .other_worlds = {"cove"},
                                     .new_ticket = ticket});
  EXPECT_EQ(sent.outcome, Outcome::belongs_elsewhere);
  EXPECT_EQ(show(ticket, sent.place).person.key, ada.key);
}

TEST_F(Travellers, LuggageOfFormat1OpensInALaterStructAndWaitsIfItFitsNone) {
  std::ifstream file(FIXTURES "/travellers1.jsonl");
  const std::string fixture{std::istreambuf_iterator<char>(file), {}};
  std::istringstream in(fixture);
  EXPECT_EQ(import_store(store, {}, in, {}).players, 1U);
  EXPECT_EQ(exported(), fixture);
  EXPECT_EQ(visit("cove", taker<Saved::with_world, unlike::Bag>()).other_parcels, 1U);
  const auto bag = first_parcel<later::Bag>(visit("isle", taker<Saved::with_world, later::Bag>()));
  EXPECT_EQ(bag.coins, 42);
  EXPECT_EQ(bag.gems, 3);
}

TEST_F(Travellers, ACheckFindsAParcelThatIsCarriedTwiceAndADamagedEntry) {
  Crossing each = crossing();
  hand_off(store, each);
  EXPECT_TRUE(check_store(store, {}, {}).problems.empty());
  each.handoff.person.key = "guest:bob";
  hand_off(store, each);
  store.put("@travellers", std::array{Store::Entry{"guest:eve", {1, 2, 3, 4, 5}}});
  EXPECT_THAT(check_store(store, {}, {}).problems,
              testing::IsSupersetOf({HasSubstr("guest:eve cannot be read"),
                                     HasSubstr("the parcel 5 is carried twice")}));
}

}  // namespace
}  // namespace tandem::detail::travellers
