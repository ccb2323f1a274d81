#include "web/web.hpp"

#include "io/tcp_listener.hpp"
#include "tls/trust.hpp"
#include "web/http_connection.hpp"
#include "web/websocket.hpp"

namespace tandem::detail::host {

class WebServer::State {
 public:
  State(EventLoop& loop, Descriptor listening, WebOptions options, Site& site)
      : connections(loop),
        websockets(loop),
        context{site, std::move(options), LoopExecutor(loop, services), connections, websockets},
        listener(loop, std::move(listening),
                 [this](Descriptor accepted) { accept(std::move(accepted)); }) {
    if (context.options.quotas == nullptr) context.options.quotas = &no_quotas;
  }

  void accept(Descriptor accepted) {
    const WebOptions& options = context.options;
    if (connections.size() + websockets.size() >= options.limits.sockets) {
      return options.quotas->count(Limit::sockets);
    }
    // A proxy speaks for many, who are counted once it has named them.
    const Address peer = Address::peer_of(accepted);
    const std::string origin = options.gate.trusts(peer) ? "" : origin_of(peer);
    if (Quotas::Pass pass = options.quotas->open_connection(origin, clock_now())) {
      connections.add(context, std::move(accepted), std::move(pass));
    }
  }

  Quotas no_quotas{{1'000'000, 1'000'000, any_rate, any_rate, any_rate}};
  asio::io_context services{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  Roster<HttpConnection> connections;
  Roster<WebSocket> websockets;
  HttpContext context;
  TcpListener listener;
};

WebServer::WebServer(EventLoop& loop, Descriptor listening, WebOptions options, Site& site)
    : state_(std::make_unique<State>(loop, std::move(listening), std::move(options), site)) {}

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
  std::string host;
  Trust* trust;
  asio::io_context services{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
  Roster<WebSocket> websockets{loop};
};

WebClient::WebClient(EventLoop& loop, std::string host, Trust* trust)
    : state_(new State{loop, std::move(host), trust}) {}

WebClient::~WebClient() = default;

Stream& WebClient::connect(const Address& address, const std::string& target, Duration patience,
                           Caller& caller) {
  State& s = *state_;
  auto socket = std::make_unique<TcpSocket>(s.loop, address);
  socket->set_deadline(clock_now() + patience);
  if (s.trust != nullptr) socket->encrypt_with(make_tls_layer(s.trust->connect(Security::tls)));
  WebSocket& websocket =
      s.websockets.add(s.websockets, LoopExecutor(s.loop, s.services), std::move(socket));
  websocket.connect(s.host, target, caller);
  return websocket;
}

std::size_t WebClient::websockets() const { return state_->websockets.size(); }

}  // namespace tandem::detail::host
