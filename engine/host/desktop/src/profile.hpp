#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/link/resume.hpp>

namespace tandem::detail::desktop {

enum class Quality : std::uint8_t { sharp, balanced, fast };

/// What the player has chosen, for every game.
struct Choices {
  std::string name;
  std::string server;  ///< Empty: the default.
  bool sound = true;
  double volume = 1;  ///< From 0 to 1.
  bool vibration = true;
  bool shake = true;
  bool full_screen = false;
  Quality quality = Quality::sharp;
};

/// A place in a private room.
struct Seat {
  std::string place;  ///< The game's URL.
  std::string room;
  ResumeToken token{};
};

/// What this computer remembers for the player, in one file. A file that is damaged or of a later
/// version is neither read nor overwritten: all then lasts as long as the program does.
class Profile {
 public:
  static constexpr int version = 1;
  static constexpr std::size_t max_file_bytes = 1 << 20;
  static constexpr std::size_t max_preferences = 64;  ///< Of one game.
  static constexpr std::size_t max_guests = 1024;
  static constexpr std::size_t max_seats = 16;

  /// The file need not exist. An empty path stores nothing.
  explicit Profile(std::filesystem::path file);
  /// Saves.
  ~Profile();

  /// Why the file could not be read, or last written. Empty if it could.
  const std::string& problem() const;

  const Choices& choices() const;
  void choose(const Choices& choices);

  double recall(std::string_view game, std::string_view key, double fallback) const;
  void remember(std::string_view game, std::string_view key, double value);

  /// `place` is the game's URL, so that no server sees another's token. Reads the file again.
  std::optional<ResumeToken> guest(const std::string& place);
  /// Saves at once. It never replaces a token, which is the only key to all that its player owns.
  void keep_guest(const std::string& place, ResumeToken token);

  /// Only the server knows which room a loosely typed code means, so this falls back on the
  /// latest seat at that place. Any other room ignores its token.
  std::optional<ResumeToken> seat(const std::string& place, std::string_view room) const;
  void keep_seat(const Seat& seat);

  /// Starts to write what has changed, and does not wait for the disk. Only the changes are
  /// written, so that two running programs keep each other's.
  void save_in_background();
  void save();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail::desktop
