#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include <tandem/core/bytes.hpp>

// Bit streams, least significant bit first.
namespace tandem::detail {

static_assert(std::endian::native == std::endian::little, "Tandem needs a little-endian machine");

constexpr std::uint64_t low_bits(std::uint64_t value, unsigned count) {
  return value & ((std::uint64_t{1} << count) - 1);
}

constexpr unsigned bits_for(std::uint64_t value) {
  return static_cast<unsigned>(std::bit_width(value));
}

/// 0, -1, 1, -2, ... become 0, 1, 2, 3, ...
constexpr std::uint64_t zigzag(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t value) {
  return static_cast<std::int64_t>(value >> 1) ^ -static_cast<std::int64_t>(value & 1);
}

/// The number nearest to `near` whose lowest `count` bits are `low`.
constexpr std::int64_t widen(std::uint64_t low, unsigned count, std::int64_t near) {
  const unsigned spare = 64 - count;
  return near +
         (static_cast<std::int64_t>((low - static_cast<std::uint64_t>(near)) << spare) >> spare);
}

/// The length of `BitWriter::number(value, order)`.
constexpr unsigned number_bits(std::uint64_t value, unsigned order = 0) {
  return (2 * bits_for((value >> order) + 1)) - 1 + order;
}

class BitWriter {
 public:
  /// The most that `bits` takes at once.
  static constexpr unsigned widest = 56;

  /// Appends many short codes faster than `bits` can, by keeping its place in registers. Nothing
  /// else may use the writer while it lives.
  class Burst {
   public:
    Burst(BitWriter& writer, std::size_t most_bits) : writer_(&writer) {
      writer.reserve(((writer.size_ + most_bits) / 8) + 1);
      at_ = &writer.buffer_[writer.size_ / 8];
      used_ = writer.size_ % 8;
      word_ = low_bits(*at_, used_);
    }
    Burst(const Burst&) = delete;
    Burst& operator=(const Burst&) = delete;
    ~Burst() {
      writer_->size_ = (static_cast<std::size_t>(at_ - writer_->buffer_.data()) * 8) + used_;
    }

    void bits(std::uint64_t value, unsigned count) {
      word_ |= value << used_;
      used_ += count;
      std::memcpy(at_, &word_, sizeof word_);
      at_ += used_ / 8;
      word_ >>= used_ & ~7U;
      used_ %= 8;
    }

   private:
    BitWriter* writer_;
    std::uint8_t* at_ = nullptr;
    std::uint64_t word_ = 0;
    unsigned used_ = 0;
  };

  BitWriter() : buffer_(64) {}

  /// `value` must fit in `count` bits.
  void bits(std::uint64_t value, unsigned count) {
    const std::size_t at = size_ / 8;
    if (at + 8 > buffer_.size()) [[unlikely]]
      grow();
    const unsigned used = size_ % 8;
    const std::uint64_t word = low_bits(buffer_[at], used) | (value << used);
    std::memcpy(&buffer_[at], &word, sizeof word);
    size_ += count;
  }

  void flag(bool value) { bits(value ? 1 : 0, 1); }
  void word(std::uint64_t value);

  /// An Exp-Golomb code: short for numbers up to about 2^order. `value` is below 2^63.
  void number(std::uint64_t value, unsigned order = 0) {
    const std::uint64_t high = (value >> order) + 1;
    const unsigned extra = bits_for(high) - 1;
    if ((2 * extra) + 1 + order > widest) [[unlikely]]
      return long_number(value, order);
    const std::uint64_t rest = low_bits(high, extra) | (low_bits(value, order) << extra);
    bits(((rest << 1) | 1) << extra, (2 * extra) + 1 + order);
  }

  void signed_number(std::int64_t value, unsigned order = 0) { number(zigzag(value), order); }
  void text(std::string_view value);
  void bytes(Bytes value);

  void append(const BitWriter& other);

  /// Up to `widest` of the bits already written.
  std::uint64_t peek(std::size_t first_bit, unsigned count) const;

  /// In bits.
  std::size_t size() const { return size_; }
  void truncate(std::size_t bit_count);
  void clear() { size_ = 0; }
  void reserve(std::size_t byte_count);

  /// Padded with zeros to a whole byte.
  Bytes data() const { return {buffer_.data(), (size_ + 7) / 8}; }

 private:
  void grow();
  void wide(std::uint64_t value, unsigned count);
  void long_number(std::uint64_t value, unsigned order);

  Buffer buffer_;
  std::size_t size_ = 0;
};

/// Reads untrusted bytes. Past the end, or after `fail`, it gives zeros and `ok` is false.
class BitReader {
 public:
  explicit BitReader(Bytes data) : data_(data), end_(data.size() * 8) {}

  /// At most `BitWriter::widest`.
  std::uint64_t bits(unsigned count) {
    if (count > remaining()) [[unlikely]]
      return fail();
    const std::uint64_t value = low_bits(window(), count);
    at_ += count;
    return value;
  }

  /// The same without taking them. Those past the end are 0.
  std::uint64_t peek(unsigned count) const { return low_bits(window(), count); }

  bool flag() { return bits(1) != 0; }
  std::uint64_t word() { return wide(64); }

  std::uint64_t number(unsigned order = 0) {
    const std::uint64_t ahead = window();
    const auto extra = static_cast<unsigned>(std::countr_zero(ahead));
    const unsigned length = (2 * extra) + 1 + order;
    if (length > BitWriter::widest || length > remaining()) [[unlikely]]
      return long_number(order);
    at_ += length;
    const std::uint64_t rest = ahead >> (extra + 1);
    const std::uint64_t high = (std::uint64_t{1} << extra) + low_bits(rest, extra) - 1;
    return (high << order) | low_bits(rest >> extra, order);
  }

  /// Fails if it is above `most`.
  std::uint64_t number_up_to(std::uint64_t most, unsigned order = 0) {
    const std::uint64_t value = number(order);
    return value <= most ? value : fail();
  }

  /// Fails beyond ±2^40, so that sums and small multiples of it cannot overflow.
  std::int64_t signed_number(unsigned order = 0) {
    return unzigzag(number_up_to(std::uint64_t{1} << 41, order));
  }

  std::string text(std::size_t max_bytes);
  void bytes(std::size_t count, Buffer& onto);

  std::size_t remaining() const { return end_ - at_; }
  bool ok() const { return !failed_; }

  /// Whether all was well and only padding is left.
  bool finished() const { return ok() && remaining() < 8 && window() == 0; }

  std::uint64_t fail() {
    failed_ = true;
    at_ = end_;
    return 0;
  }

 private:
  std::uint64_t window() const {
    const std::size_t first = at_ / 8;
    std::uint64_t word = 0;
    if (first + 8 <= data_.size()) [[likely]] {
      std::memcpy(&word, &data_[first], 8);
    } else {
      for (std::size_t i = data_.size(); i > first; --i) word = (word << 8) | data_[i - 1];
    }
    return word >> (at_ % 8);
  }

  std::uint64_t wide(unsigned count);
  std::uint64_t long_number(unsigned order);

  Bytes data_;
  std::size_t end_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

}  // namespace tandem::detail
