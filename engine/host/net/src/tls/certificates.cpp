#include "tls/certificates.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "failure.hpp"
#include "io/process.hpp"
#include "io/text.hpp"
#include "tls/cookies.hpp"

namespace tandem::detail::host {
namespace {

SslContext server_context(Security kind) {
  SslContext context = make_context(kind);
  // Bounds what a handshake can make the server put together.
  SSL_CTX_set_max_cert_list(context.get(), 8192);
  // Without this, a key with a passphrase would wait for a terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  if (kind == Security::dtls) Cookies::require_in(*context);
  return context;
}

SslContext self_signed() {
  constexpr long day = 86'400;
  const std::unique_ptr<EVP_PKEY, FreeWith<EVP_PKEY_free>> key(EVP_EC_gen("P-256"));
  const std::unique_ptr<X509, FreeWith<X509_free>> owner(X509_new());
  SslContext context = server_context(Security::dtls);
  X509* certificate = owner.get();
  X509_NAME* name = certificate != nullptr ? X509_get_subject_name(certificate) : nullptr;
  const bool done =
      key && name != nullptr && X509_set_version(certificate, X509_VERSION_3) == 1 &&
      ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), system_random() >> 1) == 1 &&
      X509_gmtime_adj(X509_getm_notBefore(certificate), -day) != nullptr &&
      X509_gmtime_adj(X509_getm_notAfter(certificate), 3650 * day) != nullptr &&
      X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, bytes_of("Tandem").data(), -1, -1, 0) ==
          1 &&
      X509_set_issuer_name(certificate, name) == 1 &&
      X509_set_pubkey(certificate, key.get()) == 1 &&
      X509_sign(certificate, key.get(), EVP_sha256()) > 0 &&
      SSL_CTX_use_certificate(context.get(), certificate) == 1 &&
      SSL_CTX_use_PrivateKey(context.get(), key.get()) == 1;
  if (!done)
    throw std::runtime_error(fmt::format("cannot make a certificate: {}", take_ssl_error()));
  return context;
}

SslContext load(Security kind, const Certificates::Files& files) {
  SslContext context = server_context(kind);
  // The key goes first: a certificate that does not match then drops it, for the check to find.
  if (SSL_CTX_use_PrivateKey_file(context.get(), files.key.c_str(), SSL_FILETYPE_PEM) != 1) {
    throw UsageError(fmt::format("cannot use {} as a PEM key without a passphrase: {}", files.key,
                                 take_ssl_error()));
  }
  if (SSL_CTX_use_certificate_chain_file(context.get(), files.certificate.c_str()) != 1) {
    throw UsageError(
        fmt::format("cannot use {} as a PEM certificate: {}", files.certificate, take_ssl_error()));
  }
  if (SSL_CTX_check_private_key(context.get()) != 1) {
    take_ssl_error();
    throw UsageError(fmt::format("{} is not the key of {}", files.key, files.certificate));
  }
  return context;
}

}  // namespace

Certificates::Certificates(Files files) : files_(std::move(files)), rtc_(self_signed()) {
  if (files_.certificate.empty() != files_.key.empty()) {
    throw UsageError("TLS needs both a certificate and its key");
  }
  reload();
}

void Certificates::reload() {
  if (files_.key.empty()) return;
  SslContext tls = load(Security::tls, files_);
  udp_ = load(Security::dtls, files_);
  tls_ = std::move(tls);
}

Fingerprint Certificates::fingerprint(const SSL_CTX& context) {
  return Fingerprint::of(*SSL_CTX_get0_certificate(&context));
}

}  // namespace tandem::detail::host
