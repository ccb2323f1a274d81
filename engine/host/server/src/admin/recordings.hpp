#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <tandem/replay/detail/tape.hpp>

#include "worker.hpp"

namespace tandem::detail::host {

/// The folder of a server's recordings, which another thread writes and keeps within a quota. The
/// oldest clips make way first, then the oldest matches.
class Recordings {
 public:
  /// The folder is made when it is first needed.
  Recordings(std::filesystem::path folder, std::uint64_t quota_bytes)
      : folder_(std::move(folder)), quota_(quota_bytes) {}
  Recordings(const Recordings&) = delete;
  Recordings& operator=(const Recordings&) = delete;
  ~Recordings() { finish(); }

  /// Gives the name that its file will have; or nothing, if the disk is behind or there is no
  /// quota.
  std::string save(std::unique_ptr<const detail::Clip> clip, const detail::Label& label);
  /// Frees those that are written. They share bulk rows with their rooms, so the other thread may
  /// not.
  void release_clips() {
    if (clips_waiting_ == 0) clips_.clear();
  }
  /// Gives the name of a whole match's file, and what takes it a piece at a time. That must not
  /// outlive this. A match that does not fit is cut short.
  std::pair<std::string, std::function<void(Bytes)>> begin_match(const detail::Label& label);

  struct File {
    std::string name;
    std::uint64_t bytes;
  };
  /// Those that the server has written, newest first.
  std::vector<File> list() const;
  const std::filesystem::path& folder() const { return folder_; }

  /// Logs what has gone wrong since the last call. Only the main thread may write to the log.
  void log_problems();
  /// Waits for the disk.
  void finish();

 private:
  class Match;

  std::string name_for(std::string_view kind, const detail::Label& label);
  /// On the other thread. False if it could not.
  bool append(const std::string& name, Bytes bytes);
  void make_space(std::uint64_t bytes);
  Worker& worker();

  std::filesystem::path folder_;
  std::uint64_t quota_;
  int named_ = 0;
  std::vector<std::unique_ptr<const detail::Clip>> clips_;
  std::atomic<int> clips_waiting_ = 0;
  std::atomic<std::size_t> bytes_waiting_ = 0;
  std::mutex mutex_;
  std::string problem_;

  // The other thread's.
  std::uint64_t used_ = UINT64_MAX;  ///< Until the folder has been looked at.
  std::set<std::string> growing_;

  std::unique_ptr<Worker> worker_;
};

}  // namespace tandem::detail::host
