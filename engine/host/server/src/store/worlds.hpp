#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tandem/store/detail/disk.hpp>

#include "config.hpp"
#include "store/data_folder.hpp"

namespace tandem::host {

/// The disks of a server's persistent games.
class Worlds {
 public:
  /// Gives each such game in `config` its `RoomOptions::disk`, or throws with the reason. If only
  /// the default folder is to blame, and there are other games to serve, they get none instead.
  /// `folder` is empty for the default.
  Worlds(const detail::Program& program, Config& config, const std::string& folder);

 private:
  std::optional<DataFolder> folder_;
  std::vector<std::unique_ptr<detail::Disk>> disks_;
};

}  // namespace tandem::host
