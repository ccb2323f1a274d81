#include <tandem/core/bits.hpp>

#include <algorithm>

namespace tandem::detail {

void BitWriter::grow() { buffer_.resize(buffer_.size() * 2); }

void BitWriter::reserve(std::size_t byte_count) {
  if (byte_count + 8 > buffer_.size()) buffer_.resize(byte_count + 8);
}

void BitWriter::wide(std::uint64_t value, unsigned count) {
  const unsigned first = std::min(count, 32U);
  bits(low_bits(value, first), first);
  bits(low_bits(value >> 32, count - first), count - first);
}

void BitWriter::word(std::uint64_t value) { wide(value, 64); }

void BitWriter::long_number(std::uint64_t value, unsigned order) {
  const std::uint64_t high = (value >> order) + 1;
  const unsigned extra = bits_for(high) - 1;
  wide(0, extra);
  flag(true);
  wide(high, extra);
  wide(value, order);
}

void BitWriter::text(std::string_view value) {
  number(value.size(), 3);
  for (const char c : value) bits(static_cast<std::uint8_t>(c), 8);
}

void BitWriter::bytes(Bytes value) {
  for (const std::uint8_t byte : value) bits(byte, 8);
}

std::uint64_t BitWriter::peek(std::size_t first_bit, unsigned count) const {
  const std::size_t first = first_bit / 8;
  std::uint64_t word = 0;
  if (first + 8 <= buffer_.size()) {
    std::memcpy(&word, &buffer_[first], 8);
  } else {
    std::memcpy(&word, buffer_.data() + first, buffer_.size() - first);
  }
  return low_bits(word >> (first_bit % 8), count);
}

void BitWriter::append(const BitWriter& other) {
  Burst out{*this, other.size_};
  std::size_t done = 0;
  for (const std::uint8_t* from = other.buffer_.data(); done + 64 <= other.size_; done += widest) {
    std::uint64_t word = 0;
    std::memcpy(&word, from + (done / 8), sizeof word);
    out.bits(low_bits(word, widest), widest);
  }
  while (done < other.size_) {
    const auto piece = static_cast<unsigned>(std::min<std::size_t>(other.size_ - done, widest));
    out.bits(other.peek(done, piece), piece);
    done += piece;
  }
}

void BitWriter::truncate(std::size_t bit_count) {
  size_ = bit_count;
  bits(0, 0);  // Clears the rest of the last byte.
}

std::uint64_t BitReader::wide(unsigned count) {
  const unsigned first = std::min(count, 32U);
  const std::uint64_t low = bits(first);
  return low | (bits(count - first) << 32);
}

std::uint64_t BitReader::long_number(unsigned order) {
  unsigned extra = 0;
  while (!flag()) {
    if (++extra + order > 63) return fail();
  }
  const std::uint64_t high = (std::uint64_t{1} << extra) + wide(extra) - 1;
  const std::uint64_t value = (high << order) | wide(order);
  return ok() ? value : 0;
}

std::string BitReader::text(std::size_t max_bytes) {
  std::string value(static_cast<std::size_t>(number_up_to(max_bytes, 3)), '\0');
  for (char& c : value) c = static_cast<char>(bits(8));
  return value;
}

void BitReader::bytes(std::size_t count, Buffer& onto) {
  if (count > remaining() / 8) {
    fail();
    return;
  }
  for (std::size_t i = 0; i < count; ++i) onto.push_back(static_cast<std::uint8_t>(bits(8)));
}

}  // namespace tandem::detail
