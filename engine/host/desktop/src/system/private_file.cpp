#include "system/private_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace tandem::detail::desktop {
namespace {

template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::runtime_error(std::generic_category().message(errno));
  return result;
}

struct OpenFile {
  explicit OpenFile(int opened) : descriptor(checked(opened)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor); }

  int descriptor;
};

}  // namespace

std::optional<std::string> read_private_file(const std::filesystem::path& path,
                                             std::size_t max_bytes) {
  const int opened = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0 && errno == ENOENT) return std::nullopt;
  const OpenFile file(opened);
  std::string content(max_bytes + 1, '\0');
  std::size_t size = 0;
  while (const auto got = checked(read(file.descriptor, &content[size], content.size() - size))) {
    size += got;
    if (size > max_bytes) throw std::runtime_error("it is too large");
  }
  content.resize(size);
  return content;
}

void replace_private_file(const std::filesystem::path& path,
                          const std::function<std::string()>& content) {
  const OpenFile folder(open(path.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Where the file system has no locks, the file is still never half written.
  flock(folder.descriptor, LOCK_EX);
  const std::string text = content();

  const std::string partial = path.string() + ".partial";
  unlink(partial.c_str());
  const OpenFile file(open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  for (std::string_view rest = text; !rest.empty();) {
    rest.remove_prefix(checked(write(file.descriptor, rest.data(), rest.size())));
  }
  checked(fsync(file.descriptor));
  checked(rename(partial.c_str(), path.c_str()));
  fsync(folder.descriptor);
}

}  // namespace tandem::detail::desktop
