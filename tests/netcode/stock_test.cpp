// A storm, as a game's author uses it.
#include <gmock/gmock.h>

#include <tandem/rig/storm.hpp>
#include <tandem/server.hpp>

namespace market {
namespace {
using namespace tandem;

struct Input {};
struct Purse {
  Int<0, 100'000> coins;
  TANDEM_FIELDS(coins)
};
struct Mint {
  Int<0, 100'000> struck;
  TANDEM_FIELDS(struck)
};
struct Pay {
  Int<0, 20> coins;
  TANDEM_FIELDS(coins)
};

using Market = Game<Tables<Table<Purse>, Table<Mint>>, Input, Rules<>, Settings{}, Commands<Pay>>;
using Host = Authority<Market>;

void open(Host& w, Started /*started*/) { w.spawn(Mint{}); }
void join(Host& w, Joined joined) {
  w.spawn(joined.player, Purse{10});
  w.edit<Mint>()[0].row.struck += 10;
}

/// Without the check, a purse stops at zero, and the payee is paid in full all the same.
template <bool Checks>
void pay(Purse& purse, Pay order, Host& w) {
  if (Checks && purse.coins < order.coins) return;
  purse.coins -= order.coins;
  w.edit<Purse>()[0].row.coins += order.coins;
}

Stock held(const Purse& purse) { return {purse.coins}; }
Stock struck(const Mint& mint) { return {-mint.struck}; }

template <bool Checks>
detail::StormResult storm_market(std::uint64_t seed) {
  using Chosen = Server<Host, Rules<open, join, pay<Checks>, held, struck>>;
  return detail::storm({.seed = seed, .games = {{"market", &detail::server_info<Chosen>()}}});
}

TEST(Stock, AStormFindsTheRuleThatMakesCoinsAndFindsItAgainFromItsSeed) {
  int found = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const detail::StormResult sound = storm_market<true>(seed);
    EXPECT_EQ(sound.problem, "");
    EXPECT_EQ(sound.state_hash, storm_market<true>(seed).state_hash);
    const detail::StormResult flawed = storm_market<false>(seed);
    EXPECT_EQ(flawed.problem, storm_market<false>(seed).problem);
    found += flawed.checker == "stock" && flawed.problem.ends_with("too many") ? 1 : 0;
  }
  EXPECT_GE(found, 2);
}

}  // namespace
}  // namespace market
