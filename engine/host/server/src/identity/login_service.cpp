#include "identity/login_service.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <openssl/crypto.h>
#include <openssl/err.h>
// Only the signatures are cpp-jwt's. Its `decode` reads claims before it has checked them, compares
// HMACs in variable time, and takes no list of audiences.
#include <jwt/algorithm.hpp>

#include <tandem/core/utf8.hpp>
#include <tandem/schema/json.hpp>

#include "failure.hpp"
#include "io/files.hpp"

namespace tandem::detail::host {
namespace {

// The least that RFC 7518 allows.
constexpr std::size_t min_secret_bytes = 32;
constexpr int min_rsa_bits = 2048;

std::string secret_of(const LoginConfig& config) {
  std::string secret = config.secret;
  if (!config.secret_file.empty()) {
    secret = read_small_file(config.secret_file);
    if (secret.starts_with("\xef\xbb\xbf")) secret.erase(0, 3);
    while (secret.ends_with('\n') || secret.ends_with('\r')) secret.pop_back();
  }
  if (secret.find("-----BEGIN") != std::string::npos) {
    throw UsageError("the secret is a PEM key; a public key goes in public_key_file");
  }
  if (secret.size() < min_secret_bytes) throw UsageError("the secret needs at least 32 bytes");
  return secret;
}

std::string_view algorithm_of(const std::string& pem, const std::string& path) {
  const std::unique_ptr<BIO, int (*)(BIO*)> text(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  const auto no_password = [](char*, int, int, void*) { return -1; };
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(
      PEM_read_bio_PUBKEY(text.get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  if (!key || pem.find("PRIVATE KEY") != std::string::npos) {
    throw UsageError(path + " should hold only a public key, from -----BEGIN PUBLIC KEY-----");
  }
  if (EVP_PKEY_get_id(key.get()) == EVP_PKEY_RSA && EVP_PKEY_get_bits(key.get()) >= min_rsa_bits) {
    return "RS256";
  }
  std::array<char, 64> curve{};
  EVP_PKEY_get_group_name(key.get(), curve.data(), curve.size(), nullptr);
  if (std::string_view(curve.data()) == "prime256v1") return "ES256";
  throw UsageError(path + " should hold an RSA key of at least 2,048 bits, or a P-256 key");
}

bool is_token(std::string_view text) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
  return text.find_first_not_of(alphabet) == std::string_view::npos &&
         std::ranges::count(text, '.') == 2;
}

std::string decoded(std::string_view part) {
  return jwt::base64_uri_decode(part.data(), part.size());
}

/// Empty if it is not an object.
Json object_in(std::string_view part) {
  const Json parsed = Json::parse(decoded(part), nullptr, false);
  return parsed.is_object() ? parsed : Json::object();
}

bool names(const Json& claim, const std::string& wanted) {
  return claim.is_array() ? std::find(claim.begin(), claim.end(), wanted) != claim.end()
                          : claim == wanted;
}

Identity refused(std::string sentence) { return {.refusal = std::move(sentence)}; }

}  // namespace

LoginService::LoginService(const LoginConfig& config)
    : issuer_(config.issuer), audience_(config.audience) {
  const std::array sources{config.secret.empty(), config.secret_file.empty(),
                           config.public_key_file.empty()};
  if (std::ranges::count(sources, false) != 1) {
    throw UsageError("expected exactly one of secret, secret_file and public_key_file");
  }
  const std::string& pem_file = config.public_key_file;
  key_ = pem_file.empty() ? secret_of(config) : read_small_file(pem_file);
  algorithm_ = pem_file.empty() ? "HS256" : algorithm_of(key_, pem_file);
}

bool LoginService::is_signed(std::string_view content, std::string_view signature) const {
  if (algorithm_ == "HS256") {
    const auto [expected, error] = jwt::HMACSign<jwt::algo::HS256>::sign(key_, content);
    const std::string given = decoded(signature);
    return !error && given.size() == expected.size() &&
           CRYPTO_memcmp(given.data(), expected.data(), given.size()) == 0;
  }
  const auto [valid, error] =
      algorithm_ == "RS256" ? jwt::PEMSign<jwt::algo::RS256>::verify(key_, content, signature)
                            : jwt::PEMSign<jwt::algo::ES256>::verify(key_, content, signature);
  ERR_clear_error();
  return valid && !error;
}

Identity LoginService::verify(std::string_view token,
                              std::chrono::system_clock::time_point now) const {
  if (!is_token(token)) return refused("Your login is malformed. Log in again.");
  const std::size_t first_dot = token.find('.');
  const std::string_view content = token.substr(0, token.rfind('.'));
  if (!is_signed(content, token.substr(content.size() + 1))) {
    return refused("Your login was not signed by this game's login service.");
  }
  Json header = object_in(content.substr(0, first_dot));
  if (header["alg"] != std::string(algorithm_) || header.contains("crit")) {
    return refused("Your login is of a kind that this server does not take.");
  }

  const Json claims = object_in(content.substr(first_dot + 1));
  const auto claim = [&claims](const char* name) { return claims.value(name, Json()); };
  const double seconds = std::chrono::duration<double>(now.time_since_epoch()).count();
  if (!claim("exp").is_number()) return refused("Your login does not say when it expires.");
  if (seconds >= claim("exp").get<double>() + leeway_seconds) {
    return refused("Your login has expired. Log in again.");
  }
  if (const Json start = claim("nbf");
      !start.is_null() && (!start.is_number() || seconds < start.get<double>() - leeway_seconds)) {
    return refused("Your login is not valid yet.");
  }
  if (!issuer_.empty() && claim("iss") != issuer_) {
    return refused("Your login comes from another login service.");
  }
  if (!audience_.empty() && !names(claim("aud"), audience_)) {
    return refused("Your login is for another game.");
  }

  const auto text = [&](const char* name) {
    return claim(name).is_string() ? claim(name).get<std::string>() : "";
  };
  const std::string subject = text("sub");
  if (subject.empty()) return refused("Your login does not say who you are.");
  if (subject != clean_name(subject, max_subject_bytes)) {
    return refused("Your login's subject is longer than 128 bytes, or is not plain text.");
  }
  return {.key = "login:" + subject, .name = text("name")};
}

}  // namespace tandem::detail::host
