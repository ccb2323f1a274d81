#include "store/storage.hpp"

#include <tandem/store/detail/archive.hpp>

#include "log.hpp"

namespace tandem::detail::host {
namespace {

using Worlds = std::vector<detail::StoredWorld>;

Worlds hosted_worlds(const Config& config) {
  Worlds worlds;
  for (const GameConfig& game : config.games) {
    const HostedGame& hosted = *game.hosted;
    if (game.runs_here && hosted.server->persistent()) {
      worlds.push_back({std::string(hosted.name), hosted.server});
    }
  }
  return worlds;
}

ThreadDatabase::Connections connect_to(const SharedDatabase& shared, const Worlds& worlds) {
  ThreadDatabase::Connections connections;
  for (auto& each : connections) each = shared.connect(SharedDatabase::Access::serve);
  for (const detail::StoredWorld& world : worlds) {
    try {
      Archive(*world.server, *connections.front(), world.name).load({});
    } catch (const detail::StoreError& error) {
      throw detail::StoreError(fmt::format("{}: {}", shared.shown(), error.what()));
    }
  }
  log(LogLevel::info, "the network is kept in PostgreSQL at {}", shared.shown());
  return connections;
}

}  // namespace

Storage::Storage(EventLoop& loop, const Program& program, Config& config)
    : database_(loop, connect(program, config)) {}

ThreadDatabase::Connections Storage::connect(const Program& program, Config& config) {
  const Worlds worlds = hosted_worlds(config);
  if (!config.server.store.empty()) {
    shared_ = shared_database_at(program, std::string(config.server.store.view()));
    return connect_to(*shared_, worlds);
  }
  if (worlds.empty()) return {std::make_unique<detail::MemoryStore>()};

  const std::string_view folder = config.server.data.view();
  try {
    folder_ = DataFolder::to_write(folder.empty() ? default_data_folder : folder, worlds);
  } catch (const FolderUnavailable& error) {
    if (!folder.empty() || worlds.size() == config.games.size()) throw;
    for (GameConfig& game : config.games) {
      if (!game.runs_here || !game.hosted->server->persistent()) continue;
      game.runs_here = false;
      game.closed_because = "This world is closed: the server cannot use the folder for its saves.";
      log(LogLevel::warning, "{} is closed to players: {}; name another with --data",
          game.hosted->name, error.what());
    }
    return {std::make_unique<detail::MemoryStore>()};
  }
  for (const detail::StoredWorld& world : worlds) {
    log(LogLevel::info, "{} is kept in {}", world.name, folder_->database().string());
  }
  auto writer = folder_->writer();
  return {std::move(writer), folder_->reader()};
}

}  // namespace tandem::detail::host
