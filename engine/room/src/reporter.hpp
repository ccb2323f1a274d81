#pragma once

#include <span>

#include <tandem/link/detail/link.hpp>
#include <tandem/replica/client/predictor.hpp>
#include <tandem/replica/wire/tokens.hpp>

namespace tandem::detail {

/// Tells the server of a client's mistakes: it counts them all, and describes a sample.
class Reporter {
 public:
  /// One report is earned in each `interval`, and a few can be saved up. Without a link it
  /// tells nothing.
  Reporter(const GameInfo& game, Link* link, Duration interval, Time now)
      : game_(&game), link_(link), interval_(interval), spent_until_(now - (burst * interval)) {}

  /// All those of one snapshot, before the predictor takes it.
  void note_mistakes(std::span<const Mistake> found, Predictor& predictor, Time now);
  void note_frame(bool stalled, Duration length);
  void note_guess(const StallReport::Guess& guess);
  /// Sends the counts and guesses that have had to wait.
  void update(Time now);

 private:
  static constexpr int burst = 4;

  /// Takes one report, if that leaves `reserve` for others that matter more.
  bool spend(int reserve, Time now);
  const Mistake& most_telling(std::span<const Mistake> found) const;
  void begin(ToServer kind);

  const GameInfo* game_;
  Link* link_;
  Duration interval_;
  Time spent_until_;
  Corrections unreported_;
  StallReport stalls_;
  bool stalled_ = false;
  BitWriter message_;
};

}  // namespace tandem::detail
