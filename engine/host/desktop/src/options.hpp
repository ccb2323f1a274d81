#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include <tandem/core/time.hpp>
#include <tandem/core/vec.hpp>
#include <tandem/desktop/program.hpp>

namespace tandem::detail::desktop {

/// A mistake in the arguments.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Options {
  /// The join screen is skipped.
  bool plays_at_once() const { return game != nullptr && (name || alone); }

  const PlayableGame* game = nullptr;
  std::optional<std::string> name;
  std::string url;  ///< As `server_url` spells it. Empty: the last that was used.
  std::string room;
  bool alone = false;

  bool datagrams = true;
  std::string ca_file;
  // These are only for the server that the program starts with.
  std::string pin;
  std::string login;

  Vec size{1280, 720};
  bool low_quality = false;
  std::optional<Duration> length;
  std::string screenshot;
  bool json = false;
};

/// Nothing after --help and --version. Throws UsageError.
std::optional<Options> parse_options(const Program& program, int argc, const char* const* argv);

}  // namespace tandem::detail::desktop
