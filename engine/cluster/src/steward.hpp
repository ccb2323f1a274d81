#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "membership.hpp"
#include "tenure.hpp"

namespace tandem::detail {

/// Looks after one persistent world: takes it when no server has it, and stops it, saves it and
/// lets it go before another could take it.
class Steward {
 public:
  Steward(Context& context, Membership& membership, std::size_t game);

  /// Does what the latest news calls for.
  void tend();
  void stop();
  void abandon();

  /// Null unless the world may run here.
  std::shared_ptr<Tenure> running() const;
  /// Also while it is being stopped.
  const std::shared_ptr<Tenure>& tenure() const { return tenure_; }
  bool idle() const { return !tenure_ && !acquiring_; }
  Location location() const;
  /// Why the world cannot be opened; or empty.
  const std::string& problem() const { return problem_; }

 private:
  struct Acquisition;

  const StationOptions::Game& game() const { return context_->options.games[game_]; }
  void acquire();
  void finish(const Acquisition& acquisition, const Database::Outcome& outcome);
  /// A sentence for the players; or empty.
  std::string_view reason_to_stop() const;
  void close();
  void tend_in(Duration delay);

  Context* context_;
  Membership* membership_;
  std::size_t game_;
  std::shared_ptr<Tenure> tenure_;
  std::string held_as_;  ///< The id that this server had then.
  std::string problem_;
  Time next_attempt_ = Time::min();
  Time next_look_ = Time::max();
  bool acquiring_ = false;
  bool closing_ = false;
  bool stopping_ = false;
};

}  // namespace tandem::detail
