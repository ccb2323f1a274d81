#pragma once

#include <string>

#include "tls/openssl.hpp"

namespace tandem::detail::host {

/// What a server shows of itself.
class Certificates {
 public:
  /// Both PEM, and both empty for a server without TLS. The first may hold a chain.
  struct Files {
    std::string certificate;
    std::string key;
  };

  /// Throws UsageError, as does `reload`, which then changes nothing.
  explicit Certificates(Files files = {});
  /// For new connections. Those that are open go on.
  void reload();

  /// Null without files.
  SSL_CTX* for_tls() const { return tls_.get(); }
  /// The files' certificate, or else the one for WebRTC.
  SSL_CTX& for_udp() const { return udp_ ? *udp_ : *rtc_; }
  /// Self-signed, and new at each start: a page is told its fingerprint.
  SSL_CTX& for_rtc() const { return *rtc_; }

  static Fingerprint fingerprint(const SSL_CTX& context);

 private:
  Files files_;
  SslContext tls_;
  SslContext udp_;
  SslContext rtc_;
};

}  // namespace tandem::detail::host
