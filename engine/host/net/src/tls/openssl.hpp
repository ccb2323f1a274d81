#pragma once

// What TLS and DTLS both need of OpenSSL.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <openssl/ssl.h>

#include <tandem/core/bytes.hpp>

namespace tandem::detail::host {

template <auto Free>
struct FreeWith {
  void operator()(auto* object) const { Free(object); }
};
using SslContext = std::unique_ptr<SSL_CTX, FreeWith<SSL_CTX_free>>;
using Ssl = std::unique_ptr<SSL, FreeWith<SSL_free>>;

/// The SHA-256 of a certificate.
struct Fingerprint {
  std::array<std::uint8_t, 32> bytes{};

  static Fingerprint of(const X509& certificate);
  /// Hexadecimal, with or without colons.
  static std::optional<Fingerprint> parse(std::string_view text);
  /// As SDP and `openssl x509 -fingerprint` write it.
  std::string text() const;

  bool operator==(const Fingerprint&) const = default;
};

/// Where a connection's encrypted bytes come from and go.
class SslPipe {
 public:
  virtual ~SslPipe() = default;
  /// 0 if there is nothing for now.
  virtual std::size_t pull(std::span<std::uint8_t> into) = 0;
  /// In DTLS, one packet.
  virtual void push(Bytes bytes) = 0;
};

enum class Security : std::uint8_t { tls, dtls };

/// Version 1.2 or later, with fresh keys for every connection: no resumption or renegotiation.
/// Here and below, a want of memory throws.
SslContext make_context(Security kind);
Ssl make_ssl(SSL_CTX& context);

/// May be called again, to hand the connection to another pipe.
void connect_pipe(SSL& ssl, SslPipe& pipe);
SslPipe& pipe_of(const SSL& ssl);

/// The other end must show this certificate, whoever signed it.
void require_fingerprint(SSL& ssl, const Fingerprint& expected);

/// Why the last call failed, as text that lasts. It clears OpenSSL's errors.
std::string_view take_ssl_error(const SSL* ssl = nullptr);

}  // namespace tandem::detail::host
