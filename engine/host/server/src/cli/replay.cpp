#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <tandem/replay/detail/playback.hpp>

#include "admin/world_json.hpp"
#include "cli/commands.hpp"
#include "cli/screen.hpp"
#include "log.hpp"
#include "reports.hpp"

namespace tandem::detail::host {
namespace {

using detail::Playback;
using detail::Recording;

Buffer read_recording(const std::string& path) {
  constexpr std::uintmax_t most_bytes = std::uintmax_t{4} << 30;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw std::runtime_error(fmt::format("cannot read {}: {}", path, error.message()));
  if (size > most_bytes) throw std::runtime_error(path + ": a recording has at most 4 GiB");
  Buffer bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  }
  return bytes;
}

int show(const Recording& recording, Playback* playback, Tick tick) {
  std::optional<detail::World> world;
  if (playback != nullptr) {
    playback->seek(tick);
    world = playback->world();
  } else {
    world = recording.show(recording.key_frame_for(tick));
  }
  if (!world) throw std::runtime_error("its key frame is malformed");
  print_object(json_of(*world, SIZE_MAX), true);
  return 0;
}

}  // namespace

int run(const detail::Program& program, const ReplayCommand& command) {
  const Buffer bytes = read_recording(command.file);
  const Recording recording{bytes};
  if (!recording.problem().empty())
    throw std::runtime_error(command.file + ": " + recording.problem());
  const detail::Label& label = recording.label();
  log(LogLevel::info, "{}{}{}, ticks {} to {}: {}", label.game, label.room.empty() ? "" : " room ",
      label.room, recording.first_tick(), recording.last_tick(), label.note);
  if (recording.truncated())
    log(LogLevel::warning, "the file is cut short, and plays as far as it goes");

  const auto game = std::ranges::find(program.games, label.game, &HostedGame::name);
  if (command.watch) {
    if (game == program.games.end() || !game->has_file("replay.html")) {
      throw std::runtime_error(
          fmt::format("{}: this program has no view of {}", command.file, label.game));
    }
    serve_replay(*game, bytes);
    return 0;
  }
  std::optional<Playback> playback;
  if (game != program.games.end()) playback.emplace(*game->server, recording);
  if (!playback || !playback->has_world()) {
    const std::string why =
        fmt::format("it cannot be run again: {}",
                    playback ? playback->problem() : "this program has no such game");
    if (!command.show) {
      throw std::runtime_error(
          fmt::format("{}: {}. --show TICK prints its key frames", command.file, why));
    }
    log(LogLevel::warning, "{}. This is the key frame before that tick", why);
    return show(recording, nullptr, *command.show);
  }
  if (command.show) return show(recording, &*playback, *command.show);

  std::optional<Divergence> divergence;
  try {
    divergence = playback->verify();
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}: a rule throws at tick {}: {}", command.file,
                                         playback->world().tick, error.what()));
  }
  const detail::World& world = playback->world();
  print_object({{"ticks", world.tick - recording.first_tick()},
                {"state_hash", fmt::format("{:016x}", world.hash())},
                {"diverged_at", divergence ? Json(divergence->tick) : Json()},
                {"field", divergence ? Json(divergence->field) : Json()},
                {"truncated", recording.truncated()}},
               command.json);
  if (divergence) throw std::runtime_error(command.file + ": " + divergence->sentence);
  if (!playback->problem().empty())
    throw std::runtime_error(command.file + ": " + playback->problem());
  return 0;
}

}  // namespace tandem::detail::host
