#pragma once

#include <optional>
#include <string>

#include "tls/openssl.hpp"

namespace tandem::detail::host {

/// Which certificate a client accepts from one server.
class Trust {
 public:
  /// The pinned one; or, if `pin` is empty, one for `host` that an authority in `ca_file` has
  /// signed; or, if that is empty too, one of the system's. Throws UsageError.
  Trust(std::string host, const std::string& pin, std::string ca_file);

  /// `told` replaces all that: the server has named its certificate on another connection.
  Ssl connect(Security kind, const std::optional<Fingerprint>& told = {});

 private:
  void load_authorities(SSL_CTX& context) const;

  struct Context {
    SslContext ssl;
    bool has_authorities = false;  ///< The system's take a while to read, so not before it must.
  };

  std::string host_;
  std::optional<Fingerprint> pin_;
  std::string ca_file_;
  Context tls_;
  Context dtls_;
};

}  // namespace tandem::detail::host
