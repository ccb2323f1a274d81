#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <tandem/host/program.hpp>
#include <tandem/store/detail/transfer.hpp>

#include "io/descriptor.hpp"
#include "store/sqlite_store.hpp"

namespace tandem::detail::host {

inline constexpr std::string_view default_data_folder = "tandem-data";

/// A program's persistent games. Each has one world, which bears its name.
std::vector<detail::StoredWorld> worlds_of(const detail::Program& program);

/// The folder is in use, or cannot be made or opened. Nothing is known to be wrong with its saves.
class FolderUnavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The folder of `--data`, with a lock on it. It must outlive the stores that it opens.
class DataFolder {
 public:
  /// Makes it if need be, and keeps other writers out. It throws, with nothing in the folder
  /// changed, unless each of `worlds` can be opened.
  static DataFolder to_write(const std::filesystem::path& path,
                             std::span<const detail::StoredWorld> worlds);

  /// Makes and changes nothing. If no server has the folder, it keeps them out meanwhile.
  static DataFolder to_read(const std::filesystem::path& path);

  std::filesystem::path database() const { return path_ / "worlds.sqlite3"; }

  /// Each is a connection of its own.
  std::unique_ptr<SqliteStore> writer() const { return open(SqliteStore::Access::write); }
  std::unique_ptr<SqliteStore> reader() const { return open(reading_); }

 private:
  explicit DataFolder(std::filesystem::path path);

  bool try_lock(int kind) const;
  std::unique_ptr<SqliteStore> open(SqliteStore::Access access) const;
  void inspect(std::span<const detail::StoredWorld> worlds) const;

  std::filesystem::path path_;
  Descriptor folder_;
  SqliteStore::Access reading_ = SqliteStore::Access::read_along;
};

}  // namespace tandem::detail::host
