#include "rtc/stun.hpp"

#include <algorithm>

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <boost/crc.hpp>

#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::size_t header_bytes = 20;
constexpr std::size_t attribute_header_bytes = 4;
constexpr std::uint32_t magic = 0x2112a442;
constexpr std::uint32_t fingerprint_mask = 0x5354554e;

enum Kind : std::uint16_t { binding_request = 0x0001, binding_success = 0x0101 };
enum Attribute : std::uint16_t {
  username_attribute = 0x0006,
  message_integrity = 0x0008,
  xor_mapped_address = 0x0020,
  priority = 0x0024,
  fingerprint = 0x8028,
  ice_controlled = 0x8029,
};

using Signature = std::array<std::uint8_t, 20>;

/// Both the signature and the checksum cover a header whose length already counts them.
void count_in_length(Buffer& message, std::size_t value_bytes) {
  write_number(message.size() - header_bytes + attribute_header_bytes + value_bytes,
               std::span(message).subspan(2, 2));
}

std::optional<Signature> sign(Buffer& message, std::string_view password) {
  Signature signature{};
  count_in_length(message, signature.size());
  const bool done = HMAC(EVP_sha1(), password.data(), static_cast<int>(password.size()),
                         message.data(), message.size(), signature.data(), nullptr) != nullptr;
  return done ? std::optional(signature) : std::nullopt;
}

void add_number(Buffer& message, std::uint64_t number, std::size_t bytes) {
  message.resize(message.size() + bytes);
  write_number(number, std::span(message).last(bytes));
}

void add(Buffer& message, Attribute type, Bytes value) {
  add_number(message, type, 2);
  add_number(message, value.size(), 2);
  message.insert(message.end(), value.begin(), value.end());
  message.resize((message.size() + 3) / 4 * 4);
}

void add(Buffer& message, Attribute type, std::uint64_t number, std::size_t bytes) {
  Buffer value;
  add_number(value, number, bytes);
  add(message, type, value);
}

Buffer begin(Kind kind, const StunTransaction& transaction) {
  Buffer message;
  add_number(message, kind, 2);
  add_number(message, magic, 6);
  message.insert(message.end(), transaction.begin(), transaction.end());
  return message;
}

Buffer finish(Buffer message, std::string_view password) {
  add(message, message_integrity, sign(message, password).value_or(Signature{}));
  count_in_length(message, 4);
  boost::crc_32_type checksum;
  checksum.process_bytes(message.data(), message.size());
  add(message, fingerprint, checksum.checksum() ^ fingerprint_mask, 4);
  return message;
}

}  // namespace

std::optional<StunMessage> StunMessage::read(Bytes packet) {
  if (packet.size() < header_bytes || read_number(packet.subspan(4, 4)) != magic ||
      read_number(packet.subspan(2, 2)) != packet.size() - header_bytes) {
    return std::nullopt;
  }
  const std::uint64_t kind = read_number(packet.first(2));
  if (kind != binding_request && kind != binding_success) return std::nullopt;
  StunMessage message{.is_request = kind == binding_request};
  std::ranges::copy(packet.subspan(8, message.transaction.size()), message.transaction.begin());

  for (std::size_t at = header_bytes; at + attribute_header_bytes <= packet.size();) {
    const std::uint64_t type = read_number(packet.subspan(at, 2));
    const std::size_t size = read_number(packet.subspan(at + 2, 2));
    if (at + attribute_header_bytes + size > packet.size()) break;
    const Bytes value = packet.subspan(at + attribute_header_bytes, size);
    if (type == username_attribute) message.username = text_of(value);
    // What follows is not signed, and so does not count.
    if (type == message_integrity) {
      if (size != sizeof(Signature)) break;
      message.signed_part = packet.first(at);
      message.signature = value;
      return message;
    }
    at += attribute_header_bytes + ((size + 3) / 4 * 4);
  }
  return std::nullopt;
}

bool StunMessage::is_signed_with(std::string_view password) const {
  Buffer copy(signed_part.begin(), signed_part.end());
  const std::optional<Signature> right = sign(copy, password);
  return right && CRYPTO_memcmp(right->data(), signature.data(), right->size()) == 0;
}

Buffer stun_response(const StunTransaction& transaction, const Address& seen_at,
                     std::string_view password) {
  Buffer message = begin(binding_success, transaction);
  Buffer place;
  add_number(place, seen_at.is_ipv4() ? 1 : 2, 2);
  add_number(place, seen_at.port() ^ (magic >> 16), 2);
  const Address::Ip ip = seen_at.ip();
  const Bytes digits = Bytes(ip).last(seen_at.is_ipv4() ? 4 : ip.size());
  // Masked by the magic number and the transaction, which follow each other in the header.
  for (std::size_t i = 0; i < digits.size(); ++i) place.push_back(digits[i] ^ message[4 + i]);
  add(message, xor_mapped_address, place);
  return finish(std::move(message), password);
}

Buffer stun_request(const StunTransaction& transaction, std::string_view username,
                    std::string_view password) {
  constexpr std::uint32_t peer_reflexive_priority = (110U << 24) | 0xffffff;
  Buffer message = begin(binding_request, transaction);
  add(message, username_attribute, bytes_of(username));
  add(message, priority, peer_reflexive_priority, 4);
  add(message, ice_controlled, 0, 8);
  return finish(std::move(message), password);
}

}  // namespace tandem::detail::host
