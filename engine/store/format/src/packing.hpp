#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include <tandem/core/bytes.hpp>
#include <tandem/schema/detail/layout.hpp>

// The bits of a save. They share nothing with the wire's, which are free to change.
namespace tandem::detail::stored {

/// Throws StoreError.
[[noreturn]] void damaged(const std::string& how);

/// A value is stored as its distance from `min`, in the bits that the farthest needs.
struct Range {
  std::int32_t min = 0;
  std::int32_t max = 0;

  /// A player's number lasts only for a visit, so it takes no bits and reads as nobody.
  static Range of(const Leaf& leaf) {
    return leaf.kind == Kind::player ? Range{} : Range{leaf.min, leaf.max};
  }
  std::uint32_t farthest() const { return static_cast<std::uint32_t>(std::int64_t{max} - min); }
  unsigned bits() const { return std::bit_width(farthest()); }
};

/// Fills each byte from its lowest bit.
class Packer {
 public:
  void bits(std::uint32_t value, unsigned count) {
    pending_ |= std::uint64_t{value} << pending_count_;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8, pending_ >>= 8) {
      bytes_.push_back(static_cast<std::uint8_t>(pending_));
    }
  }
  /// Clamps, so that an enum which a game cast out of range cannot make its record unreadable.
  void value(Range range, std::int32_t value) {
    const std::int64_t within = std::clamp(value, range.min, range.max);
    bits(static_cast<std::uint32_t>(within - range.min), range.bits());
  }
  void word(std::uint64_t value);
  /// Unsigned LEB128.
  void number(std::uint64_t value);
  /// Up to the end of a byte.
  void row(const Layout& layout, const void* object);

  Buffer finish();

 private:
  void align() { bits(0, (8 - pending_count_) % 8); }

  Buffer bytes_;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
};

/// Throws StoreError at the end of its bytes, and at a value that a Packer would not have written.
class Unpacker {
 public:
  explicit Unpacker(Bytes bytes) : bytes_(bytes) {}

  std::uint32_t bits(unsigned count) {
    for (; pending_count_ < count; pending_count_ += 8) {
      if (next_ == bytes_.size()) damaged("it ends too soon");
      pending_ |= std::uint64_t{bytes_[next_++]} << pending_count_;
    }
    const auto value = static_cast<std::uint32_t>(pending_ & ((std::uint64_t{1} << count) - 1));
    pending_ >>= count;
    pending_count_ -= count;
    return value;
  }
  std::int32_t value(Range range) {
    const std::uint32_t distance = bits(range.bits());
    if (distance > range.farthest()) damaged("a value is out of its range");
    return static_cast<std::int32_t>(std::int64_t{range.min} + distance);
  }
  std::uint64_t word();
  std::uint64_t number();
  /// One that was packed with a layout of the same shape.
  void row(const Layout& layout, void* object);

  void align() { bits(pending_count_); }
  bool finished() const { return next_ == bytes_.size(); }

 private:
  Bytes bytes_;
  std::size_t next_ = 0;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
};

/// Appends a checksum, which covers the key so that a value under another's key is noticed.
Buffer seal(std::string_view key, Buffer payload);
/// The payload. Throws StoreError.
Bytes unseal(std::string_view key, Bytes value);

}  // namespace tandem::detail::stored
