#pragma once

#include <exception>
#include <functional>
#include <string>

#include <tandem/cluster/detail/station.hpp>
#include <tandem/room/protocol.hpp>
#include <tandem/room/room.hpp>

#include "config.hpp"
#include "connection.hpp"
#include "io/roster.hpp"
#include "lobby/errands.hpp"
#include "lobby/foreman.hpp"
#include "lobby/hindsight.hpp"
#include "lobby/poller.hpp"
#include "lobby/room_code.hpp"
#include "lobby/tick_times.hpp"
#include "log.hpp"
#include "quotas.hpp"

namespace tandem::detail::host {

/// Says goodbye as a room does, so that the client knows why and does not come back, and closes.
void refuse(Peer& peer, Ending ending, std::string_view reason);

/// Gives a Room its clock and its connections. If the game throws, this room ends and no other.
class HostedRoom {
 public:
  struct Options {
    RoomCode code;
    bool is_public = false;
    bool is_world = false;  ///< A persistent game's one room, which stays open however empty.
    Duration empty_time{};  ///< How long any other stays open with nobody in it.
    TickTimes* tick_times = nullptr;
    TickTimes* ticks_done = nullptr;
    Foreman* foreman = nullptr;
    Hindsight* hindsight = nullptr;
    Station* station = nullptr;
    detail::Warden* warden = nullptr;
    Quotas::Pass pass;     ///< Of whoever opened it.
    std::size_t game = 0;  ///< As the station knows it.
    std::function<void(HostedRoom&)> on_closed;
  };

  /// `occupancy` sums that of all rooms. Throws what the game throws.
  HostedRoom(EventLoop& loop, const GameConfig& game, Options options, std::size_t& occupancy);
  ~HostedRoom();

  const RoomCode& code() const { return options_.code; }
  std::size_t game() const { return options_.game; }
  bool is_public() const { return options_.is_public; }
  bool is_world() const { return options_.is_world; }
  bool failed() const { return failed_; }
  bool empty() const { return occupancy_ == 0; }
  bool full() const { return occupancy_ >= seats_; }
  std::size_t free_seats() const { return seats_ - std::min(occupancy_, seats_); }
  const Room& room() const { return room_; }
  /// Tells it from an earlier room with its code.
  std::uint64_t number() const { return number_; }
  const RecentTicks& recent_ticks() const { return recent_ticks_; }
  std::vector<Traffic> measure_traffic() { return room_.measure_traffic(); }
  RoomStats stats() const { return room_.stats(); }
  StoreStats store_stats() const { return room_.store_stats(); }
  /// Why a world is falling behind with its disk; or empty.
  std::string store_problem() const;

  void admit(Connection& connection, Admit admit);
  /// These four are as in Room.
  void dismiss(PlayerId player, std::string_view reason);
  void review_players();
  bool await(const std::string& identity);
  bool between_matches();
  /// On each of its streams.
  void send_text(std::string_view text);

  // A tick, as its foreman runs it.
  /// Its tick is worth sharing out.
  bool crowded() const;
  /// From now on, `run_tick` touches nothing but this room, and so may run on any thread.
  void hold_errands();
  void run_tick(Crew* crew) noexcept;
  /// After `hold_errands`: lets its connections have what the tick gave them.
  void send_held();
  /// Gives how long the tick took.
  Duration finish_tick();

  /// Tells everyone why.
  void close(std::string_view reason);

  /// Tells everyone why and to come back, and runs no more ticks. A world stays until it is saved.
  void stop(std::string_view reason);
  /// After `stop`. True once the disk has everything.
  bool flush();
  /// Says what ending now would lose, if anything.
  void log_unsaved() const;
  /// `rest` follows the names of the game and the room.
  void log(LogLevel level, std::string_view event, std::string_view rest) const;

 private:
  class Guest;

  template <class Action>
  void run_guarded(const Action& action);
  void fail(std::string_view what);
  RoomOptions room_options(const GameConfig& game);
  void begin_tick(EventLoop& loop);
  void await_tick();
  void log_store_problem();
  void count(std::size_t occupancy);
  void end(std::string_view reason);

  std::string_view game_name_;
  Options options_;
  std::size_t& total_occupancy_;
  std::size_t occupancy_ = 0;
  std::uint64_t number_;
  std::string match_file_;  ///< If all of it is being recorded.
  Poller poller_;
  Roster<Guest> guests_;
  std::vector<Guest*> guests_with_mail_;
  std::unique_ptr<detail::Border> border_;
  Errands errands_;
  Room room_;
  std::size_t seats_;
  int tick_rate_;
  RecentTicks recent_ticks_;
  /// Between `run_tick` and `finish_tick`.
  struct Ticked {
    Time due{};
    Time began{};
    Time ended{};
    std::exception_ptr failure;
  };
  std::optional<Ticked> ticked_;
  bool tick_begun_ = false;
  Time last_tick_{};
  bool holding_ = false;  ///< What its guests are sent.
  Time last_clip_ = Time::min();
  bool visited_ = false;
  bool stopped_ = false;
  bool closed_ = false;
  bool failed_ = false;
  std::string store_problem_;  ///< As last logged.
  Alarm tick_;
  Alarm abandoned_;
};

}  // namespace tandem::detail::host
