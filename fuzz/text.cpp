// The small parsers of text: URLs, queries, headers, referrals, passages, logins and names.

#include "io/text.hpp"

#include <jwt/base64.hpp>

#include <jwt/algorithm.hpp>
#include <nlohmann/json.hpp>

#include <tandem/core/utf8.hpp>
#include <tandem/room/passage.hpp>

#include "identity/login_service.hpp"
#include "referral.hpp"
#include "support/target.hpp"
#include "web/gate.hpp"
#include "web/query.hpp"
#include "web/url.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace host;

void try_addresses(std::string_view text, std::string_view other) {
  try_url(text);
  front_page_url_problem(text);
  is_origin_of(text, other);
  const Address proxy = *Address::parse("127.0.0.1");
  is_local(proxy, text);
  if (const std::optional<Subnet> subnet = Subnet::parse(text)) subnet->contains(proxy);
  const Gate gate{{*Subnet::parse("127.0.0.0/8")}, {"https://games.example"}, "/games"};
  gate.client_behind(proxy, text).text();
  gate.admits(text, other);
  gate.inside_prefix(text);
}

void try_directions(std::string_view text, std::string_view other) {
  query_value(text, other);
  query_for(room_in(text));
  const Referral referral = Referral::read(text);
  require(Referral::read(referral.text()).go == referral.go, "a referral is read back");
  if (const std::optional<Passage> passage = Passage::read(text)) {
    const std::optional<Passage> again = Passage::read(passage->text());
    require(again && again->text() == passage->text(), "a passage is read back");
  }
}

void try_names(std::string_view text) {
  const std::string name = clean_name(text, 24);
  require(name.size() <= 24 && clean_name(name, 24) == name, "a clean name stays as it is");
  for (const std::string& cleaned : {name, plain_text(text)}) {
    require(std::ranges::none_of(cleaned, [](unsigned char c) { return c < ' ' || c == 0x7f; }),
            "no control character is left");
    // This throws at anything but UTF-8.
    require(!nlohmann::json(cleaned).dump().empty(), "it is text");
  }
}

std::string base64(std::string_view text) {
  std::string coded = jwt::base64_encode(text.data(), text.size());
  coded.resize(jwt::base64_uri_encode(coded.data(), coded.size()));
  return coded;
}

/// As it is, and as the claims of a token with a true signature.
void try_login(std::string_view text) {
  static const std::string secret(32, 's');
  static const LoginService service{{.secret = secret, .audience = "game"}};
  require(service.verify(text, {}).key.empty(), "an unsigned login is refused");
  const std::string content = base64(R"({"alg":"HS256"})") + '.' + base64(text);
  const std::string signature = jwt::HMACSign<jwt::algo::HS256>::sign(secret, content).first;
  const Identity identity = service.verify(content + '.' + base64(signature), {});
  require(identity.key.empty() != identity.refusal.empty(), "a login is taken or refused");
}

}  // namespace

void try_input(Bytes input) {
  const std::string_view text = text_of(input);
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const std::string_view rest = text.substr(std::min(first_line.size() + 1, text.size()));
  try_addresses(first_line, rest);
  try_directions(first_line, rest);
  try_names(text);
  try_login(text);
}

std::vector<Buffer> seeds() {
  return {
      buffer_of("https://games.example:443/games/\nhttps://games.example/"),
      buffer_of("udp://[::1]:8080"),
      buffer_of("10.0.0.0/8"),
      buffer_of("203.0.113.7, [2001:db8::1]:80, 127.0.0.1"),
      buffer_of("/games/duel/\nlocalhost:8080"),
      buffer_of("?join=AB%43D&new&name=Zo%C3%AB+x\nname"),
      buffer_of(Referral{.go = "http://a.example"}.text()),
      buffer_of(Referral{.servers = {"http://a.example", "https://b.example/c"}}.text()),
      buffer_of(Passage{"https://a.example", "realm", "ABCD", {1, 2}}.text()),
      buffer_of(" Zoe\u0308 \U0001F469\u200D\U0001F680 \U0001F1F3\U0001F1F4 \u0915\u094D\u0937"),
      buffer_of(R"({"sub":"7","name":"Zoë","exp":99,"nbf":0,"aud":["game"],"iss":"x"})"),
      buffer_of("e30.e30.AAAA")};
}

}  // namespace tandem::detail::fuzz
