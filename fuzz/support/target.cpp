#include "target.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include <tandem/core/random.hpp>

namespace tandem::detail::fuzz {

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "This does not hold: " << promise << '\n';
  std::abort();
}

void Damage::apply(Buffer& packet) const {
  const std::size_t at = place % (packet.size() + 1);
  const auto position = packet.begin() + static_cast<std::ptrdiff_t>(at);
  if (kind == insert) packet.insert(position, bytes.begin(), bytes.end());
  if (kind == cut) packet.resize(at);
  if (kind != flip && kind != overwrite) return;
  for (std::size_t i = 0; i < bytes.size() && at + i < packet.size(); ++i) {
    packet[at + i] = kind == flip ? packet[at + i] ^ bytes[i] : bytes[i];
  }
}

std::uint8_t Script::byte() {
  if (ended()) return 0;
  const std::uint8_t first = rest_.front();
  rest_ = rest_.subspan(1);
  return first;
}

Buffer Script::piece() {
  std::size_t size = byte();
  if (size >= 128) size = ((size % 16) << 8) | byte();
  const Bytes piece = rest_.first(std::min(size, rest_.size()));
  rest_ = rest_.subspan(piece.size());
  return {piece.begin(), piece.end()};
}

Damage Script::damage() {
  const std::uint8_t how = byte();
  Damage damage{.kind = static_cast<Damage::Kind>(how % Damage::kinds), .place = byte()};
  if (how >= 192) damage.place += std::size_t{byte()} << 8;
  damage.bytes.resize(1 + ((how / Damage::kinds) % 4));
  for (std::uint8_t& each : damage.bytes) each = byte();
  return damage;
}

void Script::add_piece(Buffer& script, Bytes piece) {
  if (piece.size() >= 128) script.push_back(128 | (piece.size() >> 8));
  script.push_back(piece.size() & 0xff);
  script.insert(script.end(), piece.begin(), piece.end());
}

std::vector<Buffer> Script::random_ones() {
  Random random{1};
  std::vector<Buffer> scripts(64, Buffer(48));
  for (Buffer& script : scripts) {
    for (std::uint8_t& each : script) each = static_cast<std::uint8_t>(random.integer(0, 31));
  }
  return scripts;
}

}  // namespace tandem::detail::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these.

/// `--seeds=FOLDER` writes the seeds there. libFuzzer passes over a flag with two dashes.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  constexpr std::string_view flag = "--seeds=";
  for (const std::string_view argument : std::span(*arguments, *count)) {
    if (!argument.starts_with(flag)) continue;
    int number = 0;
    for (const auto& seed : tandem::detail::fuzz::seeds()) {
      std::ofstream(std::string{argument.substr(flag.size())} + "/seed" + std::to_string(++number))
          << tandem::detail::fuzz::string_of(seed);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tandem::detail::fuzz::try_input({data, size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
