#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tandem::detail::test {

/// Polls until `condition` holds. False after a minute, which even a loaded machine never needs.
bool eventually(const std::function<bool()>& condition);

std::string read_file(const std::filesystem::path& path);

class ScratchFile {
 public:
  explicit ScratchFile(const std::string& content = "");
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

using Arguments = std::vector<std::string>;

struct Launch {
  bool with_world = false;  ///< The program has its persistent game too.
  std::string folder = ".";
  std::string input = "/dev/null";
};

/// A run of the fixture program, which does not outlive this object or the test.
class Process {
 public:
  explicit Process(Arguments arguments, const Launch& launch = {});
  ~Process();

  std::string out() const { return read_file(out_.path()); }
  std::string err() const { return read_file(err_.path()); }

  std::ptrdiff_t descriptors() const { return count_in_proc("fd"); }
  std::ptrdiff_t threads() const { return count_in_proc("task"); }
  void signal(int number) const;
  /// Its writes past this place in any file fail.
  void limit_file_size(rlim_t bytes) const;
  /// Beyond either it fails or is killed.
  void limit_memory_and_time(rlim_t bytes, rlim_t cpu_seconds) const;
  /// The exit status; -1 if it was killed or does not end.
  int wait();

 private:
  std::ptrdiff_t count_in_proc(const std::string& list) const;

  ScratchFile out_;
  ScratchFile err_;
  pid_t id_ = 0;
  int status_ = -1;
};

/// `serve` on a free port of loopback, ready for connections.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(Arguments options = {}, const Launch& launch = {});

  std::string token() const { return out().substr(out().rfind('=') + 1, 32); }
  int port() const { return port_; }
  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }

 private:
  int port_ = 0;
};

}  // namespace tandem::detail::test
