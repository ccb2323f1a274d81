#pragma once

#include <optional>
#include <string>

#include "config.hpp"
#include "store/data_folder.hpp"
#include "store/shared_database.hpp"
#include "store/thread_database.hpp"

namespace tandem::detail::host {

/// Where a server keeps its worlds and travellers: in PostgreSQL if the config names one, else in
/// the data folder, or in memory if no game is persistent.
class Storage {
 public:
  /// Throws with the reason, unless each hosted world can be opened. If only the default folder is
  /// to blame, and there are other games to serve, the worlds are marked as not hosted instead.
  Storage(EventLoop& loop, const Program& program, Config& config);

  detail::Database& database() { return database_; }
  /// Null unless other servers may share it.
  const SharedDatabase* shared() const { return shared_.get(); }

 private:
  ThreadDatabase::Connections connect(const Program& program, Config& config);

  std::unique_ptr<SharedDatabase> shared_;
  std::optional<DataFolder> folder_;
  ThreadDatabase database_;
};

}  // namespace tandem::detail::host
