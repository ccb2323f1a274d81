#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <tandem/core/vec.hpp>

namespace tandem {

namespace detail {

using SecretKey = std::array<std::uint64_t, 2>;

/// Folds `value` into `hash`. Well mixed and the same everywhere, but not secret.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  std::uint64_t z = (hash ^ value) + 0x9e3779b97f4a7c15 + (hash << 6);
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/// SipHash-2-4 of one little-endian 64-bit word.
std::uint64_t sip_hash(const SecretKey& key, std::uint64_t word);

/// The draws that every generator offers, given `Source::bits()`.
template <class Source>
class Draws {
 public:
  /// In [low, high).
  double real(double low = 0, double high = 1) {
    return maths::lerp(low, high, static_cast<double>(next() >> 11) * 0x1p-53);
  }

  /// In [low, high].
  int integer(int low, int high) {
    if (high <= low) return low;
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low) + 1;
    return static_cast<int>(low + static_cast<std::int64_t>(next() % count));
  }

  /// Below `count`; 0 if that is 0.
  std::size_t index(std::size_t count) { return count > 1 ? next() % count : 0; }

  /// Radians, in [0, 2 pi).
  double angle() { return real(0, maths::tau); }

  /// Anything with `size()` and `[]`. Unlike std::shuffle, it does the same everywhere.
  void shuffle(auto& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[index(left)]);
  }

  bool chance(double probability) { return real() < probability; }

  /// A point in the square that reaches `half_side` from the origin.
  Vec point(double half_side) { return {real(-half_side, half_side), real(-half_side, half_side)}; }

 private:
  Draws() = default;
  friend Source;
  std::uint64_t next() { return static_cast<Source*>(this)->bits(); }
};

}  // namespace detail

/// A stream of numbers that follows from its seed. Draw once per statement: compilers evaluate a
/// call's arguments in different orders.
class Random : public detail::Draws<Random> {
 public:
  Random() = default;
  explicit Random(std::uint64_t seed) : seed_(seed) {}
  std::uint64_t bits() { return detail::mix(seed_, detail::mix(0, drawn_++)); }

 private:
  std::uint64_t seed_ = 0;
  std::uint64_t drawn_ = 0;
};

namespace detail {

/// A stream that cannot be foretold from its past without the key, which stays on the server.
class KeyedRandom : public Draws<KeyedRandom> {
 public:
  explicit KeyedRandom(SecretKey key = {}, std::uint64_t drawn = 0) : key_(key), drawn_(drawn) {}
  const SecretKey& key() const { return key_; }
  std::uint64_t bits() { return sip_hash(key_, drawn_++); }
  std::uint64_t drawn() const { return drawn_; }

 private:
  SecretKey key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace detail

/// The draws of a `Random`, from a stream that no client can foresee.
using SecretRandom = detail::Draws<detail::KeyedRandom>;

}  // namespace tandem
