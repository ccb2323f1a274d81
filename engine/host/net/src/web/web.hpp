#pragma once

// HTTP and WebSocket. Only web.cpp sees Boost.Beast, which is slow to compile.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/net/embedded_file.hpp>

#include "connection.hpp"
#include "io/address.hpp"
#include "io/event_loop.hpp"
#include "quotas.hpp"
#include "web/gate.hpp"

namespace tandem::detail::host {

class Certificates;
class Trust;

/// The two parts of a request's target, still percent-encoded.
struct Target {
  std::string_view path;
  std::string_view query;
  std::string_view bearer;  ///< The token of an Authorization header.
  /// It came over loopback, for a loopback name, and shows no sign of a proxy.
  bool local = false;
  std::string_view origin;  ///< Of the caller: see `origin_of`.
};

struct Response {
  unsigned status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
  const EmbeddedFile* file = nullptr;  ///< In place of `body`.
  std::string location;
  std::string download_as;  ///< A file name that needs no quoting.
  bool any_origin = false;  ///< Whether pages from other servers may read it.
  /// It talks to no other server, and no other server's page may frame it.
  bool private_page = false;
  bool foreign_page = false;  ///< It is not ours, so we set no policy on what it loads.
};

/// A WebSocket. Each binary message is a datagram.
class Stream : public Connection {
 public:
  /// Gives the answer, which may be empty for none. Nothing refuses the message, and the stream.
  using TextHandler = std::function<std::optional<std::string>(std::string_view)>;

  /// Without a handler, any text is refused.
  virtual void on_text(TextHandler handler) = 0;
};

/// Which pages may open a WebSocket at some target.
enum class SocketAccess : std::uint8_t { none, own_origins, any_origin };

/// What a web server serves.
class Site {
 public:
  virtual ~Site() = default;

  virtual Response get(Target target) = 0;
  /// It has no body. Nothing if that target takes none.
  virtual std::optional<Response> post(Target /*target*/) { return std::nullopt; }
  virtual SocketAccess socket_access(Target target) const = 0;
  /// Besides those that the Gate admits.
  virtual bool has_origin(std::string_view /*origin*/) const { return false; }
  /// Must close the stream or give it a receiver.
  virtual void open_websocket(Target target, Stream& stream, const Visitor& visitor) = 0;
};

struct WebLimits {
  std::size_t sockets = 0;  ///< Callers beyond these are hung up on.
  std::size_t request_bytes = 0;
  Duration request_time{};
  Rate packets = any_rate;  ///< Of one WebSocket, pings included.
  std::size_t send_queue_bytes = std::size_t{32} * 1024;
};

struct WebOptions {
  WebLimits limits;
  Gate gate;
  const Certificates* certificates = nullptr;  ///< It speaks TLS if they have one for it.
  Quotas* quotas = nullptr;                    ///< Null: no limits on addresses.
};

class WebServer {
 public:
  WebServer(EventLoop& loop, Descriptor listening, WebOptions options, Site& site);
  ~WebServer();

  const Address& address() const;
  std::size_t websockets() const;

  /// Takes no more connections or requests. WebSockets stay until they are closed.
  void stop();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Opens WebSockets to one server.
class WebClient {
 public:
  /// `host` is the value of the Host header. With `trust`, it speaks TLS.
  WebClient(EventLoop& loop, std::string host, Trust* trust = nullptr);
  ~WebClient();

  /// The stream may be closed at once, but carries nothing before `on_open`.
  Stream& connect(const Address& address, const std::string& target, Duration patience,
                  Caller& caller);
  std::size_t websockets() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail::host
