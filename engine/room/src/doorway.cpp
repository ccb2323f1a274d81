#include "doorway.hpp"

#include <string>

namespace tandem::detail {

const Identity& Doorway::knock(ConnectionId connection, const Hello& hello, Time now) {
  const auto [found, is_new] = callers_.try_emplace(connection);
  Caller& caller = found->second;
  caller.hello = hello;
  caller.heard = now;
  if (is_new) {
    Credentials credentials{.login = hello.login};
    if (hello.resume) credentials.guest = hello.resume->token;
    caller.identity = identify_ ? identify_(credentials) : as_guest(credentials);
  }
  return caller.identity;
}

Identity Doorway::as_guest(const Credentials& credentials) {
  // From a quarter of the secret stream that neither the game nor resume tokens reach.
  const auto word = [this] { return sip_hash(secret_, (std::uint64_t{1} << 62) | words_drawn_++); };
  const ResumeToken token = credentials.guest ? *credentials.guest : ResumeToken{word(), word()};
  return {.key = "guest:" + std::to_string(sip_hash(token, 0)), .guest = token};
}

}  // namespace tandem::detail
