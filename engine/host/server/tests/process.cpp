#include "process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

namespace tandem::detail::test {
namespace {

Arguments serving(Arguments options) {
  options.insert(options.begin(), {"serve", "--port", "0"});
  return options;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(2ms);
  }
  return true;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

ScratchFile::ScratchFile(const std::string& content)
    : path_(std::filesystem::temp_directory_path() / "tandem-é-XXXXXX") {
  ::close(::mkstemp(path_.data()));
  std::ofstream(path_, std::ios::binary) << content;
}

ScratchFile::~ScratchFile() { ::unlink(path_.c_str()); }

Process::Process(Arguments arguments, const Launch& launch) {
  arguments.insert(arguments.begin(), FIXTURE_PROGRAM);
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  id_ = ::fork();
  if (id_ < 0) throw std::runtime_error("cannot start a process");
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::dup2(::open(out_.path().c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  ::dup2(::open(err_.path().c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  ::dup2(::open(launch.input.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (launch.with_world) ::setenv("FIXTURE_WORLD", "1", 1);
  if (::chdir(launch.folder.c_str()) == 0) ::execv(argv.front(), argv.data());
  ::_exit(127);
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

std::ptrdiff_t Process::count_in_proc(const std::string& list) const {
  const std::filesystem::path folder = "/proc/" + std::to_string(id_) + "/" + list;
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

void Process::signal(int number) const {
  if (id_ > 0) ::kill(id_, number);
}

void Process::limit_file_size(rlim_t bytes) const {
  const rlimit limit{.rlim_cur = bytes, .rlim_max = RLIM_INFINITY};
  if (id_ <= 0 || ::prlimit(id_, RLIMIT_FSIZE, &limit, nullptr) != 0) {
    throw std::runtime_error("cannot limit the size of files");
  }
}

void Process::limit_memory_and_time(rlim_t bytes, rlim_t cpu_seconds) const {
#ifdef TANDEM_SANITIZED
  // A sanitizer maps terabytes, and is several times slower.
  bytes = RLIM_INFINITY;
  cpu_seconds *= 10;
#endif
  const rlimit memory{.rlim_cur = bytes, .rlim_max = bytes};
  const rlimit time{.rlim_cur = cpu_seconds, .rlim_max = cpu_seconds};
  if (::prlimit(id_, RLIMIT_DATA, &memory, nullptr) != 0 ||
      ::prlimit(id_, RLIMIT_CPU, &time, nullptr) != 0) {
    throw std::runtime_error("cannot limit memory and time");
  }
}

int Process::wait() {
  int status = 0;
  if (id_ > 0 && eventually([&] { return ::waitpid(id_, &status, WNOHANG) == id_; })) {
    id_ = 0;
    if (WIFEXITED(status)) status_ = WEXITSTATUS(status);
  }
  return status_;
}

ServerProcess::ServerProcess(Arguments options, const Launch& launch)
    : Process(serving(std::move(options)), launch) {
  if (!eventually([&] { return out().find("token=") != std::string::npos; })) {
    throw std::runtime_error("the server did not start: " + err());
  }
  port_ = std::stoi(out().substr(out().rfind(':') + 1));
}

}  // namespace tandem::detail::test
