#include "packing.hpp"

#include <array>
#include <utility>

#include <tandem/schema/detail/operations.hpp>
#include <tandem/store/detail/store.hpp>

#include "text.hpp"

namespace tandem::detail::stored {
namespace {

constexpr std::size_t checksum_bytes = 4;

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xedb88320);
    table[byte] = crc;
  }
  return table;
}();

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum(std::string_view key, Bytes payload) {
  std::uint32_t crc = 0xffffffff;
  const auto add = [&crc](std::uint8_t byte) { crc = crc_table[(crc ^ byte) & 0xff] ^ (crc >> 8); };
  for (const char c : key) add(static_cast<std::uint8_t>(c));
  for (const std::uint8_t byte : payload) add(byte);
  return ~crc;
}

}  // namespace

void damaged(const std::string& how) { throw StoreError("it is damaged: " + how); }

void Packer::word(std::uint64_t value) {
  bits(static_cast<std::uint32_t>(value), 32);
  bits(static_cast<std::uint32_t>(value >> 32), 32);
}

void Packer::number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bits((value & 0x7f) | 0x80, 8);
  bits(static_cast<std::uint32_t>(value), 8);
}

void Packer::row(const Layout& layout, const void* object) {
  const Leaves leaves = layout.leaves;
  const auto used = [&](std::size_t i) {
    const std::int32_t loaded = leaves[i].load(object);
    if (leaves[i].kind == Kind::id) {
      bits(static_cast<std::uint32_t>(loaded), 32);
    } else {
      value(Range::of(leaves[i]), loaded);
    }
    return loaded;
  };
  walk(leaves, 0, leaves.size(), used, [](std::size_t) {});
  align();
}

Buffer Packer::finish() {
  align();
  return std::move(bytes_);
}

std::uint64_t Unpacker::word() {
  const std::uint64_t low = bits(32);
  return low | (std::uint64_t{bits(32)} << 32);
}

std::uint64_t Unpacker::number() {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t byte = bits(8);
    if (shift == 63 && byte > 1) damaged("a number is too long");
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
}

void Unpacker::row(const Layout& layout, void* object) {
  const Leaves leaves = layout.leaves;
  std::vector<std::string_view> texts;
  const auto used = [&](std::size_t i) {
    const Leaf& leaf = leaves[i];
    const std::int32_t read =
        leaf.kind == Kind::id ? static_cast<std::int32_t>(bits(32)) : value(Range::of(leaf));
    leaf.store(object, read);
    if (leaf.kind == Kind::text) {
      texts.emplace_back(static_cast<const char*>(object) + leaves[i + 1].offset, read);
    }
    return read;
  };
  walk(leaves, 0, leaves.size(), used,
       [&](std::size_t i) { leaves[i].store(object, leaves[i].initial); });
  if (!std::ranges::all_of(texts, is_utf8)) damaged("a text is not UTF-8");
  align();
}

Buffer seal(std::string_view key, Buffer payload) {
  const std::uint32_t sum = checksum(key, payload);
  for (std::size_t i = 0; i < checksum_bytes; ++i) {
    payload.push_back(static_cast<std::uint8_t>(sum >> (8 * i)));
  }
  return payload;
}

Bytes unseal(std::string_view key, Bytes value) {
  if (value.size() < checksum_bytes) damaged("it ends too soon");
  const Bytes payload = value.first(value.size() - checksum_bytes);
  if (Unpacker{value.last(checksum_bytes)}.bits(32) != checksum(key, payload)) {
    damaged("its checksum is wrong");
  }
  return payload;
}

}  // namespace tandem::detail::stored
