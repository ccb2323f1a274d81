#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include <tandem/rig/network.hpp>
#include <tandem/store/detail/transfer.hpp>

// Two persistent isles and an arena, between which players carry numbered coins.
namespace isles {
using namespace tandem;

struct Coin {
  Int<0, 9999> coin;
  TANDEM_FIELDS(coin)
};
struct Purse {
  Array<Coin, 8> coins;
  Name name;
  Destination from;
  Int<0, 99> charms, medals;
  Barrier barrier = Barrier::none;
  TANDEM_FIELDS(coins, name, from, charms, medals, barrier)
};
struct Chest {
  Array<Coin, 64> coins;
  TANDEM_FIELDS(coins)
};

// Cargo. The arena has no use for charms, and gives medals.
struct Bag {
  Array<Coin, 8> coins;
  TANDEM_FIELDS(coins)
};
struct Charms {
  Int<0, 99> count;
  TANDEM_FIELDS(count)
};
struct Medal {};

struct Go {
  Destination to;
  TANDEM_FIELDS(to)
};
struct Mint {
  Coin coin;
  TANDEM_FIELDS(coin)
};
struct Stow {};
struct Win {};
struct Input {};

template <Saved Own, Saved Common>
using GameOf =
    Game<Tables<Table<Purse, Own>, Table<Chest, Common>, Table<Signpost>>, Input, Rules<>,
         Settings{.tick_rate = 20, .snapshot_rate = 10}, Commands<Go, Mint, Stow, Win>>;
using Isle = GameOf<Saved::with_player, Saved::with_world>;
using Arena = GameOf<Saved::no, Saved::no>;

template <class Game>
struct RulesOf {
  using Host = Authority<Game>;
  static constexpr bool is_isle = std::is_same_v<Game, Isle>;
  static Purse& purse_of(Host& w, PlayerId player) {
    return *w.template edit<Purse>(Id::of(player));
  }

  static void open(Host& w, Started /*started*/) {
    if (w.template all<Chest>().empty()) w.put(Id::of(0U), Chest{});
  }
  static void join(Host& w, Joined joined) {
    const Purse* known = w.template find<Purse>(Id::of(joined.player));
    Purse purse = known != nullptr ? *known : Purse{};
    purse.name = joined.name;
    purse.from = joined.from;
    w.put(Id::of(joined.player), purse, joined.player);
  }
  static void leave(Host& w, Left left) {
    if (!is_isle) w.destroy_owned(left.player);
  }
  static void go(Host& w, Go order) { w.travel(w.sender(), order.to); }
  static void mint(Purse& purse, Mint order, Host& /*w*/) {
    purse.coins.push_back(order.coin);
    ++purse.charms;
  }
  static void stow(Purse& purse, Stow /*order*/, Host& w) {
    if (!is_isle || purse.coins.empty()) return;
    w.template edit<Chest>(Id::of(0U))->coins.push_back(purse.coins[0]);
    purse.coins.erase(0);
  }
  static void win(Purse& purse, Win /*order*/, Host& /*w*/) { ++purse.medals; }
  static void turn_back(Host& w, TurnedBack turned) {
    purse_of(w, turned.player).barrier = turned.why;
  }
  static void post(Host& w, Signpost sign) {
    w.put(Id::of(static_cast<std::uint32_t>(sign.place.view()[0])), sign);
  }

  static Bag pack_coins(Host& w, Departing departing) {
    return {std::exchange(purse_of(w, departing.player).coins, {})};
  }
  static std::optional<Charms> pack_charms(Host& w, Departing departing) {
    if (!is_isle) return std::nullopt;
    return Charms{std::exchange(purse_of(w, departing.player).charms, 0)};
  }
  static std::optional<Medal> pack_medal(Host& w, Departing departing) {
    return !is_isle && purse_of(w, departing.player).medals > 0 ? std::optional{Medal{}}
                                                                : std::nullopt;
  }
  static void take_coins(Host& w, Arrived<Bag> arrived) {
    for (const Coin coin : arrived.cargo.coins) purse_of(w, arrived.player).coins.push_back(coin);
  }
  static void take_charms(Host& w, Arrived<Charms> arrived) {
    purse_of(w, arrived.player).charms += arrived.cargo.count;
  }
  static void take_medal(Host& w, Arrived<Medal> arrived) { ++purse_of(w, arrived.player).medals; }

  template <auto... Further>
  using With = Server<Host, Rules<open, join, leave, go, mint, stow, win, turn_back, post,
                                  pack_coins, pack_charms, pack_medal, Further...>>;
};

using IsleRules = RulesOf<Isle>;
using IsleServer =
    IsleRules::With<IsleRules::take_coins, IsleRules::take_charms, IsleRules::take_medal>;
using ArenaServer = RulesOf<Arena>::With<RulesOf<Arena>::take_coins>;

inline detail::RigGame isle(std::string name, detail::RoomOptions options = {}) {
  return {std::move(name), &detail::server_info<IsleServer>(), std::move(options)};
}
inline detail::RigGame arena(detail::RoomOptions options = {}) {
  return {"arena", &detail::server_info<ArenaServer>(), std::move(options)};
}

/// The rig, with what the tests ask of it. Both games' tables and commands are alike.
struct Isles : detail::NetworkRig {
  using NetworkRig::NetworkRig;

  /// Null until they have been sent it.
  static const Purse* purse_of(detail::RigPlayer& player) {
    return player.playing() ? player.all<Isle, Purse>().find(Id::of(player.client().stats().player))
                            : nullptr;
  }
  bool comes_to(detail::RigPlayer& player, const std::string& game) {
    return run_until([&] { return player.game() == game && purse_of(player) != nullptr; });
  }
  bool travel(detail::RigPlayer& player, const std::string& game) {
    return player.send<Isle>(Go{game}) && comes_to(player, game);
  }

  /// With that many coins, numbered from `first`, and saved.
  detail::RigPlayer& settler(const std::string& game, const detail::RigServer& server,
                             int first = 1, int coins = 3) {
    detail::RigPlayer& player = join(game, server, {.name = "Ada"});
    EXPECT_TRUE(comes_to(player, game));
    for (int i = 0; i < coins; ++i) player.send<Isle>(Mint{{first + i}});
    run(2s);
    return player;
  }

  /// In purses, chests and luggage, in order.
  std::vector<int> stored_coins() {
    const std::array<detail::StoredWorld, 2> worlds{
        {{"north", &detail::server_info<IsleServer>()},
         {"south", &detail::server_info<IsleServer>()}}};
    std::ostringstream out;
    detail::export_store(store(), worlds, out, {});
    const std::string text = out.str();
    const std::string mark = "{\"coin\":";
    std::vector<int> coins;
    for (auto at = text.find(mark); at != text.npos; at = text.find(mark, at + 1))
      coins.push_back(std::stoi(text.substr(at + mark.size(), 5)));
    std::ranges::sort(coins);
    return coins;
  }

  int seats_taken() {
    int humans = 0;
    for (detail::RigServer& server : servers()) {
      for (const detail::Room* room : server.rooms()) humans += room->stats().humans;
    }
    return humans;
  }
};

}  // namespace isles
