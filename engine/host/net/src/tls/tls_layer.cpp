#include "tls/tls_layer.hpp"

#include <openssl/err.h>

#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::string_view answer_to_plain_http =
    "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    "This port speaks HTTPS: start the address with https://\n";

class TlsLayer final : public Cipher, SslPipe {
 public:
  explicit TlsLayer(Ssl ssl) : ssl_(std::move(ssl)) { connect_pipe(*ssl_, *this); }

  void start(Wire& wire) override {
    wire_ = &wire;
    if (SSL_is_server(ssl_.get()) == 0) count_of(SSL_do_handshake(ssl_.get()));
  }

  std::size_t read(std::span<std::uint8_t> into) override {
    if (ended_) return 0;
    // One system call a turn, as without TLS.
    may_pull_ = true;
    const int result = SSL_read(ssl_.get(), into.data(), static_cast<int>(into.size()));
    may_pull_ = false;
    return count_of(result);
  }

  bool has_input() const override { return !ended_ && SSL_has_pending(ssl_.get()) == 1; }

  std::size_t write(Bytes bytes) override {
    if (ended_ || SSL_is_init_finished(ssl_.get()) == 0) return 0;
    return count_of(SSL_write(ssl_.get(), bytes.data(), static_cast<int>(bytes.size())));
  }

  void finish() override {
    if (!std::exchange(ended_, true) && SSL_shutdown(ssl_.get()) < 0) ERR_clear_error();
  }

 private:
  std::size_t pull(std::span<std::uint8_t> into) override {
    return std::exchange(may_pull_, false) ? wire_->read_raw(into) : 0;
  }
  void push(Bytes bytes) override { wire_->write_raw(bytes); }

  std::size_t count_of(int result) {
    if (result > 0) return result;
    const int error = SSL_get_error(ssl_.get(), result);
    if (error == SSL_ERROR_WANT_READ) return 0;
    ended_ = true;
    if (ERR_GET_REASON(ERR_peek_error()) == SSL_R_HTTP_REQUEST)
      push(bytes_of(answer_to_plain_http));
    wire_->fail(error == SSL_ERROR_ZERO_RETURN ? "the other side hung up"
                                               : take_ssl_error(ssl_.get()));
    return 0;
  }

  Ssl ssl_;
  Wire* wire_ = nullptr;
  bool may_pull_ = false;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Cipher> make_tls_layer(Ssl ssl) {
  return std::make_unique<TlsLayer>(std::move(ssl));
}

}  // namespace tandem::detail::host
