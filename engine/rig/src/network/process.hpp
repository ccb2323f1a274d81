#pragma once

#include <array>
#include <optional>

#include <tandem/rig/network.hpp>

namespace tandem::detail {

/// One connection. Each end may outlive the other.
struct RigPlayer::Wire : std::enable_shared_from_this<Wire> {
  struct Up final : Transport {
    void send(Bytes datagram) override;
    Wire* wire = nullptr;
  };
  struct Down final : Peer {
    void send(Bytes datagram) override;
    void close(std::string_view reason) override;
    Wire* wire = nullptr;
  };

  /// These run at the other end after the network's delay, if it is still there.
  void to_player(std::function<void(RigPlayer&)> event, Duration further = {});
  void to_room(std::function<void(Room&)> event, Duration further = {});
  /// How much later the player's weather delivers each copy of a datagram.
  std::vector<Duration> delays_for(Bytes datagram) const;

  NetworkRig* rig = nullptr;
  RigPlayer* player = nullptr;  ///< Null once they have hung up.
  std::weak_ptr<RigServer::Process> process;
  Room* room = nullptr;  ///< While it has the connection.
  ConnectionId connection = 0;
  Up up;
  Down down;
};

/// One run of a server.
class RigServer::Process final : public std::enable_shared_from_this<Process>, Venue, Database {
 public:
  using Wire = RigPlayer::Wire;

  Process(RigServer& server, std::string name);
  ~Process() override;

  /// The event waits while the server is paused, and is lost if it has crashed.
  void after(Duration delay, std::function<void()> event);
  Time next_update() const;
  void update();

  void join(const std::string& name, const std::string& code, const std::shared_ptr<Wire>& wire);
  Room* find(const std::string& game, const std::string& code);
  std::vector<Room*> rooms();
  void deliver(const std::string& message);
  void hang_up_on_all();

  const std::string mailbox;
  std::optional<Station> station;

 private:
  struct OpenRoom {
    std::unique_ptr<Border> border;
    std::optional<Room> room;
    bool stopped = false;
  };
  using RoomName = std::pair<std::size_t, std::string>;

  Time now() const override { return rig_->now(); }
  void wake() override {}
  void report(Severity /*severity*/, std::string_view /*event*/,
              const std::string& /*text*/) override {}
  Usage usage() override;
  std::optional<std::string> hold_seat(std::size_t game, const std::string& identity) override;
  void lose_room(std::size_t game, const std::string& key) override;
  void gain_world(std::size_t game, bool /*from_another*/) override { open({game, ""}); }
  void stop_world(std::size_t game, std::string_view reason) override;
  bool flush_world(std::size_t game) override;
  void close_world(std::size_t game) override { rooms_.erase({game, ""}); }
  void run(Lane lane, Work work, Done done) override;

  bool reaches_database() const { return !server_->cut_off && !rig_->database_away; }
  Room& open(const RoomName& name);
  void settle(const RoomName& name, const Location& found, const std::shared_ptr<Wire>& wire);

  RigServer* server_;
  NetworkRig* rig_;
  std::array<Time, 3> lanes_free_{};
  bool missed_messages_ = false;
  std::vector<std::shared_ptr<Wire>> wires_;
  std::map<RoomName, OpenRoom> rooms_;
};

/// Its clock is the rig's, and its messages go out once a piece of work has succeeded.
class NetworkRig::SharedStore final : public MemoryStore {
 public:
  explicit SharedStore(const Time& clock) : clock_(&clock) {}

  Time now() override { return *clock_; }
  void notify(std::string_view mailbox, std::string_view message) override {
    outbox.emplace_back(mailbox, message);
  }

  std::vector<std::pair<std::string, std::string>> outbox;

 private:
  const Time* clock_;
};

}  // namespace tandem::detail
