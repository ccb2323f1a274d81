#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdlib>
#include <deque>
#include <new>

#include <tandem/replay/detail/tape.hpp>
#include <tandem/rig/bot_client.hpp>
#include <tandem/room/room.hpp>

#include "bench/swarm/server.hpp"
#include "examples/duel/server.hpp"

namespace {

bool counting = false;
int allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  allocations += counting ? 1 : 0;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace tandem {
namespace {

/// Holds datagrams until they are asked for. Its own memory is not the room's.
struct Mailbox final : detail::Peer {
  void send(detail::Bytes datagram) override {
    const bool was_counting = std::exchange(counting, false);
    waiting.emplace_back(datagram.begin(), datagram.end());
    counting = was_counting;
  }
  void close(std::string_view reason) override { ADD_FAILURE() << reason; }
  std::vector<detail::Buffer> waiting;
};

struct Player {
  Player(const detail::ServerInfo& server, detail::Room& room, std::uint64_t seed)
      : bot(server, {}, seed, 0s), connection(room.connect(down, 0s)) {
    bot.client().attach(up);
  }
  Mailbox up, down;
  detail::BotClient bot;
  detail::ConnectionId connection;
};

/// What the room allocates in half a minute, after a minute in which its tape fills.
int steady_allocations(const detail::ServerInfo& server, const detail::RoomOptions& options,
                       int clients) {
  detail::Room room{server, options, 0s};
  std::deque<Player> players;
  for (int i = 0; i < clients; ++i) players.emplace_back(server, room, i);
  allocations = 0;
  for (detail::Time now{}; now < 90s; now += 2ms) {
    if (now == 60s) {
      EXPECT_GT(allocations, 0);
      allocations = 0;
    }
    for (Player& player : players) {
      for (const detail::Buffer& datagram : std::exchange(player.down.waiting, {}))
        player.bot.client().receive(player.up, datagram, now);
      player.bot.client().update(now);
    }
    counting = true;
    for (Player& player : players) {
      for (const detail::Buffer& datagram : player.up.waiting)
        room.receive(player.connection, datagram, now);
      player.up.waiting.clear();
    }
    room.update(now);
    counting = false;
  }
  EXPECT_GT(players[0].bot.client().stats().snapshots, 1700U);
  return allocations;
}

TEST(SteadyTick, OfTheSwarmAllocatesNothing) {
  const swarm::Options game{.entities = 2000, .view = 512};
  detail::RoomOptions options;
  options.game.resize(sizeof game);
  std::memcpy(options.game.data(), &game, sizeof game);
  EXPECT_EQ(steady_allocations(detail::server_info<swarm::SwarmServer>(), options, 20), 0);
}

// A client's report of a miss does allocate, so here there is nobody to meet, or no reporting.
TEST(SteadyTick, OfADuelAllocatesNothing) {
  EXPECT_EQ(steady_allocations(detail::server_info<duel::DuelServer>(), {.bots = 0}, 1), 0);
  EXPECT_EQ(steady_allocations(detail::server_info<duel::DuelServer>(), {.memory = 0s}, 4), 0);
}

struct Lamp {
  bool lit = false;
  TANDEM_FIELDS(lit)
};
struct Letter {
  Text<4000> text;
  TANDEM_FIELDS(text)
};
using Post = Game<Tables<Table<Lamp>>, Lamp, Rules<>, Settings{}, Commands<Letter>>;
void ignore_letter(Authority<Post>& /*world*/, const Letter& /*letter*/) {}

std::size_t heap_bytes() {
  const struct mallinfo2 heap = ::mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

TEST(Tape, KeepsNoRoomForBurstsThatItHasForgotten) {
  const detail::ServerInfo& server = detail::server_info<Server<Post, Rules<ignore_letter>>>();
  const Tick second = server.game->settings.tick_rate;
  const Letter letter{std::string(4000, 'a')};
  detail::World world{server.tables};
  world.options = server.options->initial;
  detail::Simulation simulation{server};
  detail::Tape tape{server, world, {.snapshot_rate = server.game->settings.snapshot_rate}};

  const std::size_t before = heap_bytes();
  while (world.tick < 1000 * second) {
    detail::Arrivals arrivals;
    if (world.tick % (11 * second) == 0) arrivals.commands.assign(100, {PlayerId{1}, 0, &letter});
    tape.before_step(world, arrivals);
    simulation.step(world, arrivals);
    tape.after_step(world);
  }
  // It still has three or four bursts of 400 KB, in forty reels that have all had one.
  EXPECT_GT(heap_bytes() - before, 1'000'000U);
  EXPECT_LT(heap_bytes() - before, 6'000'000U);
}

}  // namespace
}  // namespace tandem
