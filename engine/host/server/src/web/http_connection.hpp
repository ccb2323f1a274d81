#pragma once

#include <algorithm>
#include <optional>
#include <sstream>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/write.hpp>

#include "web/websocket.hpp"

namespace tandem::host {

class HttpConnection;

/// What the connections of one server share.
struct HttpContext {
  Site& site;
  WebLimits limits;
  LoopExecutor executor;
  Roster<HttpConnection>& connections;
  Roster<WebSocket>& websockets;
};

/// Answers GET and HEAD requests one at a time, until one asks for a WebSocket.
class HttpConnection final : TcpSocket::Handler {
 public:
  HttpConnection(const HttpContext& context, Descriptor accepted)
      : context_(context),
        socket_(std::make_unique<TcpSocket>(context.executor.loop(), std::move(accepted))) {
    socket_->set_handler(*this);
    socket_->set_deadline(clock_now() + context.limits.request_time);
    await_request();
  }

  void close() { socket_->close("the server is stopping"); }

 private:
  using Header = http::response_header<>;

  /// A download may be this slow before its connection is closed.
  static constexpr std::size_t min_bytes_per_second = 4096;

  static std::string_view view(beast::string_view text) { return {text.data(), text.size()}; }
  static Bytes bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
  }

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
    parser_->header_limit(context_.limits.request_bytes);
  }

  void on_readable() override {
    // Holding pipelined requests would take a queue. A client must be ready to send them again.
    if (socket_->queued() > 0) return socket_->finish();

    std::array<std::uint8_t, 4096> chunk;
    const std::size_t count = socket_->read(chunk);
    if (count == 0) return;
    request_bytes_ += count;
    unparsed_.insert(unparsed_.end(), chunk.begin(), chunk.begin() + count);

    beast::error_code error;
    const auto parsed = static_cast<std::ptrdiff_t>(parser_->put(asio::buffer(unparsed_), error));
    unparsed_.erase(unparsed_.begin(), unparsed_.begin() + parsed);

    const bool incomplete = error == http::error::need_more;
    const std::size_t header_bytes = request_bytes_ - (incomplete ? 0 : unparsed_.size());
    if (error == http::error::header_limit || header_bytes > context_.limits.request_bytes) {
      return refuse(431, "The request is too long.\n");
    }
    if (incomplete) return;
    if (error && error != http::error::body_limit) return refuse(400, "This is not HTTP/1.1.\n");
    const HttpRequest& request = parser_->get();
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      return refuse(405, "Only GET and HEAD are allowed.\n");
    }
    if (!parser_->is_done()) return refuse(413, "A request must have no body.\n");
    answer(request);
  }

  void answer(const HttpRequest& request) {
    const Target target = target_of(request);
    if (beast::websocket::is_upgrade(request) && context_.site.has_websocket(target)) {
      if (!unparsed_.empty()) return refuse(400, "Wait for the handshake before sending.\n");
      WebSocket& websocket =
          context_.websockets.add(context_.websockets, context_.executor, std::move(socket_));
      if (websocket.accept(request)) context_.site.open_websocket(target, websocket);
      return context_.connections.retire(*this);
    }
    const bool keep_alive = request.version() >= 11 && request.keep_alive() && unparsed_.empty();
    respond(request, context_.site.get(target), keep_alive);
    await_request();
  }

  void refuse(unsigned status, std::string why) {
    respond(parser_->get(), {.status = status, .body = std::move(why)}, false);
  }

  /// Picks the file's encoding, and says so in the header.
  static std::string_view negotiate(const HttpRequest& request, const detail::EmbeddedFile& file,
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
    Header header;
    header.result(response.status);
    header.set(http::field::content_type, std::string(response.content_type));
    // A browser that kept an old client could not join a newer server.
    header.set(http::field::cache_control, "no-cache");
    header.set("X-Content-Type-Options", "nosniff");
    if (response.any_origin) header.set(http::field::access_control_allow_origin, "*");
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
    socket_->set_deadline(clock_now() + download_time + context_.limits.request_time);
    if (!keep_alive) socket_->finish();
  }

  void on_socket_closed(std::string_view /*reason*/) override {
    context_.connections.retire(*this);
  }

  const HttpContext& context_;
  std::unique_ptr<TcpSocket> socket_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  Buffer unparsed_;
  std::size_t request_bytes_ = 0;
};

}  // namespace tandem::host
