#pragma once

#include <cstdint>
#include <functional>
#include <list>

#include <tandem/link/weather.hpp>
#include <tandem/rig/detail/journal.hpp>
#include <tandem/room/client.hpp>
#include <tandem/room/room.hpp>

namespace tandem::detail {

enum class Direction : std::uint8_t { up, down };

/// One client on a testbed, with its host and its network.
class Actor {
 public:
  Actor(const GameInfo& game, Room& room, Journal& journal, const Time& now, std::uint64_t seed,
        ClientOptions options);
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;
  ~Actor() = default;

  Client& client() { return client_; }

  /// Does what is due, unless it is frozen.
  void run();
  Time next_due() const;

  /// The room's side.
  void deliver_to_room();
  Time next_arrival_at_room() const;

  /// As if they had come by its newest connection.
  void inject(Direction way, Bytes datagram);
  void open_datagrams() { dial(false); }
  /// The room learns that it has left, and it stops.
  void cut();
  /// Both ends learn that its connections are gone.
  void drop();
  /// Its connections pass nothing any more, and neither end is told.
  void sever();

  Weather up_weather, down_weather;
  /// Sees each datagram as it is sent, and says whether it may go on.
  std::function<bool(Direction, Bytes)> tap;
  std::function<void(void*)> sample_input;
  /// Who set `sample_input`.
  enum class Driver : std::uint8_t { test, bot, chance } driver = Driver::test;
  std::function<void(const FrameData&)> on_frame;
  Duration frame_interval{16'667};
  Time frozen_until{};
  /// From then on it opens a stream whenever its client wants one.
  Time redials_from = Time::max();
  /// How much faster its client's clock runs than the room's. Set it before any time passes.
  int drift_ppm = 0;
  /// Its streams tell the room that they lose nothing, as a WebSocket does, while that is true.
  bool sure_streams = false;
  bool congested = false;
  bool datagrams_blocked = false;

 private:
  struct Wire;

  struct End final : Peer {
    End(Wire& owner, Direction way, std::uint64_t seed)
        : wire(&owner), direction(way), line(seed) {}
    void send(Bytes datagram) override;
    bool congested() const override;
    bool is_stream() const override { return wire->stream; }
    bool loses_nothing() const override;
    void close(std::string_view /*reason*/) override { wire->connection = 0; }

    Wire* wire;
    Direction direction;
    DelayLine line;
  };

  /// One connection.
  struct Wire {
    Wire(Actor& owner, bool is_stream)
        : actor(&owner),
          stream(is_stream),
          up(*this, Direction::up, mix(owner.seed_, ++owner.lines_)),
          down(*this, Direction::down, mix(owner.seed_, ++owner.lines_)) {}

    Actor* actor;
    bool stream;
    End up, down;
    ConnectionId connection = 0;  ///< Until the room has done with it.
    bool severed = false;
  };

  ClientOptions wired(ClientOptions options);
  Time client_time() const;
  /// When the client's clock will show that.
  Time true_time(Time shown) const;
  void dial(bool stream);
  void redial();
  void deliver(const Wire& wire, Bytes datagram);

  Room* room_;
  Journal* journal_;
  const Time* now_;
  Time joined_;
  std::uint64_t seed_;
  std::uint64_t lines_ = 0;
  std::list<Wire> wires_;
  Client client_;
  Time dialled_ = Time::max();  ///< When the stream that it is opening will be open.
  Time next_frame_;
  Buffer datagram_;
};

}  // namespace tandem::detail
