#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>

#include <tandem/room/room.hpp>

#include "admin/recordings.hpp"

namespace tandem::detail::host {

/// What the rooms of a server share for finding out what went wrong: the time to explain misses in,
/// the latest explanations, and the folder of recordings.
class Hindsight {
 public:
  /// Of each game.
  static constexpr std::size_t misses_kept = 1000;

  struct Miss {
    std::uint64_t number = 0;  ///< Counts from 1.
    Time time{};
    std::string_view game;
    std::string room;
    std::uint64_t room_number = 0;
    Explanation explanation;
    std::string recording;  ///< A clip that has it, if one was saved.
    std::string match;      ///< Its room's whole recording, if there is one. That may be cut short.

    detail::Label label() const {
      return {std::string(game), room, explanation.sentence(), explanation.player,
              explanation.tick};
    }
  };

  explicit Hindsight(Recordings& recordings) : recordings_(recordings) {}

  /// After a tick: lets the room explain what it can in the time that there is.
  void investigate(Room& room, Duration tick_took);
  /// `last_saved` is the room's own: when a clip of it was last saved.
  void note(Miss miss, const Room& room, Time& last_saved);
  /// Saves the room's past, which has this miss, for it and for the others in that time.
  void save_clip(const Miss& miss, const Room& room);
  /// For a room that is about to end. Gives the name of the file; or nothing, if it saves none.
  std::string save_failure(const Room& room, const detail::Label& label);

  std::uint64_t number_a_room() { return ++rooms_; }
  /// Oldest first.
  const std::deque<Miss>& misses(std::string_view game) { return misses_[game]; }
  Recordings& recordings() { return recordings_; }
  Duration time_spent() const { return spent_; }

 private:
  Recordings& recordings_;
  std::map<std::string_view, std::deque<Miss>> misses_;
  std::uint64_t rooms_ = 0;
  std::uint64_t count_ = 0;
  double allowance_ = 0;  ///< In seconds.
  Time last_tick_{};
  Duration spent_{};
  Time last_saved_ = Time::min();
  Time next_failure_ = Time::min();
};

}  // namespace tandem::detail::host
