#include "cli/causes.hpp"

#include <array>
#include <cstdlib>
#include <string>

#include <fmt/core.h>

#include "web/gate.hpp"

namespace tandem::detail::host {
namespace {

std::string fetch_metrics(const Address& server, std::string_view path) {
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  const timeval patience{.tv_sec = 2};
  const Descriptor socket(::socket(server.family(), SOCK_STREAM | SOCK_CLOEXEC, 0));
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO}) {
    ::setsockopt(socket.get(), SOL_SOCKET, option, &patience, sizeof patience);
  }
  const std::string request =
      fmt::format("GET {}/metrics HTTP/1.0\r\nHost: {}\r\n\r\n", path, server.text());
  std::string answer;
  if (::connect(socket.get(), server.get(), server.size) != 0 ||
      ::send(socket.get(), request.data(), request.size(), MSG_NOSIGNAL) < 0) {
    return answer;
  }
  std::array<char, 4096> chunk;
  while (answer.size() < most_bytes) {
    const ssize_t count = ::recv(socket.get(), chunk.data(), chunk.size(), 0);
    if (count <= 0) break;
    answer.append(chunk.data(), count);
  }
  return answer;
}

}  // namespace

MissStats explained_by(const Address& server, std::string_view path, std::string_view game) {
  const std::string text = is_local(server, server.text()) ? fetch_metrics(server, path) : "";
  MissStats stats;
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
    for (std::size_t cause = 0; cause < cause_names.size(); ++cause) {
      const std::string line =
          fmt::format(R"(tandem_explained_misses_total{{game="{}",kind="{}",cause="{}"}} )", game,
                      kind_names[kind], cause_names[cause]);
      const std::size_t at = text.find(line);
      if (at == std::string::npos) continue;
      stats.explained[kind][cause] = std::strtoull(&text[at + line.size()], nullptr, 10);
    }
  }
  return stats;
}

}  // namespace tandem::detail::host
