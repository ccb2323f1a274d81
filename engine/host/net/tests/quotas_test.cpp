#include "quotas.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace tandem::detail::host {
namespace {

constexpr std::string_view ada = "192.0.2.1";
constexpr std::string_view bob = "192.0.2.2";
constexpr Time now = 1h;

struct QuotasTest : testing::Test {
  Quotas quotas{{.connections = 2,
                 .rooms = 1,
                 .requests = {10, 20},
                 .guesses = {1, 3},
                 .new_players = {1, 1}}};
};

TEST(Origin, IsAnIpv4AddressOrAnIpv6Network) {
  const auto of = [](const char* ip) { return origin_of(Address::parse(ip, 80).value()); };
  EXPECT_EQ(of("192.0.2.1"), ada);
  EXPECT_EQ(of("::ffff:192.0.2.1"), ada);
  EXPECT_EQ(of("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::/64");
  EXPECT_EQ(of("::1"), "::1");
}

TEST_F(QuotasTest, AFewConnectionsPastTheLimitAreKeptToBeToldAndTheRestAreNot) {
  std::vector<Quotas::Pass> passes;
  for (int i = 1; i <= 2 + Quotas::most_told; ++i) {
    ASSERT_TRUE(passes.emplace_back(quotas.open_connection(ada, now)));
    EXPECT_EQ(quotas.allows_connections(ada, now), i <= 2);
  }
  EXPECT_FALSE(quotas.open_connection(ada, now));
  EXPECT_TRUE(quotas.allows_connections(bob, now));
  passes.resize(2);
  EXPECT_TRUE(quotas.allows_connections(ada, now));
}

TEST_F(QuotasTest, ARateAllowsABurstAndThenRefillsAndLoopbackHasNone) {
  const auto taken = [this](std::string_view origin, Time at) {
    int count = 0;
    for (int i = 0; i < 100; ++i) count += quotas.take_request(origin, at) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(taken(ada, now), 20);
  EXPECT_EQ(taken(ada, now + 500ms), 5);
  EXPECT_EQ(taken(ada, now + 1min), 20);
  EXPECT_EQ(taken("127.0.0.9", now), 100);
  EXPECT_EQ(quotas.refusals()[static_cast<std::size_t>(Limit::requests)], 300U - 45);
}

TEST_F(QuotasTest, AGuesserCanShowOnlyWhatTheirAddressHasGotRight) {
  quotas.note_right(ada, "K7RW2X", now);
  for (int i = 0; i < 3; ++i) {
    EXPECT_TRUE(quotas.may_guess(ada, "NEXT", now));
    quotas.note_wrong(ada, now);
  }
  EXPECT_FALSE(quotas.may_guess(ada, "NEXT", now));
  EXPECT_TRUE(quotas.may_guess(ada, "K7RW2X", now));
  EXPECT_TRUE(quotas.may_guess(ada, "NEXT", now + 1s));
}

TEST_F(QuotasTest, ItForgetsAddressesThatAreIdleAndKeepsOnlySoManyThatAreNot) {
  const Quotas::Pass room = quotas.open_room(ada, now);
  for (std::size_t i = 0; i < Quotas::most_origins + 1000; ++i)
    quotas.note_wrong(std::to_string(i), now);
  EXPECT_LE(quotas.origins(), Quotas::most_origins + 1);
  for (int i = 0; i < 100'000; ++i)
    quotas.take_request("a" + std::to_string(i), now + 1min + (i * 1s));
  EXPECT_LT(quotas.origins(), 10U);
  EXPECT_FALSE(quotas.open_room(ada, now + 100h));
}

}  // namespace
}  // namespace tandem::detail::host
