#pragma once

#include <optional>
#include <string>

#include "config.hpp"
#include "store/data_folder.hpp"
#include "store/postgres_connection.hpp"
#include "store/thread_database.hpp"

namespace tandem::host {

/// Where a server keeps its worlds and travellers: in PostgreSQL if the config names one, else in
/// the data folder, or in memory if no game is persistent.
class Storage {
 public:
  /// Throws with the reason, unless each hosted world can be opened. If only the default folder is
  /// to blame, and there are other games to serve, the worlds are marked as not hosted instead.
  Storage(EventLoop& loop, Config& config);

  detail::Database& database() { return database_; }
  /// Nothing unless other servers may share it.
  const std::optional<PostgresUrl>& url() const { return url_; }

 private:
  ThreadDatabase::Connections connect(Config& config);

  std::optional<PostgresUrl> url_;
  std::optional<DataFolder> folder_;
  ThreadDatabase database_;
};

}  // namespace tandem::host
