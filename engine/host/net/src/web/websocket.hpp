#pragma once

#include <array>
#include <memory>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <tandem/core/utf8.hpp>

#include "io/roster.hpp"
#include "io/text.hpp"
#include "web/beast_stream.hpp"
#include "web/web.hpp"

namespace tandem::detail::host {

namespace http = beast::http;
using HttpRequest = http::request<http::empty_body>;

/// Either end of a WebSocket that carries one datagram in each binary message.
class WebSocket final : public Stream, TcpSocket::Handler {
 public:
  WebSocket(Roster<WebSocket>& roster, const LoopExecutor& executor,
            std::unique_ptr<TcpSocket> socket)
      : roster_(roster),
        socket_(std::move(socket)),
        stream_(executor, *socket_),
        liveness_(executor.loop(), [this] { check_alive(); }) {
    socket_->set_handler(*this);
    socket_->keep_system_queue_short();
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.write_buffer_bytes(max_datagram_bytes);
    stream_.read_message_max(0);  // Checked here instead, so that the refusal can say why.
  }

  /// What a server holds its callers to.
  struct Terms {
    std::string origin;
    Quotas::Pass pass;
    Quotas* quotas = nullptr;
    const WebLimits* limits = &no_limits;
  };
  void keep_to(Terms terms) {
    terms_ = std::move(terms);
    stream_.control_callback(
        [this](beast::websocket::frame_type, beast::string_view) { note_packet(); });
  }
  std::string_view origin() const override { return terms_.origin; }

  /// Answers an upgrade request. False if that was a refusal.
  bool accept(const HttpRequest& request) {
    beast::error_code error;
    stream_.set_option(
        beast::websocket::stream_base::decorator([](beast::websocket::response_type& answer) {
          answer.set(http::field::server, "Tandem");
        }));
    stream_.accept(request, error);
    if (error) {
      socket_->finish();
      return false;
    }
    is_server_ = true;
    begin();
    return true;
  }

  void connect(const std::string& host, const std::string& target, Caller& caller) {
    receiver_ = &caller;
    auto answer = std::make_shared<beast::websocket::response_type>();
    stream_.async_handshake(*answer, host, target,
                            [this, &caller, answer](beast::error_code error) {
                              if (receiver_ == nullptr) return;
                              if (error) {
                                report_closed(error == beast::websocket::error::upgrade_declined
                                                  ? "the server answered with HTTP " +
                                                        std::to_string(answer->result_int())
                                                  : error.message());
                                return socket_->close("the handshake failed");
                              }
                              begin();
                              caller.on_open();
                            });
  }

  void deliver_to(Receiver& receiver) override { receiver_ = &receiver; }

  void send(Bytes datagram) override {
    if (socket_->queued() >= max_queued_bytes() && !socket_->blocked()) socket_->flush();
    // The link above expects loss, and sends again what matters.
    has_dropped_ = has_dropped_ || socket_->queued() >= max_queued_bytes();
    if (socket_->queued() >= max_queued_bytes() || !stream_.is_open()) return;
    if (is_server_ && !sends_text_) return write_frame(datagram);
    beast::error_code ignored;
    stream_.write(asio::const_buffer(datagram.data(), datagram.size()), ignored);
  }

  void on_text(TextHandler handler) override { text_handler_ = std::move(handler); }

  void send_text(std::string_view text) override {
    stream_.text(sends_text_ = true);
    send(bytes_of(text));
    stream_.text(sends_text_ = false);
  }

  bool congested() const override { return socket_->blocked(); }
  bool loses_nothing() const override { return !has_dropped_; }

  bool set_polled(bool polled) override { return socket_->set_polled(polled); }
  void poll() override {
    constexpr int most_reads = 4;
    for (int reads = 1; socket_->poll(); ++reads) {
      if (reads == most_reads) return static_cast<void>(set_polled(false));
      stream_.get_executor().loop().run_deferred();
    }
  }

  void close(std::string_view reason) override {
    receiver_ = nullptr;
    if (!begun_) return socket_->close("it was given up");
    send_close(beast::websocket::close_code::normal, reason);
  }

 private:
  static constexpr WebLimits no_limits{};
  static constexpr Duration closing_time = 2s;

  std::size_t max_queued_bytes() const { return terms_.limits->send_queue_bytes; }

  /// RFC 6455, 5.2. A server does not mask, so Beast would add nothing here but time.
  void write_frame(Bytes datagram) {
    constexpr std::uint8_t whole_and_binary = 0x82;
    constexpr std::uint8_t two_byte_length = 126;
    const bool is_short = datagram.size() < two_byte_length;
    const auto low = static_cast<std::uint8_t>(datagram.size());
    const std::array<std::uint8_t, 4> header{whole_and_binary, is_short ? low : two_byte_length,
                                             static_cast<std::uint8_t>(datagram.size() >> 8), low};
    socket_->write(Bytes{header}.first(is_short ? 2 : 4));
    socket_->write(datagram);
  }

  void note_packet() {
    flooding_ = flooding_ || !packets_.take(terms_.limits->packets, socket_->arrival());
  }

  /// Waiting for the answer to a close frame would mean reading the flood.
  void end_flood() {
    constexpr std::string_view reason = "You sent too much.";
    terms_.quotas->count(Limit::packets);
    refuse(beast::websocket::close_code::policy_error, reason);
    socket_->flush();
    socket_->close(reason);
  }

  void begin() {
    begun_ = true;
    socket_->set_deadline(Time::max());
    liveness_.set(clock_now() + liveness_interval);
    read();
  }

  /// A browser answers pings even for a page that is frozen. They also keep proxies from hanging
  /// up.
  void check_alive() {
    silent_checks_ = socket_->take_heard() ? 0 : silent_checks_ + 1;
    if (silent_checks_ > most_silent_checks) return socket_->close("timed out");
    beast::error_code ignored;
    if (silent_checks_ > 0 && receiver_ != nullptr && stream_.is_open()) stream_.ping({}, ignored);
    liveness_.set(clock_now() + liveness_interval);
  }

  void on_message(Bytes message) {
    if (!stream_.got_text()) return receiver_->on_datagram(message, socket_->arrival());
    const std::optional<std::string> answer = text_handler_(text_of(message));
    if (!answer) {
      refuse(beast::websocket::close_code::unknown_data, "That text is not understood.");
    } else if (!answer->empty()) {
      send_text(*answer);
    }
  }

  void read() {
    stream_.async_read_some(asio::buffer(message_) + message_size_,
                            [this](beast::error_code error, std::size_t n) { on_read(error, n); });
  }

  void on_read(beast::error_code error, std::size_t count) {
    using beast::websocket::close_code;
    if (receiver_ == nullptr) return;
    if (error) return on_protocol_ended(error);
    note_packet();
    if (flooding_) return end_flood();
    if (stream_.got_text() && !text_handler_) {
      return refuse(close_code::unknown_data, "Messages must be binary.");
    }
    message_size_ += count;
    if (message_size_ > max_datagram_bytes) {
      if (terms_.quotas != nullptr) terms_.quotas->count(Limit::packet_bytes);
      return refuse(close_code::too_big,
                    "Messages must be at most " + std::to_string(max_datagram_bytes) + " bytes.");
    }
    if (stream_.is_message_done()) on_message({message_.data(), std::exchange(message_size_, 0)});
    if (receiver_ != nullptr) read();
  }

  /// Beast has answered a close frame with another, or a broken frame with code 1002.
  void on_protocol_ended(beast::error_code error) {
    const auto& said = stream_.reason().reason;
    report_closed(said.empty() ? error.message() : std::string(said.data(), said.size()));
    socket_->set_deadline(clock_now() + closing_time);
    socket_->finish();
  }

  void refuse(beast::websocket::close_code code, std::string_view reason) {
    send_close(code, reason);
    report_closed(reason);
  }

  void send_close(beast::websocket::close_code code, std::string_view reason) {
    constexpr std::size_t max_reason_bytes = 123;  // RFC 6455, 5.5.
    socket_->set_polled(false);
    socket_->set_deadline(clock_now() + closing_time);
    if (!stream_.is_open()) return;
    const std::string_view text = utf8_prefix(reason, max_reason_bytes);
    stream_.async_close({code, beast::string_view(text.data(), text.size())},
                        [this](beast::error_code /*error*/) { socket_->finish(); });
  }

  void report_closed(std::string_view reason) {
    if (Receiver* receiver = std::exchange(receiver_, nullptr)) receiver->on_closed(reason);
  }

  void on_readable() override {
    // Only answers to pings can make the queue this long.
    if (socket_->queued() > 2 * max_queued_bytes())
      return socket_->close("it pings without reading");
    if (flooding_) return end_flood();
    stream_.next_layer().on_readable();
  }

  void on_socket_closed(std::string_view reason) override {
    liveness_.cancel();
    report_closed(reason);
    roster_.retire(*this);
  }

  Roster<WebSocket>& roster_;
  std::unique_ptr<TcpSocket> socket_;
  beast::websocket::stream<BeastStream, false> stream_;
  Receiver* receiver_ = nullptr;
  TextHandler text_handler_;
  Alarm liveness_;
  Terms terms_;
  Allowance packets_;
  bool flooding_ = false;
  bool is_server_ = false;
  bool sends_text_ = false;
  bool has_dropped_ = false;
  bool begun_ = false;
  int silent_checks_ = 0;
  std::size_t message_size_ = 0;
  std::array<std::uint8_t, max_datagram_bytes + 1> message_{};
};

}  // namespace tandem::detail::host
