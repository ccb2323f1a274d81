#pragma once

#include <tandem/server.hpp>

#include "rules.hpp"

namespace fair {

struct Options {
  Text<32> greeting{"Welcome"};
  TANDEM_FIELDS(greeting)
};

/// What has happened, for the tests to count.
struct Diary {
  Int<0, 999> drops, returns, stirs, chunks, bells, signposts;
  TANDEM_FIELDS(drops, returns, stirs, chunks, bells, signposts)
};
struct Savings {
  Int<0, 999> coins;
  TANDEM_FIELDS(coins)
};

namespace v1 {
struct Purse {
  Int<0, 99> pennies;
  TANDEM_FIELDS(pennies)
};
}  // namespace v1

using Host = Authority<Fair, Tables<Table<Diary>>, Options>;

inline void start(Host& w, Started /*started*/) {
  w.put(Diary{});
  w.spawn(Kite{});
  if (w.all<Stall>().empty()) w.spawn(Stall{{300, 0}});
}

inline void join(Host& w, Joined joined) {
  w.put(joined.player, Visitor{}, Note{joined.name});
  if (w.find<Purse>(joined.player) == nullptr)
    w.put(Id::of(joined.player), Purse{.coins = joined.bot || !joined.from.empty() ? 0 : 5},
          joined.player);
  w.set_team(joined.player, 1 + (joined.player.number % 2));
  w.tell(joined.player, Greeting{w.options().greeting});
}

inline void leave(Host& w, Left left) {
  if (left.to.empty()) w.tell_all(Greeting{"Goodbye"});
}

inline void drop(Host& w, Dropped dropped) {
  const Seat* seat = w.players().find(dropped.player);
  if (seat->away && !seat->bot && seat->team > 0 && !seat->name.empty()) ++w.edit_at<Diary>().drops;
}
inline void come_back(Host& w, Returned returned) {
  if (!w.input(returned.player).toss) ++w.edit_at<Diary>().returns;
}
inline void stir(Host& w, InputChanged /*changed*/) { ++w.edit_at<Diary>().stirs; }
inline void sow(Host& w, NewChunk chunk) {
  w.put(Id::of(chunk.cell), Lawn{w.secret_random().integer(0, 9)});
}
inline void tend(Host& w, ChunkLoaded chunk) {
  if (w.find<Lawn>(chunk.cell) != nullptr) ++w.edit_at<Diary>().chunks;
}

inline void take_hit(Visitor& visitor, Hit /*hit*/, Host& /*w*/) { ++visitor.hits; }
inline void hear(Diary& diary, Bell /*bell*/, Host& /*w*/) { ++diary.bells; }
inline void echo(Host& w, Sampler sampler) { w.tell(w.sender(), sampler); }

inline void follow(Purse& purse, Host& w) {
  if (const Visitor* visitor = w.find<Visitor>(w.owner())) purse.window.follow(visitor->pos);
}
inline Interest hearing(const Host& w, PlayerId viewer) {
  const Purse* purse = w.find<Purse>(viewer);
  return purse != nullptr ? purse->window.interest() : chunks_around({}, side);
}
inline bool may_see(const Note& note, PlayerId /*viewer*/, const Host& /*w*/) {
  return !(note.words == "Shy");
}
inline bool quiet(const Host& w) { return w.all<Ball>().empty(); }

inline void go(Host& w, Go go) { w.travel(w.sender(), go.to); }
inline Savings pack(Host& w, Departing departing) {
  Purse& purse = w.edit_at<Purse>(departing.player);
  return {departing.to.empty() ? Int<0, 999>{} : std::exchange(purse.coins, 0)};
}
inline void unpack(Host& w, Arrived<Savings> arrived) {
  w.edit_at<Purse>(arrived.player).coins += arrived.cargo.coins;
}
inline void turn_back(Host& w, TurnedBack turned) {
  if (!reason_for(turned.why).empty()) w.tell(turned.player, turned);
}
inline void read(Host& w, Signpost post) {
  const bool open = post.barrier == Barrier::none && post.persistent && post.players >= 0;
  if (open && !post.place.empty() && !post.title.empty()) ++w.edit_at<Diary>().signposts;
}

inline Stock worth(const Lawn& /*lawn*/) { return {.count = 0, .serials = 0}; }
inline Purse recoin(const v1::Purse& old) { return {.coins = old.pennies / 10}; }

struct Habit {
  double heading = 0;
};
inline Input bot(Habit& habit, Sight<Fair>& s) {
  habit.heading += s.random().real(-1, 1) * s.dt();
  const Visitor* me = s.find<Visitor>(s.me());
  if (me == nullptr || s.seconds() < 1) return {};
  if (s.travels()) s.send(Go{"annex"});
  const bool crowded = s.near<Visitor>(me->pos, 20).size() == s.all<Visitor>().size();
  return {direction(habit.heading), crowded && !s.derived<Stalls>().obstacles.all().empty()};
}

using FairServer =
    Server<Host,
           Rules<start, join, leave, drop, come_back, stir, sow, tend, take_hit, hear, echo,
                 before<roll, follow>, hearing, may_see, quiet, go, pack, unpack, turn_back, read,
                 worth, migrate<1, recoin>, from_outside<Kite>, bot>,
           Seats{.count = 8, .bots = 0, .most = 64, .by_code = false},
           Saves{.version = 2, .grace_seconds = 2}>;

static_assert(std::is_same_v<FairServer::Authority, Host> &&
              std::is_same_v<FairServer::Game, Host::Game>);
static_assert(std::is_same_v<FairServer::Options, Host::Options>);

}  // namespace fair
