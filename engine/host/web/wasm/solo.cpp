// The exports of solo.wasm: the server's own Room, with the page as its only connection.
#include <cstring>
#include <optional>

#include <tandem/room/room.hpp>
#include <tandem/web/solo.hpp>

#include "page.hpp"

namespace tandem::detail::web {
namespace {

class PagePeer final : public Peer {
 public:
  void send(Bytes datagram) override { page::send(datagram.data(), datagram.size()); }
  /// The client ends by itself, on the room's last datagram.
  void close(std::string_view /*reason*/) override {}
};

PagePeer peer;
std::optional<Room> room;
ConnectionId connection = 0;

}  // namespace

/// The inbox holds random bytes.
void TANDEM_EXPORT(open)() {
  std::array<std::uint64_t, 3> random{};
  std::memcpy(random.data(), page::inbox.data(), sizeof random);
  const Time now = page::now();
  room.emplace(solo_server(), RoomOptions{.seed = random[0], .secret = {random[1], random[2]}},
               now);
  connection = room->connect(peer, now);
}

void TANDEM_EXPORT(receive)(std::size_t size) {
  room->receive(connection, page::read_inbox(size), page::now());
}

/// Gives the milliseconds until the next update, which a `receive` may bring forward.
double TANDEM_EXPORT(update)() {
  // A page's timer fires at most every 4 ms, and not at all during a slow frame, so one call may
  // have to run several ticks.
  constexpr int max_ticks = 8;
  const Time now = page::now();
  for (int i = 0; i < max_ticks && room->next_update() <= now; ++i) room->update(now);
  return to_ms(room->next_update() - page::now());
}

/// For tests, which compare it with a server's.
std::uint64_t TANDEM_EXPORT(state_hash)() { return room->world().hash(); }

}  // namespace tandem::detail::web
