#include "store/storage.hpp"

#include <tandem/store/detail/archive.hpp>

#include "log.hpp"
#include "store/postgres_store.hpp"

namespace tandem::host {
namespace {

using Worlds = std::vector<detail::StoredWorld>;

Worlds hosted_worlds(const Config& config) {
  Worlds worlds;
  for (const GameConfig& game : config.games) {
    const detail::HostedGame& hosted = *game.hosted;
    if (game.runs_here && hosted.server->persistent()) {
      worlds.push_back({std::string(hosted.name), hosted.server});
    }
  }
  return worlds;
}

ThreadDatabase::Connections connect_to(const PostgresUrl& url, const Worlds& worlds) {
  ThreadDatabase::Connections connections;
  for (auto& each : connections)
    each = std::make_unique<PostgresStore>(url, PostgresStore::Access::serve);
  for (const detail::StoredWorld& world : worlds) {
    try {
      detail::Archive(*world.server, *connections.front(), world.name).load({});
    } catch (const detail::StoreError& error) {
      throw detail::StoreError(fmt::format("{}: {}", url.shown(), error.what()));
    }
  }
  log(LogLevel::info, "the network is kept in PostgreSQL at {}", url.shown());
  return connections;
}

}  // namespace

Storage::Storage(EventLoop& loop, Config& config) : database_(loop, connect(config)) {}

ThreadDatabase::Connections Storage::connect(Config& config) {
  const Worlds worlds = hosted_worlds(config);
  if (!config.server.store.empty()) {
    return connect_to(url_.emplace(std::string(config.server.store.view())), worlds);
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

}  // namespace tandem::host
