#include "store/worlds.hpp"

#include <algorithm>

#include "log.hpp"
#include "store/thread_disk.hpp"

namespace tandem::host {

Worlds::Worlds(const detail::Program& program, Config& config, const std::string& folder) {
  const std::vector<detail::StoredWorld> worlds = worlds_of(program);
  if (worlds.empty()) return;
  try {
    folder_ = DataFolder::to_write(folder.empty() ? default_data_folder : folder, worlds);
  } catch (const FolderUnavailable& error) {
    if (!folder.empty() || worlds.size() == program.games.size()) throw;
    for (const detail::StoredWorld& world : worlds) {
      log(LogLevel::warning, "{} is closed to players: {}; name another with --data", world.name,
          error.what());
    }
    return;
  }
  for (const detail::StoredWorld& world : worlds) {
    auto writer = folder_->writer();
    disks_.push_back(std::make_unique<ThreadDisk>(world, std::move(writer), folder_->reader()));
    const auto game = std::ranges::find(config.games, world.name,
                                        [](const GameConfig& each) { return each.hosted->name; });
    game->room.disk = disks_.back().get();
    log(LogLevel::info, "{} is kept in {}", world.name, folder_->database().string());
  }
}

}  // namespace tandem::host
