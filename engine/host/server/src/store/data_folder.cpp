#include "store/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstring>
#include <thread>

#include <fmt/core.h>

#include <tandem/store/detail/archive.hpp>

namespace tandem::detail::host {

namespace fs = std::filesystem;
using detail::StoreError;

std::vector<detail::StoredWorld> worlds_of(const detail::Program& program) {
  std::vector<detail::StoredWorld> worlds;
  for (const HostedGame& game : program.games) {
    if (game.server->persistent()) worlds.push_back({std::string(game.name), game.server});
  }
  return worlds;
}

DataFolder::DataFolder(fs::path path)
    : path_(std::move(path)), folder_(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (folder_) return;
  throw FolderUnavailable(
      fmt::format("cannot open the folder {}: {}", path_.string(), std::strerror(errno)));
}

DataFolder DataFolder::to_write(const fs::path& path, std::span<const detail::StoredWorld> worlds) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) {
    throw FolderUnavailable(
        fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
  }
  DataFolder folder(path);
  // A server that has just been killed takes a moment to let go.
  for (int tries = 0; !folder.try_lock(LOCK_EX); ++tries) {
    if (tries == 25) {
      throw FolderUnavailable(fmt::format(
          "the folder {} is in use by another server or a store command", path.string()));
    }
    std::this_thread::sleep_for(20ms);
  }

  const fs::path file = folder.database();
  if (fs::exists(fs::symlink_status(file))) {
    folder.inspect(worlds);
    return folder;
  }
  try {
    SqliteStore::create(file);
  } catch (const StoreError& failure) {
    throw StoreError(fmt::format("cannot make {}: {}", file.string(), failure.what()));
  }
  return folder;
}

DataFolder DataFolder::to_read(const fs::path& path) {
  DataFolder folder(path);
  if (!fs::exists(folder.database())) {
    throw StoreError(fmt::format("the folder {} holds no saves", path.string()));
  }
  if (folder.try_lock(LOCK_SH)) folder.reading_ = SqliteStore::Access::read_alone;
  return folder;
}

bool DataFolder::try_lock(int kind) const {
  if (::flock(folder_.get(), kind | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK) return false;
  throw FolderUnavailable(
      fmt::format("cannot lock the folder {}: {}", path_.string(), std::strerror(errno)));
}

std::unique_ptr<SqliteStore> DataFolder::open(SqliteStore::Access access) const {
  try {
    return std::make_unique<SqliteStore>(database(), access);
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("cannot open {}: {}", database().string(), error.what()));
  }
}

void DataFolder::inspect(std::span<const detail::StoredWorld> worlds) const {
  const auto store = open(SqliteStore::Access::read_alone);
  for (const detail::StoredWorld& world : worlds) {
    try {
      Archive(*world.server, *store, world.name).load({});
    } catch (const StoreError& error) {
      throw StoreError(fmt::format("cannot open {}: {}", database().string(), error.what()));
    }
  }
  // Start-up must not grow with the world, so a larger file is left to `store check`.
  constexpr std::uintmax_t max_checked_bytes = std::uintmax_t{4} << 20;
  if (fs::file_size(database()) > max_checked_bytes) return;
  if (const std::vector<std::string> faults = store->faults(); !faults.empty()) {
    throw StoreError(
        fmt::format("cannot open {}: it is damaged: {}", database().string(), faults.front()));
  }
}

}  // namespace tandem::detail::host
