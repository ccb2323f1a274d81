#pragma once

#include <algorithm>
#include <optional>
#include <sstream>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/write.hpp>

#include "log.hpp"
#include "tls/certificates.hpp"
#include "tls/tls_layer.hpp"
#include "web/websocket.hpp"

namespace tandem::detail::host {

class HttpConnection;

/// What the connections of one server share.
struct HttpContext {
  Site& site;
  WebOptions options;
  LoopExecutor executor;
  Roster<HttpConnection>& connections;
  Roster<WebSocket>& websockets;
};

/// Answers requests one at a time, until one asks for a WebSocket.
class HttpConnection final : TcpSocket::Handler {
 public:
  HttpConnection(const HttpContext& context, Descriptor accepted, Quotas::Pass pass)
      : context_(context),
        pass_(std::move(pass)),
        socket_(std::make_unique<TcpSocket>(context.executor.loop(), std::move(accepted))) {
    socket_->set_handler(*this);
    socket_->set_deadline(clock_now() + context.options.limits.request_time);
    const Certificates* certificates = context.options.certificates;
    if (certificates != nullptr && certificates->for_tls() != nullptr) {
      Ssl ssl = make_ssl(*certificates->for_tls());
      SSL_set_accept_state(ssl.get());
      socket_->encrypt_with(make_tls_layer(std::move(ssl)));
    }
    await_request();
  }

  void close() { socket_->close("the server is stopping"); }

 private:
  using Header = http::response_header<>;

  /// A download may be this slow before its connection is closed.
  static constexpr std::size_t min_bytes_per_second = 4096;

  static std::string_view view(beast::string_view text) { return {text.data(), text.size()}; }

  static Target target_of(const HttpRequest& request) {
    const std::string_view target = view(request.target());
    const std::size_t mark = target.find('?');
    if (mark == std::string_view::npos) return {.path = target};
    return {.path = target.substr(0, mark), .query = target.substr(mark + 1)};
  }

  static bool accepts_gzip(const HttpRequest& request) {
    for (const auto& [coding, parameters] : http::ext_list(request[http::field::accept_encoding])) {
      if (!beast::iequals(coding, "gzip")) continue;
      return std::none_of(parameters.begin(), parameters.end(), [](const auto& parameter) {
        const bool zero = view(parameter.second).find_first_not_of("0.") == std::string_view::npos;
        return beast::iequals(parameter.first, "q") && zero;
      });
    }
    return false;
  }

  void await_request() {
    request_bytes_ = 0;
    parser_.emplace();
    parser_->header_limit(context_.options.limits.request_bytes);
  }

  void on_readable() override {
    // TLS may have its own things to read and say while an answer is leaving.
    const bool answering = answered_ && socket_->queued() > 0;
    std::array<std::uint8_t, 4096> chunk;
    const std::size_t count = socket_->read(chunk);
    if (count == 0) return;
    // Holding pipelined requests would take a queue. A client must be ready to send them again.
    if (answering) return socket_->finish();
    request_bytes_ += count;
    unparsed_.insert(unparsed_.end(), chunk.begin(), chunk.begin() + count);

    beast::error_code error;
    const auto parsed = static_cast<std::ptrdiff_t>(parser_->put(asio::buffer(unparsed_), error));
    unparsed_.erase(unparsed_.begin(), unparsed_.begin() + parsed);

    const bool incomplete = error == http::error::need_more;
    const std::size_t header_bytes = request_bytes_ - (incomplete ? 0 : unparsed_.size());
    if (error == http::error::header_limit ||
        header_bytes > context_.options.limits.request_bytes) {
      quotas().count(Limit::request_bytes);
      return refuse(431, "The request is too long.\n");
    }
    if (incomplete) return;
    if (error && error != http::error::body_limit) return refuse(400, "This is not HTTP/1.1.\n");
    const HttpRequest& request = parser_->get();
    const bool posts = request.method() == http::verb::post && parser_->is_done();
    if (request.method() != http::verb::get && request.method() != http::verb::head && !posts) {
      return refuse_method();
    }
    if (!parser_->is_done()) return refuse(413, "A request must have no body.\n");
    answer(request);
  }

  Quotas& quotas() const { return *context_.options.quotas; }

  Visitor visitor_of(const HttpRequest& request, const Address& peer) const {
    const Gate& gate = context_.options.gate;
    std::string forwarded_for;
    for (auto [line, end] = request.equal_range("X-Forwarded-For"); line != end; ++line) {
      forwarded_for.append(forwarded_for.empty() ? "" : ",").append(view(line->value()));
    }
    return {.address = gate.client_behind(peer, forwarded_for),
            .reached = Address::local_of(socket_->descriptor()),
            .proxied = gate.trusts(peer)};
  }

  void answer(const HttpRequest& request) {
    const Address peer = Address::peer_of(socket_->descriptor());
    const Visitor visitor = visitor_of(request, peer);
    const std::string origin = origin_of(visitor.address);
    if (!quotas().take_request(origin, clock_now())) {
      return refuse(429, "Too many requests come from your address.\n");
    }
    Target target = target_of(request);
    target.origin = origin;
    const Gate& gate = context_.options.gate;
    const std::optional<std::string_view> path = gate.inside_prefix(target.path);
    if (!path) return refuse(404, "This server is under " + gate.path_prefix + "/\n");
    target.path = *path;
    constexpr std::string_view scheme = "Bearer ";
    const std::string_view authorization = view(request[http::field::authorization]);
    if (authorization.starts_with(scheme)) target.bearer = authorization.substr(scheme.size());
    const bool forwarded = std::ranges::any_of(request, [](const auto& field) {
      const beast::string_view name = field.name_string();
      return beast::iequals(name.substr(0, 12), "X-Forwarded-") ||
             beast::iequals(name, "Forwarded") || beast::iequals(name, "X-Real-IP") ||
             beast::iequals(name, "Via");
    });
    target.local = !forwarded && is_local(peer, view(request[http::field::host]));
    if (beast::websocket::is_upgrade(request)) {
      const SocketAccess access = context_.site.socket_access(target);
      if (access != SocketAccess::none) return upgrade(request, target, visitor, access);
    }
    if (!quotas().allows_connections(origin, clock_now())) return refuse_connection();
    const bool keep_alive = request.version() >= 11 && request.keep_alive() && unparsed_.empty();
    if (request.method() == http::verb::post) {
      const std::optional<Response> response = context_.site.post(target);
      return response ? respond(request, *response, false) : refuse_method();
    }
    const bool bare_prefix = path->empty() && !gate.path_prefix.empty();
    respond(request,
            bare_prefix ? Response{.status = 302, .location = gate.path_prefix + "/"}
                        : context_.site.get(target),
            keep_alive);
    await_request();
  }

  void upgrade(const HttpRequest& request, Target target, const Visitor& visitor,
               SocketAccess access) {
    if (!unparsed_.empty()) return refuse(400, "Wait for the handshake before sending.\n");
    if (visitor.proxied) pass_ = quotas().open_connection(target.origin, clock_now());
    if (!pass_) return refuse_connection();

    const Gate& gate = context_.options.gate;
    const std::string_view origin = view(request[http::field::origin]);
    std::string_view host = visitor.proxied ? view(request["X-Forwarded-Host"]) : "";
    host = host.empty() ? view(request[http::field::host]) : host.substr(0, host.find(','));
    if (access != SocketAccess::any_origin && !gate.admits(origin, host) &&
        !context_.site.has_origin(origin)) {
      log(LogLevel::debug, "refused a page of {} that asked for {}", origin, host);
      return refuse(403,
                    "Pages of that origin may not connect. List it in server.origins, or have the "
                    "proxy pass the Host header on.\n");
    }
    WebSocket& websocket =
        context_.websockets.add(context_.websockets, context_.executor, std::move(socket_));
    websocket.keep_to(
        {std::string(target.origin), std::move(pass_), &quotas(), &context_.options.limits});
    if (websocket.accept(request)) context_.site.open_websocket(target, websocket, visitor);
    context_.connections.retire(*this);
  }

  void refuse(unsigned status, std::string why) {
    respond(parser_->get(), {.status = status, .body = std::move(why)}, false);
  }

  void refuse_method() { refuse(405, "Only GET and HEAD are allowed.\n"); }
  void refuse_connection() { refuse(429, "Too many connections come from your address.\n"); }

  /// Only the server's own scripts and styles run. A public page may reach other servers, which it
  /// lists or is sent on to.
  static std::string policy_of(const Response& response) {
    return std::string(
               "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; "
               "base-uri 'none'; form-action 'self'; ") +
           (response.private_page ? "frame-ancestors 'self'"
                                  : "connect-src 'self' http: https: ws: wss:");
  }

  /// Picks the file's encoding, and says so in the header.
  static std::string_view negotiate(const HttpRequest& request, const EmbeddedFile& file,
                                    Header& header) {
    const bool gzip = accepts_gzip(request) && file.gzipped.size() < file.content.size();
    const std::string tag = '"' + std::string(file.digest) + (gzip ? "-gzip\"" : "\"");
    header.set(http::field::etag, tag);
    header.set(http::field::vary, "Accept-Encoding");
    if (gzip) header.set(http::field::content_encoding, "gzip");
    if (view(request[http::field::if_none_match]).find(tag) != std::string_view::npos) {
      header.result(http::status::not_modified);
    }
    return gzip ? file.gzipped : file.content;
  }

  void respond(const HttpRequest& request, const Response& response, bool keep_alive) {
    answered_ = true;
    Header header;
    header.result(response.status);
    header.set(http::field::content_type, std::string(response.content_type));
    // A browser that kept an old client could not join a newer server.
    header.set(http::field::cache_control, "no-cache");
    header.set("X-Content-Type-Options", "nosniff");
    if (!response.foreign_page && (response.content_type.starts_with("text/html") ||
                                   response.content_type == "image/svg+xml")) {
      header.set("Content-Security-Policy", policy_of(response));
    }
    if (response.any_origin) header.set(http::field::access_control_allow_origin, "*");
    if (!response.download_as.empty()) {
      header.set(http::field::content_disposition, "attachment; filename=" + response.download_as);
    }
    if (header.result() == http::status::unauthorized)
      header.set(http::field::www_authenticate, "Bearer");
    if (!response.location.empty()) header.set(http::field::location, response.location);
    if (header.result() == http::status::method_not_allowed) {
      header.set(http::field::allow, "GET, HEAD");
    }
    if (!keep_alive) header.set(http::field::connection, "close");
    const std::string_view body =
        response.file != nullptr ? negotiate(request, *response.file, header) : response.body;
    header.set(http::field::content_length, std::to_string(body.size()));

    std::ostringstream text;
    text << header;
    socket_->write(bytes_of(text.view()));
    if (request.method() != http::verb::head && header.result() != http::status::not_modified) {
      if (response.file != nullptr) {
        socket_->write_lasting(bytes_of(body));
      } else {
        socket_->write(bytes_of(body));
      }
    }
    const std::chrono::seconds download_time(socket_->queued() / min_bytes_per_second);
    socket_->set_deadline(clock_now() + download_time + context_.options.limits.request_time);
    if (!keep_alive) socket_->finish();
  }

  void on_socket_closed(std::string_view /*reason*/) override {
    context_.connections.retire(*this);
  }

  const HttpContext& context_;
  Quotas::Pass pass_;
  std::unique_ptr<TcpSocket> socket_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  Buffer unparsed_;
  std::size_t request_bytes_ = 0;
  bool answered_ = false;
};

}  // namespace tandem::detail::host
