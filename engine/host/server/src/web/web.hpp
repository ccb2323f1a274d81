#pragma once

// HTTP and WebSocket. Only web.cpp sees Boost.Beast, which is slow to compile.

#include <memory>
#include <string>
#include <string_view>

#include <tandem/host/program.hpp>

#include "connection.hpp"
#include "io/address.hpp"
#include "io/event_loop.hpp"

namespace tandem::host {

/// The two parts of a request's target, still percent-encoded.
struct Target {
  std::string_view path;
  std::string_view query;
};

struct Response {
  unsigned status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
  const detail::EmbeddedFile* file = nullptr;  ///< In place of `body`.
  std::string location;
  bool any_origin = false;  ///< Whether pages from other servers may read it.
};

/// What a web server serves.
class Site {
 public:
  virtual ~Site() = default;

  virtual Response get(Target target) = 0;
  virtual bool has_websocket(Target target) const = 0;
  /// Must close the connection or give it a receiver.
  virtual void open_websocket(Target target, Connection& connection) = 0;
};

struct WebLimits {
  std::size_t sockets = 0;  ///< Callers beyond these are hung up on.
  std::size_t request_bytes = 0;
  Duration request_time{};
};

class WebServer {
 public:
  /// Throws if it cannot listen.
  WebServer(EventLoop& loop, const Address& address, const WebLimits& limits, Site& site);
  ~WebServer();

  const Address& address() const;
  std::size_t websockets() const;

  /// Takes no more connections or requests. WebSockets stay until they are closed.
  void stop();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// A receiver that asked for its connection. It gets `on_closed` alone if that fails.
class Caller : public Receiver {
 public:
  virtual void on_open(Connection& connection) = 0;
};

/// Opens WebSockets to one server.
class WebClient {
 public:
  /// `host` is the value of the Host header.
  WebClient(EventLoop& loop, const Address& address, std::string host, Duration connect_time);
  ~WebClient();

  void connect(const std::string& target, Caller& caller);
  std::size_t websockets() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::host
