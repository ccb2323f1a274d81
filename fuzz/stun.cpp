// STUN messages, which anyone can send to the UDP port.

#include "rtc/stun.hpp"

#include "support/target.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace host;

constexpr std::string_view password = "0123456789abcdefghijklmn";

}  // namespace

void try_input(Bytes input) {
  const std::optional<StunMessage> message = StunMessage::read(input);
  if (!message) return;
  require(!message->is_signed_with("another"), "only the password signs");
  message->is_signed_with(password);

  const Buffer copy = stun_request(message->transaction, message->username, password);
  const std::optional<StunMessage> again = StunMessage::read(copy);
  require(again && again->username == message->username && again->is_signed_with(password),
          "what was written is read back");
}

std::vector<Buffer> seeds() {
  return {stun_request({}, "ours:theirs", password),
          stun_response({1}, *Address::parse("127.0.0.1", 5), password),
          stun_response({2}, *Address::parse("::1", 5), password)};
}

}  // namespace tandem::detail::fuzz
