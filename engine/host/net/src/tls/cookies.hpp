#pragma once

#include <array>
#include <cstdint>

#include "io/udp_socket.hpp"
#include "tls/openssl.hpp"

namespace tandem::detail::host {

/// Answers the first packets of DTLS handshakes without keeping anything, until a sender shows, by
/// repeating a cookie, that it receives at the address that it claims (RFC 6347, 4.2.1).
class Cookies final : public SslPipe {
 public:
  using Cookie = std::array<std::uint8_t, 16>;

  struct Outcome {
    Ssl verified;           ///< To go on with the handshake. Null unless the cookie was right.
    bool answered = false;  ///< With a cookie, in no more bytes than the packet had.
  };

  static void require_in(SSL_CTX& context);

  explicit Cookies(UdpSocket& socket);

  /// A cookie holds for one address and one `connection`, for 10 to 20 seconds of one process.
  Outcome check(SSL_CTX& context, const Route& from, std::uint64_t connection, Bytes packet);

 private:
  std::size_t pull(std::span<std::uint8_t> into) override;
  void push(Bytes bytes) override;
  Cookie cookie(int periods_ago) const;

  UdpSocket& socket_;
  std::array<std::uint8_t, 32> secret_{};
  Ssl spare_;

  // Of the packet in hand.
  const Route* from_ = nullptr;
  std::uint64_t connection_ = 0;
  Bytes unread_;
  std::size_t allowance_ = 0;
  bool answered_ = false;
};

}  // namespace tandem::detail::host
