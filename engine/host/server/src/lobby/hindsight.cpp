#include "lobby/hindsight.hpp"

#include <algorithm>

#include "io/event_loop.hpp"
#include "log.hpp"

namespace tandem::detail::host {
namespace {

/// Explaining gets this share of the time that ticks take, and this share of a core besides.
constexpr double share_of_ticks = 0.005;
constexpr double share_of_a_core = 0.0004;
constexpr double most_saved_seconds = 0.02;
constexpr Duration longest_turn = 1ms;

/// A client can claim a miss that has no explanation, and must not be able to keep the disk busy.
constexpr Duration between_clips_of_a_room = 30s;
constexpr Duration between_clips = 5s;

/// Explaining runs rules on worlds that never were. What they make of those must not end the room.
bool investigate_safely(Room& room, bool may_begin) {
  try {
    return room.investigate(may_begin);
  } catch (const std::exception& error) {
    log(LogLevel::debug, "a miss could not be explained: {}", error.what());
    return true;
  }
}

}  // namespace

void Hindsight::investigate(Room& room, Duration tick_took) {
  const Time tick_ended = clock_now();
  recordings_.release_clips();
  allowance_ += (share_of_ticks * to_seconds(tick_took)) +
                (share_of_a_core * to_seconds(tick_ended - std::exchange(last_tick_, tick_ended)));
  allowance_ = std::min(allowance_, most_saved_seconds);
  // A miss that is begun is finished, on credit if need be, or a large room would forget its ticks
  // first. But not while the room is short of time.
  const Time latest = std::min(tick_ended + longest_turn, room.next_update() - tick_took);
  for (Time last = tick_ended; last < latest && investigate_safely(room, allowance_ > 0);) {
    const Duration took = clock_now() - last;
    last += took;
    spent_ += took;
    allowance_ -= to_seconds(took);
  }
}

void Hindsight::note(Miss miss, const Room& room, Time& last_saved) {
  const Time now = clock_now();
  miss.number = ++count_;
  miss.time = now;
  std::deque<Miss>& misses = misses_[miss.game];
  if (misses.size() == misses_kept) misses.pop_front();
  const Miss& kept = misses.emplace_back(std::move(miss));

  const Explanation& found = kept.explanation;
  const bool alarming = (found.cause == Cause::unknown || found.cause == Cause::nondeterminism) &&
                        now - between_clips_of_a_room >= last_saved &&
                        now - between_clips >= last_saved_;
  if (alarming) {
    last_saved = last_saved_ = now;
    save_clip(kept, room);
  }
  log(alarming ? LogLevel::warning : LogLevel::debug,
      {{"event", "miss"},
       {"game", kept.game},
       {"room", kept.room},
       {"player", static_cast<double>(found.player.number)},
       {"tick", static_cast<double>(found.tick)},
       {"kind", kind_names[static_cast<std::size_t>(found.kind)]},
       {"cause", name_of(found.cause)},
       {"table", found.row.table},
       {"field", found.field},
       {"size", found.size},
       {"rule", found.rule},
       {"other", found.other ? found.other->table : ""},
       {"recording", kept.recording}},
      "{} room {}: {}{}{}", kept.game, kept.room, found.sentence(),
      kept.recording.empty() ? "" : " See ", kept.recording);
}

std::string Hindsight::save_failure(const Room& room, const detail::Label& label) {
  if (clock_now() < next_failure_) return "";
  next_failure_ = clock_now() + between_clips;
  try {
    std::unique_ptr<detail::Clip> clip = room.clip();
    return clip ? recordings_.save(std::move(clip), label) : "";
  } catch (const std::bad_alloc&) {
    return "";  // That may be why it failed.
  }
}

void Hindsight::save_clip(const Miss& miss, const Room& room) {
  const std::string name = recordings_.save(room.clip(), miss.label());
  for (Miss& each : misses_[miss.game]) {
    const bool covered =
        each.room_number == miss.room_number && each.explanation.tick > room.remembers_from();
    if (covered && each.recording.empty()) each.recording = name;
  }
}

}  // namespace tandem::detail::host
