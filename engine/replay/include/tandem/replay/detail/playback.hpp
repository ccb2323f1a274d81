#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tandem/replay/detail/recording.hpp>
#include <tandem/sim/detail/retimed.hpp>

namespace tandem::detail {

/// Where running a recording again gave another result.
struct Divergence {
  Tick tick = 0;    ///< The first that was checked and differed.
  Tick agreed = 0;  ///< The last that was checked and did not.
  std::string field;
  std::string sentence;
};

/// Runs a recording again.
class Playback {
 public:
  /// Both must outlive it. It begins at the first tick.
  Playback(const ServerInfo& server, const Recording& recording);

  /// Why it cannot be run, or not any further; or empty. `world` needs a run that has begun.
  const std::string& problem() const { return problem_; }
  bool has_world() const { return world_.has_value(); }

  /// False at the end, or at a problem. A run that has gone astray is put right at each key frame.
  bool step();
  /// To the nearest tick that the recording has.
  void seek(Tick tick);
  /// Runs from the first tick to the last, or until it can say how it has gone astray.
  std::optional<Divergence> verify();

  const ServerInfo& server() const { return *server_; }
  World& world() { return *world_; }
  /// It has what the last step destroyed and told.
  Simulation& simulation() { return reader_.simulation(); }

 private:
  bool advance();
  std::optional<World> load(const Recording::KeyFrame& frame);
  /// If there is a key frame at this tick, and it differs.
  std::optional<World> differing_key_frame();
  void name_columns(Divergence& found);
  static void name_row(Divergence& found, const World& recorded, const World& run);

  const Recording* recording_;
  std::string problem_;
  std::unique_ptr<const Retimed> retimed_;
  const ServerInfo* server_;
  LogReader reader_;
  LogCursor cursor_;
  LogReader::Outcome outcome_ = LogReader::Outcome::unchecked;
  std::optional<World> world_;
};

}  // namespace tandem::detail
