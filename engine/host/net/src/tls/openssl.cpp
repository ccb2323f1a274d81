#include "tls/openssl.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/err.h>

namespace tandem::detail::host {
namespace {

constexpr const char* tls_ciphers = "ECDHE+AESGCM:ECDHE+CHACHA20";
/// One kind, which every browser has, so that every record has the same overhead.
constexpr const char* dtls_ciphers = "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256";

template <class T>
T* made(T* object) {
  if (object == nullptr) throw std::runtime_error(fmt::format("OpenSSL: {}", take_ssl_error()));
  return object;
}

SslPipe& pipe_in(BIO* bio) { return *static_cast<SslPipe*>(BIO_get_data(bio)); }

const BIO_METHOD* pipe_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* table = made(BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "pipe"));
    BIO_meth_set_read(table, [](BIO* bio, char* into, int size) {
      BIO_clear_retry_flags(bio);
      const std::size_t count = pipe_in(bio).pull(
          {reinterpret_cast<std::uint8_t*>(into), static_cast<std::size_t>(size)});
      if (count == 0) BIO_set_retry_read(bio);
      return count > 0 ? static_cast<int>(count) : -1;
    });
    BIO_meth_set_write(table, [](BIO* bio, const char* bytes, int size) {
      pipe_in(bio).push(
          {reinterpret_cast<const std::uint8_t*>(bytes), static_cast<std::size_t>(size)});
      return size;
    });
    BIO_meth_set_ctrl(table, [](BIO* /*bio*/, int request, long /*number*/, void* /*pointer*/) {
      return request == BIO_CTRL_FLUSH ? 1L : 0L;
    });
    return table;
  }();
  return method;
}

/// Where a connection keeps the fingerprint that it requires.
int fingerprint_slot() {
  static const int slot = SSL_get_ex_new_index(
      0, nullptr, nullptr, nullptr, [](void*, void* kept, CRYPTO_EX_DATA*, int, long, void*) {
        delete static_cast<Fingerprint*>(kept);
      });
  return slot;
}

int verify_peer(X509_STORE_CTX* store, void* /*argument*/) {
  const auto* ssl =
      static_cast<SSL*>(X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx()));
  const auto* expected = static_cast<Fingerprint*>(SSL_get_ex_data(ssl, fingerprint_slot()));
  if (expected == nullptr) return X509_verify_cert(store) > 0 ? 1 : 0;
  if (Fingerprint::of(*X509_STORE_CTX_get0_cert(store)) == *expected) return 1;
  X509_STORE_CTX_set_error(store, X509_V_ERR_APPLICATION_VERIFICATION);
  return 0;
}

}  // namespace

Fingerprint Fingerprint::of(const X509& certificate) {
  Fingerprint fingerprint;
  made(X509_digest(&certificate, EVP_sha256(), fingerprint.bytes.data(), nullptr) == 1
           ? &fingerprint
           : nullptr);
  return fingerprint;
}

std::optional<Fingerprint> Fingerprint::parse(std::string_view text) {
  Fingerprint fingerprint;
  std::size_t count = 0;
  const bool read = OPENSSL_hexstr2buf_ex(fingerprint.bytes.data(), fingerprint.bytes.size(),
                                          &count, std::string(text).c_str(), ':') == 1;
  ERR_clear_error();
  return read && count == fingerprint.bytes.size() ? std::optional(fingerprint) : std::nullopt;
}

std::string Fingerprint::text() const { return fmt::format("{:02X}", fmt::join(bytes, ":")); }

SslContext make_context(Security kind) {
  const bool dtls = kind == Security::dtls;
  SslContext context(made(SSL_CTX_new(dtls ? DTLS_method() : TLS_method())));
  SSL_CTX* raw = context.get();
  SSL_CTX_set_min_proto_version(raw, dtls ? DTLS1_2_VERSION : TLS1_2_VERSION);
  SSL_CTX_set_options(raw, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_NO_QUERY_MTU);
  SSL_CTX_set_session_cache_mode(raw, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(raw, 0);
  SSL_CTX_set_cipher_list(raw, dtls ? dtls_ciphers : tls_ciphers);
  SSL_CTX_set_read_ahead(raw, 1);
  SSL_CTX_set_cert_verify_callback(raw, verify_peer, nullptr);
  if (dtls) {
    // Dtls reads the headers of records, which version 1.3 changes.
    SSL_CTX_set_max_proto_version(raw, DTLS1_2_VERSION);
    // This sizes each connection's buffer.
    SSL_CTX_set_max_send_fragment(raw, 1536);
  } else {
    SSL_CTX_set_mode(raw, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  }
  return context;
}

Ssl make_ssl(SSL_CTX& context) { return Ssl(made(SSL_new(&context))); }

void connect_pipe(SSL& ssl, SslPipe& pipe) {
  if (SSL_get_rbio(&ssl) == nullptr) {
    BIO* bio = made(BIO_new(pipe_method()));
    BIO_set_init(bio, 1);
    SSL_set_bio(&ssl, bio, bio);
  }
  BIO_set_data(SSL_get_rbio(&ssl), &pipe);
}

SslPipe& pipe_of(const SSL& ssl) { return pipe_in(SSL_get_rbio(&ssl)); }

void require_fingerprint(SSL& ssl, const Fingerprint& expected) {
  auto kept = std::make_unique<Fingerprint>(expected);
  made(SSL_set_ex_data(&ssl, fingerprint_slot(), kept.get()) == 1 ? kept.release() : nullptr);
  SSL_set_verify(&ssl, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
}

std::string_view take_ssl_error(const SSL* ssl) {
  const unsigned long error = ERR_peek_error();
  ERR_clear_error();
  const long verdict = ssl != nullptr ? SSL_get_verify_result(ssl) : X509_V_OK;
  if (verdict == X509_V_ERR_APPLICATION_VERIFICATION)
    return "the certificate is not the pinned one";
  if (verdict != X509_V_OK) return X509_verify_cert_error_string(verdict);
  if (ERR_SYSTEM_ERROR(error)) return std::strerror(ERR_GET_REASON(error));
  const char* reason = ERR_reason_error_string(error);
  return reason != nullptr ? reason : "the encryption failed";
}

}  // namespace tandem::detail::host
