#include "io/files.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "failure.hpp"
#include "io/descriptor.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 20;

void sync(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  // Some file systems cannot do it for a folder.
  if (!file || (::fsync(file.get()) != 0 && errno != EINVAL)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace

std::string read_small_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  std::string text(max_file_bytes + 1, '\0');
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    throw UsageError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  }
  if (text.size() > max_file_bytes) throw UsageError(path + ": a config file has at most 1 MiB");
  text.shrink_to_fit();
  return text;
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  sync(from);
  std::filesystem::rename(from, to);
  sync(std::filesystem::absolute(to).parent_path());
}

}  // namespace tandem::detail::host
