#pragma once

#include <deque>
#include <optional>

#include "io/tcp_listener.hpp"
#include "process.hpp"
#include "raw_client.hpp"
#include "web/web.hpp"

namespace tandem::detail::test {

/// A web server on the test's own thread. A page is its own target; a WebSocket echoes.
class EchoServer final : host::Site {
 public:
  class Echo final : public host::Receiver {
   public:
    explicit Echo(host::Connection& opened) : connection(opened) { connection.deliver_to(*this); }
    void on_datagram(Bytes datagram, Time /*now*/) override { connection.send(datagram); }
    void on_closed(std::string_view reason) override { ending = reason; }

    host::Connection& connection;
    std::optional<std::string> ending;
  };

  explicit EchoServer(std::size_t sockets = 100, Duration request_time = 600s)
      : web(loop, host::listen_on(host::resolve("127.0.0.1", 0).front(), false).tcp,
            {{sockets, 1024, request_time}}, *this) {}

  void run_briefly() {
    loop.run_for(1ms, [] { return false; });
  }

  bool run_until(const std::function<bool()>& condition) {
    loop.run_for(60s, condition);
    return condition();
  }

  RawClient connect() {
    const std::string address = web.address().text();
    return RawClient(std::stoi(address.substr(address.find(':') + 1)), [this] { run_briefly(); });
  }

  RawClient connect_websocket() {
    RawClient client = connect();
    client.upgrade("/ws");
    return client;
  }

  /// More than the system's buffers hold.
  const std::string large_page = std::string(std::size_t{16} << 20, 'x');
  host::EventLoop loop{1ms};
  std::deque<Echo> echoes;
  host::WebServer web;

 private:
  host::Response get(host::Target target) override {
    if (target.path == "/large") return {.file = &large_file_};
    return {.body = std::string(target.path) + " " + std::string(target.query)};
  }
  host::SocketAccess socket_access(host::Target target) const override {
    return target.path == "/ws" ? host::SocketAccess::own_origins : host::SocketAccess::none;
  }
  void open_websocket(host::Target /*target*/, host::Stream& connection,
                      const host::Visitor& /*visitor*/) override {
    echoes.emplace_back(connection);
  }

  EmbeddedFile large_file_{"large", large_page, large_page, "1"};
};

}  // namespace tandem::detail::test
