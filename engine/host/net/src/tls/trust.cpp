#include "tls/trust.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "io/address.hpp"

namespace tandem::detail::host {

Trust::Trust(std::string host, const std::string& pin, std::string ca_file)
    : host_(std::move(host)),
      pin_(Fingerprint::parse(pin)),
      ca_file_(std::move(ca_file)),
      tls_{make_context(Security::tls)},
      dtls_{make_context(Security::dtls)} {
  if (!pin.empty() && !pin_) {
    throw UsageError("--pin: expected the SHA-256 of a certificate, as 64 hexadecimal digits");
  }
  if (ca_file_.empty()) return;
  for (Context* context : {&tls_, &dtls_}) {
    load_authorities(*context->ssl);
    context->has_authorities = true;
  }
}

void Trust::load_authorities(SSL_CTX& context) const {
  if (ca_file_.empty()) {
    SSL_CTX_set_default_verify_paths(&context);
  } else if (SSL_CTX_load_verify_file(&context, ca_file_.c_str()) != 1) {
    throw UsageError(fmt::format("--ca {}: {}", ca_file_, take_ssl_error()));
  }
}

Ssl Trust::connect(Security kind, const std::optional<Fingerprint>& told) {
  Context& context = kind == Security::tls ? tls_ : dtls_;
  const std::optional<Fingerprint>& pinned = told ? told : pin_;
  if (!pinned && !std::exchange(context.has_authorities, true)) load_authorities(*context.ssl);

  Ssl ssl = make_ssl(*context.ssl);
  SSL_set_connect_state(ssl.get());
  if (!Address::parse(host_)) SSL_set_tlsext_host_name(ssl.get(), host_.c_str());
  if (pinned) {
    require_fingerprint(*ssl, *pinned);
  } else {
    SSL_set_verify(ssl.get(), SSL_VERIFY_PEER, nullptr);
    // It takes an IP address too.
    if (SSL_set1_host(ssl.get(), host_.c_str()) != 1) throw UsageError("bad host: " + host_);
  }
  return ssl;
}

}  // namespace tandem::detail::host
