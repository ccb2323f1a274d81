// A room and one client in WebAssembly, built as a game's client is. client.mjs holds the clock.
#include <cstring>
#include <optional>

#include <tandem/room/client.hpp>
#include <tandem/room/room.hpp>

#include "../../games/planets/server.hpp"
#include "../swarm/server.hpp"

#ifdef __wasm__
#define BENCH_EXPORT(name) __attribute__((export_name(#name))) name
#else
#define BENCH_EXPORT(name) name
#endif

namespace bench {
using namespace tandem;
namespace {

constexpr Duration step = 1ms;
detail::Time now{};

struct Line final : detail::Peer {
  void send(detail::Bytes datagram) override { in_flight.push(datagram, weather, now); }
  void close(std::string_view /*reason*/) override {}

  Weather weather;
  detail::DelayLine in_flight{1};
};

Line up, down;
std::optional<detail::Room> room;
std::optional<detail::Client> client;
detail::ConnectionId connection = 0;
detail::Buffer datagram;

void open(const detail::ServerInfo& server, const detail::RoomOptions& options, Duration rtt,
          std::function<void(void*)> sample_input) {
  up.weather = down.weather = {.rtt = rtt};
  connection = room.emplace(server, options, now).connect(down, now);
  client.emplace(
      *server.game,
      detail::ClientOptions{.sample_input = std::move(sample_input), .follow_rows = true}, now);
  client->attach(up);
}

}  // namespace

void BENCH_EXPORT(open_large)() {
  const swarm::Options game{.entities = 10'000, .view = 512};
  detail::RoomOptions options;
  options.game.resize(sizeof game);
  std::memcpy(options.game.data(), &game, sizeof game);
  open(detail::server_info<swarm::SwarmServer>(), options, {}, nullptr);
}

/// Its player runs to and fro, and fires, in a match that is full of bots.
void BENCH_EXPORT(open_planets)() {
  open(detail::server_info<planets::PlanetsServer>(), {}, 150ms, [](void* input) {
    const double seconds = to_seconds(now);
    planets::Input chosen;
    chosen.move = direction(seconds);
    chosen.fire = now % 500ms < 100ms;
    std::memcpy(input, &chosen, sizeof chosen);
  });
}

/// Runs all but the client's work on a snapshot, up to when the next has arrived.
void BENCH_EXPORT(await_snapshot)() {
  while (down.in_flight.next_arrival() > now) {
    if (now >= client->next_update()) client->update(now);
    now += step;
    while (up.in_flight.pop(now, datagram)) room->receive(connection, datagram, now);
    room->update(now);
  }
}

void BENCH_EXPORT(decode)() {
  while (down.in_flight.pop(now, datagram)) client->receive(up, datagram, now);
}

/// Confirms the snapshot, and replays the input since.
void BENCH_EXPORT(roll_back)() { client->update(now); }

double BENCH_EXPORT(rows_decoded)() { return static_cast<double>(client->stats().visible_rows); }
double BENCH_EXPORT(ticks_predicted)() { return static_cast<double>(client->stats().steps); }
double BENCH_EXPORT(mismatches)() { return static_cast<double>(client->stats().mismatches); }

}  // namespace bench
