#include "admin/recordings.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>
#include <system_error>

#include "io/descriptor.hpp"
#include "log.hpp"

namespace tandem::detail::host {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_clips_waiting = 2;
constexpr std::size_t most_bytes_waiting = std::size_t{64} << 20;
constexpr std::string_view clip_kind = "miss";
constexpr std::string_view match_kind = "match";

}  // namespace

/// One growing file.
class Recordings::Match {
 public:
  Match(Recordings& all, std::string name) : all_(all), name_(std::move(name)) {
    all_.worker().add([&all, name = name_] { all.growing_.insert(name); });
  }
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  ~Match() {
    all_.worker().add([&all = all_, name = name_] { all.growing_.erase(name); });
  }

  void add(Bytes piece) {
    // After a gap the rest would only make the file a damaged one.
    if (!cut_ && all_.bytes_waiting_ + piece.size() > most_bytes_waiting) {
      log(LogLevel::warning, "{} is cut short: the disk is too slow", name_);
      cut_ = true;
    }
    if (cut_) return;
    all_.bytes_waiting_ += piece.size();
    all_.worker().add([&all = all_, name = name_, bytes = Buffer(piece.begin(), piece.end())] {
      if (all.growing_.contains(name) && !all.append(name, bytes)) all.growing_.erase(name);
      all.bytes_waiting_ -= bytes.size();
    });
    all_.log_problems();
  }

 private:
  Recordings& all_;
  std::string name_;
  bool cut_ = false;
};

Worker& Recordings::worker() {
  if (!worker_) worker_ = std::make_unique<Worker>();
  return *worker_;
}

std::string Recordings::name_for(std::string_view kind, const detail::Label& label) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> when{};
  std::strftime(when.data(), when.size(), "%Y%m%d-%H%M%S", ::gmtime_r(&now, &parts));
  return fmt::format("{}-{}-{:04}-{}-{}.replay", kind, when.data(), ++named_ % 10000, label.game,
                     label.room);
}

std::string Recordings::save(std::unique_ptr<const detail::Clip> clip, const detail::Label& label) {
  log_problems();
  release_clips();
  if (quota_ == 0 || clips_.size() >= most_clips_waiting) return "";
  ++clips_waiting_;
  std::string name = name_for(clip_kind, label);
  worker().add([this, clip = clips_.emplace_back(std::move(clip)).get(), label, name] {
    append(name, clip->file(label));
    --clips_waiting_;
  });
  return name;
}

std::pair<std::string, std::function<void(Bytes)>> Recordings::begin_match(
    const detail::Label& label) {
  const std::string name = name_for(match_kind, label);
  const auto match = std::make_shared<Match>(*this, name);
  return {name, [match](Bytes piece) { match->add(piece); }};
}

std::vector<Recordings::File> Recordings::list() const {
  std::vector<File> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    std::string name = entry.path().filename();
    // A file that someone has renamed is theirs, and neither counts nor goes.
    const auto is_of = [&](std::string_view kind) {
      return name.starts_with(fmt::format("{}-2", kind));
    };
    if (!name.ends_with(".replay") || !(is_of(match_kind) || is_of(clip_kind))) continue;
    const std::uint64_t bytes = entry.file_size(error);
    if (!error) files.push_back({std::move(name), bytes});
  }
  const auto time_of = [](const File& file) {
    return std::string_view(file.name).substr(file.name.find('-'));
  };
  std::ranges::sort(files, std::greater{}, time_of);
  return files;
}

bool Recordings::append(const std::string& name, Bytes bytes) {
  try {
    if (fs::create_directories(folder_)) fs::permissions(folder_, fs::perms::owner_all);
    if (used_ > quota_ || bytes.size() > quota_ - used_) make_space(bytes.size());
    const Descriptor file(
        ::open((folder_ / name).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    used_ += bytes.size();
    while (!bytes.empty()) {
      const ssize_t count = file ? ::write(file.get(), bytes.data(), bytes.size()) : -1;
      if (count < 0) throw std::system_error(errno, std::generic_category());
      bytes = bytes.subspan(count);
    }
    return true;
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    problem_ = fmt::format("cannot write {}: {}", (folder_ / name).string(), error.what());
    return false;
  }
}

void Recordings::make_space(std::uint64_t bytes) {
  std::vector<File> files = list();
  std::uint64_t kept = 0;
  used_ = 0;
  for (const File& file : files) {
    used_ += file.bytes;
    if (growing_.contains(file.name)) kept += file.bytes;
  }
  if (kept + bytes > quota_) throw std::runtime_error("it does not fit in server.recordings_mib");
  std::erase_if(files, [this](const File& file) { return growing_.contains(file.name); });
  std::ranges::stable_partition(files,
                                [](const File& file) { return file.name.starts_with(match_kind); });
  for (; used_ + bytes > quota_; files.pop_back()) {
    fs::remove(folder_ / files.back().name);
    used_ -= files.back().bytes;
  }
}

void Recordings::log_problems() {
  const std::lock_guard lock(mutex_);
  if (!problem_.empty()) log(LogLevel::warning, "{}", std::exchange(problem_, {}));
}

void Recordings::finish() {
  if (worker_) worker_->wait_until_idle();
  log_problems();
}

}  // namespace tandem::detail::host
