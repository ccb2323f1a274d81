#pragma once

// A recording as a file. docs/replays.md gives its format.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <tandem/replay/detail/description.hpp>
#include <tandem/replay/detail/log.hpp>

namespace tandem::detail {

inline constexpr std::uint32_t recording_version = 1;

/// What a recording is of.
struct Label {
  static constexpr std::size_t max_text_bytes = 1000;

  std::string game;
  std::string room;
  std::string note;  ///< Why it was saved.
  /// Where to begin watching, if it was saved for a miss.
  PlayerId player;
  Tick tick = 0;
};

/// These append to a file: its head, then a key frame, then stretches and later key frames in the
/// order of their ticks, then its end.
void write_head(const ServerInfo& server, int snapshot_rate, const World& world, const Label& label,
                Buffer& file);
void write_frame(const World& world, Buffer& file);
void write_stretch(const Stretch& stretch, Buffer& file);
void write_end(Buffer& file);

/// A file that has been read. It refers to the file's bytes.
class Recording {
 public:
  struct KeyFrame {
    Tick tick;
    Bytes bytes;
  };

  explicit Recording(Bytes file);

  /// Why it is refused; or empty. The rest is meaningless unless it is.
  const std::string& problem() const { return problem_; }
  /// It was cut short, and has what came before the cut.
  bool truncated() const { return truncated_; }

  const Label& label() const { return label_; }
  const Description& description() const { return description_; }
  int snapshot_rate() const { return snapshot_rate_; }
  Tick first_tick() const { return frames_.front().tick; }
  Tick last_tick() const { return log_.empty() ? first_tick() : log_.back().end; }

  const std::vector<KeyFrame>& key_frames() const { return frames_; }
  /// The last at or before that tick, or else the first.
  const KeyFrame& key_frame_for(Tick tick) const;
  /// The one that has the tick after this, which is before the last.
  const Stretch& stretch_after(Tick tick) const;

  /// In the recording's own tables, whatever game made it. Nothing if it is malformed.
  std::optional<World> show(const KeyFrame& frame) const;
  /// In a game's tables, to be run. The description must have no obstacle for it.
  std::optional<World> load(const KeyFrame& frame, const ServerInfo& server) const;

 private:
  bool read_block(std::uint8_t kind, Bytes payload);
  bool read_head(BitReader& in);

  std::string problem_;
  bool truncated_ = true;
  bool has_head_ = false;
  Label label_;
  Description description_;
  int snapshot_rate_ = 0;
  std::uint64_t seed_ = 0;
  SecretKey secret_{};
  std::vector<KeyFrame> frames_;
  std::vector<Stretch> log_;
  Buffer options_bytes_;
};

}  // namespace tandem::detail
