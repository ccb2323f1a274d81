#include "cli/screen.hpp"

#include <csignal>
#include <cstdio>

#include <fmt/core.h>

#include "admin/token.hpp"
#include "files.hpp"
#include "io/process.hpp"
#include "io/tcp_listener.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

class ReplaySite final : public Site {
 public:
  ReplaySite(const HostedGame& game, Bytes file) : game_(game), file_(file) {}

  Response get(Target target) override {
    if (!target.path.starts_with('/')) return {.status = 400, .body = "A path starts with /.\n"};
    if (target.path != "/recording") return get_file(game_.client, target.path);
    if (!token.is(AdminToken::shown_by(target))) return AdminToken::refusal();
    return {.content_type = "application/octet-stream", .body = std::string(text_of(file_))};
  }
  SocketAccess socket_access(Target /*target*/) const override { return SocketAccess::none; }
  void open_websocket(Target /*target*/, Stream& stream, const Visitor& /*visitor*/) override {
    stream.close("");
  }

  AdminToken token;

 private:
  const HostedGame& game_;
  Bytes file_;
};

}  // namespace

void serve_replay(const HostedGame& game, Bytes file) {
  EventLoop loop(0ms);
  const StopSignals signals(loop, [] { std::raise(SIGTERM); });
  ReplaySite site(game, file);
  const WebLimits limits{.sockets = 32, .request_bytes = 16384, .request_time = 10s};
  const WebServer web(loop, listen_on(resolve("127.0.0.1", 0).front(), false).tcp, {limits}, site);
  fmt::print("Watch it at http://{}/replay.html?token={}\n", web.address().text(),
             site.token.text());
  std::fflush(stdout);
  loop.run_until([&] { return signals.count() > 0; });
}

}  // namespace tandem::detail::host
