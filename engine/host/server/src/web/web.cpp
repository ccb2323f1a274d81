#include "web/web.hpp"

#include "io/tcp_listener.hpp"
#include "web/http_connection.hpp"
#include "web/websocket.hpp"

namespace tandem::host {

class WebServer::State {
 public:
  State(EventLoop& loop, const Address& address, const WebLimits& limits, Site& site)
      : connections(loop),
        websockets(loop),
        context{site, limits, LoopExecutor(loop, services), connections, websockets},
        listener(loop, address, [this](Descriptor accepted) {
          if (connections.size() + websockets.size() >= context.limits.sockets) return;
          connections.add(context, std::move(accepted));
        }) {}

  asio::io_context services{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  Roster<HttpConnection> connections;
  Roster<WebSocket> websockets;
  HttpContext context;
  TcpListener listener;
};

WebServer::WebServer(EventLoop& loop, const Address& address, const WebLimits& limits, Site& site)
    : state_(std::make_unique<State>(loop, address, limits, site)) {}

WebServer::~WebServer() = default;

const Address& WebServer::address() const { return state_->listener.address(); }

std::size_t WebServer::websockets() const { return state_->websockets.size(); }

void WebServer::stop() {
  state_->listener.stop();
  for (HttpConnection* connection : state_->connections.members()) connection->close();
}

class WebClient::State {
 public:
  EventLoop& loop;
  Address address;
  std::string host;
  Duration connect_time;
  asio::io_context services{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  Roster<WebSocket> websockets{loop};
};

WebClient::WebClient(EventLoop& loop, const Address& address, std::string host,
                     Duration connect_time)
    : state_(new State{loop, address, std::move(host), connect_time}) {}

WebClient::~WebClient() = default;

void WebClient::connect(const std::string& target, Caller& caller) {
  State& s = *state_;
  auto socket = std::make_unique<TcpSocket>(s.loop, s.address);
  socket->set_deadline(clock_now() + s.connect_time);
  s.websockets.add(s.websockets, LoopExecutor(s.loop, s.services), std::move(socket))
      .connect(s.host, target, caller);
}

std::size_t WebClient::websockets() const { return state_->websockets.size(); }

}  // namespace tandem::host
