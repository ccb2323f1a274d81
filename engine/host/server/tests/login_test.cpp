#include <ctime>
#include <memory>

#include <gmock/gmock.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include "camping.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Key = std::shared_ptr<EVP_PKEY>;

const std::string secret = "correct horse battery staple, twice over";

unsigned char* bytes_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

// Tokens are made here with none of the server's code, nor its library.
std::string base64url(std::string bytes) {
  std::string text((bytes.size() * 2) + 8, '\0');
  text.resize(EVP_EncodeBlock(bytes_of(text), bytes_of(bytes), static_cast<int>(bytes.size())));
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text.substr(0, text.find('='));
}

std::string content_of(const std::string& algorithm, const Json& changes) {
  Json claims{{"sub", "ada"}, {"exp", std::time(nullptr) + 3600}};
  claims.merge_patch(changes);
  const Json header{{"alg", algorithm}, {"typ", "JWT"}};
  return base64url(header.dump()) + "." + base64url(claims.dump());
}

std::string with_hmac(std::string content, const std::string& key) {
  std::string mac(32, '\0');
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_of(content), content.size(),
       bytes_of(mac), nullptr);
  return content + "." + base64url(mac);
}

/// A null in `changes` leaves that claim out.
std::string token(const Json& changes = Json::object()) {
  return with_hmac(content_of("HS256", changes), secret);
}

std::string signed_by(const Key& key) {
  const bool rsa = EVP_PKEY_get_id(key.get()) == EVP_PKEY_RSA;
  std::string content = content_of(rsa ? "RS256" : "ES256", Json::object());
  const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::string signature(512, '\0');
  std::size_t size = signature.size();
  EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get());
  EVP_DigestSign(context.get(), bytes_of(signature), &size, bytes_of(content), content.size());
  if (!rsa) {
    const unsigned char* der = bytes_of(signature);
    const std::shared_ptr<ECDSA_SIG> pair(d2i_ECDSA_SIG(nullptr, &der, static_cast<long>(size)),
                                          ECDSA_SIG_free);
    BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), bytes_of(signature), 32);
    BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), bytes_of(signature) + 32, 32);
    size = 64;
  }
  return content + "." + base64url(signature.substr(0, size));
}

Key rsa_key(std::size_t bits) {
  return {EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", bits), EVP_PKEY_free};
}
Key curve_key(const char* curve) {
  return {EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve), EVP_PKEY_free};
}

std::string public_pem(const Key& key) {
  const std::shared_ptr<BIO> out(BIO_new(BIO_s_mem()), BIO_free);
  PEM_write_bio_PUBKEY(out.get(), key.get());
  std::string pem(4096, '\0');
  pem.resize(BIO_read(out.get(), pem.data(), static_cast<int>(pem.size())));
  return pem;
}

std::string refusal(const CampSite& site, const std::string& login) {
  const Camper caller(site, {.login = login});
  return caller.playing() ? "let in" : std::string(caller.client().ending_text());
}

TEST(Login, IsTheSamePlayerWhateverTheTokenAndTakesOver) {
  const ScratchFolder data;
  const ScratchFile key(secret + "\r\n");
  const Arguments options{"--set", "camp.login.secret_file=" + key.path()};
  {
    CampSite site(data, options);
    {
      Camper first(site, {.name = "Typed", .login = token()});
      EXPECT_EQ(first.name(), "Typed");
      first.lay(2);
      const Camper second(site, {.login = token({{"jti", "2"}})});
      EXPECT_THAT(first.ending(), HasSubstr("from somewhere else"));
      EXPECT_EQ(Camper(site, {.login = token({{"sub", "Zoë'); --"}})}).laid(), 0);
    }
    EXPECT_EQ(site.stop(), 0);
  }
  EXPECT_THAT(data.sql("SELECT key FROM records WHERE key LIKE 'player/%' ORDER BY key"),
              testing::ElementsAre("player/login:Zoë'); --", "player/login:ada"));
  const CampSite site(data, options);
  Camper back(site, {.name = "Typed", .login = token({{"name", "Ada\nL."}})});
  EXPECT_EQ(back.laid(), 2);
  EXPECT_THAT(back.name(), testing::MatchesRegex("Ada ?L\\."));
}

TEST(Login, ThatIsWrongIsRefusedWithItsReason) {
  const ScratchFolder data;
  const ScratchFile config("[camp.login]\nsecret = '" + secret +
                           "'\nissuer = 'gate'\naudience = 'camp'");
  const CampSite site(data, {"--config", config.path()});
  const Json ours{{"iss", "gate"}, {"aud", "camp"}};
  const auto with = [&](const char* claim, const Json& value) {
    Json changes = ours;
    changes[claim] = value;
    return token(changes);
  };
  const std::time_t now = std::time(nullptr);
  const std::pair<std::string, std::string> cases[] = {
      {token(ours), "let in"},
      {with("aud", {"forum", "camp"}), "let in"},
      {with("sub", std::string(128, 'a')), "let in"},
      {"", "You need to log in"},
      {with("exp", now - 3600), "has expired"},
      {with("exp", -1), "has expired"},
      {with("exp", nullptr), "when it expires"},
      {with("exp", "never"), "when it expires"},
      {with("nbf", now + 3600), "not valid yet"},
      {with("iss", "other"), "another login service"},
      {with("iss", nullptr), "another login service"},
      {with("aud", {"forum", "shop"}), "another game"},
      {with("sub", nullptr), "who you are"},
      {with("sub", std::string(129, 'a')), "longer than 128 bytes"},
      {with("sub", "a\nb"), "not plain text"},
      {with_hmac(content_of("HS256", ours), secret + "!"), "not signed by"},
      {content_of("none", ours) + ".", "not signed by"},
      {with_hmac(content_of("none", ours), secret), "of a kind"},
      {with_hmac(base64url("[") + ".e30", secret), "of a kind"},
      {token(ours).substr(1), "not signed by"},
      {"..", "not signed by"},
      {"Bearer " + token(ours), "malformed"},
      {"é.é.é", "malformed"},
  };
  for (const auto& [login, reason] : cases) {
    EXPECT_THAT(refusal(site, login), HasSubstr(reason)) << login;
  }
  EXPECT_THAT(site.err(), Not(testing::AnyOf(HasSubstr("horse"), HasSubstr("eyJ"))));
}

TEST(Login, ByAPublicKeyTakesOnlyThatKeysAlgorithm) {
  const Key keys[] = {rsa_key(2048), curve_key("P-256"), curve_key("P-256")};
  for (const Key& key : std::span(keys).first(2)) {
    const ScratchFolder data;
    const ScratchFile pem(public_pem(key));
    const CampSite site(data, {"--set", "camp.login.public_key_file=" + pem.path()});
    for (const Key& signer : keys) {
      EXPECT_THAT(refusal(site, signed_by(signer)),
                  HasSubstr(signer == key ? "let in" : "not signed by"));
    }
    const std::string confused = with_hmac(content_of("HS256", Json::object()), public_pem(key));
    EXPECT_THAT(refusal(site, confused), HasSubstr("not signed by"));
    EXPECT_THAT(refusal(site, content_of("none", Json::object()) + "."), HasSubstr("not signed"));
  }
}

TEST(Login, AndGuestsMayShareAWorld) {
  const ScratchFolder data;
  const ClientOptions guest = leave_two_stones(data);
  EXPECT_THAT(refusal(CampSite(data), token()), HasSubstr("takes no logins"));

  const CampSite site(data,
                      {"--set", "camp.login.secret=" + secret, "--set", "camp.login.guests=true"});
  Camper member(site, {.resume = guest.resume, .login = token()});
  EXPECT_EQ(member.laid(), 0);
  EXPECT_EQ(Camper(site, member.again()).laid(), 2);
}

TEST(Login, WithAWrongConfigStopsTheServerWithoutQuotingTheSecret) {
  const ScratchFile weak(public_pem(rsa_key(1024)));
  const ScratchFile other_curve(public_pem(curve_key("P-384")));
  const ScratchFile words(secret);
  const std::pair<std::string, std::string> cases[] = {
      {"login='horse'", "camp.login: expected a table"},
      {"login.secret=horse", "camp.login: the secret needs at least 32 bytes"},
      {"login={secret=['horse']}", "camp.login.secret: expected a string"},
      {"login.secrets=horse", "the nearest is \"secret\""},
      {"login.guests=horse", "expected true or false"},
      {"login.issuer=gate", "exactly one of secret, secret_file and public_key_file"},
      {"login.secret_file=missing", "cannot read missing"},
      {"login.secret_file=" + weak.path(), "goes in public_key_file"},
      {"login.public_key_file=" + words.path(), "only a public key"},
      {"login.public_key_file=" + weak.path(), "at least 2,048 bits"},
      {"login.public_key_file=" + other_curve.path(), "P-256"},
  };
  const ScratchFolder folder;
  for (const auto& [setting, complaint] : cases) {
    Process serve({"serve", "--port", "0", "--set", "camp." + setting},
                  {.with_world = true, .folder = folder.path()});
    EXPECT_EQ(serve.wait(), 2) << setting;
    EXPECT_THAT(serve.err(), testing::AllOf(HasSubstr(complaint), Not(HasSubstr("horse"))));
  }
  EXPECT_THAT(folder.files(), testing::IsEmpty());
}

}  // namespace
}  // namespace tandem::detail::test
