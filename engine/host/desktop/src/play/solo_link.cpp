#include <algorithm>
#include <optional>
#include <random>
#include <thread>
#include <utility>
#include <vector>

#include <tandem/room/room.hpp>

#include "play/room_link.hpp"

namespace tandem::detail::desktop {
namespace {

/// Holds datagrams for a moment, as neither end may be called from within its own sending.
class Mailbox final : public Peer {
 public:
  static constexpr std::size_t max_datagrams = 4096;

  void send(Bytes datagram) override {
    if (waiting_.size() < max_datagrams) waiting_.emplace_back(datagram.begin(), datagram.end());
  }
  /// The client ends by itself, on the room's last datagram.
  void close(std::string_view /*reason*/) override {}
  std::vector<Buffer> take() { return std::exchange(waiting_, {}); }

 private:
  std::vector<Buffer> waiting_;
};

RoomOptions random_room() {
  std::random_device device;
  std::uniform_int_distribution<std::uint64_t> any;
  return {.seed = any(device), .secret = {any(device), any(device)}};
}

class SoloLink final : public RoomLink {
 public:
  explicit SoloLink(const detail::ServerInfo& server) : room_(server, random_room(), Time{}) {}

  Time now() override {
    // A longer gap between two readings is a stall, not time that the game missed.
    constexpr Duration longest_step = 250ms;
    const Time reading = read_clock();
    const Duration step = reading - std::exchange(last_reading_, reading);
    if (!paused_) elapsed_ += std::min(step, longest_step);
    return elapsed_;
  }

  void open(Client& client) override {
    client_ = &client;
    client.attach(to_room_);
    connection_ = room_.connect(to_client_, now());
  }

  bool poll() override {
    constexpr int max_ticks = 8;
    const Time time = now();
    if (client_->next_update() <= time) client_->update(time);
    for (const Buffer& datagram : to_room_.take()) room_.receive(connection_, datagram, time);
    for (int i = 0; i < max_ticks && room_.next_update() <= time; ++i) room_.update(time);
    for (const Buffer& datagram : to_client_.take()) client_->receive(to_room_, datagram, time);
    return true;
  }

  void wait(Duration at_most) override {
    const Time due = paused_ ? Time::max() : std::min(client_->next_update(), room_.next_update());
    const Time time = now();
    if (due > time) std::this_thread::sleep_for(std::min(at_most, due - time));
  }

  void pause(bool paused) override { paused_ = paused; }
  std::string_view transport() const override { return "local"; }

 private:
  static Time read_clock() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
  }

  Mailbox to_room_;
  Mailbox to_client_;
  Room room_;
  Client* client_ = nullptr;
  ConnectionId connection_ = 0;
  Time last_reading_ = read_clock();
  Time elapsed_{};
  bool paused_ = false;
};

}  // namespace

std::unique_ptr<RoomLink> make_solo_link(const detail::ServerInfo& server) {
  return std::make_unique<SoloLink>(server);
}

}  // namespace tandem::detail::desktop
